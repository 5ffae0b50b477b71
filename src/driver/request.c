#include "driver/request.h"

#include "base/text.h"

Request *request_new(Arena *arena)
{
    Request *request = ARENA_NEW(arena, Request);
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (languages[i]->settings_size)
            request->language_settings[i] = arena_alloc(arena, languages[i]->settings_size);
    return request;
}

// The struct that the group's offsets are in.
static void *fields_of(const Request *request, const OptionGroup *group)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        for (OptionGroups own = languages[i]->options; own && *own; own++)
            if (*own == group)
                return request->language_settings[i];
    return (void *)request;
}

const void *request_field(const Request *request, const GivenOption *given)
{
    return (const char *)fields_of(request, given->group) + given->option->offset;
}

bool request_apply(Request *request, GivenOption given, Diags *diags)
{
    LIST_PUSH(diags->arena, &request->given, given);
    return option_store(fields_of(request, given.group), &given, diags);
}

LanguageSetup request_setup(Request *request, const Language *language, Diags *diags)
{
    LanguageSetup setup = {.language = language, .settings = &request->settings, .diags = diags};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (languages[i] == language)
            setup.own_settings = request->language_settings[i];
    return setup;
}

static bool is_overridden(const Request *request, const GivenOption *wanted, bool takes_allowlists)
{
    if (option_is_repeatable(wanted->option))
        return !takes_allowlists && text_starts_with(wanted->option->name, "allowlist-");
    FOR_EACH (given, request->given)
        if (given.is_users && given.option->kind != OPTION_NEEDLESS &&
            request_field(request, &given) == request_field(request, wanted))
            return true;
    return false;
}

static OptionGroups profile_option_groups(Arena *arena)
{
    LIST(const OptionGroup *) groups = {0};
    for (OptionGroups each = binding_option_groups(arena); *each; each++)
        if ((*each)->is_for_profiles)
            LIST_PUSH(arena, &groups, *each);
    LIST_PUSH(arena, &groups, NULL);
    return groups.items;
}

static void report_unknown(OptionGroups groups, const char *name, Diags *diags)
{
    Diag *diag = diag_error(diags, NOWHERE, "a profile cannot set '%s'", name);
    const char *nearest = option_nearest(diags->arena, groups, name);
    if (nearest)
        diag_hint(diag, "did you mean '%s'?", nearest);
    else
        diag_hint(diag, "it may set the options that select items or shape their bindings");
}

bool request_apply_profile(Request *request, ProfileOptions options, bool takes_allowlists,
                           Diags *diags)
{
    OptionGroups groups = profile_option_groups(diags->arena);
    size_t first_new = diags->all.count;
    FOR_EACH (wanted, options) {
        GivenOption given = option_named(groups, wanted.name);
        given.value = wanted.value;
        if (!given.option || given.option->kind == OPTION_PAIRS)
            report_unknown(groups, wanted.name, diags);
        else if (!given.option->value != !wanted.value)
            diag_error(diags, NOWHERE, "'%s' must be %s", wanted.name,
                       given.option->value ? "a string" : "true or false");
        else if (!is_overridden(request, &given, takes_allowlists))
            request_apply(request, given, diags);
        if (diags->all.count > first_new) {
            diags_blame_file(diags, first_new, wanted.loc);
            return false;
        }
    }
    return true;
}
