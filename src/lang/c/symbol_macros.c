// The macros that stand for functions and variables. A macro with no parameters replaces its name
// everywhere, so with `struct node` beside a variable `node`, the variable's macro is `node_`.
#include "lang/c/emitter.h"

#include "pass/names.h"

// The names that code writes after `struct`, `.` or `->`.
typedef struct {
    Map all;
    Map called; // members that point to functions
} OtherNames;

static OtherNames find_other_names(const CEmitter *e)
{
    OtherNames names = {0};
    FOR_EACH (decl, e->plan->model->decls) {
        if (!decl_is_tag(decl) || e->written[decl->index] == WRITTEN_NOTHING)
            continue;
        if (decl->name)
            map_put(e->arena, &names.all, decl->name, decl);
    }
    FOR_EACH (decl, e->plan->model->decls) {
        if (decl->kind != DECL_RECORD || !decl_is_selected(decl) || decl->standard_header)
            continue;
        FOR_EACH (field, decl->record.fields) {
            if (field->name)
                map_put(e->arena, &names.all, field->name, decl);
            if (field->name && type_signature(field->type))
                map_put(e->arena, &names.called, field->name, decl);
        }
    }
    return names;
}

static void define(CEmitter *e, const char *name, const char *body)
{
    if (c_is_usual_macro(e, name))
        BUF_CAT(e->out, "#undef ", name, "\n");
    if (map_get(&e->plan->keywords, name))
        buf_printf(e->out, "#ifdef __cplusplus\n#define %s_ %s\n#else\n#define %s %s\n#endif\n",
                   name, body, name, body);
    else
        BUF_CAT(e->out, "#define ", name, " ", body, "\n");
}

static void define_by_address(CEmitter *e, const OtherNames *others, const Callee *callee)
{
    const Decl *decl = callee->decl, *rival = map_get(&others->all, decl->name);
    const char *body = c_reference(e, decl);
    if (!rival || decl->is_macro) {
        define(e, decl->name, body);
        return;
    }
    const char *name = names_global(e->plan, CONCAT(e->arena, decl->name, "_"));
    define(e, name, body);
    // A macro with parameters replaces only calls. A variable may point to a function too.
    if (type_signature(decl->type) && !callee->is_weak)
        BUF_CAT(e->out, "#define ", decl->name, "(...) ", name, "(__VA_ARGS__)\n");
    else
        diag_warn(e->plan->diags, decl->loc,
                  "'%s' is '%s' in the C loader, where its macro would also replace a name in '%s'",
                  decl->name, name, decl_describe(e->arena, rival));
}

// The header of the system declares it, so only its uses can be sent to the library. One that is
// left alone stays linked.
static void define_over_header(CEmitter *e, const OtherNames *others, const Callee *callee)
{
    const char *name = callee->decl->name;
    bool is_function = callee->decl->kind == DECL_FUNCTION;
    if (callee->decl->is_macro || map_get(is_function ? &others->called : &others->all, name))
        return;
    BUF_CAT(e->out, "#ifndef ", name, "\n#define ", name, is_function ? "(...)" : "",
            " (*(__typeof__(", name, ") *)", c_defined_name(e, callee->decl), "())",
            is_function ? "(__VA_ARGS__)" : "", "\n#endif\n");
}

void c_symbol_macros(CEmitter *e)
{
    OtherNames others = find_other_names(e);
    c_separate(e);
    FOR_EACH (callee, e->plan->callees) {
        const Decl *decl = callee->decl;
        if (c_is_loaded_over_header(e, callee))
            define_over_header(e, &others, callee);
        else if (callee->via == VIA_HEADER)
            continue;
        else if (c_is_renaming(e, decl) || (decl->is_macro && !c_is_reached_by_address(decl)))
            define(e, decl->name, c_reference(e, decl));
        else if (c_is_reached_by_address(decl))
            define_by_address(e, &others, callee);
    }
}
