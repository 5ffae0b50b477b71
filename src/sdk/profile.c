#include "sdk/profile.h"

#include "base/embedded.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"

#include <stddef.h>

#define BUILT_IN_FOLDER "allowlists/"
#define WRAPPER_FOLDER "headers/"

enum { FORMAT = 1, LARGEST_PROFILE = 4 << 20 };

// The parts that are read in a second step.
typedef struct {
    Profile profile;
    unsigned format;
    const cJSON *roots, *layouts, *version, *libraries, *options, *defaults, *initializers;
} ProfileJson;

#define FIELD(Struct, key, kind, member, is_required)                                              \
    {key, kind, offsetof(Struct, member), is_required}

static const JsonField profile_fields[] = {
    FIELD(ProfileJson, "format", JSON_COUNT, format, true),
    FIELD(ProfileJson, "name", JSON_STRING, profile.name, true),
    FIELD(ProfileJson, "title", JSON_STRING, profile.title, false),
    FIELD(ProfileJson, "aliases", JSON_STRINGS, profile.aliases, false),
    FIELD(ProfileJson, "wrapper", JSON_STRING, profile.wrapper, true),
    FIELD(ProfileJson, "install", JSON_STRING, profile.install_hint, false),
    FIELD(ProfileJson, "variables", JSON_STRINGS, profile.variables, false),
    FIELD(ProfileJson, "compiler", JSON_STRING, profile.compiler, false),
    FIELD(ProfileJson, "roots", JSON_OBJECT, roots, false),
    FIELD(ProfileJson, "layouts", JSON_ARRAY, layouts, true),
    FIELD(ProfileJson, "driver_folders", JSON_STRINGS, profile.driver_folders, false),
    FIELD(ProfileJson, "version", JSON_OBJECT, version, true),
    FIELD(ProfileJson, "defines", JSON_STRINGS, profile.defines, false),
    FIELD(ProfileJson, "libraries", JSON_OBJECT, libraries, true),
    FIELD(ProfileJson, "default_libraries", JSON_STRINGS, profile.default_libraries, true),
    FIELD(ProfileJson, "options", JSON_OBJECT, options, false),
    FIELD(ProfileJson, "defaults", JSON_OBJECT, defaults, false),
    FIELD(ProfileJson, "initializers", JSON_OBJECT, initializers, false),
    {0},
};

static const JsonField root_fields[] = {
    FIELD(Profile, "linux", JSON_STRINGS, roots[OS_LINUX], false),
    FIELD(Profile, "windows", JSON_STRINGS, roots[OS_WINDOWS], false),
    FIELD(Profile, "macos", JSON_STRINGS, roots[OS_MACOS], false),
    {0},
};

static const JsonField layout_fields[] = {
    FIELD(SdkLayout, "name", JSON_STRING, name, true),
    FIELD(SdkLayout, "os", JSON_STRING, os, false),
    FIELD(SdkLayout, "arch", JSON_STRING, arch, false),
    FIELD(SdkLayout, "include", JSON_STRINGS, include, true),
    FIELD(SdkLayout, "lib", JSON_STRINGS, lib, true),
    FIELD(SdkLayout, "stubs", JSON_STRINGS, stubs, false),
    {0},
};

static const JsonField version_fields[] = {
    FIELD(VersionRule, "headers", JSON_STRINGS, headers, true),
    FIELD(VersionRule, "macros", JSON_STRINGS, macros, false),
    FIELD(VersionRule, "major_scale", JSON_COUNT, major_scale, false),
    FIELD(VersionRule, "minor_scale", JSON_COUNT, minor_scale, false),
    {0},
};

typedef struct {
    SdkLibrary library;
    const cJSON *options;
} LibraryJson;

static const JsonField library_fields[] = {
    FIELD(LibraryJson, "header", JSON_STRING, library.header, true),
    FIELD(LibraryJson, "link", JSON_STRINGS, library.link, true),
    FIELD(LibraryJson, "optional", JSON_BOOL, library.is_optional, false),
    FIELD(LibraryJson, "driver", JSON_BOOL, library.is_driver, false),
    FIELD(LibraryJson, "static_functions", JSON_STRINGS, library.static_functions, false),
    FIELD(LibraryJson, "options", JSON_OBJECT, options, false),
    {0},
};

static const cJSON *first_child(const cJSON *node)
{
    return node ? node->child : NULL;
}

// These names go into C code and macros, so they may be nothing more than names.
static void check_identifier(const JsonFile *file, const cJSON *node, const char *name)
{
    if (!text_is_identifier(name))
        diag_error(file->diags, json_locate(file, node), "'%s' is not a C identifier", name);
}

