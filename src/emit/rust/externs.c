// Functions and variables, in one extern block for each calling convention.
#include "emit/rust/dynamic.h"

static bool is_extern(const Emitter *e, const Decl *decl)
{
    return (decl->kind == DECL_FUNCTION || decl->kind == DECL_VARIABLE) &&
           rust_declares_here(e, decl) && !rust_is_loaded(e, decl);
}

// An extern block takes only ASCII names, so any other is declared under a stand-in.
static const char *declared_name(const Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    if (text_is_identifier(name))
        return name;
    return names_local(
        e->plan, arena_printf(e->arena, "__symbol_%08x", (unsigned)hash_bytes(name, strlen(name))));
}

// A type that is not an alias carries the attribute itself.
bool rust_must_use_result(const Emitter *e, const Decl *function)
{
    const Type *result = function->type->function->result;
    if (type_resolve(result)->kind == TYPE_VOID)
        return false;
    const Decl *own = styles_newtype_alias(e->plan, result);
    own = own ? own : type_record(result);
    if (!own && type_enum(result) &&
        style_is_own_type(binding_of(e->plan, type_enum(result))->enum_style))
        own = type_enum(result);
    if (own && binding_of(e->plan, own)->must_use && plan_declares(e->plan, own))
        return false;
    return function->linkage.must_use_result ||
           (result->kind == TYPE_NAMED && binding_of(e->plan, result->named)->must_use);
}

static void write_extern(Emitter *e, const Decl *decl)
{
    const char *name = declared_name(e, decl), *symbol = binding_of(e->plan, decl)->symbol;
    if (decl->notes.comment)
        rust_separate(e);
    rust_decl_notes(e, decl);
    if (decl->linkage.is_verbatim || !text_equal(name, symbol)) {
        START(e, "#[link_name = ");
        // LLVM adds nothing to a name that starts with this byte.
        rust_string_literal(e->out,
                            decl->linkage.is_verbatim ? CONCAT(e->arena, "\1", symbol) : symbol);
        buf_puts(e->out, "]\n");
    }
    if (decl->kind == DECL_FUNCTION) {
        if (rust_must_use_result(e, decl))
            LINE(e, "#[must_use]");
        START(e, "pub fn ", name);
        rust_finish_with_signature(e, decl->type->function, ";");
    } else {
        bool is_fixed = decl->type->is_const && !decl->type->is_volatile;
        START(e, is_fixed ? "pub static " : "pub static mut ", name, ": ");
        rust_finish_with_type(e, decl->type, ";");
    }
}

static void open_block(Emitter *e, const char *abi)
{
    if (e->rust->wasm_module) {
        START(e, "#[link(wasm_import_module = ");
        rust_string_literal(e->out, e->rust->wasm_module);
        buf_puts(e->out, ")]\n");
    }
    rust_attribute_lines(e, e->rust->extern_attributes);
    OPEN(e, rust_is_at_least(e->rust, 82) ? "unsafe " : "", "extern \"", abi, "\"");
}

Externs rust_externs(const Emitter *e)
{
    Externs in_order = {0}, grouped = {0};
    Strings abis = {0};
    FOR_EACH (decl, e->plan->model->decls) {
        if (!is_extern(e, decl))
            continue;
        Extern item = {decl, rust_abi_of(e, decl)};
        LIST_PUSH(e->arena, &in_order, item);
        strings_add_once(e->arena, &abis, item.abi);
    }
    if (abis.count == 1)
        return in_order;
    FOR_EACH (abi, abis)
        FOR_EACH (item, in_order)
            if (text_equal(item.abi, abi))
                LIST_PUSH(e->arena, &grouped, item);
    return grouped;
}

void rust_extern(Emitter *e, Externs externs, size_t index)
{
    const Extern *item = &externs.items[index];
    bool is_first = index == 0 || !text_equal(item[-1].abi, item->abi);
    if (is_first && index > 0)
        rust_separate(e);
    if (is_first)
        open_block(e, item->abi);
    else
        e->indent += INDENT;
    write_extern(e, item->decl);
    if (index + 1 == externs.count || !text_equal(item[1].abi, item->abi))
        rust_close(e);
    else
        e->indent -= INDENT;
}

void rust_extern_aliases(Emitter *e, Externs externs)
{
    rust_separate(e);
    FOR_EACH (item, externs) {
        const char *name = name_of(e->plan, item.decl);
        if (!text_is_identifier(name))
            LINE(e, "pub use self::", declared_name(e, item.decl), " as ", name, ";");
    }
}
