"""Overloads, lifetimes and names follow the same rules on both engines. rules_main.py has the checks."""

import shutil
import sys
from pathlib import Path

from support.python_engines import build_engine, run_sanitized
from support.shim import SANITIZE
from support.tools import run, sdkbind

HERE = Path(__file__).parent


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
    run(sys.executable, "-m", "mypy", "--strict", "rules.pyi")
