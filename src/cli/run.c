#include "cli/run.h"

#include "base/os.h"
#include "base/text.h"

static const char *target_for_clang(Strings arguments)
{
    const char *triple = NULL;
    FOR_EACH (argument, arguments) {
        if (text_starts_with(argument, "--target="))
            triple = strchr(argument, '=') + 1;
        else if (argument_index > 0 && text_equal(arguments.items[argument_index - 1], "-target"))
            triple = argument;
    }
    return triple;
}

static void settle_target(Run *run)
{
    const Config *config = run->config;
    const char *triple = target_for_clang(config->clang_arguments);
    triple = triple ? triple : config->target;
    // Makefiles use the name TARGET for other things.
    bool is_under_cargo = os_getenv("CARGO_CFG_TARGET_ARCH") ||
                          (config->link_format && text_equal(config->link_format, "cargo"));
    if (!triple && is_under_cargo) {
        triple = os_getenv("TARGET");
        LIST_PUSH(run->arena, &run->read.variables, "TARGET");
    }
    run->has_named_target = triple != NULL;
    run->target = triple ? target_from_triple(run->arena, triple) : target_host(run->arena);
}

bool run_find_sdk(Run *run)
{
    const SdkOptions *options = &run->config->sdk;
    settle_target(run);
    if (!options->name && (options->root || options->libraries.count)) {
        diag_usage(run->diags, "--%s needs --sdk", options->root ? "root" : "libs");
        return false;
    }
    if (!options->name)
        return true;
    run->sdk = sdk_open(run->arena, options, run->diags);
    return run->sdk && sdk_locate(run->sdk, options, &run->target, &run->read.files,
                                  &run->read.variables, run->diags);
}

bool run_link(Run *run, const char *format)
{
    const LinkPlan *plan = link_plan_make(run->arena, run->sdk, &run->target, run->diags);
    return plan &&
           link_write(outputs_add(&run->outputs, NULL), format, plan, &run->read, run->diags);
}

bool run_write_outputs(Run *run)
{
    return outputs_write(&run->outputs, run->read.files, run->diags);
}
