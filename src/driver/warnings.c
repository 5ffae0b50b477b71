// Tells the user what is missing from the bindings, and why.
#include "base/path.h"
#include "driver/steps.h"
#include "pass/report.h"
#include "sdk/binaries.h"
#include "shim/shim.h"

static const char *why_empty(const Run *run, const Model *model)
{
    FOR_EACH (decl, model->decls)
        if (decl->selection.state == SELECTION_BLOCKED)
            return CONCAT(run->arena, "see what ", pattern_origin(run->arena, decl->selection.rule),
                          " leaves out");
    if (filter_list_is_empty(&run->request->settings.filter.allow))
        return "the headers declare no function, type or value; an #if in them may need a macro defined";
    Strings profiles = {0};
    FOR_EACH (given, run->request->given)
        if (!given.is_users && text_starts_with(given.option->name, "allowlist-"))
            LIST_PUSH(run->arena, &profiles,
                      CONCAT(run->arena, given.option->name, " '", given.value, "'"));
    if (!profiles.count)
        return "widen the allowlists, or drop them to bind everything";
    return CONCAT(run->arena, "the profile's patterns must match whole names: ",
                  strings_join(run->arena, profiles, ", "));
}

static void warn_if_empty(const Run *run, const Model *model)
{
    if (model->api && model->api->calls.count)
        return;
    FOR_EACH (decl, model->decls)
        if (decl_is_selected(decl) && decl->kind != DECL_MACRO && !model->api)
            return;
    diag_hint(diag_warn(run->diags, NOWHERE, "nothing is bound"), "%s", why_empty(run, model));
}

static void warn_if_libraries_are_unused(const Run *run)
{
    const Request *request = run->request;
    if (!request->libraries.count || request->link_format)
        return;
    FOR_EACH (destination, run->destinations)
        if (!destination->language ||
            destination->versions.items[0].plan->abilities.access != ACCESS_LINKER)
            return;
    diag_hint(diag_warn(run->diags, NOWHERE, "--library has no effect on linked %s by itself",
                        run->plans.items[0]->language->title),
              "pass %s--dynamic to load it at run time",
              request->models.count ? "" : "--link cargo to link it, or ");
}

// Bindings hold no path of this machine, so its loader must be told of a package's own folder.
static void note_package_folders(const Run *run)
{
    bool loads = false;
    FOR_EACH (plan, run->plans)
        loads |= plan->abilities.access == ACCESS_LOADER;
    if (!loads || run->sdk || !run->packages.library_folders.count)
        return;
    Strings known = binaries_system_folders(run->arena, &run->target);
    strings_extend(run->arena, &known, path_list_from(run->arena, "LD_LIBRARY_PATH"));
    FOR_EACH (folder, run->packages.library_folders)
        if (!path_is_among(folder, known))
            diag_hint(
                diag_note(run->diags, NOWHERE,
                          "the bindings load the package's libraries by name, not from '%s'",
                          folder),
                "put that folder on the loader's path where they run, or pass --library NAME=PATH");
}

void report_plans(const Run *run)
{
    const Model *newest = run->sources.items[run->sources.count - 1]->model;
    if (run->request->models.count < 2)
        warn_if_empty(run, newest);
    if (newest->api) {
        shim_report(newest->api, run->diags);
    } else {
        warn_if_libraries_are_unused(run);
        note_package_folders(run);
    }
    Report report = {.diags = run->diags};
    FOR_EACH (plan, run->plans)
        report_plan(&report, plan);
    report_macros(run->diags, newest);
}
