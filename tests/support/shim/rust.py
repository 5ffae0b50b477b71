"""Runs a Rust program over a shim."""

import os

from support.shim import CHECK_LEAKS
from support.tools import run


def run_sanitized(program, *objects):
    """The program finds its bindings in the folder BINDINGS. Rust's own accesses are checked too,
    by the same runtime as the shim's."""
    flags = ["-Zsanitizer=address", "-Zexternal-clangrt", "-lasan", "-lstdc++"]
    linked = [f"-Clink-arg={path}" for path in [*objects, "-lstdc++", "-lasan", "-lc"]]
    env = {"BINDINGS": os.getcwd(), "RUSTC_BOOTSTRAP": 1}
    run("rustc", "--edition=2021", "-Dwarnings", *flags, *linked, program, "-omain", env=env)
    return run("./main", env=CHECK_LEAKS)
