// Any bytes are either read as an ELF, Mach-O or PE file or refused with a reason.
#include "fuzz.h"

#include "bundle/binary.h"
#include "sdk/exports.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    const char *path = fuzz_file(&arena, bytes, size, ""), *fault = NULL;
    const Binary *binary = binary_read(&arena, path, &fault);
    exports_read(&arena, path, &(Map){0});
    os_remove_temporary(path);
    if (!binary == !fault || (binary && !binary->images.count))
        abort();
    arena_free(&arena);
    return 0;
}
