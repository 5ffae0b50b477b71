// sdkbind [generate]: writes bindings.
#include "base/path.h"
#include "base/text.h"
#include "cli/bindgen.h"
#include "cli/commands.h"
#include "cli/emission.h"
#include "cli/empty_selection.h"
#include "cli/libraries.h"
#include "cli/linking.h"
#include "cli/merge.h"
#include "cli/results.h"
#include "cli/shared_types.h"
#include "cli/source.h"
#include "cli/source_saved.h"
#include "emit/c/wrappers.h"
#include "pass/report.h"

static const char *wrapper_path(const Run *run)
{
    const Config *config = run->config;
    const char *given = config->wrapper_path;
    if (!given && !config->outputs.count)
        return "extern.c";
    // As in bindgen, the extension is replaced.
    const char *path = given ? given : config->outputs.items[0];
    const char *stem = arena_strndup(run->arena, path, strlen(path) - strlen(path_extension(path)));
    return CONCAT(run->arena, stem, given ? ".c" : "_extern.c");
}

static bool generate(Run *run)
{
    const Config *config = run->config;
    Destinations destinations;
    if (!results_check_options(run) || !destinations_choose(run, &destinations))
        return false;
    if (config->link_format && !config->outputs.count) {
        diag_hint(
            diag_usage(run->diags, "bindings and link directives cannot share standard output"),
            "write the bindings to a file with -o");
        return false;
    }
    if (config->models.count > 1)
        return merge_models(run, destinations) && results_deliver(run);
    if (!source_load(run, READ_SELECTED) || !libraries_apply(run, config->libraries) ||
        !shared_types_mark(run, destinations))
        return false;
    empty_selection_report(run);
    libraries_warn_if_unused(run, destinations);

    Plans plans = emit_destinations(run, destinations);
    report_macros(run->diags, run->model);
    // A saved model has no plan. It gets its wrappers when bindings are made from it.
    if (config->settings.wraps_static_functions && plans.count)
        c_wrappers(outputs_add(&run->outputs, wrapper_path(run)), source_preamble(run), plans);
    return bindgen_finish(run) &&
           (!config->link_format || linking_write(run, config->link_format)) &&
           results_deliver(run);
}

const OptionGroup *const generate_options[] = {GENERATE_OPTION_GROUPS, &build_options, NULL};

const Command generate_command = {
    .name = "generate",
    .usage = "[HEADER...] [OPTIONS] [-- CLANG_ARGUMENTS]",
    .summary = "Write bindings for C headers or for an installed SDK.",
    .example = "sdkbind foo.h --allowlist-function 'foo_.*' -o foo.rs -- -Iinclude",
    .options = generate_options,
    .run = generate,
};
