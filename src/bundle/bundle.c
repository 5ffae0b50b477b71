#include "bundle/bundle.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/places.h"
#include "bundle/steps.h"

// Only an update may take the place of a file, since other binaries may load that one.
static bool may_replace(const BundlePlan *plan, const Member *member)
{
    if (os_is_link(member->place) || os_file_kind(member->place) != FILE_REGULAR)
        return true;
    const char *fault;
    if (is_same_library(member, member->place, binary_read(plan->arena, member->place, &fault)))
        return true;
    if (os_is_newer(member->source, member->place)) {
        diag_note(plan->diags, NOWHERE, "'%s' is newer than '%s', and takes its place",
                  member->source, member->place);
        return true;
    }
    Diag *diag =
        diag_error(plan->diags, NOWHERE, "two different libraries are named '%s'", member->name);
    diag_detail(diag, "%s", member->source);
    diag_detail(diag, "%s, which is there already and is not older", member->place);
    diag_hint(diag, "delete that one if nothing else needs it, or bundle into another folder");
    return false;
}

static bool is_in_place(Arena *arena, const Member *member, const char *contents)
{
    const char *real = os_real_path(arena, member->place);
    return real && text_equal(real, member->place) && files_are_equal(contents, member->place);
}

static bool stage(const BundlePlan *plan, const Member *member, Transaction *transaction)
{
    if (!member->edits && is_in_place(plan->arena, member, member->source))
        return true;
    if (plan->request->options->is_dry_run) // what an edit would give is not known
        return member->edits || may_replace(plan, member);

    StagedFile *file = transaction_stage(transaction, member->source, member->place);
    if (!file || (member->edits && !editor_apply(member, file->path, transaction)))
        return false;
    file->is_dropped = is_in_place(plan->arena, member, file->path);
    if (!os_copy_permissions(member->source, file->path)) {
        diag_error(plan->diags, NOWHERE, "cannot set the permissions of '%s': %s", member->place,
                   os_error());
        return false;
    }
    return file->is_dropped || may_replace(plan, member);
}

static bool stage_all(const BundlePlan *plan, Transaction *transaction)
{
    FOR_EACH (member, plan->members)
        if (member->edits && !editor_check(member, plan->diags))
            return false;
    FOR_EACH (member, plan->members) {
        progress_member(plan, member);
        if (!stage(plan, member, transaction))
            return false;
    }
    return true;
}

bool bundle(const BundleRequest *request, Diags *diags)
{
    bool writes = !request->options->is_dry_run;
    if (writes)
        leftovers_clear_for_inputs(request, diags);
    const BundlePlan *plan = bundle_plan_make(request, diags);
    if (plan && writes)
        leftovers_clear_for_members(plan);
    if (!plan || diags->error_count)
        return false;
    diags_flush(diags);
    Transaction transaction = {.diags = diags};
    bool ok =
        stage_all(plan, &transaction) && transaction_swap(&transaction) && manifest_write(plan);
    transaction_end(&transaction, ok);
    if (ok)
        progress_end(plan);
    else
        diag_note(diags, NOWHERE, "nothing was changed");
    return ok;
}
