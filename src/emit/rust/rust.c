// Writes one Rust file. Its items are in a private module that the file re-exports, because a file
// that is include!d cannot allow lints for itself in any other way. A flat file has no module, as
// bindgen's has none, and allows them on each item.
#include "emit/languages.h"
#include "emit/rust/dynamic.h"

// Primitive types are here too, as in bindgen, and so are the helpers' names.
static const char keywords[] =
    "_ abstract alignof as async await become box break const continue crate do dyn else enum "
    "extern false final fn for gen if impl in let loop macro match mod move mut offsetof override "
    "priv proc pub pure ref return Self self sizeof static struct super trait true try type typeof "
    "unsafe unsized use virtual where while yield "
    "bool f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize "
    "__support __BindgenBitfieldUnit __BindgenComplex __BindgenFloat16 __IncompleteArrayField "
    "__Unaligned __BindgenUnionField __loader __LIBRARIES __PLACES __SYMBOL __Symbol __Variadic";

static void write_imported(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const char *module = decl->selection.imported_from;
    LINE(e, "pub use ", module, "::", binding->name, ";");
    for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumerators.count; i++)
        if (binding->member_names[i])
            LINE(e, "pub use ", module, "::", binding->member_names[i], ";");
}

static void write_item(Emitter *e, const Decl *decl)
{
    rust_override_abi(e, NULL, NULL);
    if (decl->selection.imported_from)
        write_imported(e, decl);
    else if (decl->kind == DECL_CONSTANT)
        rust_constant(e, decl);
    else if ((binding_of(e->plan, decl)->layout && !rust_is_opaque_integer(e, decl)) ||
             decl_is_incomplete(decl))
        rust_record(e, decl);
    else if (decl->kind == DECL_ENUM)
        rust_enum(e, decl);
    else
        rust_typedef(e, decl);
}

// Differs between files, so that several can be included side by side.
static const char *unique_name(const Plan *plan, const char *prefix)
{
    uint32_t hash = 0;
    FOR_EACH (decl, plan->model->decls)
        if (plan_declares(plan, decl))
            hash = hash * 31 + hash_bytes(name_of(plan, decl), strlen(name_of(plan, decl)));
    return arena_printf(plan->arena, "%s_%06x", prefix, (unsigned)(hash >> 8));
}

// An item from a glob yields to the crate's own, so a flat file re-exports from a module the macros
// that the crate may define too. Others stay outside, or they would clash with the crate's globs.
static bool yields(const Emitter *e, const Decl *decl)
{
    return e->is_flat && decl->is_macro && !decl->selection.imported_from &&
           map_get(&e->rust->own_items, name_of(e->plan, decl));
}

bool rust_declares_here(const Emitter *e, const Decl *decl)
{
    return plan_declares(e->plan, decl) && yields(e, decl) == e->is_in_macros;
}

static void write_declarations(Emitter *e)
{
    Decls decls = e->plan->model->decls;
    Externs externs = rust_externs(e);
    Teamwork *work = rust_start_externs(e, externs);
    FOR_EACH (decl, decls)
        if (decl->kind == DECL_CONSTANT && rust_declares_here(e, decl))
            write_item(e, decl);
    rust_separate(e);
    FOR_EACH (decl, decls)
        if (decl_is_type(decl) && rust_declares_here(e, decl))
            write_item(e, decl);
    rust_override_abi(e, NULL, NULL);
    rust_finish_externs(e, work);
    rust_extern_aliases(e, externs);
}

static void write_yielding_macros(Emitter *e)
{
    bool has_any = false;
    FOR_EACH (decl, e->plan->model->decls)
        has_any |= plan_declares(e->plan, decl) && yields(e, decl);
    if (!has_any)
        return;
    const char *module = unique_name(e->plan, "__macros");
    rust_separate(e);
    LINE(e, "pub use self::", module, "::*;");
    rust_separate(e);
    OPEN(e, "mod ", module);
    LINE(e, "use super::*;");
    rust_separate(e);
    e->is_in_macros = true;
    write_declarations(e);
    e->is_in_macros = false;
    rust_close(e);
}

static void write_items(Emitter *e)
{
    write_declarations(e);
    write_yielding_macros(e);
    if (e->plan->settings->library_struct)
        rust_library_struct(e);
    else if (e->plan->settings->is_dynamic)
        rust_lazy_items(e);
    if (!e->plan->settings->no_layout_tests)
        rust_layout_assertions(e);
    rust_support(e);
}

static void write_in_module(Emitter *e, Buf *items)
{
    const char *module = unique_name(e->plan, "bindings");
    const RustSettings *rust = e->rust;
    LINE(e, "#[allow(unused_imports)]");
    LINE(e, "pub use self::", module, "::*;");
    rust_separate(e);
    LINE(e, "// The names, types and deprecations are C's.");
    LINE(e, "#[allow(nonstandard_style, dead_code, deprecated, missing_docs, unused_imports)]");
    LINE(e, "#[allow(improper_ctypes, improper_ctypes_definitions, clashing_extern_declarations)]");
    LINE(e, "#[allow(clippy::all, clippy::pedantic, clippy::nursery)]");
    if (rust->derives_partial_eq || rust->derives_eq || rust->derives_partial_ord ||
        rust->derives_ord)
        LINE(e, "#[allow(unknown_lints, unpredictable_function_pointer_comparisons)]");
    if (!rust_is_at_least(rust, 82))
        LINE(e, "#[allow(unused_unsafe, path_statements)]");
    OPEN(e, "mod ", module);
    rust_imports(e);
    rust_separate(e);
    buf_prepend(items, e->out); // rather than copy megabytes
    *e->out = *items;
    rust_close(e);
}

// Only the line that declares an item starts with a letter.
static void write_flat(Emitter *e, Buf *items)
{
    for (const char *line = buf_text(items); *line;) {
        size_t length = strcspn(line, "\n") + 1;
        if (is_letter(*line))
            LINE(e, "#[allow(warnings, clippy::all)]");
        buf_write(e->out, line, length);
        line += length;
    }
}

static void emit_rust(const Plan *plan, const char *path, Outputs *outputs)
{
    const RustSettings *rust = &plan->settings->rust;
    // Raw lines and a prefix are about the module that includes the file, so the items must be too.
    bool is_flat = rust->is_flat || rust->raw_lines.count || rust->ctypes_prefix;
    // The items come first, because the module imports what they turn out to use.
    Buf items = buf_new(plan->arena);
    Emitter e = {.arena = plan->arena,
                 .plan = plan,
                 .rust = rust,
                 .std = rust->uses_core ? "::core" : "::std",
                 .support = is_flat ? unique_name(plan, "__support") : "__support",
                 .is_flat = is_flat,
                 .out = &items,
                 .indent = is_flat ? 0 : INDENT,
                 .doc = doc_new(plan->arena),
                 .traits = ARENA_ARRAY(plan->arena, Traits, plan->model->decls.count)};
    write_items(&e);

    e.out = outputs_add(outputs, path);
    e.indent = 0;
    if (!rust->no_header_comment)
        LINE(&e, "// Bindings for ", plan->model->origin.title,
             ", generated by sdkbind. Regenerate this file; do not edit it.\n");
    FOR_EACH (line, rust->raw_lines)
        LINE(&e, line);
    rust_separate(&e);
    if (is_flat)
        write_flat(&e, &items);
    else
        write_in_module(&e, &items);
}

const Language rust_language = {
    .title = "Rust",
    .extension = ".rs",
    .keywords = keywords,
    .has_type_namespace = true,
    .has_bindgen_names = true,
    .emit = emit_rust,
};
