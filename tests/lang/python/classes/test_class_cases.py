"""The C++ cases give g++'s answers from Python, on both engines, with no leak."""

import shutil
import sys
from pathlib import Path

import pytest

from support.python_engines import ENGINES, build_engine, run_sanitized
from support.shim import SANITIZE, bind_cases, build_shim, expected_output
from support.tools import run

PROGRAM = Path(__file__).with_name("cases_main.py")


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_the_cases_print_what_cpp_does(engine):
    bind_cases("-o", "cases.py", *["--compiled"] * engine.is_compiled)
    build_shim(*SANITIZE)
    if engine.is_compiled:
        build_engine("cases.py", *SANITIZE)
    shutil.copy(PROGRAM, ".")
    check = f"import cases, cases_main; assert cases.is_compiled is {engine.is_compiled}"
    printed = run_sanitized("-c", check)
    assert (printed.stdout, printed.stderr) == (expected_output(), "")


def test_the_stub_takes_the_program():
    bind_cases("-o", "cases.py")
    shutil.copy(PROGRAM, ".")
    run(sys.executable, "-m", "mypy", "--strict", "cases.pyi", PROGRAM.name)
