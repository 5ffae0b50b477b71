#include "cli/source_saved.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/bindgen.h"
#include "cli/preamble.h"
#include "cli/saved_options.h"
#include "model/saved.h"
#include "pass/narrow.h"

static const char *settled_option(const Run *run)
{
    FOR_EACH (given, run->arguments.given) {
        // A model's symbols have their prefix already, and would get it twice.
        if (option_sets_part_of(given.option, CONFIG(sdk), sizeof(SdkOptions)) ||
            given.option->offset == CONFIG(bindgen.link_name_prefix))
            return CONCAT(run->arena, "--", given.option->name);
    }
    return run->config->clang_arguments.count ? "arguments for clang" : NULL;
}

bool source_check_saved_usage(const Run *run)
{
    const Config *config = run->config;
    const char *settled = settled_option(run);
    if (config->operands.count)
        diag_hint(diag_usage(run->diags, "--from takes the place of headers, such as '%s'",
                             config->operands.items[0]),
                  "give each model a --from of its own");
    else if (config->link_format)
        diag_hint(
            diag_usage(run->diags, "--link needs an installed SDK, which --from does not use"),
            "run 'sdkbind link --sdk NAME' for the directives");
    else if (settled)
        diag_hint(diag_usage(run->diags, "--from cannot go with %s", settled),
                  "it needs the headers; a model takes their place");
    else
        return true;
    return false;
}

// The vendor and a system's version do not change a layout; the C library can.
static const char *environment_of(const Target *target)
{
    const char *last = strrchr(target->triple, '-');
    if (target->os != OS_LINUX || !last)
        return "";
    return text_equal(last, "-linux") ? "-gnu" : last;
}

static bool targets_agree(const Target *a, const Target *b)
{
    return text_equal(a->arch, b->arch) && a->os == b->os && a->is_msvc == b->is_msvc &&
           text_equal(environment_of(a), environment_of(b));
}

static bool check_target(Run *run, const char *path)
{
    const Target *saved = &run->model->target;
    if (run->has_named_target && !targets_agree(&run->target, saved)) {
        Diag *diag = diag_error(run->diags, NOWHERE, "'%s' is a model for %s, not for %s", path,
                                saved->triple, run->target.triple);
        diag_hint(diag,
                  "save one with --target %s, or pass --target %s if the layouts are the same",
                  run->target.triple, saved->triple);
        return false;
    }
    run->target = *saved;
    return true;
}

static Model *load_model(const char *path, Diags *diags)
{
    if (!text_starts_with(path_extension(path), ".h"))
        return model_load(path, diags);
    diag_hint(diag_usage(diags, "'%s' is a header, but a saved model is needed", path),
              "save one with: sdkbind %s -o FILE.json", path);
    return NULL;
}

bool source_open_saved(Run *run, const char *path, ReadScope scope)
{
    run->model = load_model(path, run->diags);
    if (!run->model || !check_target(run, path) || !saved_options_apply(run, path) ||
        !preamble_check(run->model->origin.preamble, path, run->diags) || !bindgen_edit_model(run))
        return false;
    if (saved_options_are_narrowed(run)) {
        narrow_selection(run->arena, run->model, &run->config->settings.filter);
        if (scope == READ_SELECTED)
            narrow_to_needed(run->arena, run->model);
    }
    return true;
}

static const char *sdk_of(const Run *run)
{
    const char *sdk = run->model->origin.sdk;
    return sdk ? CONCAT(run->arena, "the SDK ", sdk) : "headers with no SDK";
}

bool source_check_comparable(const Run *a, const char *a_path, const Run *b, const char *b_path)
{
    if (!text_equal(sdk_of(a), sdk_of(b)))
        diag_hint(diag_error(a->diags, NOWHERE, "'%s' is a model of %s, but '%s' is one of %s",
                             a_path, sdk_of(a), b_path, sdk_of(b)),
                  "only versions of one SDK can be compared or merged");
    else if (!targets_agree(&a->target, &b->target))
        diag_hint(diag_error(a->diags, NOWHERE, "'%s' is a model for %s, but '%s' is one for %s",
                             a_path, a->target.triple, b_path, b->target.triple),
                  "save them all with the same --target");
    else
        return true;
    return false;
}
