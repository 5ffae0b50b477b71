"""NVRTC's wheel compiles a kernel with no LD_LIBRARY_PATH, though it has no rpath to its builtins."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

from support.dotnet import compile_csharp
from support.go_engines import ENGINES
from support.tools import ROOT, run, run_rust, sdkbind, write

WHEELS = ROOT / ".deps/cuda-all"
NVRTC = ["--sdk=cuda", "--libs=nvrtc", "--root", WHEELS]
FOUND = {"CUDA_PATH": WHEELS}
KERNEL = "__global__ void one(int *out) { *out = 1; }"
COMPILE = f"""
int compile(void) {{
    nvrtcProgram program;
    nvrtcCreateProgram(&program, "{KERNEL}", "one.cu", 0, 0, 0);
    return nvrtcCompileProgram(program, 0, 0);
}}
int main(void) {{ return compile(); }}
"""


@pytest.mark.parametrize("is_extension", [False, True])
def test_linked_and_then_bundled(is_extension):
    flags = shlex.split(sdkbind("link", *NVRTC).stdout) + ["-shared", "-fPIC"] * is_extension
    run("cc", write("main.c", f"#include <nvrtc.h>\n{COMPILE}"), "-o", write("pkg/main"), *flags)
    call = [sys.executable, "-c", "import ctypes; exit(ctypes.CDLL('pkg/main').compile())"]
    command = call if is_extension else ["pkg/main"]
    run(*command)

    sdkbind("bundle", "pkg/main", "--into", "pkg/libs")
    opened = run(*command, env={"LD_DEBUG": "libs"}).stderr
    for copy in Path("pkg/libs").iterdir():
        assert copy.read_bytes() == (WHEELS / "nvidia/cu13/lib" / copy.name).read_bytes()
    assert "pkg/libs/libnvrtc-builtins" in opened
    assert "cuda-all" not in opened
    shutil.rmtree("pkg")


def test_the_c_loader():
    sdkbind(*NVRTC, "-o", "loader.h")
    run("cc", write("main.c", f'#include "loader.h"\n{COMPILE}'), "-o", "main", "-ldl")
    run("./main", env=FOUND)


def test_the_rust_loader():
    sdkbind(*NVRTC, "--dynamic", "-o", "bindings.rs")
    body = f"""
        let (mut program, none) = (std::ptr::null_mut(), std::ptr::null());
        let _ = nvrtcCreateProgram(&mut program, c"{KERNEL}".as_ptr(), c"one.cu".as_ptr(), 0, none, none);
        assert_eq!(nvrtcCompileProgram(program, 0, none), NVRTC_SUCCESS);"""
    run_rust(body, env=FOUND)


def test_the_python_loader():
    sdkbind(*NVRTC, "-o", "nvrtc.py")
    code = f"""import ctypes, nvrtc
program = nvrtc.nvrtcProgram()
nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"{KERNEL}", b"one.cu", 0, None, None)
nvrtc.check(nvrtc.nvrtcCompileProgram(program, 0, None))"""
    run(sys.executable, "-c", code, env={"PYTHONPATH": WHEELS})


@pytest.mark.parametrize("engine", ENGINES, ids=str)
def test_the_go_loader(engine):
    engine.bind(*NVRTC)
    main = f"""package main
        import ("os"; . "subject/api")
        func main() {{
            var program NvrtcProgram
            NvrtcCreateProgram(&program, CString("{KERNEL}"), CString("one.cu"), 0, nil, nil)
            os.Exit(int(NvrtcCompileProgram(program, 0, nil)))
        }}"""
    engine.go("build", "-o", "main", write("main.go", main))
    run("./main", env=FOUND)


def test_the_csharp_loader():
    sdkbind(*NVRTC, "-o", "Nvrtc.cs")
    main = f"""using static Nvrtc;
        unsafe {{
            _nvrtcProgram* program;
            fixed (byte* kernel = "{KERNEL}"u8, name = "one.cu"u8)
                nvrtcCreateProgram(&program, kernel, name, 0, null, null);
            return (int)nvrtcCompileProgram(program, 0, null);
        }}"""
    run(*compile_csharp(write("Main.cs", main), "Nvrtc.cs"), env=FOUND)