static void check_type_name(const JsonFile *file, const cJSON *node, const char *name)
{
    bool has_keyword = text_starts_with(name, "struct ") || text_starts_with(name, "union ");
    check_identifier(file, node, has_keyword ? strchr(name, ' ') + 1 : name);
}

static ProfileOptions read_options(const JsonFile *file, const cJSON *object)
{
    Arena *arena = file->diags->arena;
    ProfileOptions options = {0};
    for (const cJSON *node = first_child(object); node; node = node->next) {
        ProfileOption option = {node->string, NULL, json_locate(file, node)};
        Strings values = {0};
        if (cJSON_IsTrue(node))
            LIST_PUSH(arena, &values, NULL);
        else if (!cJSON_IsFalse(node))
            json_read(file, node, JSON_STRINGS, &values);
        FOR_EACH (value, values) {
            option.value = value;
            LIST_PUSH(arena, &options, option);
        }
    }
    return options;
}

static void read_libraries(const JsonFile *file, const cJSON *object, Profile *profile)
{
    Arena *arena = file->diags->arena;
    for (const cJSON *node = first_child(object); node; node = node->next) {
        LibraryJson *json = ARENA_NEW(arena, LibraryJson);
        json->library.name = node->string;
        check_identifier(file, node, node->string);
        json_read_object(file, node, library_fields, json);
        json->library.options = read_options(file, json->options);
        LIST_PUSH(arena, &profile->libraries, &json->library);
    }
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

static bool check_format(const JsonFile *file)
{
    const cJSON *format = cJSON_GetObjectItemCaseSensitive(file->root, "format");
    if (!cJSON_IsNumber(format) || format->valueint <= FORMAT)
        return true;
    diag_hint(diag_error(file->diags, json_locate(file, format),
                         "this profile has format %d, and this sdkbind reads up to %d",
                         format->valueint, FORMAT),
              "upgrade sdkbind");
    return false;
}

static Profile *read_profile(const JsonFile *file)
{
    Arena *arena = file->diags->arena;
    size_t errors_before = file->diags->error_count;
    ProfileJson *json = ARENA_NEW(arena, ProfileJson);
    Profile *profile = &json->profile;
    if (!check_format(file) || !json_read_object(file, file->root, profile_fields, json))
        return NULL;
    profile->title = profile->title ? profile->title : profile->name;
    if (json->roots)
        json_read_object(file, json->roots, root_fields, profile);
    for (const cJSON *node = json->layouts->child; node; node = node->next) {
        SdkLayout layout = {0};
        json_read_object(file, node, layout_fields, &layout);
        LIST_PUSH(arena, &profile->layouts, layout);
    }
    json_read_object(file, json->version, version_fields, &profile->version);
    read_libraries(file, json->libraries, profile);
    profile->options = read_options(file, json->options);
    read_initializers(file, json);
    return file->diags->error_count == errors_before ? profile : NULL;
}

static Profile *load_built_in(Arena *arena, const char *name, Diags *diags)
{
    const char *path = CONCAT(arena, BUILT_IN_FOLDER, name, ".json");
    JsonFile file;
    Profile *profile =
        json_parse(&file, path, embedded_text(path), diags) ? read_profile(&file) : NULL;
    if (profile)
        profile->wrapper_text = embedded_text(CONCAT(arena, WRAPPER_FOLDER, profile->wrapper));
    return profile;
}

static Profile *load_file(Arena *arena, const char *path, Diags *diags)
{
    JsonFile file;
    Profile *profile = json_load(&file, path, LARGEST_PROFILE, diags) ? read_profile(&file) : NULL;
    if (profile) {
        profile->path = path;
        profile->wrapper = path_join(arena, path_parent(arena, path), profile->wrapper);
    }
    return profile;
}

Strings profile_built_in_names(Arena *arena)
{
    Strings names = {0};
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *name = path_name(file->path);
        if (text_starts_with(file->path, BUILT_IN_FOLDER))
            LIST_PUSH(arena, &names, arena_strndup(arena, name, strcspn(name, ".")));
    }
    return names;
}

const Profile *profile_load(Arena *arena, const char *name, Diags *diags)
{
    if (strpbrk(name, "./\\"))
        return load_file(arena, name, diags);
    Strings names = profile_built_in_names(arena);
    if (strings_contain(names, name))
        return load_built_in(arena, name, diags);
    FOR_EACH (other, names) {
        const Profile *profile = load_built_in(arena, other, diags);
        if (profile && strings_contain(profile->aliases, name))
            return profile;
    }
    diag_hint(diag_usage(diags, "unknown SDK '%s'", name),
              "use one of %s, or the path of a profile that ends in .json",
              strings_join(arena, names, ", "));
    return NULL;
}
