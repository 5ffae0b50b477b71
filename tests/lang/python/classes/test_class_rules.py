"""Overloads, lifetimes and names follow the same rules on both engines. rules_main.py has the checks."""

import shutil
import sys
from pathlib import Path

from support.python_engines import build_engine, run_sanitized
from support.shim import SANITIZE
from support.tools import run, sdkbind, write

HERE = Path(__file__).parent
WAITS_FOR_ANOTHER_MODULES_CALLBACK = """
import ctypes, faulthandler, other, rules
faulthandler.dump_traceback_later(60, exit=True)
hook = other.hook(lambda n: n * 3)
print([rules.on_thread_at(ctypes.cast(hook, ctypes.c_void_p).value) for _ in range(3)])
"""


def test_the_rules_hold_on_both_engines():
    shutil.copy(HERE / "rules_main.py", ".")
    sdkbind(
        HERE / "rules.hpp",
        "--shim=rules_shim.cpp",
        "--compiled",
        "-o",
        "rules.py",
        "--",
        "-std=c++20",
    )
    run(
        "g++",
        "-std=c++20",
        "-shared",
        "-fPIC",
        *SANITIZE,
        f"-I{HERE}",
        "rules_shim.cpp",
        "-o",
        "librules_shim.so",
    )
    for engine in "ctypes", "compiled":
        if engine == "compiled":
            build_engine("rules.py", *SANITIZE)
        result = run_sanitized("rules_main.py")
        assert (result.stdout, result.stderr) == (f"{engine}\n", "")
    sdkbind(write("other.h", "typedef int (*hook)(int);"), "-o", "other.py")
    assert run_sanitized("-c", WAITS_FOR_ANOTHER_MODULES_CALLBACK).stdout == "[12, 12, 12]\n"
    run(sys.executable, "-m", "mypy", "--strict", "rules.pyi")
