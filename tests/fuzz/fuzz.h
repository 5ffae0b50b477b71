// What the fuzz targets share. Each frees its arena, and aborts where a promise does not hold.
#pragma once

#include "base/os.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// A temporary file with these bytes.
static inline const char *fuzz_file(Arena *arena, const uint8_t *bytes, size_t size,
                                    const char *suffix)
{
    const char *path = os_temporary_file(arena, NULL, suffix);
    if (!path || !os_write_file(path, &(Buf){.bytes = (char *)bytes, .length = size}))
        abort();
    return path;
}
