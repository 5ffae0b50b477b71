"""A Python program on each of the seven C++ libraries, on both engines, under ASan."""

import shutil
import sys
from pathlib import Path

import pytest

from support.python_engines import build_engine, run_sanitized
from support.shim import SANITIZE
from support.shim.libraries import LIBRARIES, bind_library, build_library_shim
from support.tools import run

PROGRAMS = Path(__file__).with_name("python_programs")
# Making every member finds what no program happens to use.
WALK = """
import sys
module = __import__(sys.argv[1])
for key in module._SCOPES:
    scope = module._scope(key)
    for member in list(vars(scope).values()):
        getattr(member, "resolve", str)()
for name in dir(module):
    getattr(module, name)
"""


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_program_runs(name):
    module, program = f"{name}_api", shutil.copy(PROGRAMS / f"{name}_main.py", ".")
    bind_library(name, "--compiled", "-o", f"{module}.py")
    build_library_shim(name, *SANITIZE)
    for is_compiled in False, True:
        if is_compiled:
            build_engine(f"{module}.py", *SANITIZE)
        shutil.rmtree("database", ignore_errors=True)
        assert run_sanitized(program).stderr == ""
        run_sanitized("-c", WALK, module)
    run(sys.executable, "-m", "mypy", "--strict", f"{module}.pyi", program)
