"""Tries each kind of role on a real driver. idiomatic.sh runs it."""

import ctypes

import cu
import numpy
import torch

SOURCE = 'extern "C" __global__ void add(float *x, float a, short b) { x[threadIdx.x] += a + b; }'

tensor = torch.ones(32, device="cuda")
device = cu.cuCtxGetDevice()
assert cu.cuDeviceGetName(device) == torch.cuda.get_device_name()
assert cu.cuMemGetInfo()[1] == cu.cudaMemGetInfo()[1] == torch.cuda.mem_get_info()[1]

program = cu.nvrtcCreateProgram(SOURCE, None, [], [])
cu.nvrtcCompileProgram(program, ["-arch=sm_{}{}".format(*torch.cuda.get_device_capability())])
kernel = cu.cuModuleGetFunction(cu.cuModuleLoadData(cu.nvrtcGetCUBIN(program)), "add")
assert cu.cuFuncGetName(kernel) == "add"
stream, seen = cu.cuStreamCreate(0), []
arguments = tensor, numpy.float32(0.5), ctypes.c_short(2)
cu.cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, stream, arguments)
cu.cuStreamAddCallback(stream, lambda *_: seen.append(1), None, 0)
cu.cuStreamSynchronize(stream)
assert (tensor.tolist(), seen, cu.cuStreamQuery(stream)) == ([3.5] * 32, [1], cu.CUDA_SUCCESS)

graph = cu.cuGraphCreate(0)
assert cu.cuGraphGetNodes(graph) == []
first = cu.cuGraphAddEmptyNode(graph, [])
second = cu.cuGraphAddEmptyNode(graph, [first])
assert cu.cuGraphGetEdges(graph)[:2] == ([first], [second])

cu.nvmlInit()
assert cu.nvmlDeviceGetName(cu.nvmlDeviceGetHandleByIndex(0))
assert cu.nvmlDeviceGetSupportedMemoryClocks(cu.nvmlDeviceGetHandleByIndex(0))
print("roles passed on the", "compiled" if cu.is_compiled else "ctypes", "engine")
