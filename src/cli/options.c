#include "cli/options.h"

#include "base/text.h"
#include "cli/options_bindings.h"

static const Option *find_option(OptionGroups groups, Slice name, char letter)
{
    for (; *groups; groups++)
        for (const Option *option = (*groups)->options; option->name; option++)
            if (letter ? option->letter == letter : slice_equal(name, option->name))
                return option;
    return NULL;
}

const Option *options_find(OptionGroups groups, const char *name)
{
    return find_option(groups, (Slice){name, strlen(name)}, '\0');
}

// This command's name for what another command calls `name`, or NULL.
static const char *counterpart(OptionGroups groups, const char *name)
{
    static const char *const pairs[][2] = {{"link", "format"}, {"library", "libs"}};
    for (size_t i = 0; i < COUNT(pairs); i++)
        if (text_equal(name, pairs[i][0]) && options_find(groups, pairs[i][1]))
            return pairs[i][1];
    return NULL;
}

static void hint_nearest(Diag *diag, OptionGroups groups, const char *name, const char *dashes)
{
    const char *nearest = counterpart(groups, name);
    Strings names = {0};
    for (; *groups; groups++)
        for (const Option *option = (*groups)->options; option->name; option++)
            if (option->kind != OPTION_REFUSED)
                LIST_PUSH(diag->arena, &names, option->name);
    nearest = nearest ? nearest : text_nearest(diag->arena, name, names);
    if (nearest)
        diag_hint(diag, "did you mean '%s%s'?", dashes, nearest);
    else
        diag_hint(diag, "--help lists the options; those for clang go after '--'");
}

const char *option_choices(Arena *arena, const Option *option, const char *separator)
{
    Strings choices = {0};
    for (const char *const *choice = option->choices; *choice; choice++)
        LIST_PUSH(arena, &choices, *choice);
    return strings_join(arena, choices, separator);
}

bool options_apply(Arguments *arguments, GivenOption given, Diags *diags)
{
    const Option *option = given.option;
    LIST_PUSH(diags->arena, &arguments->given, given);
    void *field = (char *)&arguments->config + option->offset;
    int choice = option->choices ? text_index(given.value, option->choices) : 0;
    if (choice < 0) {
        diag_hint(diag_usage(diags, "--%s cannot be '%s'", option->name, given.value),
                  "use one of: %s", option_choices(diags->arena, option, ", "));
        return false;
    }
    switch (option->kind) {
    case OPTION_SWITCH:
    case OPTION_CLEAR:
        *(bool *)field = option->kind == OPTION_SWITCH;
        break;
    case OPTION_TEXT:
        *(const char **)field = given.value;
        break;
    case OPTION_CHOICE:
        *(int *)field = choice;
        break;
    case OPTION_LIST:
        LIST_PUSH(diags->arena, (Strings *)field, given.value);
        break;
    case OPTION_PAIRS:
        LIST_PUSH(diags->arena, (Strings *)field, given.value);
        LIST_PUSH(diags->arena, (Strings *)field, given.second_value);
        break;
    case OPTION_PATTERNS:
        return patterns_add(
            field,
            (Pattern){.text = given.value, .option = option->name, .is_users = given.is_users},
            diags);
    case OPTION_CUSTOM:
        return option->apply(field, &given, diags);
    case OPTION_NEEDLESS:
        break;
    case OPTION_REFUSED:
        diag_usage(diags, "--%s is not supported: %s", option->name, option->help);
        return false;
    }
    return true;
}

// Moves to the next word if it can be a value. One that starts with "--" must follow an "=", so
// that a forgotten value does not swallow the next option.
static const char *take_value(Strings words, size_t *at)
{
    bool is_value = *at + 1 < words.count && !text_starts_with(words.items[*at + 1], "--");
    return is_value ? words.items[++*at] : NULL;
}

