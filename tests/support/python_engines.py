"""Makes Python modules on either engine, so that one test serves both."""

import importlib.util
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from support.tools import run, sdkbind, shared_library, write

WARNINGS = ["-Wall", "-Wextra", "-Werror"]


@cache
def build_facts(*interpreter):
    """Where the interpreter's headers are, and the suffix of an engine for it."""
    code = """if True:
        from sysconfig import get_config_var as get, get_path
        print(get_path("include"), get("EXT_SUFFIX") if get("Py_GIL_DISABLED") else ".abi3.so", sep="\\n")
    """
    return run(*interpreter, "-c", code).stdout.splitlines()


def build_engine(module, *flags, cc="gcc", interpreter=(sys.executable,)):
    include, suffix = build_facts(*interpreter)
    start = f"{Path(module).with_suffix('')}_native"
    inputs = ["-isystem", include, f"{start}.c"]
    run(cc, "-shared", "-fPIC", *WARNINGS, *flags, *inputs, "-o", start + suffix)


def import_file(path):
    spec = importlib.util.spec_from_file_location(Path(path).stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@dataclass(frozen=True)
class Engine:
    is_compiled: bool

    def __str__(self):
        return "compiled" if self.is_compiled else "ctypes"

    def bind(self, path, *arguments):
        sdkbind(*["--compiled"] * self.is_compiled, "-o", path, *arguments)
        if self.is_compiled:
            build_engine(path)

    def module(self, header, source="", *arguments, folder=None):
        """Binds a library that is made of the header and the source, and imports the module."""
        # A process loads each path once, so every library needs a folder of its own.
        folder = folder or Path(f"module{len(list(Path().glob('module*')))}").absolute()
        write(folder / "input.h", header)
        source = f'#include "{folder}/input.h"\n{source}'
        library = shared_library(folder / "libsubject.so", source)
        self.bind(folder / "bindings.py", folder / "input.h", "--library", library, *arguments)
        module = import_file(folder / "bindings.py")
        assert module.is_compiled == self.is_compiled
        return module


ENGINES = [Engine(False), Engine(True)]


def run_sanitized(*arguments):
    """Runs Python so that it can load what ASan instruments, and fails if C++ has leaked."""
    names = "libasan.so", "libstdc++.so"
    preload = " ".join(run("g++", f"-print-file-name={name}").stdout.strip() for name in names)
    environment = {
        "LD_PRELOAD": preload,
        # gcc 12 guesses where a loaded library's thread-local data is, and can crash on its guess.
        "ASAN_OPTIONS": "detect_leaks=1:intercept_tls_get_addr=0",
        "PYTHONMALLOC": "malloc",
    }
    return run(sys.executable, *arguments, env=environment)
