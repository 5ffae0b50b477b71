// What generated code takes from the standard library, and the helpers that it carries.
#include "emit/rust/emitter.h"

#include "base/embedded.h"

static const struct {
    const char *module, *name;
} std_items[] = {
#define X(id, module, name) {module, name},
    STD_NAMES(X)
#undef X
};

const char *rust_std(Emitter *e, StdName id)
{
    const char *name = std_items[id].name;
    if (!e->std_names[id]) {
        bool is_taken = map_get(&e->plan->types, name) || map_get(&e->plan->values, name);
        e->std_names[id] =
            is_taken ? CONCAT(e->arena, "::std::", std_items[id].module, "::", name) : name;
    }
    return e->std_names[id];
}

static void write_import(Emitter *e, const char *module)
{
    Strings names = {0};
    for (size_t id = 0; id < STD_COUNT; id++)
        if (e->std_names[id] == std_items[id].name && text_equal(std_items[id].module, module))
            LIST_PUSH(e->arena, &names, std_items[id].name);
    const char *list = strings_join(e->arena, names, ", ");
    if (names.count == 1)
        LINE(e, "use ::std::", module, "::", list, ";");
    else if (names.count > 1)
        LINE(e, "use ::std::", module, "::{", list, "};");
}

static bool has_support(const Emitter *e)
{
    bool has_any = e->alignments != 0;
    for (size_t i = 0; i < SUPPORT_COUNT; i++)
        has_any |= e->uses[i];
    return has_any;
}

void rust_imports(Emitter *e)
{
    if (e->names_users_types)
        LINE(e, "use super::*;");
    // The other names are in the prelude.
    write_import(e, "ffi");
    write_import(e, "mem");
    write_import(e, "ptr");
}

static void write_indented(Emitter *e, const char *text)
{
    rust_separate(e);
    while (*text) {
        size_t length = strcspn(text, "\n");
        buf_repeat(e->out, ' ', length ? e->indent : 0);
        buf_write(e->out, text, length);
        buf_putc(e->out, '\n');
        text += length + (text[length] != '\0');
    }
}

static void write_aligned(Emitter *e, uint64_t align)
{
    const char *number = arena_printf(e->arena, "%llu", (unsigned long long)align);
    rust_separate(e);
    LINE(e, "/// Storage for a vector, or for a C type that Rust does not have.");
    LINE(e, "#[repr(C, align(", number, "))]");
    LINE(e, "#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]");
    LINE(e, "pub struct __Aligned", number, "<T>(pub T);");
}

// The helpers have a module to themselves, where no name from the headers can hide one of theirs.
void rust_support(Emitter *e)
{
    static const char *const files[] = {"bitfields", "complex", "flexible_array",
                                        "float16",   "layouts", "unaligned"};
    if (!has_support(e))
        return;
    rust_separate(e);
    LINE(e, "pub use self::__support::*;");
    rust_separate(e);
    OPEN(e, "mod __support");
    if (e->uses[SUPPORT_BITFIELDS])
        LINE(e, "const BIG_ENDIAN: bool = ",
             e->plan->model->target.is_big_endian ? "true;" : "false;");
    for (size_t i = 0; i < SUPPORT_COUNT; i++)
        if (e->uses[i])
            write_indented(
                e, embedded_text(CONCAT(e->arena, "src/emit/rust/support/", files[i], ".rs")));
    for (uint64_t align = 1; align && align <= e->alignments; align *= 2)
        if (e->alignments & align)
            write_aligned(e, align);
    rust_close(e);
}
