// Any text can be scanned for macros, and each of them screened.
#include "fuzz.h"

#include "parse/macro_screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    MacroTable table = {
        .arena = &arena, .generation = 1, .keeps_comments = true, .line = buf_new(&arena)};
    SourceText source = {"input.h", (const char *)bytes, (const char *)bytes + size};
    macros_scan(&table, source);
    macros_add_at(&table, source, size / 2);
    FOR_EACH (macro, table.all)
        if (!macro_objection(&table, macro).kind)
            macro_may_be_alias(macro);
    arena_free(&arena);
    return 0;
}
