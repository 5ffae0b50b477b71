// Any lines are either refused as values of --macro, or leave the header's own function alone.
#include "headers.h"

static bool has_function(const Model *model, const char *name)
{
    FOR_EACH (decl, model->decls)
        if (decl_symbol(decl) && text_equal(decl->name, name))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    const char *text = arena_strndup(&arena, (const char *)bytes, size);
    ParseRequest request = {.translates_macros = true,
                            .macro_prototypes = strings_split(&arena, text, "\n")};
    Model *model = fuzz_parse("tests/fuzz/prototypes.h", request, &diags);
    if (model ? !has_function(model, "send") : !diags.error_count)
        abort();
    if (model)
        fuzz_emit_all(model, &(Settings){0}, &diags);
    arena_free(&arena);
    return 0;
}
