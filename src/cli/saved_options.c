#include "cli/saved_options.h"

#include "base/text.h"
#include "cli/commands.h"

static bool is_selection(const Option *option)
{
    return option_sets_part_of(option, CONFIG(settings.filter), sizeof(Filter));
}

static bool shapes_bindings(const Option *option)
{
    return option_sets_part_of(option, CONFIG(settings), sizeof(Settings)) && !is_selection(option);
}

// A model is data: whoever can change one must not be able to run code in its user's build.
static bool holds_code(GivenOption given)
{
    const char *value = given.value;
    if (!value || given.option->kind == OPTION_PATTERNS)
        return false;
    if (given.option->kind == OPTION_PAIRS || strpbrk(value, " \t\r\n;{}#!\"'/"))
        return true;
    // In REGEX=NAMES, only the names are written out.
    const char *c = strchr(value, '=') ? strrchr(value, '=') + 1 : value;
    while (is_word_char(*c) || is_one_of(*c, ":,.-"))
        c++;
    return *c != '\0';
}

void saved_options_record(const Run *run, Origin *origin)
{
    Strings unsaved = {0};
    FOR_EACH (given, run->arguments.given)
        if (shapes_bindings(given.option) && holds_code(given))
            strings_add_once(run->arena, &unsaved, given.option->name);
    origin->options.count = origin->options.capacity = 0;
    FOR_EACH (given, run->arguments.given)
        if (shapes_bindings(given.option) && !strings_contain(unsaved, given.option->name))
            LIST_PUSH(run->arena, &origin->options,
                      ((OriginOption){given.option->name, given.value, given.is_users}));
    FOR_EACH (name, unsaved)
        diag_hint(
            diag_warn(run->diags, NOWHERE, "the model leaves out --%s, which holds code", name),
            "pass it again beside --from");
}

static bool is_repeated_by_user(const Arguments *users, GivenOption saved)
{
    FOR_EACH (given, users->given)
        if (given.option == saved.option &&
            (!option_is_repeatable(given.option) || text_equal(given.value, saved.value)))
            return true;
    return false;
}

static const char *objection_to(GivenOption saved)
{
    if (!saved.option)
        return "this sdkbind has no such option";
    if (!shapes_bindings(saved.option) || holds_code(saved))
        return "only the command line may give it";
    return !saved.option->value != !saved.value ? "its value is missing, or it takes none" : NULL;
}

static bool apply_saved(Run *run, const Arguments *users, OriginOption option, const char *path)
{
    Diags *diags = run->diags;
    size_t first_new = diags->all.count;
    GivenOption saved = {options_find(generate_options, option.name), .value = option.value,
                         .is_users = option.is_users};
    const char *objection = objection_to(saved);
    if (objection)
        diag_error(diags, NOWHERE, "the model cannot set --%s: %s", option.name, objection);
    else if (is_repeated_by_user(users, saved) || options_apply(&run->arguments, saved, diags))
        return true;
    diags_blame_file(diags, first_new, (Location){.file = path});
    return false;
}

bool saved_options_apply(Run *run, const char *path)
{
    // Starting afresh lets the user's choices come last, and leaves `users` fit for another model.
    const Arguments users = run->arguments;
    run->arguments = (Arguments){0};
    FOR_EACH (option, run->model->origin.options)
        if (!apply_saved(run, &users, option, path))
            return false;
    FOR_EACH (given, users.given)
        options_apply(&run->arguments, given, run->diags);
    // Shared, so that a pattern counts as used if it matches in any of several models.
    run->config->settings.filter = users.config.settings.filter;
    run->config->settings.callbacks = users.config.settings.callbacks;
    return true;
}

bool saved_options_are_narrowed(const Run *run)
{
    FOR_EACH (given, run->arguments.given)
        if (is_selection(given.option))
            return true;
    return run->config->settings.filter.ignored_macros.count > 0;
}
