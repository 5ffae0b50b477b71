// Macros with parameters, as the header wrote them.
#include "lang/c/emitter.h"

#include "pass/translations.h"

static void write_macro(CEmitter *e, const Decl *decl)
{
    const MacroText *macro = macro_text_of(decl);
    c_comment(e, decl->notes.comment, 0);
    BUF_CAT(e->out, "#ifndef ", decl->name, "\n#define ", decl->name);
    if (macro->is_function_like)
        BUF_CAT(e->out, "(", strings_join(e->arena, macro->params, ", "), ")");
    BUF_CAT(e->out, *macro->text ? " " : "", macro->text, "\n#endif\n");
}

// A call by that name must not reach the function, even if the macro is left out.
static void write_hidden(CEmitter *e, const Decl *function)
{
    const char *name = function->name;
    BUF_CAT(e->out, "#define ", name_of(e->plan, function), " (", c_reference(e, function), ")\n",
            "#ifndef ", name, "\n#define ", name, "(...) sdkbind_has_left_out_the_macro_", name,
            "\n#endif\n");
}

void c_kept_macros(CEmitter *e)
{
    c_separate(e);
    FOR_EACH (header, e->plan->headers_of_macros)
        strings_add_once(e->arena, &e->standard_headers, header);
    FOR_EACH (decl, e->plan->model->decls) {
        if (binding_of(e->plan, decl)->is_kept)
            write_macro(e, decl);
        else if (decl->kind == DECL_FUNCTION && decl->function.is_hidden && c_declares(e, decl))
            write_hidden(e, decl);
    }
}
