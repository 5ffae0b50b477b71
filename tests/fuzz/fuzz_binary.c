// Any bytes are either read as an ELF, Mach-O or PE file or refused with a reason.
#include "base/os.h"
#include "bundle/binary.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    const char *path = os_temporary_file(&arena, NULL, ""), *fault = NULL;
    if (!path || !os_write_file(path, &(Buf){.bytes = (char *)bytes, .length = size}))
        abort();
    const Binary *binary = binary_read(&arena, path, &fault);
    os_remove_temporary(path);
    if (!binary == !fault || (binary && !binary->images.count))
        abort();
    arena_free(&arena);
    return 0;
}
