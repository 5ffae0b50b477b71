#include "sdk/version.h"

#include "base/os.h"
#include "base/text.h"

#include <stdlib.h>

// Versions stand near the top of headers that can be a megabyte long.
enum { FIRST_READ = 32 << 10 };

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static bool find_number(const char *text, const char *macro, unsigned *number)
{
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        const char *at = skip_blanks(line + strspn(line, "\n\xef\xbb\xbf"));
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

static bool parse_version(const VersionRule *rule, const char *text, SdkVersion *version)
{
    unsigned *parts[] = {&version->major, &version->minor, &version->patch};
    FOR_EACH (macro, rule->macros) {
        unsigned number;
        bool is_found = find_number(text, macro, &number);
        if (rule->major_scale && is_found) {
            unsigned minor_scale = rule->minor_scale ? rule->minor_scale : 1;
            version->major = number / rule->major_scale;
            version->minor = number % rule->major_scale / minor_scale;
            version->patch = number % minor_scale;
            return true;
        }
        if (!rule->major_scale && !is_found)
            return false;
        if (!rule->major_scale && macro_index < COUNT(parts))
            *parts[macro_index] = number;
    }
    return !rule->major_scale;
}

bool version_read(const VersionRule *rule, const char *header, SdkVersion *into, Diags *diags)
{
    static const size_t limits[] = {FIRST_READ, SIZE_MAX};
    Arena *arena = diags->arena;
    *into = (SdkVersion){0};
    if (!rule->macros.count)
        return true;
    for (size_t i = 0; i < COUNT(limits); i++) {
        Buf text = buf_new(arena);
        if (!os_read_file(header, limits[i], &text)) {
            diag_error(diags, NOWHERE, "cannot read '%s': %s", header, os_error());
            return false;
        }
        if (text.length < limits[i]) // otherwise its last line may be cut short
            buf_putc(&text, '\n');
        if (parse_version(rule, buf_text(&text), into)) {
            into->text =
                into->patch ? arena_printf(arena, "%u.%u.%u", into->major, into->minor, into->patch)
                            : arena_printf(arena, "%u.%u", into->major, into->minor);
            return true;
        }
    }
    Diag *diag = diag_error(diags, (Location){.file = header}, "cannot read the SDK's version");
    diag_hint(diag, "this header should define %s as a number; is the installation complete?",
              strings_join(arena, rule->macros, rule->major_scale ? " or " : ", "));
    return false;
}
