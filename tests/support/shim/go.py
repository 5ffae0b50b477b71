"""Runs a Go program that uses a shim, with the address sanitizer on the C++ side."""

from pathlib import Path

from support.harness.go import FOLDER, check_go, go_variables
from support.tools import run, write


def run_go_program(engine, source):
    """The bindings are in api/, and the shim's library is in the current folder."""
    check_go("api/api.go", **go_variables(engine.machine, engine.is_compiled))
    files = [write(path.name, path.read_text()) for path in (source, FOLDER / "checks.go")]
    engine.go("build", "-o", "main", *files)
    # The sanitizer looks for the C++ library's functions once, as it starts.
    preloaded = [run("g++", f"-print-file-name=lib{name}.so").stdout for name in ("asan", "stdc++")]
    env = {
        "LD_PRELOAD": ":".join(path.strip() for path in preloaded),
        "LD_LIBRARY_PATH": Path.cwd(),
        "ASAN_OPTIONS": "detect_leaks=1:intercept_tls_get_addr=0:use_sigaltstack=0",
        "GODEBUG": "clobberfree=1",
    }
    return run("./main", env=env)
