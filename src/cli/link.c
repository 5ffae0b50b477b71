// sdkbind link: prints link directives, without loading libclang.
#include "cli/commands.h"
#include "cli/linking.h"
#include "cli/misplaced.h"

static bool write_directives(Run *run)
{
    const char *format = run->config->link_format;
    // A program that takes its headers from elsewhere can still link.
    sdk_check_headers(run->sdk, SEVERITY_WARNING, run->diags);
    return linking_write(run, format ? format : "flags") && run_write_outputs(run);
}

static bool print_directives(Run *run)
{
    const Config *config = run->config;
    if (!misplaced_check_no_operands(config, "link", run->diags))
        return false;
    if (config->clang_arguments.count)
        diag_usage(run->diags, "link does not run clang, but was given '%s' for it",
                   config->clang_arguments.items[0]);
    else if (!config->sdk.name)
        diag_usage(run->diags, "link needs --sdk");
    else
        return run_find_sdk(run) && write_directives(run);
    return false;
}

static const Option own_options[] = {
    {"format", "FORMAT", OPTION_TEXT, CONFIG(link_format),
     .help = "how to print the directives, by default as flags", .choices = link_format_names},
    {"dynamic", NULL, OPTION_SWITCH, CONFIG(settings.is_dynamic),
     .help = "leave out the libraries, for a program that loads them itself"},
    {0},
};

static const OptionGroup own_group = {"Output", own_options};
static const OptionGroup *const groups[] = {&sdk_options, &own_group, &general_options, NULL};

const Command link_command = {
    .name = "link",
    .usage = "--sdk NAME [OPTIONS]",
    .summary = "Print what a program needs to compile against and link to an SDK.",
    .example = "cc main.c $(sdkbind link --sdk NAME)",
    .options = groups,
    .run = print_directives,
};
