// sdkbind diff: lists what changed between two saved models.
#include "base/os.h"
#include "cli/commands.h"
#include "cli/source.h"
#include "versions/diff_formats.h"

static bool diff(Run *run)
{
    Config *config = run->config;
    if (config->operands.count != 2) {
        diag_hint(diag_usage(run->diags, "diff needs two models: the old one, then the new one"),
                  "save each with -o FILE.json");
        return false;
    }
    config->models = config->operands;
    config->operands = (Strings){0};
    Runs runs = {0};
    if (!source_load_versions(run, &runs))
        return false;
    const Comparison *comparison =
        models_compare(run->arena, runs.items[0]->model, runs.items[1]->model);
    diff_write(outputs_add(&run->outputs, NULL), comparison, (DiffFormat)config->diff_format,
               os_wants_colour(stdout));
    return run_write_outputs(run) && !comparison->breaking_count;
}

static const Option options[] = {
    {"format", "FORMAT", OPTION_CHOICE, CONFIG(diff_format), .help = "how to print the changes",
     .choices = diff_format_names},
    {0},
};

static const OptionGroup report_options = {"Report", options};

static const OptionGroup *const groups[] = {&report_options, &selection_options, &general_options,
                                            NULL};

const Command diff_command = {
    .name = "diff",
    .usage = "OLD.json NEW.json [OPTIONS]",
    .summary = "List the API and ABI changes between two saved models; exit 1 if one breaks.",
    .example = "sdkbind diff foo-1.9.json foo-2.0.json --format markdown",
    .options = groups,
    .run = diff,
};
