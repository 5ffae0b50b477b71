#include "base/option.h"

#include "base/text.h"

static GivenOption find(OptionGroups groups, const char *name, char letter)
{
    for (; *groups; groups++)
        for (const Option *option = (*groups)->options; option->name; option++)
            if (name ? text_equal(name, option->name) : option->letter == letter)
                return (GivenOption){.option = option, .group = *groups};
    return (GivenOption){0};
}

GivenOption option_named(OptionGroups groups, const char *name)
{
    return find(groups, name, '\0');
}

GivenOption option_lettered(OptionGroups groups, char letter)
{
    return find(groups, NULL, letter);
}

const char *option_nearest(Arena *arena, OptionGroups groups, const char *name)
{
    Strings names = {0};
    for (; *groups; groups++)
        for (const Option *option = (*groups)->options; option->name; option++)
            if (option->kind != OPTION_REFUSED)
                LIST_PUSH(arena, &names, option->name);
    return text_nearest(arena, name, names);
}

bool option_store(void *fields, const GivenOption *given, Diags *diags)
{
    const Option *option = given->option;

    void *field = (char *)fields + option->offset;
    int choice = option->choices ? text_index(given->value, option->choices) : 0;
    if (choice < 0) {
        diag_hint(diag_usage(diags, "--%s cannot be '%s'", option->name, given->value),
                  "use one of: %s", option_choices(diags->arena, option, ", "));
        return false;
    }
    switch (option->kind) {
    case OPTION_SWITCH:
    case OPTION_CLEAR:
        *(bool *)field = option->kind == OPTION_SWITCH;
        break;
    case OPTION_TEXT:
        *(const char **)field = given->value;
        break;
    case OPTION_CHOICE:
        *(int *)field = choice;
        break;
    case OPTION_LIST:
        LIST_PUSH(diags->arena, (Strings *)field, given->value);
        break;
    case OPTION_PAIRS:
        LIST_PUSH(diags->arena, (Strings *)field, given->value);
        LIST_PUSH(diags->arena, (Strings *)field, given->second_value);
        break;
    case OPTION_PATTERNS:
        return patterns_add(
            field,
            (Pattern){.text = given->value, .option = option->name, .is_users = given->is_users},
            diags);
    case OPTION_CUSTOM:
        return option->apply(field, given, diags);
    case OPTION_NEEDLESS:
        break;
    case OPTION_REFUSED:
        diag_usage(diags, "--%s is not supported: %s", option->name, option->help);
        return false;
    }
    return true;
}

bool option_is_repeatable(const Option *option)
{
    return option->kind == OPTION_LIST || option->kind == OPTION_PAIRS ||
           option->kind == OPTION_PATTERNS || option->is_repeatable;
}

const char *option_choices(Arena *arena, const Option *option, const char *separator)
{
    Strings choices = {0};
    for (const char *const *choice = option->choices; *choice; choice++)
        LIST_PUSH(arena, &choices, *choice);
    return strings_join(arena, choices, separator);
}
