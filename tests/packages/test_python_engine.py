"""The Python package and the CMake module build the compiled engine for the user."""

import os
import sys
from pathlib import Path

from support.tools import ROOT, SDKBIND, run, shared_library, write

ENVIRONMENT = {"PYTHONPATH": ROOT / "packages/python", "SDKBIND": SDKBIND, "CFLAGS": "-O0 -g0"}


def make_library():
    write("api.h", "int half(int);")
    return shared_library("libapi.so", "long half(long x) { return x / 2; }").absolute()


def ask(module, folder):
    program = f"import {module} as api; print(api.is_compiled, api.half(8))"
    return run(sys.executable, "-B", "-c", program, cwd=folder).stdout


def test_generate_builds_it_and_builds_it_again_after_a_change():
    options = f"output='mine/api.py', library='{make_library()}', compiled=True"
    generate = [sys.executable, "-c", f"import sdkbind; sdkbind.generate('api.h', {options})"]
    for header in "int half(int);", "long half(long);":
        write("api.h", header)
        run(*generate, env=ENVIRONMENT)
        assert ask("api", "mine") == "True 4\n"
    assert sorted(os.listdir("mine")) == ["api.py", "api.pyi", "api_native.abi3.so", "api_native.c"]
    write("api.h", "short half(short);")
    failure = run(*generate, env={**ENVIRONMENT, "CC": "false"}, status=1).stderr
    assert "cannot build mine/api_native.c" in failure


def test_a_setup_script_builds_it_into_the_package():
    script = f"""if True:
        import sdkbind, setuptools
        options = dict(library="{make_library()}", compiled=True, build=False)
        sdkbind.generate("api.h", output="mine/api.py", **options)
        engine = sdkbind.engine_extensions("mine/api.py", "mine")
        setuptools.setup(name="mine", packages=["mine"], ext_modules=engine)
    """
    run(sys.executable, write("setup.py", script), "build", "--build-lib=out", env=ENVIRONMENT)
    assert ask("mine.api", "out") == "True 4\n"
    assert not list(Path("mine").glob("*.so"))


def test_cmake_builds_it():
    lists = f"""
        cmake_minimum_required(VERSION 3.21)
        project(user C)
        find_package(sdkbind REQUIRED)
        sdkbind_generate(api HEADERS api.h OUTPUTS mine/api.py COMPILED OPTIONS --library {make_library()})
    """
    write("CMakeLists.txt", lists)
    places = [f"-Dsdkbind_DIR={ROOT}/packages/cmake", f"-DSDKBIND_EXECUTABLE={SDKBIND}"]
    run("cmake", "-B", "out", "-GNinja", *places, f"-DPython_EXECUTABLE={sys.executable}")
    for header in "int half(int);", "long half(long);":
        write("api.h", header)
        run("cmake", "--build", "out")
        assert ask("api", "out/mine") == "True 4\n"
    assert Path("out/mine/api_native.abi3.so").exists()
    assert "no work to do" in run("cmake", "--build", "out").stdout
