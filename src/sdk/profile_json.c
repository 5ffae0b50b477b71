#include "sdk/profile_json.h"

#include "base/regex.h"
#include "base/text.h"
#include "sdk/opened.h"

// The parts that are read in a second step.
typedef struct {
    Profile profile;
    unsigned format;
    const char *schema, *extends, *wrapper;
    Strings cpp_types, variables, defines, default_macros, drivers, vendor_files;
    const cJSON *header_hints, *roots, *layouts, *version, *features, *libraries, *options;
    const cJSON *defaults, *default_rules, *initializers, *parts, *groups;
} ProfileJson;

static const JsonField profile_fields[] = {
    PROFILE_FIELD(ProfileJson, "$schema", JSON_STRING, schema),
    PROFILE_NEEDS(ProfileJson, "format", JSON_COUNT, format),
    PROFILE_FIELD(ProfileJson, "extends", JSON_STRING, extends),
    PROFILE_FIELD(ProfileJson, "name", JSON_STRING, profile.name),
    PROFILE_FIELD(ProfileJson, "title", JSON_STRING, profile.title),
    PROFILE_FIELD(ProfileJson, "aliases", JSON_STRINGS, profile.aliases),
    PROFILE_FIELD(ProfileJson, "wrapper", JSON_STRING, wrapper),
    PROFILE_FIELD(ProfileJson, "cpp_types", JSON_STRINGS, cpp_types),
    PROFILE_FIELD(ProfileJson, "install", JSON_STRING, profile.install_hint),
    PROFILE_FIELD(ProfileJson, "install_headers", JSON_ARRAY, header_hints),
    PROFILE_FIELD(ProfileJson, "variables", JSON_STRINGS, variables),
    PROFILE_FIELD(ProfileJson, "compiler", JSON_STRING, profile.compiler),
    PROFILE_FIELD(ProfileJson, "roots", JSON_OBJECT, roots),
    PROFILE_FIELD(ProfileJson, "layouts", JSON_ARRAY, layouts),
    PROFILE_FIELD(ProfileJson, "driver_folders", JSON_STRINGS, profile.driver_folders),
    PROFILE_FIELD(ProfileJson, "devices", JSON_STRINGS, profile.devices),
    PROFILE_FIELD(ProfileJson, "version", JSON_OBJECT, version),
    PROFILE_FIELD(ProfileJson, "torch", JSON_STRING, profile.torch_key),
    PROFILE_FIELD(ProfileJson, "defines", JSON_STRINGS, defines),
    PROFILE_FIELD(ProfileJson, "features", JSON_OBJECT, features),
    PROFILE_FIELD(ProfileJson, "libraries", JSON_OBJECT, libraries),
    PROFILE_FIELD(ProfileJson, "groups", JSON_OBJECT, groups),
    PROFILE_FIELD(ProfileJson, "default_libraries", JSON_STRINGS, profile.default_libraries),
    PROFILE_FIELD(ProfileJson, "options", JSON_OBJECT, options),
    PROFILE_FIELD(ProfileJson, "defaults", JSON_OBJECT, defaults),
    PROFILE_FIELD(ProfileJson, "default_macros", JSON_STRINGS, default_macros),
    PROFILE_FIELD(ProfileJson, "default_rules", JSON_ARRAY, default_rules),
    PROFILE_FIELD(ProfileJson, "initializers", JSON_OBJECT, initializers),
    PROFILE_FIELD(ProfileJson, "never_bundle", JSON_STRINGS, drivers),
    PROFILE_FIELD(ProfileJson, "vendor_files", JSON_STRINGS, vendor_files),
    PROFILE_FIELD(ProfileJson, "bundle_with", JSON_OBJECT, parts),
    {0},
};

static void put_first(Arena *arena, Strings *list, Strings first)
{
    strings_extend(arena, &first, *list);
    *list = first;
}

