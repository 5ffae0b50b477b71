// Why a pattern may have matched nothing.
#include "base/regex.h"

#include "base/text.h"

// Each of these options is for one kind of name, which users take for another.
static const char *hint_about_kind(Arena *arena, const char *option)
{
    static const struct {
        const char *suffix, *scope, *other;
    } kinds[] = {
        {"list-function", "a function's whole name; a macro or a variable", "var"},
        {"list-type", "a type's whole name, without 'struct'; a macro or a variable", "var"},
        {"list-var", "the whole name of a macro or a variable; an enum with a name", "type"},
    };
    const char *list = arena_strndup(arena, option, strcspn(option, "-"));
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (text_ends_with(option, kinds[i].suffix))
            return CONCAT(arena, "it must match ", kinds[i].scope, " takes --", list, "-",
                          kinds[i].other, ", and --", list, "-item takes any kind");
    return "a pattern is a regex that must match a whole name, such as 'foo_.*'";
}

const char *pattern_hint(Arena *arena, const Pattern *pattern)
{
    const char *text = pattern->text, *star = strchr(text, '*');
    if (strchr(text, ',') && !strchr(text, '{'))
        return CONCAT(arena, "separate names with '|': '",
                      strings_join(arena, strings_split(arena, text, ", "), "|"), "'");
    if (star && star > text && (is_word_char(star[-1]) || star[-1] == '/'))
        return CONCAT(arena, "patterns are regexes, not wildcards: write '",
                      arena_strndup(arena, text, (size_t)(star - text)), ".", star, "'");
    if (!text_ends_with(pattern->option, "list-file"))
        return hint_about_kind(arena, pattern->option);
    return CONCAT(arena, "it must match the whole path of a header that is read, as in '.*/",
                  is_word_char(*text) ? text : "foo.h", "'");
}
