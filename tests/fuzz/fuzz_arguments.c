// A response file is either turned into words or refused with a reason, and a model that keeps
// its defines can be opened again.
#include "fuzz.h"

#include "driver/preamble.h"
#include "driver/steps.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    // The files that it names in turn stay inside the checkout.
    if (memchr(bytes, '/', size))
        return -1;
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    Run run = {.arena = &arena, .diags = &diags, .request = request_new(&arena)};
    const char *path = fuzz_file(&arena, bytes, size, "");
    LIST_PUSH(&arena, &run.request->clang_arguments, CONCAT(&arena, "@", path));
    if (expand_compiler_flags(&run) != !diags.error_count)
        abort();
    Strings defines = preamble_defines_to_save(compiler_defines(&run), &diags);
    if (!preamble_check(preamble_make(&arena, defines, &(ParseRequest){0}, true), path, &diags))
        abort();
    os_remove_temporary(path);
    arena_free(&arena);
    return 0;
}
