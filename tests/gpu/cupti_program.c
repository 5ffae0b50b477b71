/* Copies to and from the device, and finds both copies in CUPTI's activity records. */
#include "cuda_loader.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status = (int)(call);                                                                  \
        if (status) {                                                                              \
            fprintf(stderr, "%s gave %d\n", #call, status);                                        \
            return 1;                                                                              \
        }                                                                                          \
    } while (0)

enum { BUFFER_SIZE = 1 << 20, SENT = 12345, RECEIVED = 678 };

static unsigned long long sent, received;

static void give_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *buffer = malloc(BUFFER_SIZE);
    *size = BUFFER_SIZE;
    *most_records = 0;
}

static void read_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size,
                        size_t used)
{
    (void)context, (void)stream, (void)size;
    CUpti_Activity *record = NULL;
    while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        const CUpti_ActivityMemcpy6 *copy = (const CUpti_ActivityMemcpy6 *)record;
        if (record->kind != CUPTI_ACTIVITY_KIND_MEMCPY || copy->end < copy->start)
            continue;
        printf("a copy of kind %d: %llu bytes in %llu ns\n", copy->copyKind,
               (unsigned long long)copy->bytes, (unsigned long long)(copy->end - copy->start));
        sent += copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD ? copy->bytes : 0;
        received += copy->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? copy->bytes : 0;
    }
    free(buffer);
}

int main(void)
{
    static char bytes[SENT];
    void *device;
    CHECK(cuptiActivityRegisterCallbacks(give_buffer, read_buffer));
    CHECK(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMCPY));
    CHECK(cudaMalloc(&device, SENT));
    CHECK(cudaMemcpy(device, bytes, SENT, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(bytes, device, RECEIVED, cudaMemcpyDeviceToHost));
    CHECK(cudaDeviceSynchronize());
    CHECK(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    CHECK(sent != SENT || received != RECEIVED);
    return 0;
}
