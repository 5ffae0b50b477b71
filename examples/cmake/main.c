#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void)
{
    int version;
    if (cudaRuntimeGetVersion(&version) != cudaSuccess)
        return 1;
    printf("headers %d, library %d\n", CUDART_VERSION, version);
    return 0;
}
