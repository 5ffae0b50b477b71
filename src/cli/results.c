#include "cli/results.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/depfile.h"

bool results_check_options(const Run *run)
{
    const Config *config = run->config;
    if (config->only_checks && !config->outputs.count)
        diag_hint(diag_usage(run->diags, "--check has nothing to compare"),
                  "name the committed bindings with -o");
    else if (config->depfile_targets.count && !config->depfile)
        diag_usage(run->diags, "--depfile-target needs --depfile");
    else if (config->depfile && text_equal(config->depfile, "-"))
        diag_usage(run->diags, "--depfile needs the name of a file, not '-'");
    else
        return true;
    return false;
}

static bool add_depfile(Run *run)
{
    const Config *config = run->config;
    Strings targets = config->depfile_targets.count ? config->depfile_targets : config->outputs;
    if (!targets.count)
        LIST_PUSH(run->arena, &targets, "-"); // as in bindgen
    Buf *out = outputs_add(&run->outputs, config->depfile);
    if (!depfile_write(out, targets, run->read.files, run->diags))
        return false;
    if (text_equal(path_extension(config->depfile), ".mk"))
        depfile_write_variables(out, targets, run->read.variables);
    return true;
}

bool results_deliver(Run *run)
{
    // Only now is it known whether a profile or a saved model asks for wrappers.
    if (run->config->wrapper_path && !run->config->settings.wraps_static_functions)
        diag_warn(run->diags, NOWHERE,
                  "--wrap-static-fns-path does nothing without --wrap-static-fns");
    if (run->config->only_checks)
        return outputs_check(&run->outputs, run->diags);
    return (!run->config->depfile || add_depfile(run)) && run_write_outputs(run);
}
