// Writes one Rust file. Its items are in a private module that the file re-exports, because a file
// that is include!d cannot allow lints for itself in any other way. A flat file has no module, as
// bindgen's has none, and allows them on each item.
#include "lang/languages.h"
#include "lang/rust/emitter.h"

static void write_imported(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const char *module = decl->selection.imported_from;
    ITEM_LINE(e, "pub use ", module, "::", binding->name, ";");
    for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumeration.enumerators.count; i++)
        if (binding->enumeration.enumerator_names[i])
            ITEM_LINE(e, "pub use ", module, "::", binding->enumeration.enumerator_names[i], ";");
}

static void write_item(Emitter *e, const Decl *decl)
{
    rust_override_abi(e, NULL, NULL);
    if (decl->selection.imported_from) {
        write_imported(e, decl);
        return;
    }
    switch (decl->kind) {
    case DECL_CONSTANT:
        rust_constant(e, decl);
        break;
    case DECL_RECORD:
        rust_record(e, decl);
        break;
    case DECL_ENUM:
        (decl_is_incomplete(decl) ? rust_record : rust_enum)(e, decl);
        break;
    case DECL_TYPEDEF:
        if (binding_of(e->plan, decl)->layout && !rust_is_opaque_integer(e, decl))
            rust_record(e, decl);
        else
            rust_typedef(e, decl);
        break;
    case DECL_FUNCTION: // these two go in extern blocks, or are loaded
    case DECL_VARIABLE:
    case DECL_MACRO:
        break;
    }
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
    return e->is_flat && !rust_is_split(e) && decl->is_macro && !decl->selection.imported_from &&
           map_get(&e->rust->own_items, name_of(e->plan, decl));
}

bool rust_declares_here(const Emitter *e, const Decl *decl)
{
    return plan_declares(e->plan, decl) && yields(e, decl) == e->is_in_macros &&
           style_of(e->plan, decl)->module == e->module && rust_holds(e, decl);
}

static void write_declarations(Emitter *e)
{
    Decls decls = e->plan->model->decls;

    FOR_EACH (decl, decls)
        if (decl->kind == DECL_CONSTANT && rust_declares_here(e, decl))
            write_item(e, decl);
    rust_separate(e);
    FOR_EACH (decl, decls)
        if (decl_is_type(decl) && rust_declares_here(e, decl))
            write_item(e, decl);
    rust_override_abi(e, NULL, NULL);
    FOR_EACH (decl, decls)
        if (decl->kind == DECL_FUNCTION && decl->function.method.is_dispatched &&
            rust_declares_here(e, decl))
            rust_virtual_function(e, decl);
    rust_externs(e);
    rust_translations(e);
}

static void write_yielding_macros(Emitter *e)
{
    bool has_any = false;
    FOR_EACH (decl, e->plan->model->decls)
        has_any |= plan_declares(e->plan, decl) && yields(e, decl);
    if (!has_any)
        return;
    if (!e->modules->macros)
        e->modules->macros = unique_name(e->plan, "__macros");
    const char *module = e->modules->macros;
    rust_separate(e);
    ITEM_LINE(e, "pub use self::", module, "::*;");
    rust_separate(e);
    BLOCK_OPEN(e, "mod ", module);
    ITEM_LINE(e, "use super::*;");
    rust_separate(e);
    e->is_in_macros = true;
    write_declarations(e);
    e->is_in_macros = false;
    rust_close(e);
}

static void open_namespace(Emitter *e, const RustModule *module)
{
    e->module = module;
    rust_separate(e);
    BLOCK_OPEN(e, "pub mod ", module->name);
    // A glob here would clash with those among the user's own lines.
    LINE(e, "#[allow(unused_imports)]");
    ITEM_LINE(e, "use super::root;");
    FOR_EACH (line, module->lines)
        ITEM_LINE(e, line);
    rust_separate(e);
}

static void write_namespaces(Emitter *e)
{
    const RustModule *outer = e->module;
    for (size_t i = 0; outer && i < outer->children.count; i++) {
        if (!outer->children.items[i]->is_used)
            continue;
        open_namespace(e, outer->children.items[i]);
        write_declarations(e);
        write_namespaces(e);
        if (!e->plan->settings->no_layout_tests)
            rust_layout_assertions(e);
        rust_import_support(e);
        rust_close(e);
        e->module = outer;
    }
}

static void write_items(Emitter *e)
{
    if (e->rust->has_modules)
        open_namespace(e, *rust_root_module(e->plan));
    if (rust_is_split(e) && !e->part)
        rust_declare_modules(e);
    write_declarations(e);
    write_namespaces(e);
    write_yielding_macros(e);
    rust_function_tables(e);
    if (e->rust->library_struct)
        rust_library_struct(e);
    else if (e->plan->settings->is_dynamic)
        rust_lazy_items(e);
    if (!e->plan->settings->no_layout_tests)
        rust_layout_assertions(e);
    if (e->plan->idioms)
        rust_idioms(e);
    if (e->plan->model->api)
        rust_classes(e);
    if (!e->part)
        rust_support(e);
    if (e->rust->has_modules)
        rust_close(e);
}

