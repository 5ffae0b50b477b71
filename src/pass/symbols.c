#include "pass/select.h"

static bool takes_plain_name(const Decl *decl, const SymbolSettings *settings)
{
    if (decl_symbol(decl))
        return settings->uses_plain_names && decl->problem.kind != PROBLEM_CPP_FUNCTION;
    return settings->links_inline_functions && decl->kind == DECL_FUNCTION &&
           decl->function.is_extern_inline;
}

void choose_symbols(Arena *arena, Model *model, const SymbolSettings *settings)
{
    FOR_EACH (decl, model->decls) {
        Linkage *linkage = decl_linkage(decl);
        const char *mangled =
            decl->kind == DECL_FUNCTION ? decl->function.method.inline_symbol : NULL;
        if (mangled && takes_plain_name(decl, settings)) {
            linkage_set_linker_name(linkage, mangled, &model->target);
        } else if (linkage && takes_plain_name(decl, settings)) {
            linkage->symbol = (decl->alias_of ? decl->alias_of : decl)->name;
            linkage->version = NULL;
            linkage->is_verbatim = false;
        }
        // As in bindgen, the result is the linker's name, with any underscore of the target's.
        if (linkage && linkage->symbol && settings->prefix)
            linkage_set_linker_name(linkage, CONCAT(arena, settings->prefix, linkage->symbol),
                                    &model->target);
    }
}
