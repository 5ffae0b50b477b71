// The options that a model carries, so that --from needs none of them again.
#include "driver/steps.h"

static bool is_kept_by_models(GivenOption given)
{
    return given.group->is_for_models && !given.option->names_a_file;
}

// A model is data: whoever can change one must not be able to run code in its user's build.
static bool holds_code(GivenOption given)
{
    const char *value = given.value;
    if (!value || given.option->kind == OPTION_PATTERNS || given.option->is_never_written)
        return false;
    if (given.option->kind == OPTION_PAIRS || strpbrk(value, " \t\r\n;{}#!\"'/"))
        return true;
    // In REGEX=NAMES, only the names are written out.
    const char *c = strchr(value, '=') ? strrchr(value, '=') + 1 : value;
    while (is_word_char(*c) || is_one_of(*c, ":,.-"))
        c++;
    return *c != '\0';
}

void saved_options_record(const Request *request, Origin *origin, Diags *diags)
{
    Strings unsaved = {0};
    FOR_EACH (given, request->given)
        if (is_kept_by_models(given) && holds_code(given))
            strings_add_once(diags->arena, &unsaved, given.option->name);
    origin->options.count = origin->options.capacity = 0;
    FOR_EACH (given, request->given)
        if (is_kept_by_models(given) && !strings_contain(unsaved, given.option->name))
            LIST_PUSH(diags->arena, &origin->options,
                      ((OriginOption){given.option->name, given.value, given.is_users}));
    FOR_EACH (name, unsaved)
        diag_hint(diag_warn(diags, NOWHERE, "the model leaves out --%s, which holds code", name),
                  "pass it again beside --from");
}

static bool is_repeated_by_user(const Request *users, GivenOption saved)
{
    FOR_EACH (given, users->given)
        if (given.option == saved.option && (!option_is_repeatable(given.option) || !given.value ||
                                             text_equal(given.value, saved.value)))
            return true;
    return false;
}

static const char *objection_to(GivenOption saved)
{
    if (!saved.option)
        return "this sdkbind has no such option for bindings";
    if (!is_kept_by_models(saved) || holds_code(saved))
        return "only the command line may give it";
    return !saved.option->value != !saved.value ? "its value is missing, or it takes none" : NULL;
}

Request *saved_options_restore(const Request *users, const Source *source, Diags *diags)
{
    Request *request = request_new(diags->arena);
    OptionGroups groups = binding_option_groups(diags->arena);
    size_t first_new = diags->all.count;
    FOR_EACH (option, source->model->origin.options) {
        GivenOption saved = option_named(groups, option.name);
        saved.value = option.value;
        saved.is_users = option.is_users;
        const char *objection = objection_to(saved);
        if (objection)
            diag_error(diags, NOWHERE, "the model cannot set --%s: %s", option.name, objection);
        if (objection ||
            (!is_repeated_by_user(users, saved) && !request_apply(request, saved, diags))) {
            diags_blame_file(diags, first_new, (Location){.file = source->path});
            return NULL;
        }
    }
    FOR_EACH (given, users->given)
        request_apply(request, given, diags);
    // The filter is shared, so that a pattern counts as used if it matches in any of several
    // models.
    request->settings.filter = users->settings.filter;
    return request;
}
