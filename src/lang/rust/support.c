// What generated code takes from the standard library, and the helpers that it carries.
#include "lang/rust/emitter.h"

#include "base/embedded.h"

static const struct {
    const char *module, *name;
} std_items[] = {
#define X(id, module, name) {module, name},
    STD_NAMES(X)
#undef X
};

// Each helper's file, and the name that it gives to the bindings' users, if any.
static const struct {
    const char *file, *name;
    unsigned since; // an older Rust gets FILE_before_1_SINCE.rs
} helpers[SUPPORT_COUNT] = {
    [SUPPORT_BITFIELDS] = {"bitfields", "__BindgenBitfieldUnit", 0},
    [SUPPORT_COMPLEX] = {"complex", "__BindgenComplex", 0},
    [SUPPORT_FLEXIBLE_ARRAY] = {"flexible_array", "__IncompleteArrayField", 0},
    [SUPPORT_FLOAT16] = {"float16", "__BindgenFloat16", 0},
    [SUPPORT_LAYOUTS] = {"layouts", NULL, 57},
    [SUPPORT_UNALIGNED] = {"unaligned", "__Unaligned", 69},
    [SUPPORT_UNION_FIELD] = {"union_field", "__BindgenUnionField", 0},
    [SUPPORT_UNSIZED] = {"unsized_record", NULL, 0},
};

static const char *module_path(const Emitter *e, const char *module)
{
    if (text_equal(module, "ffi")) {
        const char *prefix = e->rust->ctypes_prefix;
        if (prefix && (e->is_in_macros || e->part) &&
            text_starts_with(CONCAT(e->arena, prefix, ":"), "super:"))
            return CONCAT(e->arena, "super::", prefix);
        if (prefix)
            return prefix;
        // Scripts that edit bindgen's output look for its spelling, which is also the oldest.
        if (!rust_is_at_least(e->rust, 64) || (e->is_flat && !e->rust->uses_core))
            return "::std::os::raw";
    }
    return CONCAT(e->arena, e->std, "::", module);
}

static const char *full_path(const Emitter *e, StdName id)
{
    return CONCAT(e->arena, module_path(e, std_items[id].module), "::", std_items[id].name);
}

const char *rust_std(Emitter *e, StdName id)
{
    const char *name = std_items[id].name;
    // What is remembered is spelled for the outer module.
    if (e->is_in_macros || (e->class_names && map_get(e->class_names, name)))
        return full_path(e, id);
    if (!e->std_names[id]) {
        bool is_taken =
            e->is_flat || map_get(&e->plan->types, name) || map_get(&e->plan->values, name);
        e->std_names[id] = is_taken ? full_path(e, id) : name;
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
        ITEM_LINE(e, "use ", module_path(e, module), "::", list, ";");
    else if (names.count > 1)
        ITEM_LINE(e, "use ", module_path(e, module), "::{", list, "};");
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
    if (e->names_users_items || e->part)
        ITEM_LINE(e, "use super::*;");
    // The other names are in the prelude.
    write_import(e, "ffi");
    write_import(e, "mem");
    write_import(e, "ptr");
}

// In those files, an item ends at a line that is not indented and ends in a brace or a semicolon.
void rust_write_support_code(Emitter *e, const char *text)
{
    rust_separate(e);
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        size_t length = strcspn(line, "\n"), start = e->out->length;
        buf_repeat(e->out, ' ', length ? e->indent : 0);
        buf_write(e->out, line, length + 1);
        if (text_starts_with(line, "//"))
            rust_mark_comment(e, start);
        else if (length && *line != ' ' && is_one_of(line[length - 1], "};"))
            rust_end_item(e);
    }
}

static void write_helper(Emitter *e, Support helper)
{
    const char *file = helpers[helper].file;
    if (!rust_is_at_least(e->rust, helpers[helper].since))
        file = arena_printf(e->arena, "%s_before_1_%u", file, helpers[helper].since);
    static const char std[] = "::std";
    const char *text = embedded_text(CONCAT(e->arena, "src/lang/rust/support/", file, ".rs"));
    Buf code = buf_new(e->arena);
    for (const char *found; (found = strstr(text, std)); text = found + strlen(std)) {
        buf_write(&code, text, (size_t)(found - text));
        buf_puts(&code, e->std);
    }
    buf_puts(&code, text);
    rust_write_support_code(e, buf_text(&code));
}

static const char *aligned_name(const Emitter *e, uint64_t align)
{
    return CONCAT(e->arena, "__Aligned", number_text(e->arena, align));
}

// If the headers use the helper's name, it stays in its module.
static bool is_aligned_hidden(const Emitter *e, uint64_t align)
{
    const char *name = aligned_name(e, align);
    return map_get(&e->plan->types, name) || map_get(&e->plan->values, name);
}

const char *rust_use_aligned(Emitter *e, uint64_t align)
{
    e->alignments |= align;
    const char *name = aligned_name(e, align);
    return is_aligned_hidden(e, align) ? CONCAT(e->arena, e->support, "::", name) : name;
}

static void write_aligned(Emitter *e, uint64_t align)
{
    rust_separate(e);
    rust_comment(e, "/// Storage for a vector, or for a C type that Rust does not have.");
    LINE(e, "#[repr(C, align(", number_text(e->arena, align), "))]");
    LINE(e, "#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]");
    ITEM_LINE(e, "pub struct ", aligned_name(e, align), "<T>(pub T);");
}

void rust_import_support(Emitter *e)
{
    if (!has_support(e))
        return;
    Strings names = {0};
    LIST_PUSH(e->arena, &names, e->support);
    for (size_t i = 0; i < SUPPORT_COUNT; i++)
        if (e->uses[i] && helpers[i].name)
            LIST_PUSH(e->arena, &names, helpers[i].name);
    for (uint64_t align = 1; align && align <= e->alignments; align *= 2)
        if (e->alignments & align)
            LIST_PUSH(e->arena, &names, aligned_name(e, align));
    rust_separate(e);
    LINE(e, "#[allow(unused_imports)]");
    ITEM_LINE(e, "use root::{", strings_join(e->arena, names, ", "), "};");
}

Strings rust_helper_names(const Emitter *e)
{
    Strings names = {0};
    for (size_t i = 0; i < SUPPORT_COUNT; i++)
        if (e->uses[i] && helpers[i].name)
            LIST_PUSH(e->arena, &names, helpers[i].name);
    for (uint64_t align = 1; align && align <= e->alignments; align *= 2)
        if (e->alignments & align && !is_aligned_hidden(e, align))
            LIST_PUSH(e->arena, &names, aligned_name(e, align));
    return names;
}

// The helpers have a module to themselves, where no name from the headers can hide one of theirs.
void rust_support(Emitter *e)
{
    if (!has_support(e))
        return;
    rust_separate(e);
    // By name, so that the same helper from another crate's glob cannot make one ambiguous.
    Strings names = rust_helper_names(e);
    FOR_EACH (name, names)
        ITEM_LINE(e, "pub use self::", e->support, "::", name, ";");
    rust_separate(e);
    e->modules->support = e->support;
    BLOCK_OPEN(e, "mod ", e->support);
    if (e->uses[SUPPORT_BITFIELDS])
        ITEM_LINE(e, "const BIG_ENDIAN: bool = ",
                  e->plan->model->target.is_big_endian ? "true;" : "false;");
    for (size_t i = 0; i < SUPPORT_COUNT; i++)
        if (e->uses[i])
            write_helper(e, (Support)i);
    for (uint64_t align = 1; align && align <= e->alignments; align *= 2)
        if (e->alignments & align)
            write_aligned(e, align);
    rust_close(e);
}