static SdkLayout read_layout(const JsonFile *file, const cJSON *node)
{
    static const JsonField fields[] = {
        PROFILE_NEEDS(SdkLayout, "name", JSON_STRING, name),
        PROFILE_FIELD(SdkLayout, "os", JSON_STRING, os),
        PROFILE_FIELD(SdkLayout, "arch", JSON_STRING, arch),
        PROFILE_FIELD(SdkLayout, "when", JSON_STRING, when),
        PROFILE_FIELD(SdkLayout, "packages", JSON_STRINGS, packages),
        PROFILE_NEEDS(SdkLayout, "include", JSON_STRINGS, include),
        PROFILE_FIELD(SdkLayout, "lib", JSON_STRINGS, lib),
        PROFILE_FIELD(SdkLayout, "stubs", JSON_STRINGS, stubs),
        PROFILE_FIELD(SdkLayout, "import_libraries", JSON_STRINGS, import_libraries),
        PROFILE_FIELD(SdkLayout, "bin", JSON_STRINGS, bin),
        {0},
    };
    SdkLayout layout = {0};
    if (!json_read_object(file, node, fields, &layout))
        return layout;
    check_conditions(file, node, layout.when, layout.os);
    if (!layout.include.count)
        diag_error(file->diags, json_locate(file, place_of(node, "include")), "'include' is empty");
    return layout;
}

// An extension's places are searched before those that it inherits.
static void read_places(const JsonFile *file, ProfileJson *json)
{
    Arena *arena = file->diags->arena;
    Profile *profile = &json->profile;
    FOR_EACH (variable, json->variables)
        check_identifier(file, place_of(file->root, "variables"), variable);
    put_first(arena, &profile->variables, json->variables);
    StringsByOs roots = {0};
    read_by_os(file, json->roots, &roots);
    for (size_t os = 0; os <= OS_OTHER; os++)
        put_first(arena, &profile->roots.on[os], roots.on[os]);

    Profile own = {0};
    for (const cJSON *node = first_child(json->layouts); node; node = node->next)
        LIST_PUSH(arena, &own.layouts, read_layout(file, node));
    FOR_EACH (inherited, profile->layouts)
        LIST_PUSH(arena, &own.layouts, inherited);
    if (!own.layouts.count) {
        SdkLayout prefix = {.name = "prefix",
                            .include = strings_split(arena, "include", " "),
                            .lib = strings_split(arena, "lib/{multiarch} lib64 lib", " "),
                            .bin = strings_split(arena, "bin", " ")};
        LIST_PUSH(arena, &own.layouts, prefix);
    }
    profile->layouts = own.layouts;
}

static void read_header_hints(const JsonFile *file, ProfileJson *json)
{
    static const JsonField fields[] = {
        PROFILE_NEEDS(InstallHint, "header", JSON_STRING, header),
        PROFILE_FIELD(InstallHint, "when", JSON_STRING, when),
        PROFILE_NEEDS(InstallHint, "install", JSON_STRING, hint),
        {0},
    };
    for (const cJSON *node = first_child(json->header_hints); node; node = node->next) {
        InstallHint hint = {0};
        json_read_object(file, node, fields, &hint);
        check_conditions(file, node, hint.when, NULL);
        LIST_PUSH(file->diags->arena, &json->profile.header_hints, hint);
    }
}

static void check_defines(const JsonFile *file, const cJSON *node, Strings defines)
{
    FOR_EACH (define, defines) {
        check_identifier(file, node,
                         arena_strndup(file->diags->arena, define, strcspn(define, "=")));
        if (strpbrk(define, "\r\n"))
            diag_error(file->diags, json_locate(file, node), "a define cannot have a line break");
    }
}

static void read_defines(const JsonFile *file, ProfileJson *json)
{
    Arena *arena = file->diags->arena;
    check_defines(file, place_of(file->root, "defines"), json->defines);
    strings_extend(arena, &json->profile.defines, json->defines);
    for (const cJSON *node = first_child(json->features); node; node = node->next) {
        SdkFeature feature = {.name = node->string};
        json_read(file, node, JSON_STRINGS, &feature.defines);
        check_defines(file, node, feature.defines);
        LIST_PUSH(arena, &json->profile.features, feature);
    }
}

