/* Transforms an impulse, whose spectrum is flat, and then prints the files that it has loaded. */
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <stdio.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status = (int)(call);                                                                  \
        if (status) {                                                                              \
            fprintf(stderr, "%s gave %d\n", #call, status);                                        \
            return 1;                                                                              \
        }                                                                                          \
    } while (0)

enum { LARGEST = 4096 };

static int transform(int size)
{
    static cufftComplex values[LARGEST];
    size_t bytes = (size_t)size * sizeof *values;
    for (int i = 0; i < size; i++)
        values[i] = (cufftComplex){i == 0, 0};
    cufftComplex *device;
    cufftHandle plan;
    CHECK(cudaMalloc((void **)&device, bytes));
    CHECK(cudaMemcpy(device, values, bytes, cudaMemcpyHostToDevice));
    CHECK(cufftPlan1d(&plan, size, CUFFT_C2C, 1));
    CHECK(cufftExecC2C(plan, device, device, CUFFT_FORWARD));
    CHECK(cudaMemcpy(values, device, bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < size; i++)
        CHECK((values[i].x - 1) * (values[i].x - 1) + values[i].y * values[i].y > 1e-6F);
    return 0;
}

int main(void)
{
    /* cuFFT builds the kernels for some sizes while it runs. */
    static const int sizes[] = {8, 127, 1000, 1331, LARGEST};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        CHECK(transform(sizes[i]));
    FILE *maps = fopen("/proc/self/maps", "r");
    for (int c; maps && (c = getc(maps)) != EOF;)
        putchar(c);
    return 0;
}
