"""Compiles a kernel with NVRTC, launches it and checks its result. It needs only ctypes.

Generate its bindings first:

    sdkbind --sdk cuda --libs driver,nvrtc -o examples/python/cuda_api.py
"""

from ctypes import (
    addressof,
    byref,
    c_char_p,
    c_int,
    c_size_t,
    c_uint,
    c_void_p,
    create_string_buffer,
    sizeof,
)

import cuda_api as cu
from cuda_api import check

THREADS = 256
SOURCE = b"""
extern "C" __global__ void square(unsigned *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
"""


def attribute(device: cu.CUdevice, which: int) -> int:
    value = c_int()
    check(cu.cuDeviceGetAttribute(byref(value), which, device))
    return value.value


def compile_for(device: cu.CUdevice) -> bytes:
    major = attribute(device, cu.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
    minor = attribute(device, cu.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
    options = (c_char_p * 1)(b"-arch=sm_%d%d" % (major, minor))
    program, size = cu.nvrtcProgram(), c_size_t()
    check(cu.nvrtcCreateProgram(byref(program), SOURCE, b"square.cu", 0, None, None))
    check(cu.nvrtcCompileProgram(program, len(options), options))
    check(cu.nvrtcGetCUBINSize(program, byref(size)))
    code = create_string_buffer(size.value)
    check(cu.nvrtcGetCUBIN(program, code))
    check(cu.nvrtcDestroyProgram(byref(program)))
    return code.raw


def launch(device: cu.CUdevice, code: bytes) -> list[int]:
    context, module, kernel = cu.CUcontext(), cu.CUmodule(), cu.CUfunction()
    squares, on_device = (c_uint * THREADS)(), cu.CUdeviceptr()
    arguments = (c_void_p * 1)(addressof(on_device))
    check(cu.cuDevicePrimaryCtxRetain(byref(context), device))
    check(cu.cuCtxSetCurrent(context))
    check(cu.cuModuleLoadData(byref(module), code))
    check(cu.cuModuleGetFunction(byref(kernel), module, b"square"))
    check(cu.cuMemAlloc(byref(on_device), sizeof(squares)))
    check(cu.cuLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, 0, None, arguments, None))
    check(cu.cuMemcpyDtoH(squares, on_device, sizeof(squares)))
    check(cu.cuMemFree(on_device))
    check(cu.cuModuleUnload(module))
    check(cu.cuDevicePrimaryCtxRelease(device))
    return list(squares)


def main() -> None:
    try:
        check(cu.cuInit(0))
        cu.load_library("nvrtc")
    except (cu.StatusError, cu.LoadError) as error:
        print(f"no GPU to run on: {error}")
        return
    device = cu.CUdevice()
    check(cu.cuDeviceGet(byref(device), 0))
    if launch(device, compile_for(device)) != [number**2 for number in range(THREADS)]:
        raise SystemExit("the GPU's squares are wrong")
    print(f"the GPU squared {THREADS} numbers")


if __name__ == "__main__":
    main()
