#include "sdk/version.h"

#include "base/os.h"
#include "base/text.h"

#include <stdlib.h>

// Versions stand near the top of headers that can be a megabyte long.
enum { FIRST_READ = 32 << 10, MOST_DIGITS = 9 };

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static bool find_number(const char *text, const char *macro, unsigned *number)
{
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        const char *at = skip_blanks(line + strspn(line, "\n" BYTE_ORDER_MARK));
        if (*at != '#' || !text_starts_with(at = skip_blanks(at + 1), "define"))
            continue;
        at = skip_blanks(at + strlen("define"));
        if (!text_starts_with(at, macro) || !is_blank(at[strlen(macro)]))
            continue;
        at += strlen(macro);
        at += strspn(at, " \t(");
        char *end;
        *number = (unsigned)strtoul(at, &end, 0);
        // Anything but one number is an expression, which only clang could evaluate.
        const char *rest = end + strspn(end, "uUlL) \t");
        if (is_digit(*at) && (is_one_of(*rest, "\r\n") || text_starts_with(rest, "/*") ||
                              text_starts_with(rest, "//")))
            return true;
    }
    return false;
}

static bool find_version(const VersionRule *rule, const char *text, bool is_whole,
                         SdkVersion *version)
{
    unsigned *parts = version->parts;
    FOR_EACH (macro, rule->number) {
        if (find_number(text, macro, &version->number)) {
            parts[VERSION_MAJOR] = version->number / rule->major_scale;
            parts[VERSION_MINOR] = version->number % rule->major_scale / rule->minor_scale;
            parts[VERSION_PATCH] = version->number % rule->minor_scale;
            return true;
        }
    }
    FOR_EACH (macro, rule->parts) {
        bool is_left_out = macro_index != VERSION_MAJOR && is_whole && !strstr(text, macro);
        if (!is_left_out && !find_number(text, macro, &parts[macro_index]))
            return false;
    }
    version->number = parts[VERSION_MAJOR] * rule->major_scale +
                      parts[VERSION_MINOR] * rule->minor_scale + parts[VERSION_PATCH];
    return rule->parts.count > 0;
}

bool version_read(Arena *arena, const VersionRule *rule, const char *header, SdkVersion *into)
{
    static const size_t limits[] = {FIRST_READ, SIZE_MAX};
    *into = (SdkVersion){0};
    if (!rule->number.count && !rule->parts.count)
        return true;
    for (size_t i = 0; i < COUNT(limits); i++) {
        Buf text = buf_new(arena);
        if (!os_read_file(header, limits[i], &text))
            return false;
        bool is_whole = text.length < limits[i];
        if (is_whole) // otherwise its last line may be cut short
            buf_putc(&text, '\n');
        if (!find_version(rule, buf_text(&text), is_whole, into))
            continue;
        const unsigned *parts = into->parts;
        into->text = arena_printf(arena, "%u.%u", parts[VERSION_MAJOR], parts[VERSION_MINOR]);
        if (parts[VERSION_PATCH])
            into->text = arena_printf(arena, "%s.%u", into->text, parts[VERSION_PATCH]);
        return true;
    }
    return false;
}

const char *version_read_first(Arena *arena, const VersionRule *rule, Strings headers,
                               SdkVersion *into)
{
    FOR_EACH (header, headers)
        if (version_read(arena, rule, header, into))
            return header;
    *into = (SdkVersion){0};
    return NULL;
}

void version_report_unreadable(const VersionRule *rule, const char *header, Diags *diags)
{
    Diag *diag = diag_error(diags, (Location){.file = header}, "cannot read the SDK's version");
    diag_hint(diag, "this header should define %s as a number; is the installation complete?",
              rule->number.count ? strings_join(diags->arena, rule->number, " or ")
                                 : strings_join(diags->arena, rule->parts, ", "));
}

// Reads numbers joined by dots, and returns how many there were.
static size_t take_parts(const char **at, unsigned *parts)
{
    size_t count = 0;
    for (const char *next = *at; count < VERSION_PARTS; next = *at + 1) {
        size_t digits = strspn(next, "0123456789");
        if (digits == 0 || digits > MOST_DIGITS)
            break;
        parts[count++] = (unsigned)strtoul(next, NULL, 10);
        *at = next + digits;
        if (**at != '.')
            break;
    }
    return count;
}

bool version_parse(const char *text, SdkVersion *into)
{
    *into = (SdkVersion){.text = text};
    return take_parts(&text, into->parts) && !*text;
}

typedef struct {
    const char *sign;
    bool takes_older, takes_same, takes_newer;
} Comparison;

static const Comparison *take_comparison(const char **at)
{
    static const Comparison comparisons[] = {{">=", false, true, true},  {"<=", true, true, false},
                                             {"==", false, true, false}, {"!=", true, false, true},
                                             {">", false, false, true},  {"<", true, false, false},
                                             {"=", false, true, false},  {"", false, true, false}};
    const Comparison *comparison = comparisons;
    while (!text_starts_with(*at, comparison->sign))
        comparison++;
    *at = skip_blanks(*at + strlen(comparison->sign));
    return comparison;
}

// Returns whether the range is well formed.
static bool apply_range(const char *at, const unsigned *parts, bool *holds)
{
    for (*holds = true;; at++) {
        at = skip_blanks(at);
        const Comparison *comparison = take_comparison(&at);
        unsigned bound[VERSION_PARTS];
        size_t count = take_parts(&at, bound), same = 0;
        while (same < count && parts[same] == bound[same])
            same++;
        if (same == count)
            *holds &= comparison->takes_same;
        else
            *holds &= parts[same] < bound[same] ? comparison->takes_older : comparison->takes_newer;
        at = skip_blanks(text_starts_with(at, ".*") ? at + 2 : at);
        if (count == 0 || *at != ',')
            return count > 0 && !*at;
    }
}

bool version_range_is_valid(const char *range)
{
    bool holds;
    return apply_range(range, (unsigned[VERSION_PARTS]){0}, &holds);
}

bool version_is_in(const SdkVersion *version, const char *range)
{
    bool holds;
    return !range || (version->text && apply_range(range, version->parts, &holds) && holds);
}
