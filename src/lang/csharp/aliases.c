// Typedefs, as `global using` aliases. Only the user's code names them.
#include "lang/csharp/emitter.h"

// An alias holds for the whole project, so it must not take a word that has a meaning there.
static const char *alias_name(const CsEmitter *e, const Decl *decl)
{
    static const char *const taken[] = {"System", "Microsoft", "global", "var",       "dynamic",
                                        "nameof", "notnull",   "_",      "unmanaged", NULL};
    const char *name = name_of(e->plan, decl);
    return text_index(name, taken) < 0 ? cs_name(e, name)
                                       : names_global(e->plan, CONCAT(e->arena, name, "_"));
}

// Those of the standard headers would clash between any two bindings in a project.
void cs_aliases(CsEmitter *e, const char *qualifier)
{
    e->qualifier = qualifier;
    FOR_EACH (decl, e->plan->model->decls) {
        if (decl->kind != DECL_TYPEDEF || !cs_holds(e, decl) || decl->standard_header ||
            !decl->loc.file || binding_of(e->plan, decl)->layout)
            continue;
        CsKind kind = cs_kind(e, decl->type);
        if (kind != CS_VOID)
            CS_LINE(e, kind == CS_POINTER ? "global using unsafe " : "global using ",
                    alias_name(e, decl), " = ", cs_type(e, decl->type), ";");
    }
    e->qualifier = "";
}
