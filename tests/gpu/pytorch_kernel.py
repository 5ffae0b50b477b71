"""Runs a kernel on a PyTorch tensor and stream, through each engine of the Python bindings.

Arguments go to sdkbind's search for CUDA, as in `--root DIR`.
"""

import importlib
import os
import subprocess
import sys
import sysconfig
import tempfile
from ctypes import addressof, byref, c_float, c_int, c_size_t, c_void_p
from types import SimpleNamespace

import torch

COUNT, THREADS = 1 << 20, 256
SOURCE = """
extern "C" __global__ void scale(float *values, float factor, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] *= factor;
}
"""


def make_module(folder, is_compiled):
    name = "compiled_api" if is_compiled else "ctypes_api"
    start = os.path.join(folder, name)
    generate = [os.environ.get("SDKBIND", "build/sdkbind"), "--sdk=cuda", *sys.argv[1:]]
    generate += ["--libs=driver,runtime,nvrtc", "-o", f"{start}.py"]
    subprocess.run(generate + ["--compiled"] * is_compiled, check=True)
    if is_compiled:
        compiler = ["cc", "-O2", "-shared", "-fPIC", "-I", sysconfig.get_path("include")]
        subprocess.run(
            [*compiler, f"{start}_native.c", "-o", f"{start}_native.abi3.so"], check=True
        )
    importlib.invalidate_caches()
    module = importlib.import_module(name)
    assert module.is_compiled == is_compiled
    return module


def load_kernel(cu):
    major, minor = torch.cuda.get_device_capability()
    program, size = cu.nvrtcProgram(), c_size_t()
    cu.check(cu.nvrtcCreateProgram(byref(program), SOURCE, "scale.cu", 0, None, None))
    cu.check(cu.nvrtcCompileProgram(program, 1, [f"-arch=sm_{major}{minor}"]))
    cu.check(cu.nvrtcGetCUBINSize(program, byref(size)))
    code, module, kernel = bytearray(size.value), cu.CUmodule(), cu.CUfunction()
    cu.check(cu.nvrtcGetCUBIN(program, code))
    cu.check(cu.cuModuleLoadData(byref(module), code))
    cu.check(cu.cuModuleGetFunction(byref(kernel), module, "scale"))
    return kernel


def is_refused(error, function, *arguments):
    try:
        function(*arguments)
    except error:
        return True
    return False


def run(cu):
    stream = torch.cuda.Stream()
    with torch.cuda.stream(stream):
        values = torch.arange(COUNT, dtype=torch.float32, device="cuda")
    expected, size = torch.arange(COUNT, dtype=torch.float32) * 9, COUNT * 4
    kernel = load_kernel(cu)
    kept = c_void_p(values.data_ptr()), c_float(3), c_int(COUNT)
    rest = 1, 1, THREADS, 1, 1, 0
    arguments = (c_void_p * 3)(*map(addressof, kept))
    # Older releases of PyTorch lack the stream protocol.
    by_protocol = SimpleNamespace(__cuda_stream__=lambda: (0, stream.cuda_stream))
    for on in stream.cuda_stream, stream if hasattr(stream, "__cuda_stream__") else by_protocol:
        cu.check(cu.cuLaunchKernel(kernel, COUNT // THREADS, *rest, on, arguments, None))
    cu.check(cu.cuStreamSynchronize(cu.CUstream(stream.cuda_stream)))
    assert torch.equal(values.cpu(), expected)

    for source in values, SimpleNamespace(__dlpack__=values.__dlpack__):
        by_driver, by_runtime = torch.zeros(COUNT), torch.zeros(COUNT)
        cu.check(cu.cuMemcpyDtoH(by_driver, source, size))
        cu.check(cu.cudaMemcpy(by_runtime, source, size, cu.cudaMemcpyDeviceToHost))
        assert torch.equal(by_driver, expected)
        assert torch.equal(by_runtime, expected)

    assert is_refused(
        OverflowError, cu.cuLaunchKernel, kernel, 2**32 + 1, *rest, 0, arguments, None
    )
    assert is_refused(ValueError, cu.cuMemsetD8, values[::2], 0, 1)
    assert is_refused(TypeError, cu.cuMemsetD8, expected, 0, 1)


with tempfile.TemporaryDirectory() as scratch:
    sys.path.insert(0, scratch)
    for engine in "ctypes", "compiled":
        run(make_module(scratch, engine == "compiled"))
        print(
            f"{engine}: the kernel scaled a tensor on its stream, on {torch.cuda.get_device_name()}"
        )
