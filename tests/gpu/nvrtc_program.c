// Compiles a kernel with NVRTC, runs it on the GPU, checks its results and prints the memory map.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 256 };

#define CHECK(call) check((int)(call), #call)

static void check(int status, const char *call)
{
    if (status != 0) {
        fprintf(stderr, "%s gave %d\n", call, status);
        exit(1);
    }
}

static const char kernel[] = "extern \"C\" __global__ void square(int *out)"
                             "{ out[threadIdx.x] = threadIdx.x * threadIdx.x; }";

static char *compile(const struct cudaDeviceProp *device)
{
    char architecture[32];
    snprintf(architecture, sizeof architecture, "-arch=sm_%d%d", device->major, device->minor);
    nvrtcProgram program;
    size_t size;
    CHECK(nvrtcCreateProgram(&program, kernel, "square.cu", 0, NULL, NULL));
    CHECK(nvrtcCompileProgram(program, 1, (const char *[]){architecture}));
    CHECK(nvrtcGetCUBINSize(program, &size));
    char *code = malloc(size);
    CHECK(nvrtcGetCUBIN(program, code));
    return code;
}

int main(void)
{
    struct cudaDeviceProp device;
    void *on_device;
    int squares[THREADS];
    CUmodule module;
    CUfunction square;
    CHECK(cudaGetDeviceProperties(&device, 0));
    CHECK(cudaMalloc(&on_device, sizeof squares));
    CHECK(cuModuleLoadData(&module, compile(&device)));
    CHECK(cuModuleGetFunction(&square, module, "square"));
    CHECK(cuLaunchKernel(square, 1, 1, 1, THREADS, 1, 1, 0, NULL, (void *[]){&on_device}, NULL));
    CHECK(cudaMemcpy(squares, on_device, sizeof squares, cudaMemcpyDeviceToHost));
    for (int i = 0; i < THREADS; i++)
        CHECK(squares[i] - i * i);
    fprintf(stderr, "%d squares are right on %s\n", THREADS, device.name);

    FILE *maps = fopen("/proc/self/maps", "r");
    for (int byte; maps && (byte = getc(maps)) != EOF;)
        putchar(byte);
    return 0;
}
