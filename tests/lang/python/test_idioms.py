"""Python's idiomatic functions, on both engines."""

import shutil
import sys

import pytest

from support.python_engines import ENGINES, build_engine
from support.roles import HERE, install_shapes
from support.tools import run, sdkbind, write

ASAN = "-fsanitize=address"


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_every_role_under_asan(engine):
    _, arguments = install_shapes(ASAN)
    sdkbind(*arguments, *["--compiled"] * engine.is_compiled, "-o", "bindings.py")
    if engine.is_compiled:
        build_engine("bindings.py", ASAN)
    shutil.copy(HERE / "use.py", ".")
    runtime = run("gcc", "-print-file-name=libasan.so").stdout.strip()
    settings = [f"LD_PRELOAD={runtime}", "ASAN_OPTIONS=detect_leaks=0", "PYTHONMALLOC=malloc"]
    assert run("env", *settings, sys.executable, "use.py").stdout == f"{engine.is_compiled}\n"


def test_the_stub_describes_the_new_shapes():
    _, arguments = install_shapes()
    sdkbind(*arguments, "-o", "bindings.py")
    write(
        "typed.py",
        """import ctypes
import bindings as sh
count: int = sh.sh_count(0)
name: str = sh.sh_name(0)
items: list[sh.sh_record] = sh.sh_list(0)
status, progress = sh.sh_poll(1)
total: float = sh.sh_launch((sh.sh_allocate()[0], ctypes.c_float(1))) + sh.sh_sum([1, 2])
raw: sh.sh_status = sh.raw.sh_count(ctypes.c_int(), 0)
sh.sh_launch((1,))  # type: ignore[arg-type]
sh.sh_count(ctypes.c_int(), 0)  # type: ignore[call-arg]
""",
    )
    run(sys.executable, "-m", "mypy", "--strict", "typed.py")
