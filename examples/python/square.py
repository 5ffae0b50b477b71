"""Compiles a kernel with NVRTC and launches it. Its bindings come from:

sdkbind --sdk cuda --libs driver,nvrtc --idiomatic -o examples/python/cuda_api.py
"""

from array import array

import cuda_api as cu

SOURCE = 'extern "C" __global__ void square(int *out) { int i = threadIdx.x; out[i] = i * i; }'

try:
    cu.cuInit(0)
    program = cu.nvrtcCreateProgram(SOURCE, "square.cu", [], [])
except cu.StatusError as error:
    print(f"no GPU to run on: {error}")
    raise SystemExit from None

device = cu.cuDeviceGet(0)
major = cu.cuDeviceGetAttribute(cu.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device)
minor = cu.cuDeviceGetAttribute(cu.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device)
cu.nvrtcCompileProgram(program, [f"-arch=sm_{major}{minor}"])

cu.cuCtxSetCurrent(cu.cuDevicePrimaryCtxRetain(device))
kernel = cu.cuModuleGetFunction(cu.cuModuleLoadData(cu.nvrtcGetCUBIN(program)), "square")
squares, on_device = array("i", [0] * 256), cu.cuMemAlloc(1024)
cu.cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, None, (on_device,))
cu.cuMemcpyDtoH(squares, on_device, 1024)
assert list(squares) == [number**2 for number in range(256)]
print("the GPU squared 256 numbers")
