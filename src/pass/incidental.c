// The declarations of the standard libraries that are selected only because a header includes
// them: no pattern asks for them, and nothing of the user's needs them.
#include "pass/report.h"

#include "base/path.h"
#include "base/text.h"

static bool is_wanted_for_itself(const Model *model, const Decl *decl)
{
    // All that a saved model holds has the rule of --from.
    const Pattern *rule = decl->selection.rule;
    return (rule && !text_equal(rule->option, "from")) ||
           !(decl->standard_header || (model->is_cpp && path_is_cpp_library(decl->loc.file)));
}

static void want(void *context, const Decl *decl)
{
    Incidentals *incidentals = context;
    if (incidentals->is_wanted[decl->index])
        return;
    incidentals->is_wanted[decl->index] = true;
    decl_visit_needs(decl, want, incidentals);
}

bool is_incidental(Incidentals *incidentals, const Decl *decl)
{
    const Model *model = incidentals->model;
    if (is_wanted_for_itself(model, decl))
        return false;
    if (!incidentals->is_wanted) {
        incidentals->is_wanted = ARENA_ARRAY(incidentals->arena, bool, model->decls.count);
        // What is built into the compiler has no file, and is nobody's own.
        FOR_EACH (other, model->decls)
            if (decl_is_selected(other) && other->loc.file && is_wanted_for_itself(model, other))
                want(incidentals, other);
    }
    return !incidentals->is_wanted[decl->index];
}
