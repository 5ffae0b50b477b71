// Any text can be tried as a version, as a range of them, and as the header that holds one.
#include "fuzz.h"

#include "sdk/version.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    const char *text = arena_strndup(&arena, (const char *)bytes, size);
    SdkVersion version = {.parts = {12, 4}, .text = "12.4"};
    if (version_range_is_valid(text))
        version_is_in(&version, text);
    if (version_parse(text, &version) && !version_is_in(&version, text))
        abort();

    const char *path = fuzz_file(&arena, bytes, size, ".h");
    VersionRule rule = {
        .number = strings_split(&arena, "V", " "), .major_scale = 1000, .minor_scale = 10};
    version_read(&arena, &rule, path, &version);
    os_remove_temporary(path);
    arena_free(&arena);
    return 0;
}
