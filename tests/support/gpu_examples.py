"""What the examples that launch a kernel need, and what they print with or without a GPU."""

from support.tools import ROOT, SDKBIND, shared_library

WITH_NVRTC = {"SDKBIND": SDKBIND, "CUDA_PATH": ROOT / ".deps/cuda-nvrtc", "RUSTFLAGS": "-Dwarnings"}


EITHER_WAY = r"no GPU to run on: .*libcuda\.so\.1|no GPU to run on: .*device|the GPU squared 256"

# A driver that does on the host what the examples' kernel would.
STAND_IN_DRIVER = """
    #include <stdlib.h>
    #include <string.h>
    int cuInit(void) { return 0; }
    int cuGetExportTable(void) { return 1; } // NVRTC asks any driver for its cache
    int cuDeviceGet(int *device) { return *device = 0; }
    int cuDeviceGetAttribute(int *value, int which) { *value = which == 75 ? 9 : 0; return 0; }
    int cuDevicePrimaryCtxRetain(long *context) { *context = 1; return 0; }
    int cuCtxSetCurrent(long context) { return context != 1; }
    int cuModuleLoadData(long *module, char *code)
    {
        *module = 2;
        return memcmp(code + 1, "ELF", 3) && !strstr(code, ".entry square(");
    }
    int cuModuleGetFunction(long *kernel, long module, char *name) { *kernel = 3; return !!strcmp(name, "square"); }
    int cuMemAlloc_v2(void **address, size_t size) { return !(*address = malloc(size)); }
    int cuMemcpyDtoH_v2(void *to, void *from, size_t size) { return !memcpy(to, from, size); }
    int cuLaunchKernel(long kernel, int gx, int gy, int gz, int x, int y, int z, int shared, void *stream,
                       unsigned ***arguments, void **extra)
    {
        while (x--) (*arguments[0])[x] = x * x;
        return kernel != 3 || extra;
    }
"""


def with_stand_in_driver():
    folder = shared_library("driver/libcuda.so.1", STAND_IN_DRIVER).parent.resolve()
    return {**WITH_NVRTC, "LD_LIBRARY_PATH": folder}
