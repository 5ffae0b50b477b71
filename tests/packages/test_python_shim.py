"""The Python package, and a project from `sdkbind package`, compile a C++ shim for the user."""

import os
import sys
from pathlib import Path

from support.tools import ROOT, SDKBIND, run, sdkbind, write

ENVIRONMENT = {"PYTHONPATH": ROOT / "packages/python", "SDKBIND": SDKBIND}
QUICKLY = {"CFLAGS": "-O0 -g0", "CXXFLAGS": "-O0 -g0"}
# It needs C++20, a folder to search and a library.
HEADER = """
#include <base.hpp>
struct Counter { int add(int by); int total = START; };
consteval int unused() { return 0; }
"""
OPTIONS = "shim='mine/shim.cpp', library='lib/libcount.so', clang_args=['-std=c++20', '-Iinclude']"


def make_library():
    write("api.hpp", HEADER)
    write("include/base.hpp", "#define START 40")
    source = write(
        "lib/count.cpp", '#include "../api.hpp"\nint Counter::add(int by) { return total += by; }'
    )
    run("g++", "-std=c++20", "-Iinclude", "-shared", "-fPIC", source, "-o", "lib/libcount.so")


def ask(module, folder, **environment):
    program = f"import {module} as api; print(api.is_compiled, api.Counter().add(2))"
    return run(sys.executable, "-B", "-c", program, cwd=folder, env=environment).stdout


def test_generate_builds_it_beside_the_module():
    make_library()
    program = f"import sdkbind; sdkbind.generate('api.hpp', output='mine/api.py', {OPTIONS})"
    run(sys.executable, "-c", program, env={**ENVIRONMENT, **QUICKLY})
    assert sorted(os.listdir("mine")) == ["api.py", "api.pyi", "libshim.so", "shim.cpp"]
    assert ask("api", "mine") == "False 42\n"


def test_a_setup_script_builds_it_and_bundles_its_library():
    make_library()
    script = f"""if True:
        import sdkbind, setuptools
        built = sdkbind.shim_extensions("api.hpp", output="mine/api.py", package="mine", compiled=True, {OPTIONS})
        setuptools.setup(name="mine", packages=["mine"], ext_modules=built, cmdclass={{"build_ext": sdkbind.build_ext()}})
    """
    arguments = write("setup.py", script), "build", "--build-lib=out"
    run(sys.executable, *arguments, env={**ENVIRONMENT, **QUICKLY})
    os.remove("lib/libcount.so")
    assert ask("mine.api", "out") == "True 42\n"


def test_a_packaged_project_builds_it():
    make_library()
    folder = Path("lib").absolute()
    places = {
        "LIBRARY_PATH": folder,
        "LD_LIBRARY_PATH": folder,
        "CPATH": Path("include").absolute(),
    }
    options = ["--shim=shim.cpp", "--library=count", "--compiled", "--", "-std=c++20"]
    sdkbind(
        "package", "--lang=python", "--name=mine", "--into=out", "api.hpp", *options, env=places
    )
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd="out", env={**places, **QUICKLY})
    assert ask("mine", "out/src", **places) == "True 42\n"
    run(sys.executable, "tests/test_smoke.py", cwd="out", env={**places, "PYTHONPATH": "src"})
