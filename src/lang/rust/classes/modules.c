// The module __classes, which is all that the file exports, and a module in it for each namespace.
#include "base/embedded.h"
#include "lang/rust/classes/classes.h"

static void write_namespace(Classes *c, const ApiScope *scope);

// Those of a class, too, are in the module.
static void write_types(Classes *c, const ApiScope *scope)
{
    FOR_EACH (enumeration, scope->enums)
        classes_enum(c, enumeration);
    FOR_EACH (child, scope->children) {
        if (child->class) {
            classes_class(c, child->class);
            write_types(c, child);
        }
    }
    rust_separate(c->e);
    FOR_EACH (alias, scope->aliases) {
        const char *target =
            alias->scope ? classes_path(c, alias->scope) : classes_enum_path(c, alias->enumeration);
        ITEM_LINE(c->e, "pub use self::", target, " as ", classes_name(c, alias), ";");
    }
}

static void write_members(Classes *c, const ApiScope *scope)
{
    c->module = scope;
    classes_constants(c, scope);
    write_types(c, scope);
    classes_functions(c, scope);
    FOR_EACH (child, scope->children)
        if (!child->class)
            write_namespace(c, child);
    c->module = scope->parent;
}

static void write_namespace(Classes *c, const ApiScope *scope)
{
    rust_separate(c->e);
    rust_notes(c->e, scope->comment, NULL);
    BLOCK_OPEN(c->e, "pub mod ", classes_name(c, scope));
    ITEM_LINE(c->e, "use super::*;");
    write_members(c, scope);
    rust_close(c->e);
}

static void write_support(Classes *c)
{
    Emitter *e = c->e;
    rust_separate(e);
    LINE(e, "#[allow(unused, unsafe_op_in_unsafe_fn)]");
    BLOCK_OPEN(e, "mod __cpp");
    ITEM_LINE(e, "use super::", name_of(e->plan, c->api->decline), " as shim_decline;");
    ITEM_LINE(e, "use super::", name_of(e->plan, c->api->put), " as shim_put;");
    ITEM_LINE(e, "use super::", name_of(e->plan, c->api->release), " as shim_release;");
    rust_write_support_code(e, embedded_text("src/lang/rust/support/objects.rs"));
    rust_write_support_code(e, embedded_text("src/lang/rust/support/wire.rs"));
    rust_close(e);
}

static void write_imports(Classes *c)
{
    Emitter *e = c->e;
    const char *raw = map_get(&c->exports, "raw");
    ITEM_LINE(e, "use self::", raw, " as __raw;");
    ITEM_LINE(e, "use super::__classes as __root;");
    ITEM_LINE(e, "use super::*;");
    FOR_EACH (name, c->exported)
        ITEM_LINE(e, "pub use super::__cpp::", name, " as ", map_get(&c->exports, name), ";");
    rust_separate(e);
    rust_comment(e, "/// The shim's own C functions.");
    BLOCK_OPEN(e, "pub mod ", raw);
    ITEM_LINE(e, "pub use super::super::*;");
    rust_close(e);
}

static Classes named_classes(Emitter *e)
{
    Classes c = {.e = e, .arena = e->arena, .api = e->plan->model->api};
    c.module = c.api->root;
    c.exported = strings_split(c.arena, "AsChars Chars CppClass CppError Owned Shared", " ");
    classes_choose_names(&c);
    return c;
}

const char *rust_release_path(const Plan *plan)
{
    Classes c = named_classes(&(Emitter){.arena = plan->arena, .plan = plan});
    return CONCAT(c.arena, map_get(&c.exports, "raw"), "::", name_of(plan, c.api->release));
}

void rust_classes(Emitter *e)
{
    Classes c = named_classes(e);
    e->class_names = &c.types;

    rust_separate(e);
    LINE(e, "#[allow(unused, unsafe_op_in_unsafe_fn, rustdoc::all)]");
    BLOCK_OPEN(e, "pub(super) mod __classes");
    write_imports(&c);
    FOR_EACH (closure, c.api->closures)
        classes_closure_adapter(&c, closure);
    write_members(&c, c.api->root);
    rust_close(e);
    write_support(&c);
    e->class_names = NULL;
}

void rust_check_class_options(const Plan *plan)
{
    const RustSettings *rust = rust_settings(plan);
    const struct {
        bool is_given;
        const char *option, *reason;
    } conflicts[] = {
        {rust->uses_core, "--use-core", "its classes need std"},
        {rust->library_struct != NULL, "--dynamic-loading", "Rust links the shim"},
        {rust->has_modules, "--enable-cxx-namespaces", "its namespaces are modules already"},
        {!rust_is_at_least(rust, 63), "this --rust-target", "its classes need Rust 1.63"},
    };
    for (size_t i = 0; i < COUNT(conflicts); i++)
        if (conflicts[i].is_given)
            diag_usage(plan->diags, "--shim cannot go with %s: %s", conflicts[i].option,
                       conflicts[i].reason);
}
