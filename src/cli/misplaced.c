#include "cli/misplaced.h"

#include "base/os.h"
#include "base/text.h"
#include "emit/languages.h"

static const char *hint_for_name(Arena *arena, const SdkOptions *sdk, const char *name)
{
    if (sdk->libraries.count)
        return CONCAT(arena, "separate libraries with commas: --libs ",
                      strings_join(arena, sdk->libraries, ","), ",", name);
    if (sdk->name)
        return CONCAT(arena, "if it is one of the SDK's libraries, write --libs ", name);
    bool is_sdk = profile_load(arena, name, &(Diags){.arena = arena});
    return is_sdk ? CONCAT(arena, "for the SDK, write --sdk ", name) : NULL;
}

const char *misplaced_operand_hint(Arena *arena, const Config *config, const char *word)
{
    const Language *language = language_of_file(word);
    if (language == &json_language)
        return "a model is written with -o and read with --from, and a profile goes after --sdk";
    if (language && !language->is_c)
        return CONCAT(arena, "to write bindings there, pass -o ", word);
    if (!text_is_identifier(word) || os_file_kind(word) == FILE_REGULAR ||
        os_file_kind(word) == FILE_SPECIAL)
        return NULL;
    return hint_for_name(arena, &config->sdk, word);
}

bool misplaced_check_headers(const Config *config, Diags *diags)
{
    FOR_EACH (word, config->operands) {
        const char *hint = misplaced_operand_hint(diags->arena, config, word);
        if (hint) {
            diag_hint(diag_usage(diags, "'%s' is not a header", word), "%s", hint);
            return false;
        }
    }
    return true;
}

bool misplaced_check_no_operands(const Config *config, const char *command, Diags *diags)
{
    if (!config->operands.count)
        return true;
    const char *word = config->operands.items[0];
    const char *hint =
        text_is_identifier(word) ? hint_for_name(diags->arena, &config->sdk, word) : NULL;
    diag_hint(diag_usage(diags, "%s reads no headers, but was given '%s'", command, word), "%s",
              hint ? hint : "name an SDK or a profile with --sdk");
    return false;
}

// Build scripts pass on whole command lines, so this leaves alone all that a compiler could mean.
static bool is_our_option(Arena *arena, OptionGroups groups, const char *word, const char *next)
{
    static const char *const shared[] = {"target", "static", "verbose", "version", "help", NULL};
    if (text_starts_with(word, "-o"))
        return language_of_file(word[2] ? word + 2 : next) != NULL;
    if (!text_starts_with(word, "--"))
        return false;
    const char *name = arena_strndup(arena, word + 2, strcspn(word + 2, "="));
    return text_index(name, shared) < 0 && options_find(groups, name);
}

bool misplaced_check_clang_arguments(const Config *config, OptionGroups groups, Diags *diags)
{
    Strings words = config->clang_arguments;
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
