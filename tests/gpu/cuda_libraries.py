"""Needs an NVIDIA GPU, a CUDA Toolkit, and PyTorch in the active environment.

Run it as `python3 tests/gpu/cuda_libraries.py`.
"""

import ctypes
import importlib
import os
import shlex
import statistics
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SDKBIND = Path(os.environ.get("SDKBIND", "build/sdkbind")).absolute()
DRAWS = 100_000

WHICH_CURAND = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
int curandGetVersion(int *);
int main(void) {
    Dl_info info;
    int version;
    dladdr(dlsym(RTLD_DEFAULT, "curandGetVersion"), &info);
    printf("%s", info.dli_fname);
    return curandGetVersion(&version);
}
"""


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def generate(library, *arguments):
    output_of(SDKBIND, "--sdk=cuda", "--libs", library, "-o", f"{library}.py", *arguments)
    importlib.invalidate_caches()
    return importlib.import_module(library)


def to_device(cuda, data):
    pointer = ctypes.c_void_p()
    assert cuda.cudaMalloc(ctypes.byref(pointer), len(data)) == cuda.cudaSuccess
    assert cuda.cudaMemcpy(pointer, data, len(data), cuda.cudaMemcpyHostToDevice) == 0
    return pointer


def from_device(cuda, pointer, layout):
    data = ctypes.create_string_buffer(struct.calcsize(layout))
    assert cuda.cudaDeviceSynchronize() == cuda.cudaSuccess
    assert cuda.cudaMemcpy(data, pointer, len(data), cuda.cudaMemcpyDeviceToHost) == 0
    return struct.unpack(layout, data)


def check_product(cuda, cublas, gemm, code, number):
    handle, stream = cublas.cublasHandle_t(), cuda.cudaStream_t()
    assert cublas.cublasCreate(ctypes.byref(handle)) == 0
    assert cuda.cudaStreamCreate(ctypes.byref(stream)) == 0
    assert cublas.cublasSetStream(handle, stream) == 0
    a, b, c = (
        ctypes.cast(to_device(cuda, struct.pack(f"4{code}", *columns)), ctypes.POINTER(number))
        for columns in [(1, 3, 2, 4), (5, 7, 6, 8), (0, 0, 0, 0)]
    )
    one, zero = (ctypes.pointer(number.from_buffer_copy(struct.pack(code, x))) for x in (1, 0))
    plain = cublas.CUBLAS_OP_N
    assert gemm(handle, plain, plain, 2, 2, 2, one, a, 2, b, 2, zero, c, 2) == 0
    product = from_device(cuda, c, f"4{code}")
    print(f"cuBLAS, with {ctypes.sizeof(number) * 8}-bit numbers: {product}")
    assert product == (19, 43, 22, 50)


def check_draw(cuda, curand):
    """The GPU must draw what cuRAND's generator on the host draws from the same seed."""
    device, host = to_device(cuda, bytes(4 * DRAWS)), (ctypes.c_float * DRAWS)()
    for create, into in [
        (curand.curandCreateGenerator, ctypes.cast(device, ctypes.POINTER(ctypes.c_float))),
        (curand.curandCreateGeneratorHost, host),
    ]:
        generator = curand.curandGenerator_t()
        assert create(ctypes.byref(generator), curand.CURAND_RNG_PSEUDO_XORWOW) == 0
        assert curand.curandSetPseudoRandomGeneratorSeed(generator, 2**40 + 7) == 0
        assert curand.curandGenerateUniform(generator, into, DRAWS) == 0
    numbers = from_device(cuda, device, f"{DRAWS}f")
    print(f"cuRAND: mean {statistics.fmean(numbers):.4f} of {DRAWS} draws")
    assert abs(statistics.fmean(numbers) - 0.5) < 0.01
    assert numbers == tuple(host)


def check_match_torch():
    flags = output_of(SDKBIND, "link", "--sdk=cuda", "--libs=curand", "--match-torch")
    output_of("cc", "-xc", "-", "-o", "which", *shlex.split(flags), input=WHICH_CURAND)
    ours = output_of("./which")
    maps = output_of(sys.executable, "-c", "import torch; print(open('/proc/self/maps').read())")
    (theirs,) = {word for word in maps.split() if "libcurand" in word}
    print(f"--match-torch loads {ours}\nPyTorch loads       {theirs}")
    assert Path(ours).samefile(theirs)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    sys.path.insert(0, folder)
    runtime = generate("runtime")
    blas = generate("cublas", "--types-from=runtime=runtime")
    check_product(runtime, blas, blas.cublasSgemm, "f", ctypes.c_float)
    check_product(runtime, blas, blas.cublasHgemm, "e", getattr(blas, "__half"))
    check_draw(runtime, generate("curand", "--types-from=runtime=runtime"))
    check_match_torch()
