// sdkbind [generate]: writes bindings.
#include "base/path.h"
#include "driver/steps.h"
#include "lang/c/wrappers.h"

static bool check_usage(const Run *run)
{
    const Request *request = run->request;
    if (request->only_checks && !request->outputs.count)
        diag_hint(diag_usage(run->diags, "--check has nothing to compare"),
                  "name the committed bindings with -o");
    else if (request->depfile_targets.count && !request->depfile)
        diag_usage(run->diags, "--depfile-target needs --depfile");
    else if (request->depfile && text_equal(request->depfile, "-"))
        diag_usage(run->diags, "--depfile needs the name of a file, not '-'");
    else if (request->link_format && !request->outputs.count)
        diag_hint(
            diag_usage(run->diags, "bindings and link directives cannot share standard output"),
            "write the bindings to a file with -o");
    else
        return true;
    return false;
}

static const char *wrapper_path(const Run *run)
{
    const Request *request = run->request;
    const char *given = request->wrapper_path;
    const char *extension = run->sources.items[0]->model->is_cpp ? ".cpp" : ".c";
    if (!given && !request->outputs.count)
        return CONCAT(run->arena, "extern", extension);
    // As in bindgen, the extension is replaced.
    const char *path = given ? given : request->outputs.items[0];
    const char *stem = arena_strndup(run->arena, path, strlen(path) - strlen(path_extension(path)));
    return CONCAT(run->arena, stem, given ? "" : "_extern", extension);
}

static Buf *add_wrapper_file(Run *run)
{
    const char *given = run->request->wrapper_path, *path = wrapper_path(run);
    bool is_named = given && text_starts_with(path, given);
    return is_named ? outputs_add(&run->outputs, path) : outputs_add_unnamed(&run->outputs, path);
}

static void add_wrappers(Run *run)
{
    const Source *source = run->sources.items[0];
    bool wraps = source->request->settings.wraps_static_functions;
    // A saved model has no plan. It gets its wrappers when bindings are made from it.
    if (wraps && run->plans.count)
        c_wrappers(add_wrapper_file(run), source_preamble(run, source), run->plans, false, NULL);
    if (!wraps && run->request->wrapper_path)
        diag_warn(run->diags, NOWHERE,
                  "--wrap-static-fns-path does nothing without --wrap-static-fns");
}

static void announce_versions(Run *run)
{
    const Destination *first = run->destinations.items[0];
    if (first->versions.count > 1 && first->language->announce_versions &&
        !run->request->only_checks)
        first->language->announce_versions(first->versions, first->path != NULL, &run->outputs);
}

bool run_generate(Run *run)
{
    const Request *request = run->request;
    if (!check_usage(run) || !pipeline_plan(run, PURPOSE_GENERATE))
        return false;
    report_plans(run);
    emit_destinations(run);
    if (run->diags->error_count)
        return false;
    add_wrappers(run);
    if (run->shim_body)
        buf_puts(outputs_add(&run->outputs, request->shim_path),
                 shim_text_after(run, run->shim_preamble));
    announce_versions(run);
    if (!finish_languages(run))
        return false;
    if (request->link_format && !linking_write(run, request->link_format))
        return false;
    if (request->only_checks)
        return outputs_check(&run->outputs, run->diags);
    return (!request->depfile || add_depfile(run)) && run_write_outputs(run);
}
