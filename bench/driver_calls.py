"""Times ten calls of the CUDA driver, through idiomatic bindings and through cuda.bindings.

The bindings are the module `cu`. Each side gets its arguments ready made, and checks the status.
It prints `call;our nanoseconds;the peer's`. With --gpu the driver is a real one, so each
allocation is freed, and there are fewer calls.
"""

import ctypes
import sys
import timeit
from typing import Any

import cu  # type: ignore[import-not-found]
import numpy
from cuda.bindings import driver as peer  # type: ignore[import-not-found]

IS_REAL = "--gpu" in sys.argv


def kernel_source(count: int) -> str:
    params = ", ".join(f".param .u{32 if i % 2 else 64} p{i}" for i in range(count))
    return f".visible .entry take{count}({params}) {{ ret; }}\n"


cu.cuInit(0)
device = cu.cuDeviceGet(0)
cu.cuCtxSetCurrent(cu.cuDevicePrimaryCtxRetain(device))
ptx = ".version 7.8\n.target sm_80\n.address_size 64\n" + kernel_source(4) + kernel_source(16)
module = cu.cuModuleLoadData(ptx.encode())
memory, event, stream = cu.cuMemAlloc(1 << 20), cu.cuEventCreate(0), cu.cuStreamCreate(0)
kernels = {count: cu.cuModuleGetFunction(module, f"take{count}") for count in (4, 16)}
shared = {"host": numpy.zeros(16, "f4"), "address": int(memory)}

ours: dict[str, Any] = {
    **shared,
    "api": cu,
    "device": device,
    "memory": memory,
    "event": event,
    "stream": stream,
    "attribute": cu.CU_DEVICE_ATTRIBUTE_WARP_SIZE,
    "element": cu.CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    "shape": ([64, 64], [256], [16, 16], [1, 1]),
    "modes": (0, 0, 0, 0),
}
theirs: dict[str, Any] = {
    **shared,
    "api": peer,
    "device": peer.CUdevice(device),
    "memory": peer.CUdeviceptr(int(memory)),
    "event": peer.CUevent(int(event)),
    "stream": peer.CUstream(int(stream)),
    "attribute": peer.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_WARP_SIZE,
    "element": peer.CUtensorMapDataType.CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    "shape": [
        [(peer.cuuint64_t if at < 2 else peer.cuuint32_t)(each) for each in numbers]
        for at, numbers in enumerate(ours["shape"])
    ],
    "modes": [
        getattr(peer, f"CUtensorMap{each}")(0)
        for each in ("Interleave", "Swizzle", "L2promotion", "FloatOOBfill")
    ],
}
for count, kernel in kernels.items():
    pairs = count // 2
    ours[f"kernel{count}"], theirs[f"kernel{count}"] = kernel, peer.CUfunction(int(kernel))
    ours[f"arguments{count}"] = (memory, ctypes.c_int(1)) * pairs
    theirs[f"arguments{count}"] = (int(memory), 1) * pairs, (ctypes.c_void_p, ctypes.c_int) * pairs
for scope in ours, theirs:
    scope.update(
        zip(("s0", "s1", "s2", "s3", "m0", "m1", "m2", "m3"), (*scope["shape"], *scope["modes"]))
    )

LAUNCH = "cuLaunchKernel(kernel{0}, 1, 1, 1, 1, 1, 1, 0, stream, arguments{0}{1})"
ENCODE = "cuTensorMapEncodeTiled(element, {}address, s0, s1, s2, s3, m0, m1, m2, m3)"
# The label, the results, our call, and the peer's if it differs.
CALLS = [
    ("cuDeviceGetCount", "n", "cuDeviceGetCount()"),
    ("cuDeviceGetAttribute", "n", "cuDeviceGetAttribute(attribute, device)"),
    ("cuCtxGetCurrent", "context", "cuCtxGetCurrent()"),
    ("cuMemGetInfo", "free, total", "cuMemGetInfo()"),
    ("cuMemAlloc", "block", "cuMemAlloc(1024)"),
    ("cuEventRecord", "", "cuEventRecord(event, stream)"),
    ("cuMemcpyHtoD from NumPy", "", "cuMemcpyHtoD(memory, host, 64)"),
    ("cuLaunchKernel, 4 arguments", "", LAUNCH.format(4, ""), LAUNCH.format(4, ", 0")),
    ("cuLaunchKernel, 16 arguments", "", LAUNCH.format(16, ""), LAUNCH.format(16, ", 0")),
    ("cuTensorMapEncodeTiled", "tensor_map", ENCODE.format(""), ENCODE.format("2, ")),
]

for label, results, *calls in CALLS:
    ending = "\napi.cuMemFree(block)" if IS_REAL and results == "block" else ""
    our_code = f"{results or '_'} = api.{calls[0]}{ending}"
    their_code = f"status, {results} = api.{calls[-1]}\nif status: raise SystemExit(status){ending}"
    timers = [timeit.Timer(our_code, globals=ours), timeit.Timer(their_code, globals=theirs)]
    number = 200 if IS_REAL else 2000
    best = [float("inf")] * 2
    for _ in range(60):
        for side, timer in enumerate(timers):
            best[side] = min(best[side], timer.timeit(number) / number * 1e9)
            cu.cuCtxSynchronize()
    print(f"{label};{best[0]:.1f};{best[1]:.1f}")
