// Compiles a kernel with NVRTC, launches it and checks its result. It links to no GPU library.
#include "cuda_loader.h"

#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 256 };

static const char kernel_source[] =
    "extern \"C\" __global__ void square(unsigned *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }";

static const char *describe(CUresult status)
{
    const char *text = NULL;
    cuGetErrorString(status, &text);
    return text ? text : "an unknown error";
}

static void check(CUresult status)
{
    if (status != CUDA_SUCCESS) {
        fprintf(stderr, "CUDA failed: %s\n", describe(status));
        exit(1);
    }
}

static void check_nvrtc(nvrtcResult status)
{
    if (status != NVRTC_SUCCESS) {
        fprintf(stderr, "NVRTC failed: %s\n", nvrtcGetErrorString(status));
        exit(1);
    }
}

// Returns machine code for the device, which the caller frees.
static char *compile(CUdevice device)
{
    int major, minor;
    check(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    check(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
    char architecture[40];
    snprintf(architecture, sizeof architecture, "-arch=sm_%d%d", major, minor);
    const char *options[] = {architecture};

    nvrtcProgram program;
    size_t size;
    check_nvrtc(nvrtcCreateProgram(&program, kernel_source, "square.cu", 0, NULL, NULL));
    check_nvrtc(nvrtcCompileProgram(program, 1, options));
    check_nvrtc(nvrtcGetCUBINSize(program, &size));
    char *code = malloc(size);
    check_nvrtc(nvrtcGetCUBIN(program, code));
    check_nvrtc(nvrtcDestroyProgram(&program));
    return code;
}

static void launch(CUdevice device, const char *code, unsigned squares[THREADS])
{
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr on_device;
    void *arguments[] = {&on_device};
    check(cuDevicePrimaryCtxRetain(&context, device));
    check(cuCtxSetCurrent(context));
    check(cuModuleLoadData(&module, code));
    check(cuModuleGetFunction(&kernel, module, "square"));
    check(cuMemAlloc(&on_device, THREADS * sizeof *squares));
    check(cuLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL));
    check(cuMemcpyDtoH(squares, on_device, THREADS * sizeof *squares));
    check(cuMemFree(on_device));
    check(cuModuleUnload(module));
    check(cuDevicePrimaryCtxRelease(device));
}

int main(void)
{
    CUresult status = cuInit(0);
    const char *missing =
        status == CUDA_SUCCESS ? cuda_load_library("nvrtc", NULL) : describe(status);
    if (missing) {
        printf("no GPU to run on: %s\n", missing);
        return 0;
    }

    CUdevice device;
    unsigned squares[THREADS];
    check(cuDeviceGet(&device, 0));
    char *code = compile(device);
    launch(device, code, squares);
    free(code);
    for (unsigned i = 0; i < THREADS; i++) {
        if (squares[i] != i * i) {
            fprintf(stderr, "the square of %u is not %u\n", i, squares[i]);
            return 1;
        }
    }
    printf("the GPU squared %d numbers\n", THREADS);
}
