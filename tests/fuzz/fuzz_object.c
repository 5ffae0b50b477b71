// Any bytes can be read as the object file that a compiler made of verify's probe.
#include "fuzz.h"

#include "verify/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    Buf file = buf_new(&arena);
    buf_write(&file, (const char *)bytes, size);
    Relocations found = relocations_read(&file, &(Target){.os = OS_WINDOWS});
    FOR_EACH (relocation, found)
        if (!relocations_at(found, relocation.offset) || strlen(relocation.symbol) > size)
            abort();
    arena_free(&arena);
    return 0;
}