static bool check_values(const GivenOption *given, Diags *diags)
{
    const Option *option = given->option;
    bool has_value = given->value && (*given->value || option->may_be_empty);
    if (!option->value && given->value)
        diag_usage(diags, "--%s takes no value", option->name);
    else if (option->kind == OPTION_PAIRS && (!has_value || !given->second_value))
        diag_usage(diags, "--%s needs two values: %s", option->name, option->value);
    else if (option->value && !has_value)
        diag_usage(diags, "--%s needs a value: %s", option->name, option->value);
    else
        return true;
    return false;
}

// Reads the option at `*at`, and moves to the last word that belongs to it.
static bool parse_option(Arguments *arguments, OptionGroups groups, Strings words, size_t *at,
                         Diags *diags)
{
    const char *word = words.items[*at];
    bool is_long = word[1] == '-';
    Slice name = {word + 2, strcspn(word + 2, "=")};
    const char *rest = is_long ? name.start + name.length : word + 2;
    const Option *option = find_option(groups, name, (char)(is_long ? 0 : word[1]));
    if (!option) {
        const char *written = is_long ? arena_strndup(diags->arena, word, name.length + 2) : word;
        Diag *diag = diag_usage(diags, "unknown option '%s'", written);
        if (is_one_of(word[1], "DIU"))
            diag_hint(diag, "options for clang go after '--'");
        else if (word[1] == 'l' && *rest && !options_find(groups, word + 1) &&
                 options_find(groups, "library"))
            diag_hint(diag, "to name a library, write --library %s", rest);
        else
            hint_nearest(diag, groups, written + strspn(written, "-"), "--");
        return false;
    }
    GivenOption given = {option, *rest ? rest + (*rest == '=') : NULL, .is_users = true};
    if (option->value && !given.value)
        given.value = take_value(words, at);
    if (option->kind == OPTION_PAIRS)
        given.second_value = take_value(words, at);
    return (option->kind == OPTION_REFUSED || check_values(&given, diags)) &&
           options_apply(arguments, given, diags);
}

bool options_parse(Arguments *arguments, OptionGroups groups, Strings words, Diags *diags)
{
    Config *config = &arguments->config;
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        if (text_equal(word, "--")) {
            while (++at < words.count)
                LIST_PUSH(diags->arena, &config->clang_arguments, words.items[at]);
        } else if (word[0] != '-' || !word[1]) {
            LIST_PUSH(diags->arena, &config->operands, word);
        } else if (!parse_option(arguments, groups, words, &at, diags)) {
            return false;
        }
    }
    return true;
}

bool option_sets_part_of(const Option *option, size_t start, size_t size)
{
    return option->offset >= start && option->offset < start + size;
}

bool option_is_repeatable(const Option *option)
{
    return option->kind == OPTION_LIST || option->kind == OPTION_PAIRS ||
           option->kind == OPTION_PATTERNS || option->is_repeatable;
}

static bool is_overridden(const Arguments *arguments, const Option *option, bool takes_allowlists)
{
    if (option_is_repeatable(option))
        return !takes_allowlists && text_starts_with(option->name, "allowlist-");
    FOR_EACH (given, arguments->given)
        if (given.is_users && given.option->kind != OPTION_NEEDLESS &&
            given.option->offset == option->offset)
            return true;
    return false;
}

bool options_apply_profile(Arguments *arguments, ProfileOptions options, bool takes_allowlists,
                           Diags *diags)
{
    static const OptionGroup *const groups[] = {&selection_options, &style_options, &rust_options,
                                                &trait_options, NULL};
    size_t first_new = diags->all.count;
    FOR_EACH (wanted, options) {
        const Option *option = options_find(groups, wanted.name);
        if (!option || option->kind == OPTION_PAIRS)
            hint_nearest(diag_error(diags, NOWHERE, "a profile cannot set '%s'", wanted.name),
                         groups, wanted.name, "");
        else if (!option->value != !wanted.value)
            diag_error(diags, NOWHERE, "'%s' must be %s", wanted.name,
                       option->value ? "a string" : "true or false");
        else if (!is_overridden(arguments, option, takes_allowlists))
            options_apply(arguments, (GivenOption){option, .value = wanted.value}, diags);
        if (diags->all.count > first_new) {
            diags_blame_file(diags, first_new, wanted.loc);
            return false;
        }
    }
    return true;
}
