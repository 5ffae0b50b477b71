// A profile is either read or refused with a reason.
#include "fuzz.h"

#include "sdk/profile.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    const char *path = fuzz_file(&arena, bytes, size, ".json");
    if (!profile_load(&arena, path, &diags) == !diags.error_count)
        abort();
    os_remove_temporary(path);
    arena_free(&arena);
    return 0;
}
