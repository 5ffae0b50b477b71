// No comment can leave the documentation that it becomes.
#include "fuzz.h"

#include "base/text.h"
#include "lang/languages.h"
#include "pass/plan.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    static const Type nothing = {.kind = TYPE_VOID};
    Decl decl = {.kind = DECL_TYPEDEF,
                 .name = "name",
                 .type = &nothing,
                 .selection = {.state = SELECTION_SELECTED}};
    decl.notes.comment = CONCAT(&arena, "/**", arena_strndup(&arena, (const char *)bytes, size));
    Model model = {.target = target_host(&arena), .origin = {.title = "input.h"}};
    LIST_PUSH(&arena, &model.decls, &decl);
    Settings settings = {0};
    Outputs outputs = {.arena = &arena};
    LanguageSetup setup = {&rust_language, &settings,
                           arena_alloc(&arena, rust_language.settings_size),
                           &(Diags){.arena = &arena}};
    rust_language.emit(plan_make(&arena, &model, &setup), NULL, &outputs);

    const char *first = strstr(buf_text(&outputs.all.items[0]->contents), "    ///");
    Strings lines = strings_split(&arena, first ? first : "", "\n");
    FOR_EACH (line, lines) {
        // The typedef and the end of the module follow.
        bool is_documentation = line_index + 2 < lines.count;
        if (!text_equal(line, text_printable(&arena, line)) ||
            is_documentation != text_starts_with(line, "    ///"))
            abort();
    }
    arena_free(&arena);
    return 0;
}