static void write_in_module(Emitter *e, Buf *text, RustItems items)
{
    if (!e->modules->bindings)
        e->modules->bindings = unique_name(e->plan, "bindings");
    const char *module = e->modules->bindings;
    const RustSettings *rust = e->rust;
    LINE(e, "#[allow(unused_imports)]");
    const char *layer = e->plan->idioms ? "::__idiomatic" : "";
    ITEM_LINE(e, "pub use self::", module, e->plan->model->api ? "::__classes" : layer, "::*;");
    rust_mark_whole_module(e);
    rust_separate(e);
    rust_comment(e, "// The names, types and deprecations are C's.");
    LINE(e, "#[allow(nonstandard_style, dead_code, deprecated, missing_docs, unused_imports)]");
    LINE(e, "#[allow(improper_ctypes, improper_ctypes_definitions, clashing_extern_declarations)]");
    LINE(e, "#[allow(clippy::all, clippy::pedantic, clippy::nursery)]");
    if (rust->derives_partial_eq || rust->derives_eq || rust->derives_partial_ord ||
        rust->derives_ord)
        LINE(e, "#[allow(unknown_lints, unpredictable_function_pointer_comparisons)]");
    if (!rust_is_at_least(rust, 82))
        LINE(e, "#[allow(unused_unsafe, path_statements)]");
    if (rust_is_split(e))
        LINE(e, "#[path = \"" MODULES_FOLDER "\"]");
    BLOCK_OPEN(e, "mod ", module);
    rust_mark_whole_module(e);
    rust_imports(e);
    rust_separate(e);
    rust_append_items(e, text, items);
    rust_close(e);
}

static void write_opening(Emitter *e)
{
    if (!e->rust->no_header_comment) {
        LINE(e, "// Bindings for ", e->plan->model->origin.title,
             ", generated by sdkbind. Regenerate this file; do not edit it.");
        rust_end_item(e);
        rust_separate(e);
    }
    FOR_EACH (line, e->rust->raw_lines)
        LINE(e, line);
    if (e->rust->raw_lines.count)
        rust_end_item(e);
    rust_separate(e);
}

// Raw lines and a prefix are about the module that includes the file, so the items must be too.
// Idiomatic functions and a shim's classes need the module even so, to keep the C functions apart.
static bool has_no_module(const Plan *plan)
{
    const RustSettings *rust = rust_settings(plan);
    return !plan->idioms && !plan->model->api &&
           (rust->is_flat || rust->is_compatible || rust->has_modules || rust->raw_lines.count ||
            rust->ctypes_prefix);
}

// The items are written first, into `text`, because a module imports what they turn out to use.
static Emitter new_emitter(const Plan *plan, Buf *text, Recorder *body, ModuleNames *modules)
{
    const RustSettings *rust = rust_settings(plan);
    bool is_flat = has_no_module(plan);
    const char *support = modules->support;
    if (!is_flat || !support)
        support = is_flat ? unique_name(plan, "__support") : "__support";
    return (Emitter){.arena = plan->arena,
                     .plan = plan,
                     .rust = rust,
                     .std = rust->uses_core ? "::core" : "::std",
                     .support = support,
                     .is_flat = is_flat,
                     .out = text,
                     .recorder = body,
                     .modules = modules,
                     .doc = doc_new(plan->arena),
                     .traits = ARENA_ARRAY(plan->arena, Traits, plan->model->decls.count),
                     .names_users_items = rust->raw_lines.count || rust->ctypes_prefix};
}

void rust_write_part(const PartVersion *part, Buf *out, Recorder *recorder, ModuleNames *modules)
{
    Buf text = buf_new(part->plan->arena);
    Recorder body = {.block = &body.root};
    Emitter e = new_emitter(part->plan, &text, &body, modules);
    e.part = part;
    write_items(&e);
    for (unsigned i = 0; i < SUPPORT_COUNT; i++)
        modules->crate->helpers |= (unsigned)e.uses[i] << i;
    modules->crate->alignments |= e.alignments;

    e.out = out;
    e.recorder = recorder;
    LINE(&e, "// Generated " OUTPUT_MARK);
    rust_end_item(&e);
    rust_separate(&e);
    rust_imports(&e);
    rust_separate(&e);
    rust_append_items(&e, &text, body.root.children);
}

void rust_write_file(const Plan *plan, Buf *out, Recorder *recorder, ModuleNames *modules)
{
    Buf text = buf_new(plan->arena);
    Recorder body = {.block = &body.root};
    Emitter e = new_emitter(plan, &text, recorder ? &body : NULL, modules);
    e.indent = body.indent = e.is_flat ? 0 : INDENT;
    if (modules->crate) {
        for (unsigned i = 0; i < SUPPORT_COUNT; i++)
            e.uses[i] = modules->crate->helpers >> i & 1;
        e.alignments = modules->crate->alignments;
    }
    write_items(&e);

    e.out = out;
    e.recorder = recorder;
    e.indent = 0;
    write_opening(&e);
    if (e.is_flat)
        rust_append_items(&e, &text, body.root.children);
    else
        write_in_module(&e, &text, body.root.children);
}
