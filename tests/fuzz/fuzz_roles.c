// Each line is either refused as a role, or can be tried on a header in every language.
#include "headers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Arena lasting;
    static Model *model;
    if (!model)
        model = fuzz_parse("tests/support/roles/shapes.h", (ParseRequest){0},
                           &(Diags){.arena = &lasting});

    Arena arena = {0};
    Diags diags = {.arena = &arena};
    Settings settings = {.is_idiomatic = true, .is_compiled = size & 1};
    Strings lines = strings_split(&arena, arena_strndup(&arena, (const char *)bytes, size), "\n");
    FOR_EACH (line, lines) {
        size_t errors_before = diags.error_count;
        GivenOption given = {.value = line, .is_users = true};
        if (role_rule_read(&settings.role_rules, &given, &diags) !=
            (diags.error_count == errors_before))
            abort();
    }
    if (settings.role_rules.count)
        fuzz_emit_all(model, &settings, &diags);
    arena_free(&arena);
    return 0;
}
