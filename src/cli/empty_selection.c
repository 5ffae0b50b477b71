#include "cli/empty_selection.h"

#include "base/text.h"

static const char *cause_of(const Run *run)
{
    FOR_EACH (decl, run->model->decls)
        if (decl->selection.state == SELECTION_BLOCKED)
            return CONCAT(run->arena, "see what --", decl->selection.rule->option, " '",
                          decl->selection.rule->text, "' leaves out");
    if (filter_list_is_empty(&run->config->settings.filter.allow))
        return "the headers declare no function, type or value; an #if in them may need a macro defined";
    Strings profiles = {0};
    FOR_EACH (given, run->arguments.given)
        if (!given.is_users && text_starts_with(given.option->name, "allowlist-"))
            LIST_PUSH(run->arena, &profiles,
                      CONCAT(run->arena, given.option->name, " '", given.value, "'"));
    if (!profiles.count)
        return "widen the allowlists, or drop them to bind everything";
    return CONCAT(run->arena, "the profile's patterns must match whole names: ",
                  strings_join(run->arena, profiles, ", "));
}

void empty_selection_report(const Run *run)
{
    FOR_EACH (decl, run->model->decls)
        if (decl_is_selected(decl) && decl->kind != DECL_MACRO)
            return;
    diag_hint(diag_warn(run->diags, NOWHERE, "nothing is bound"), "%s", cause_of(run));
}
