#include "base/regex.h"

#include "base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// Interpreting is cheaper than compiling to machine code for a pattern that is seldom tried.
enum { TRIES_BEFORE_JIT = 100, LONGEST_PREFIX = 63, MOST_GROUPS = 9 };

struct Regex {
    pcre2_code *code;
    pcre2_match_data *match;
    unsigned tries;
};

static void *allocate(size_t size, void *arena)
{
    return arena_alloc(arena, size);
}

static void leave_to_arena(void *memory, void *arena)
{
    (void)memory, (void)arena;
}

static size_t plain_length(const char *text)
{
    size_t length = 0;
    while (is_word_char(text[length]))
        length++;
    return length;
}

// How many characters at the start of the pattern every match must begin with. It is 4 for
// "foo_.*", and 3 for "foo_?x", whose underscore is optional.
static size_t prefix_length(const char *text)
{
    size_t length = strchr(text, '|') ? 0 : plain_length(text);
    // A quantifier makes the character before it optional, even after a comment or a \E.
    if (length && text[length] != '.')
        length--;
    return length < LONGEST_PREFIX ? length : LONGEST_PREFIX;
}

static Regex *compile(const Pattern *pattern, Diags *diags)
{
    pcre2_general_context *memory =
        pcre2_general_context_create(allocate, leave_to_arena, diags->arena);
    uint32_t flags = PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_MATCH_INVALID_UTF | PCRE2_UCP;
    int error;
    size_t offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->text, PCRE2_ZERO_TERMINATED, flags,
                                     &error, &offset, pcre2_compile_context_create(memory));
    if (code) {
        Regex *regex = ARENA_NEW(diags->arena, Regex);
        *regex = (Regex){.code = code, .match = pcre2_match_data_create(1, memory)};
        return regex;
    }
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(error, reason, sizeof reason);
    Diag *diag = diag_usage(diags, "bad regex for --%s at position %zu: %s", pattern->option,
                            offset, (const char *)reason);
    diag_detail(diag, "%s", pattern->text);
    diag_detail(diag, "%*s^", (int)offset, "");
    if (pattern->text[0] == '*')
        diag_hint(diag, "patterns are regexes, not wildcards: write '.%s'", pattern->text);
    return NULL;
}

static void index_by_prefix(Arena *arena, Patterns *patterns, Pattern *pattern, size_t length)
{
    Pattern *last = map_get_slice(&patterns->by_prefix, pattern->text, length);
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = pattern;
    else
        map_put(arena, &patterns->by_prefix, arena_strndup(arena, pattern->text, length), pattern);
    patterns->prefix_lengths |= (uint64_t)1 << length;
}

const char *pattern_origin(Arena *arena, const Pattern *pattern)
{
    if (!*pattern->option)
        return pattern->text;
    return *pattern->text ? CONCAT(arena, "--", pattern->option, " '", pattern->text, "'")
                          : CONCAT(arena, "--", pattern->option);
}

bool patterns_add(Patterns *patterns, Pattern pattern, Diags *diags)
{
    Arena *arena = diags->arena;
    bool is_plain = pattern.text[plain_length(pattern.text)] == '\0';
    if (is_plain && map_get(&patterns->plain_names, pattern.text))
        return true;
    size_t length = prefix_length(pattern.text);
    bool needs_regex = !is_plain && !text_equal(pattern.text + length, ".*");
    pattern.regex = needs_regex ? compile(&pattern, diags) : NULL;
    pattern.next = NULL;
    if (needs_regex && !pattern.regex)
        return false;

    Pattern *stored = ARENA_NEW(arena, Pattern);
    *stored = pattern;
    LIST_PUSH(arena, &patterns->all, stored);
    if (is_plain)
        map_put(arena, &patterns->plain_names, stored->text, stored);
    else
        index_by_prefix(arena, patterns, stored, length);
    return true;
}

// The name is known to start with the pattern's prefix.
static bool matches(Pattern *pattern, const char *name, size_t length)
{
    Regex *regex = pattern->regex;
    if (!regex || pattern->gave_up)
        return !regex;
    if (++regex->tries == TRIES_BEFORE_JIT)
        pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
    int result = pcre2_match(regex->code, (PCRE2_SPTR)name, length, 0, 0, regex->match, NULL);
    pattern->gave_up = result < 0 && result != PCRE2_ERROR_NOMATCH;
    return result >= 0;
}

const Pattern *patterns_match(const Patterns *patterns, const char *name)
{
    if (!patterns->all.count)
        return NULL;
    size_t length = strlen(name);
    Pattern *found = map_get_slice(&patterns->plain_names, name, length);
    if (found)
        found->has_matched = true;
    for (size_t prefix = 0;
         prefix <= length && prefix <= LONGEST_PREFIX && patterns->prefix_lengths >> prefix;
         prefix++) {
        Pattern *pattern = patterns->prefix_lengths >> prefix & 1
                               ? map_get_slice(&patterns->by_prefix, name, prefix)
                               : NULL;
        for (; pattern; pattern = pattern->next) {
            // After the first match, only a pattern that has never matched can tell us anything.
            bool is_worth_trying = !found || (pattern->is_users && !pattern->has_matched);
            if (is_worth_trying && matches(pattern, name, length)) {
                pattern->has_matched = true;
                found = found ? found : pattern;
            }
        }
    }
    return found;
}

Strings pattern_groups(Arena *arena, const Pattern *pattern, const char *name)
{
    Strings groups = {0};
    LIST_PUSH(arena, &groups, name);
    if (!pattern->regex)
        return groups;
    pcre2_match_data *match = pcre2_match_data_create(1 + MOST_GROUPS, NULL);
    int count =
        pcre2_match(pattern->regex->code, (PCRE2_SPTR)name, strlen(name), 0, 0, match, NULL);
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(match);
    for (size_t i = 1; count >= 0 && i <= MOST_GROUPS; i++) {
        // The count is 0 if there are more groups than were asked for.
        bool is_set = (count == 0 || i < (size_t)count) && bounds[2 * i] != PCRE2_UNSET;
        LIST_PUSH(
            arena, &groups,
            is_set ? arena_strndup(arena, name + bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i])
                   : "");
    }
    pcre2_match_data_free(match);
    return groups;
}

bool patterns_report(const Patterns *patterns, Diags *diags)
{
    bool ok = true;
    FOR_EACH (pattern, patterns->all) {
        if (pattern->gave_up) {
            Diag *diag = diag_usage(diags, "--%s '%s' backtracks too much to be matched",
                                    pattern->option, pattern->text);
            diag_hint(diag, "remove repetitions inside repetitions, such as (a+)+");
            ok = false;
        } else if (pattern->is_users && !pattern->has_matched) {
            Diag *diag = diag_warn(diags, NOWHERE, "--%s '%s' matches nothing", pattern->option,
                                   pattern->text);
            diag_hint(diag, "%s", pattern_hint(diags->arena, pattern));
        }
    }
    return ok;
}
