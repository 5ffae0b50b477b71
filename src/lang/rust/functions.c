// What the forms of a function share, whether it is linked, loaded, translated or a method.
#include "lang/rust/emitter.h"

#include "pass/lower.h"

Signature rust_signature_to_define(const Emitter *e, const Signature *signature)
{
    const char **names = names_of_params(e->plan, signature, true);
    Signature copy = *signature;
    copy.params.count = copy.params.capacity = 0;
    FOR_EACH (param, signature->params) {
        param.name = names[param_index];
        LIST_PUSH(e->arena, &copy.params, param);
    }
    return copy;
}

const char *rust_arguments(const Emitter *e, const Signature *signature)
{
    Buf text = buf_new(e->arena);
    buf_putc(&text, '(');
    FOR_EACH (param, signature->params)
        BUF_CAT(&text, param_index ? ", " : "", param.name);
    buf_putc(&text, ')');
    return buf_text(&text);
}

const char *rust_inferred_pointer(const Emitter *e, const Decl *function)
{
    Buf text = buf_new(e->arena);
    BUF_CAT(&text, "unsafe extern \"", rust_abi_of(e, function), "\" fn(");
    for (size_t i = 0; i < function->type->function->params.count; i++)
        buf_puts(&text, i ? ", _" : "_");
    buf_puts(&text, ") -> _");
    return buf_text(&text);
}

const char *rust_extern_keywords(const Emitter *e)
{
    return rust_is_at_least(e->rust, 82) ? "unsafe extern" : "extern";
}

// A type that is not an alias carries the attribute itself.
static bool must_use_result(const Emitter *e, const Decl *function)
{
    const Type *result = function->type->function->result;
    if (type_resolve(result)->kind == TYPE_VOID)
        return false;
    const Decl *own = rust_newtype_alias(e->plan, result);
    own = own ? own : type_record(result);
    if (!own && type_enum(result) &&
        style_is_own_type(style_of(e->plan, type_enum(result))->enum_style))
        own = type_enum(result);
    if (own && style_of(e->plan, own)->must_use && plan_declares(e->plan, own))
        return false;
    return function->function.must_use_result ||
           (result->kind == TYPE_NAMED && style_of(e->plan, result->named)->must_use);
}

void rust_must_use_attribute(Emitter *e, const Decl *function)
{
    if (must_use_result(e, function))
        LINE(e, "#[must_use]");
}

void rust_link_name_attribute(Emitter *e, const Callee *callee)
{
    const char *symbol = callee_lookup_name(e->arena, callee);
    START(e, "#[link_name = ");
    // LLVM adds nothing to a name that starts with this byte.
    rust_string_literal(e->out, callee->is_verbatim ? CONCAT(e->arena, "\1", symbol) : symbol);
    buf_puts(e->out, "]\n");
}
