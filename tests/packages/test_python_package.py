"""packages/python, on the binary under test. tests/long/test_installs.py covers its wheel."""

import importlib
import os
import shutil
import sys
from pathlib import Path

import pytest

from support.bundling import plain
from support.tools import (
    CUDA_WHEELS,
    ROOT,
    SDKBIND,
    bound_names,
    run,
    sdkbind,
    shared_library,
    write,
)
from support.toy_sdk import install_toy, install_toy_in_pytorch, write_profile

PACKAGE = ROOT / "packages/python"


@pytest.fixture
def package(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGE)
    monkeypatch.setenv("SDKBIND", SDKBIND)
    return importlib.import_module("sdkbind")


def test_generate_is_the_command_line(package):
    write("-a b.h", "int f(void); int g(void); int h(void);\n#ifdef ON\nint on(void);\n#endif")
    text = package.generate(
        Path("-a b.h"), blocklist_function=["f", "g"], no_layout_tests=True, clang_args="-DON"
    )
    options = ["--blocklist-function=f", "--blocklist-function=g", "--no-layout-tests"]
    assert text == sdkbind("./-a b.h", *options, "--", "-DON").stdout
    assert package.generate("-a b.h", output="a.rs", allowlist_function="h", check=False) == ""
    assert bound_names("a.rs") == {"h"}


def test_failures_and_warnings_carry_the_tools_message(package, capsys):
    with pytest.raises(package.Error, match="did you mean '--depfile'") as caught:
        package.generate("a.h", depfil="a.d")
    assert caught.value.status == 2
    with pytest.raises(package.Error, match="nowhere', which is not a folder"):
        package.find("cuda", root="nowhere")
    package.generate(write("a.h", "int f(void);\nlong double g(void);"))
    assert "'g'" in capsys.readouterr().err


def test_a_missing_binary_is_named(package, monkeypatch):
    monkeypatch.setenv("SDKBIND", "./gone")
    with pytest.raises(package.Error, match=r"cannot run \./gone"):
        package.find("cuda")


def test_what_was_found_stays_found(package, monkeypatch):
    monkeypatch.setenv("CUDA_PATH", str(CUDA_WHEELS))
    cuda = package.find("cuda")
    assert cuda.version == "13.0"
    assert Path(cuda.library_files[0]).name == "libcudart.so.13"
    monkeypatch.setenv("CUDA_PATH", "/nowhere")
    assert "pub fn cudaMalloc(" in package.generate(sdk=cuda)


def test_a_conda_environment_need_not_be_activated(package, monkeypatch):
    prefix = install_toy("conda", 1)
    (prefix / "conda-meta").mkdir()
    monkeypatch.setenv("VIRTUAL_ENV", str(install_toy("other", 2)))
    for name in ["prefix", "base_prefix"]:
        monkeypatch.setattr(sys, name, str(prefix))
    assert package.find(write_profile()).root == str(prefix)


def test_a_pytorch_that_has_no_headers_stays_matched(package, monkeypatch):
    install_toy_in_pytorch("site", 10002)
    monkeypatch.syspath_prepend("site")
    monkeypatch.setenv("TOY_PATH", str(install_toy("sdk", 10001)))
    toy = package.find(write_profile(torch="cuda"), match_torch=True)
    monkeypatch.delenv("TOY_PATH")
    assert "site/torch/lib/libtoy.so" in toy.trial_build()
    assert "TOY_VERSION: u32 = 10001;" in package.generate(sdk=toy)


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        ("-O2 -march=native -march=x86-64-v2 -mtune=native", "-O2 -march=x86-64-v2 -mtune=native"),
        ("-mcpu=native+sve -DX=-march=native", "-DX=-march=native"),
        ("-Xcompiler -march=native -O2", "-O2"),
        ("-Xcompiler -O2,-march=native,-g -Xcompiler -g", "-Xcompiler -O2,-g -Xcompiler -g"),
        ("--compiler-options=-march=native -Xcompiler=-g,-march=native", "-Xcompiler=-g"),
    ],
)
def test_strip_march_native(package, flags, kept):
    assert package.strip_march_native(flags.split()) == kept.split()


MODULE = """
#include <Python.h>
#include <toy.h>
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_native"};
PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddObject(module, "facts", Py_BuildValue("iiii", TOY_VERSION, toy_version(), TOY_FROM_PROFILE, OWN));
    return module;
}
"""

SETUP = """
import sdkbind
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

class Other(build_ext):
    # As PyTorch's command does, it takes flags for each compiler and then calls setuptools'.
    def build_extensions(self):
        for extension in self.extensions:
            extension.extra_compile_args = extension.extra_compile_args["cxx"]
        build_ext.build_extensions(self)

toy = sdkbind.find("toy.json")
own = dict(define_macros=[("OWN", "4")], extra_compile_args={"cxx": ["-march=native", "-O0"]})
setup(
    name="project",
    packages=["project"],
    ext_modules=[Extension("project._native", ["source.c"], **toy.extension_kwargs(**own))],
    cmdclass={"build_ext": sdkbind.build_ext(toy, Other, portable=True)},
)
"""


