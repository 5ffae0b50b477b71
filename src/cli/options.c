// Reads the options on a command line.
#include "base/path.h"
#include "base/text.h"
#include "cli/words.h"

static bool has_option(OptionGroups groups, const char *name)
{
    return option_named(groups, name).option;
}

// This command's name for what another command calls `name`, or NULL.
static const char *counterpart(OptionGroups groups, const char *name)
{
    static const char *const pairs[][2] = {{"link", "format"}, {"library", "libs"}};
    for (size_t i = 0; i < COUNT(pairs); i++)
        if (text_equal(name, pairs[i][0]) && has_option(groups, pairs[i][1]))
            return pairs[i][1];
    return NULL;
}

static void report_unknown(OptionGroups groups, const char *written, Diags *diags)
{
    Diag *diag = diag_usage(diags, "unknown option '%s'", written);
    const char *name = written + strspn(written, "-"), *nearest = counterpart(groups, name);
    nearest = nearest ? nearest : option_nearest(diags->arena, groups, name);
    if (is_one_of(written[1], "DIU"))
        diag_hint(diag, "options for clang go after '--'");
    else if (written[1] == 'l' && written[2] && !has_option(groups, name) &&
             has_option(groups, "library"))
        diag_hint(diag, "to name a library, write --library %s", written + 2);
    else if (nearest)
        diag_hint(diag, "did you mean '--%s'?", nearest);
    else
        diag_hint(diag, "--help lists the options; those for clang go after '--'");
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
    bool may_be_empty = option->may_be_empty || option->kind == OPTION_PATTERNS;
    bool has_value = given->value && (*given->value || may_be_empty);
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
static bool read_option(Request *request, OptionGroups groups, Strings words, size_t *at,
                        Diags *diags)
{
    const char *word = words.items[*at];
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : strlen("-o");
    const char *written = is_long ? arena_strndup(diags->arena, word, length) : word;
    GivenOption given =
        is_long ? option_named(groups, written + 2) : option_lettered(groups, word[1]);
    const Option *option = given.option;
    if (!option) {
        report_unknown(groups, written, diags);
        return false;
    }

    const char *rest = word + length;
    given.is_users = true;
    given.value = *rest ? rest + (*rest == '=') : NULL;
    if (option->value && !given.value)
        given.value = take_value(words, at);
    if (option->kind == OPTION_PAIRS)
        given.second_value = take_value(words, at);
    return (option->kind == OPTION_REFUSED || check_values(&given, diags)) &&
           request_apply(request, given, diags);
}

// Build scripts pass on whole command lines, so this leaves alone all that a compiler could mean.
static bool is_our_option(Arena *arena, OptionGroups groups, const char *word, const char *next)
{
    static const char *const shared[] = {"target", "static", "verbose", "version", "help", NULL};
    if (text_starts_with(word, "-o")) {
        const char *path = word[2] ? word + 2 : next;
        return language_of_file(path) || text_equal(path_extension(path), MODEL_EXTENSION);
    }
    if (!text_starts_with(word, "--"))
        return false;
    const char *name = arena_strndup(arena, word + 2, strcspn(word + 2, "="));
    return text_index(name, shared) < 0 && has_option(groups, name);
}

static bool check_clang_arguments(Strings words, OptionGroups groups, Diags *diags)
{
    const char *previous = "";
    FOR_EACH (word, words) {
        const char *next = word_index + 1 < words.count ? words.items[word_index + 1] : "";
        bool is_for_another_tool =
            text_starts_with(previous, "-X") || text_equal(previous, "-mllvm");
        if (!is_for_another_tool && is_our_option(diags->arena, groups, word, next)) {
            diag_hint(diag_usage(diags, "'%s' is sdkbind's option, but comes after '--'", word),
                      "put it before '--'; all that follows goes to clang");
            return false;
        }
        previous = word;
    }
    return true;
}

bool words_read_options(Request *request, OptionGroups groups, Strings words, Strings *operands,
                        Diags *diags)
{
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        if (text_equal(word, "--")) {
            while (++at < words.count)
                LIST_PUSH(diags->arena, &request->clang_arguments, words.items[at]);
        } else if (word[0] != '-' || !word[1]) {
            LIST_PUSH(diags->arena, operands, word);
        } else if (!read_option(request, groups, words, &at, diags)) {
            return false;
        }
    }
    return check_clang_arguments(request->clang_arguments, groups, diags);
}
