"""Compiles two files with NVRTC, links them with nvJitLink, and launches the result.

It needs an NVIDIA GPU and CUDA 13. Run it as `python3 tests/gpu/nvjitlink.py`.
"""

import ctypes
import importlib
import os
import subprocess
import sys
import tempfile
from ctypes import byref
from typing import Any

SOURCES = {
    b"kernel.cu": b'__device__ int twice(int); extern "C" __global__ void run(int *x) { *x = twice(*x); }',
    b"twice.cu": b"__device__ int twice(int x) { return 2 * x; }",
}


def generate(folder: str) -> Any:
    sdkbind = os.environ.get("SDKBIND", "build/sdkbind")
    libraries = "--libs=driver,nvrtc,nvjitlink"
    subprocess.run([sdkbind, "--sdk=cuda", libraries, "-o", f"{folder}/bindings.py"], check=True)
    sys.path.insert(0, folder)
    return importlib.import_module("bindings")


def texts(*words: bytes) -> Any:
    return (ctypes.c_char_p * len(words))(*words)


def compile_for_linking(cuda: Any, name: bytes, architecture: int) -> Any:
    program, size = cuda.nvrtcProgram(), ctypes.c_size_t()
    options = texts(b"-dlto", b"-rdc=true", b"-arch=compute_%d" % architecture)
    cuda.check(cuda.nvrtcCreateProgram(byref(program), SOURCES[name], name, 0, None, None))
    cuda.check(cuda.nvrtcCompileProgram(program, len(options), options))
    cuda.check(cuda.nvrtcGetLTOIRSize(program, byref(size)))
    code = ctypes.create_string_buffer(size.value)
    cuda.check(cuda.nvrtcGetLTOIR(program, code))
    return code


def link(cuda: Any, architecture: int) -> Any:
    linker, size = cuda.nvJitLinkHandle(), ctypes.c_size_t()
    options = texts(b"-lto", b"-arch=sm_%d" % architecture)
    cuda.check(cuda.nvJitLinkCreate(byref(linker), len(options), options))
    for name in SOURCES:
        code = compile_for_linking(cuda, name, architecture)
        cuda.check(cuda.nvJitLinkAddData(linker, cuda.NVJITLINK_INPUT_LTOIR, code, len(code), name))
    cuda.check(cuda.nvJitLinkComplete(linker))
    cuda.check(cuda.nvJitLinkGetLinkedCubinSize(linker, byref(size)))
    cubin = ctypes.create_string_buffer(size.value)
    cuda.check(cuda.nvJitLinkGetLinkedCubin(linker, cubin))
    return cubin


def open_device(cuda: Any) -> int:
    """Makes the first device current, and returns its architecture, such as 90."""
    context, major, minor = cuda.CUcontext(), ctypes.c_int(), ctypes.c_int()
    cuda.check(cuda.cuInit(0))
    cuda.check(cuda.cuDevicePrimaryCtxRetain(byref(context), 0))
    cuda.check(cuda.cuCtxSetCurrent(context))
    for part, name in [(major, "MAJOR"), (minor, "MINOR")]:
        attribute = getattr(cuda, f"CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_{name}")
        cuda.check(cuda.cuDeviceGetAttribute(byref(part), attribute, 0))
    return major.value * 10 + minor.value


def launch(cuda: Any, cubin: Any, number: int) -> int:
    module, kernel = cuda.CUmodule(), cuda.CUfunction()
    value, memory = ctypes.c_int(number), ctypes.c_ulonglong()
    arguments = (ctypes.c_void_p * 1)(ctypes.addressof(memory))
    cuda.check(cuda.cuModuleLoadData(byref(module), cubin))
    cuda.check(cuda.cuModuleGetFunction(byref(kernel), module, b"run"))
    cuda.check(cuda.cuMemAlloc(byref(memory), 4))
    cuda.check(cuda.cuMemcpyHtoD(memory.value, byref(value), 4))
    cuda.check(cuda.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, None, arguments, None))
    cuda.check(cuda.cuMemcpyDtoH(byref(value), memory.value, 4))
    return value.value


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        bindings = generate(folder)
        assert launch(bindings, link(bindings, open_device(bindings)), 21) == 42
    print("the kernel that nvJitLink linked gave 42")
