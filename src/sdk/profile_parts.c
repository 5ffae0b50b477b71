// Reads and checks the parts that a profile and its libraries have in common.
#include "sdk/profile_json.h"

#include "base/text.h"

void check_identifier(const JsonFile *file, const cJSON *node, const char *text)
{
    if (text && !text_is_identifier(text))
        diag_hint(diag_error(file->diags, json_locate(file, node), "'%s' is not a C identifier",
                             text_printable(file->diags->arena, text)),
                  "use only letters, digits and underscores");
}

void check_conditions(const JsonFile *file, const cJSON *object, const char *when, const char *os)
{
    if (when && !version_range_is_valid(when))
        diag_hint(diag_error(file->diags, json_locate(file, place_of(object, "when")),
                             "'%s' is not a range of versions", when),
                  "write one such as \"12\" or \">=12.4,<13\"");
    if (os && text_index(os, target_os_names) < 0)
        diag_error(file->diags, json_locate(file, place_of(object, "os")),
                   "'os' must be linux, windows, macos or other");
}

// These names go into #include lines and linker arguments, where they must stay names.
void check_file_name(const JsonFile *file, const cJSON *node, const char *text)
{
    if (text && (!*text || is_one_of(*text, "-@") || strpbrk(text, "<>\"\r\n")))
        diag_error(file->diags, json_locate(file, node), "'%s' is not the name of a file",
                   text_printable(file->diags->arena, text));
}

void read_by_os(const JsonFile *file, const cJSON *node, StringsByOs *into)
{
    static const JsonField fields[] = {
        PROFILE_FIELD(StringsByOs, "linux", JSON_STRINGS, on[OS_LINUX]),
        PROFILE_FIELD(StringsByOs, "windows", JSON_STRINGS, on[OS_WINDOWS]),
        PROFILE_FIELD(StringsByOs, "macos", JSON_STRINGS, on[OS_MACOS]),
        PROFILE_FIELD(StringsByOs, "other", JSON_STRINGS, on[OS_OTHER]),
        {0},
    };
    if (node)
        json_read_object(file, node, fields, into);
}

void read_version_rule(const JsonFile *file, const cJSON *node, VersionRule *into)
{
    static const JsonField fields[] = {
        PROFILE_NEEDS(VersionRule, "headers", JSON_STRINGS, headers),
        PROFILE_FIELD(VersionRule, "number", JSON_STRINGS, number),
        PROFILE_FIELD(VersionRule, "parts", JSON_STRINGS, parts),
        PROFILE_FIELD(VersionRule, "major_scale", JSON_COUNT, major_scale),
        PROFILE_FIELD(VersionRule, "minor_scale", JSON_COUNT, minor_scale),
        PROFILE_FIELD(VersionRule, "other_macros", JSON_STRINGS, other_macros),
        PROFILE_FIELD(VersionRule, "releases", JSON_STRINGS, releases),
        {0},
    };
    if (!node)
        return;
    *into = (VersionRule){.major_scale = 10000, .minor_scale = 100};
    if (!json_read_object(file, node, fields, into))
        return;
    const char *fault = NULL;
    SdkVersion version;
    FOR_EACH (release, into->releases)
        if (!version_parse(release, &version))
            fault = "'releases' must hold versions such as \"12.4\"";
    if (!into->headers.count)
        fault = "'headers' is empty";
    else if (into->parts.count > VERSION_PARTS)
        fault = "'parts' has more than a major, a minor and a patch number";
    else if (!into->minor_scale || into->major_scale <= into->minor_scale)
        fault = "'major_scale' must be above 'minor_scale', and that above 0";
    if (fault)
        diag_error(file->diags, json_locate(file, node), "%s", fault);
}

void read_options(const JsonFile *file, const cJSON *node, ProfileOptions *into)
{
    Arena *arena = file->diags->arena;
    for (node = first_child(node); node; node = node->next) {
        Strings values = {0};
        if (cJSON_IsTrue(node)) {
            LIST_PUSH(arena, &values, NULL);
        } else if (!cJSON_IsFalse(node)) {
            json_read(file, node, JSON_STRINGS, &values);
        } else {
            size_t kept = 0;
            FOR_EACH (inherited, *into)
                if (!text_equal(inherited.name, node->string))
                    into->items[kept++] = inherited;
            into->count = kept;
        }
        // Finding a place takes a pass over the text, and the built-in profiles have no faults.
        Location loc = is_built_in(file) ? NOWHERE : json_locate(file, node);
        FOR_EACH (value, values)
            LIST_PUSH(arena, into, ((ProfileOption){node->string, value, loc}));
    }
}
