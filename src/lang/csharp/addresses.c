// The addresses of functions and variables. A translated function has none of its own, so C is
// given that of a method which calls it.
#include "lang/csharp/bodies.h"

static const char *callback_name(CsEmitter *e, const Decl *decl)
{
    return cs_helper_name(e, CONCAT(e->arena, "__callback_", name_of(e->plan, decl)));
}

bool cs_can_take_address(const Plan *plan, const Decl *decl)
{
    if (decl->kind != DECL_FUNCTION || decl_symbol(decl))
        return true;
    return !flatten_is_needed(plan, decl->type->function);
}

static void declare_callback(CsEmitter *e, const Decl *decl)
{
    const Signature *signature = decl->type->function;
    Strings params = {0}, arguments = {0};
    FOR_EACH (param, signature->params) {
        const char *name = names_local(e->plan, CONCAT(e->arena, "p", cs_number(e, param_index)));
        LIST_PUSH(e->arena, &params, CONCAT(e->arena, cs_type(e, param.type), " ", name));
        LIST_PUSH(e->arena, &arguments,
                  cs_is_bool(param.type) ? CONCAT(e->arena, name, " != 0") : name);
    }
    const char *result = cs_type(e, signature->result);
    const char *convention = cs_convention(e, signature);
    buf_puts(&e->helper_types, "\n    [UnmanagedCallersOnly");
    if (convention)
        BUF_CAT(&e->helper_types,
                "(CallConvs = [typeof(global::System.Runtime.CompilerServices.CallConv", convention,
                ")])");
    BUF_CAT(&e->helper_types, "]\n    static ", result, " ", callback_name(e, decl), "(",
            strings_join(e->arena, params, ", "), ") => ", cs_raw_name(e, name_of(e->plan, decl)),
            "(", strings_join(e->arena, arguments, ", "),
            cs_is_bool(signature->result) ? ") ? (byte)1 : (byte)0;\n" : ");\n");
}

const char *cs_address_of(CsEmitter *e, const Decl *decl)
{
    if (callee_of(e->plan, decl)->via != VIA_BODY)
        return CONCAT(e->arena, "__Loader.Require(", cs_symbol_arguments(e, decl), ")");
    const char *name = callback_name(e, decl);
    if (!map_get(&e->helpers, name)) {
        map_put(e->arena, &e->helpers, name, name);
        declare_callback(e, decl);
    }
    return CONCAT(e->arena, "(nint)(", cs_type(e, decl->type), ")&", name);
}
