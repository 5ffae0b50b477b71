// Settles the target and the SDK, which every command starts with.
#include "base/os.h"
#include "driver/steps.h"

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
    const Request *request = run->request;
    const char *triple = target_for_clang(request->clang_arguments);
    triple = triple ? triple : request->target;
    // Makefiles use the name TARGET for other things.
    bool is_under_cargo = os_getenv("CARGO_CFG_TARGET_ARCH") ||
                          (request->link_format && text_equal(request->link_format, "cargo"));
    if (!triple && is_under_cargo) {
        triple = os_getenv("TARGET");
        LIST_PUSH(run->arena, &run->read.variables, "TARGET");
    }
    run->has_named_target = triple != NULL;
    run->target = triple ? target_from_triple(run->arena, triple) : target_host(run->arena);
}

// The first option that means nothing without --sdk, or NULL.
static const char *option_needing_sdk(const SdkOptions *options)
{
    const struct {
        bool is_given;
        const char *name;
    } all[] = {{options->root, "root"},
               {options->libraries.count, "libs"},
               {options->features.count, "sdk-features"},
               {options->versions, "sdk-version"},
               {options->matches_torch, "match-torch"},
               {options->is_static && !options->packages.count, "static"},
               {options->type_sources.count, "types-from"}};
    for (size_t i = 0; i < COUNT(all); i++)
        if (all[i].is_given)
            return all[i].name;
    return NULL;
}

// Every command finds a mistake in a user's profile, whichever libraries it was asked for.
static bool check_profile_options(const Profile *profile, Diags *diags)
{
    Request *scratch = request_new(diags->arena);
    bool ok = request_apply_profile(scratch, profile->options, true, diags);
    FOR_EACH (library, profile->libraries)
        ok = ok && request_apply_profile(scratch, library->options, true, diags);
    return ok;
}

bool run_open_sdk(Run *run)
{
    const SdkOptions *options = &run->request->sdk;
    settle_target(run);
    if (options->name) {
        run->sdk = sdk_open(run->arena, options, run->diags);
        return run->sdk &&
               (!run->sdk->profile->files.count ||
                check_profile_options(run->sdk->profile, run->diags)) &&
               packages_query(run);
    }
    if (option_needing_sdk(options))
        diag_usage(run->diags, "--%s needs --sdk", option_needing_sdk(options));
    return !option_needing_sdk(options) && packages_query(run);
}

bool run_find_sdk(Run *run)
{
    if (!run_open_sdk(run))
        return false;
    if (!run->sdk)
        return true;
    bool is_found = packages_locate_sdk(run);
    strings_extend(run->arena, &run->read.files, run->sdk->discovery.files);
    strings_extend(run->arena, &run->read.variables, run->sdk->discovery.variables);
    return is_found;
}

void run_note_files(Run *run, Strings files)
{
    Strings before = run->read.files;
    FOR_EACH (file, files)
        if (!strings_contain(before, file))
            LIST_PUSH(run->arena, &run->read.files, file);
}

bool run_write_outputs(Run *run)
{
    return outputs_write(&run->outputs, run->read.files, run->diags);
}
