// Functions and variables, in one extern block for each calling convention.
#include "emit/rust/emitter.h"

#include "pass/names.h"

static bool is_extern(const Emitter *e, const Decl *decl)
{
    return (decl->kind == DECL_FUNCTION || decl->kind == DECL_VARIABLE) &&
           plan_declares(e->plan, decl);
}

static Convention convention_of(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION ? decl->type->function->convention : CONVENTION_C;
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

// A newtype carries the attribute itself.
static bool must_use_result(const Emitter *e, const Decl *function)
{
    const Type *result = function->type->function->result;
    if (type_resolve(result)->kind == TYPE_VOID)
        return false;
    const Decl *enumeration = type_enum(result);
    if (enumeration && binding_of(e->plan, enumeration)->enum_style != ENUM_CONSTS &&
        binding_of(e->plan, enumeration)->must_use)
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
        if (must_use_result(e, decl))
            LINE(e, "#[must_use]");
        START(e, "pub fn ", name);
        rust_finish_with_signature(e, decl->type->function, ";");
    } else {
        bool is_fixed = decl->type->is_const && !decl->type->is_volatile;
        START(e, is_fixed ? "pub static " : "pub static mut ", name, ": ");
        rust_finish_with_type(e, decl->type, ";");
    }
}

void rust_extern_blocks(Emitter *e)
{
    Decls decls = e->plan->model->decls;
    for (Convention convention = 0; convention < CONVENTION_OTHER; convention++) {
        bool is_open = false;
        FOR_EACH (decl, decls) {
            if (!is_extern(e, decl) || convention_of(decl) != convention)
                continue;
            if (!is_open) {
                rust_separate(e);
                OPEN(e, "unsafe extern \"", rust_abi(convention), "\"");
            }
            is_open = true;
            write_extern(e, decl);
        }
        if (is_open)
            rust_close(e);
    }
    rust_separate(e);
    FOR_EACH (decl, decls)
        if (is_extern(e, decl) && !text_is_identifier(name_of(e->plan, decl)))
            LINE(e, "pub use self::", declared_name(e, decl), " as ", name_of(e->plan, decl), ";");
}