static void check_library_name(const JsonFile *file, const Profile *profile, const cJSON *node,
                               const char *name)
{
    Arena *arena = file->diags->arena;
    if (name && !profile_library(profile, name))
        diag_hint(
            diag_error(file->diags, json_locate(file, node), "there is no library '%s'", name),
            "the libraries are: %s",
            strings_join(arena, library_names(arena, profile->libraries), ", "));
}

static void check_opens(const JsonFile *file, const Profile *profile, const cJSON *node,
                        const SdkLibrary *library)
{
    Arena *arena = file->diags->arena;
    for (size_t os = 0; os <= OS_OTHER; os++) {
        FOR_EACH (text, library->opens.on[os]) {
            const char *name = opens_entry(arena, profile, text).name;
            if (!strchr(name, '.'))
                check_library_name(file, profile, node, name);
            else if (strpbrk(name, "/\\,") || strchr(name, '*') != strrchr(name, '*'))
                diag_hint(diag_error(file->diags, json_locate(file, node),
                                     "'%s' is not the pattern of a file's name",
                                     text_printable(arena, name)),
                          "write it with no folder, no comma and at most one '*'");
            else
                check_file_name(file, node, name);
        }
    }
}

static void read_groups(const JsonFile *file, ProfileJson *json)
{
    for (const cJSON *node = first_child(json->groups); node; node = node->next) {
        LibraryGroup group = {.name = node->string};
        check_identifier(file, node, group.name);
        json_read(file, node, JSON_STRINGS, &group.libraries);
        if (!group.libraries.count)
            diag_error(file->diags, json_locate(file, node), "'%s' is empty", group.name);
        FOR_EACH (name, group.libraries)
            check_library_name(file, &json->profile, node, name);
        LIST_PUSH(file->diags->arena, &json->profile.groups, group);
    }
}

static void read_libraries(const JsonFile *file, ProfileJson *json)
{
    Arena *arena = file->diags->arena;
    Profile *profile = &json->profile;
    for (const cJSON *node = first_child(json->libraries); node; node = node->next) {
        if (place_of(json->libraries, node->string) != node)
            diag_error(file->diags, json_locate(file, node), "'%s' is given twice", node->string);
        const SdkLibrary *base = profile_library(profile, node->string);
        SdkLibrary *library = library_read(file, node, base);
        library->is_in_wrapper |= json->wrapper != NULL;
        FOR_EACH (other, profile->libraries)
            if (other == base)
                profile->libraries.items[other_index] = library;
        if (!base)
            LIST_PUSH(arena, &profile->libraries, library);
    }
    for (const cJSON *node = first_child(json->libraries); node; node = node->next) {
        const SdkLibrary *library = profile_library(profile, node->string);
        check_library_name(file, profile, place_of(node, "fallback"), library->fallback);
        check_opens(file, profile, place_of(node, "opens"), library);
    }
    FOR_EACH (name, profile->default_libraries)
        check_library_name(file, profile, place_of(file->root, "default_libraries"), name);
}

static void check_type_name(const JsonFile *file, const cJSON *node, const char *name)
{
    bool has_keyword = text_starts_with(name, "struct ") || text_starts_with(name, "union ");
    check_identifier(file, node, has_keyword ? strchr(name, ' ') + 1 : name);
}

// A number, a name, or an object of them by field, as a C initialiser.
static void write_initializer(const JsonFile *file, const cJSON *node, Buf *out)
{
    if (cJSON_IsObject(node)) {
        buf_putc(out, '{');
        for (const cJSON *field = node->child; field; field = field->next) {
            check_identifier(file, field, field->string);
            BUF_CAT(out, ".", field->string, " = ");
            write_initializer(file, field, out);
            buf_puts(out, field->next ? ", " : "");
        }
        buf_putc(out, '}');
    } else if (cJSON_IsNumber(node)) {
        buf_printf(out, "%.17g", node->valuedouble);
    } else if (cJSON_IsString(node)) {
        check_identifier(file, node, node->valuestring);
        buf_puts(out, node->valuestring);
    } else {
        diag_error(file->diags, json_locate(file, node),
                   "'%s' must be a number, the name of a constant, or an object", node->string);
    }
}