def write_project(more_arguments=""):
    write_profile()
    write("source.c", MODULE)
    write("setup.py", SETUP.replace("own = dict(", f"own = dict({more_arguments}"))
    write("project/__init__.py")


def set_up(root, *arguments, env=None, status=0):
    if not Path("setup.py").exists():
        write_project()
    env = {"PYTHONPATH": PACKAGE, "SDKBIND": SDKBIND, "TOY_PATH": root, **(env or {})}
    arguments = arguments or ["build", "--build-lib=out"]
    result = run(sys.executable, "setup.py", *arguments, env=env, status=status)
    return result.stdout + result.stderr


def facts(folder):
    return run(
        sys.executable, "-c", "from project._native import *; print(*facts)", cwd=folder
    ).stdout


def test_an_extension_is_tried_built_and_bundled():
    root = install_toy("an sdk", 1)
    # As conda's Python does, these flags name a folder with another version of the library.
    other = install_toy("other", 9)
    env = {"CFLAGS": "-march=native", "LDFLAGS": f"-L{other}/lib -Wl,-rpath,{other}/lib"}
    log = set_up(root, env=env)
    assert log.lower().index("trial") < log.index("source.c") < log.rindex("libtoy.so.1")
    assert "-march=native" not in log
    assert "source.c" not in set_up(root, env=env)

    shutil.rmtree(root)
    os.rename("out", "moved")
    assert facts("moved") == "1 1 3 4\n"
    assert [*map(plain, os.listdir("moved/project/libs"))] == ["libtoy.so.1"]


def test_nothing_of_an_earlier_build_is_shipped():
    first, second = install_toy("first", 1), install_toy("second", 2)
    set_up(first)
    set_up(first)
    set_up(second)
    assert facts("out") == "2 2 3 4\n"

    set_up(first, "build_ext", "--inplace", "--build-lib=out")
    assert facts(".") == "1 1 3 4\n"
    assert not Path("project/libs").exists()


def test_a_copy_follows_its_original_and_goes_when_it_is_not_needed():
    def install_helper(value):
        source = f"int helper(void) {{ return {value}; }}"
        shared_library("aside/libhelper.so", source, "-Wl,-soname,libhelper.so")

    root, aside = install_toy("sdk", 1), Path("aside").resolve()
    install_helper(5)
    write_project()
    write("source.c", "int helper(void);" + MODULE.replace("OWN", "helper()"))
    env = {"LDFLAGS": f"-Wl,--no-as-needed,-rpath,{aside} {aside}/libhelper.so"}
    set_up(root, env=env)
    install_helper(6)
    set_up(root, env=env)
    assert facts("out") == "1 1 3 6\n"

    write("source.c", MODULE)
    set_up(root, "build", "--build-lib=out", "--force")
    assert [*map(plain, os.listdir("out/project/libs"))] == ["libtoy.so.1"]


def test_an_extension_that_loads_the_sdk_itself():
    root = install_toy("sdk", 1)
    shutil.rmtree(root / "lib")
    write_project()
    write("setup.py", SETUP.replace('"toy.json"', '"toy.json", dynamic=True'))
    write("source.c", MODULE.replace("toy_version()", "0"))
    set_up(root)
    assert facts("out") == "1 0 3 4\n"


def test_a_failed_trial_stops_the_build():
    root = install_toy("sdk", 1)
    write(root / "include/toy.h", '#define TOY_VERSION 1\n#include "absent.h"')
    log = set_up(root, status=1)
    assert "absent.h" in log
    assert "source.c" not in log
    assert "Traceback" not in log


def test_pytorch_is_not_copied_from_a_conda_environment():
    # There, torch/lib holds links to the folder that Python's own link flags name.
    real = shared_library(
        "conda/lib/libtorch.so", "int torch;", "-Wl,-soname,libtorch.so"
    ).resolve()
    folder = real.parent / "python3/site-packages/torch/lib"
    folder.mkdir(parents=True)
    (folder / real.name).symlink_to(real)
    write_project(f"libraries=['torch'], library_dirs=[{str(folder)!r}],")
    set_up(install_toy("sdk", 1), env={"LDFLAGS": f"-Wl,--no-as-needed,-rpath,{real.parent}"})
    assert [*map(plain, os.listdir("out/project/libs"))] == ["libtoy.so.1"]

    os.rename("out/project", folder.parents[1] / "project")
    assert facts(folder.parents[1]) == "1 1 3 4\n"