static void read_initializers(const JsonFile *file, ProfileJson *json)
{
    Arena *arena = file->diags->arena;
    for (const cJSON *node = first_child(json->defaults); node; node = node->next) {
        Buf text = buf_new(arena);
        check_type_name(file, node, node->string);
        write_initializer(file, node, &text);
        LIST_PUSH(arena, &json->profile.defaults,
                  ((ProfileInitializer){node->string, buf_text(&text)}));
    }
    for (const cJSON *node = first_child(json->initializers); node; node = node->next) {
        const char *type;
        if (!json_read(file, node, JSON_STRING, (void *)&type))
            continue;
        check_type_name(file, node, type);
        LIST_PUSH(arena, &json->profile.initializers, ((ProfileInitializer){type, node->string}));
    }
}

void check_regex(const JsonFile *file, const cJSON *node, const char *regex)
{
    Diags *diags = file->diags;
    Patterns patterns = {0};
    size_t first_new = diags->all.count;
    if (!is_built_in(file) &&
        !patterns_add(&patterns, (Pattern){.text = regex, .option = "sdk"}, diags))
        diags_blame_file(diags, first_new, json_locate(file, node));
}

static void add_regexes(const JsonFile *file, const char *key, Strings regexes, Strings *into)
{
    FOR_EACH (regex, regexes)
        check_regex(file, place_of(file->root, key), regex);
    strings_extend(file->diags->arena, into, regexes);
}

static void read_regexes(const JsonFile *file, ProfileJson *json)
{
    Arena *arena = file->diags->arena;
    add_regexes(file, "cpp_types", json->cpp_types, &json->profile.cpp_types);
    add_regexes(file, "default_macros", json->default_macros, &json->profile.default_macros);
    add_regexes(file, "never_bundle", json->drivers, &json->profile.drivers);
    add_regexes(file, "vendor_files", json->vendor_files, &json->profile.vendor_files);
    for (const cJSON *node = first_child(json->parts); node; node = node->next) {
        LibraryParts parts = {.library = node->string};
        check_regex(file, node, parts.library);
        json_read(file, node, JSON_STRINGS, &parts.opens);
        LIST_PUSH(arena, &json->profile.parts, parts);
    }
}

// Reports what is missing, and fills in what may be left out.
static void complete(const JsonFile *file, Profile *profile)
{
    Arena *arena = file->diags->arena;
    if (!profile->name || !profile->libraries.count) {
        diag_error(file->diags, json_locate(file, file->root), "'%s' is missing",
                   profile->name ? "libraries" : "name");
        return;
    }
    // Build systems get variables and targets of this name.
    check_identifier(file, place_of(file->root, "name"), profile->name);
    const SdkLibrary *first = profile->libraries.items[0];
    profile->title = profile->title ? profile->title : profile->name;
    if (!profile->default_libraries.count)
        LIST_PUSH(arena, &profile->default_libraries, first->name);
    if (!profile->version.headers.count)
        LIST_PUSH(arena, &profile->version.headers, first->header);
}

bool profile_read(const JsonFile *file, Profile *profile)
{
    size_t errors_before = file->diags->error_count;
    ProfileJson json = {.profile = *profile};
    if (!json_read_object(file, file->root, profile_fields, &json))
        return false;
    read_places(file, &json);
    read_header_hints(file, &json);
    read_version_rule(file, json.version, &json.profile.version);
    read_defines(file, &json);
    read_libraries(file, &json);
    read_groups(file, &json);
    read_options(file, json.options, &json.profile.options);
    read_initializers(file, &json);
    read_default_rules(file, json.default_rules, &json.profile.default_rules);
    read_regexes(file, &json);
    complete(file, &json.profile);
    *profile = json.profile;
    return file->diags->error_count == errors_before;
}
