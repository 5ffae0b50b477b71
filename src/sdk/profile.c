// Finds a profile's JSON and its headers, built in or on disk, and follows "extends".
#include "sdk/profile_json.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

#define BUILT_IN_FOLDER "allowlists/"
#define WRAPPER_FOLDER "headers/"

enum { FORMAT = 1, LARGEST_PROFILE = 1 << 20, MOST_EXTENSIONS = 16 };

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

static bool is_path(const char *name)
{
    return strpbrk(name, "./\\");
}

static bool check_format(const JsonFile *file)
{
    const cJSON *format = place_of(file->root, "format");
    if (!cJSON_IsNumber(format) || format->valueint == FORMAT)
        return true;
    Diag *diag = diag_error(file->diags, json_locate(file, format),
                            "this profile has format %d, and this sdkbind reads format %d",
                            format->valueint, FORMAT);
    if (format->valueint > FORMAT)
        diag_hint(diag, "upgrade sdkbind");
    return false;
}

static void add_wrapper(const JsonFile *file, const cJSON *node, Profile *profile)
{
    Arena *arena = file->diags->arena;
    if (is_built_in(file)) {
        profile->wrapper_name = node->valuestring;
        profile->wrapper_text = embedded_text(CONCAT(arena, WRAPPER_FOLDER, node->valuestring));
        return;
    }
    const char *path = path_join(arena, path_parent(arena, file->path), node->valuestring);
    if (os_file_kind(path) != FILE_REGULAR)
        diag_hint(diag_error(file->diags, json_locate(file, node), "there is no header '%s'", path),
                  "'wrapper' is relative to the profile's folder");
    LIST_PUSH(arena, &profile->wrapper_paths, path_absolute(arena, path));
}

// `extender` is the profile that asks for this one, or NULL if the command line does.
static Profile *load(Arena *arena, const char *name, const JsonFile *extender, int depth,
                     Diags *diags);

static Profile *read_file(const JsonFile *file, int depth)
{
    Diags *diags = file->diags;
    size_t errors_before = diags->error_count;
    if (!check_format(file))
        return NULL;
    const cJSON *extends = cJSON_GetObjectItemCaseSensitive(file->root, "extends");
    if (cJSON_IsString(extends) && depth == MOST_EXTENSIONS) {
        diag_error(diags, json_locate(file, extends),
                   "profiles extend each other in a circle, or more than %d deep", MOST_EXTENSIONS);
        return NULL;
    }
    Profile *profile = cJSON_IsString(extends)
                           ? load(diags->arena, extends->valuestring, file, depth + 1, diags)
                           : ARENA_NEW(diags->arena, Profile);
    if (!profile || !profile_read(file, profile))
        return NULL;
    const cJSON *wrapper = cJSON_GetObjectItemCaseSensitive(file->root, "wrapper");
    if (wrapper)
        add_wrapper(file, wrapper, profile);
    if (!is_built_in(file))
        LIST_PUSH(diags->arena, &profile->files, file->path);
    return diags->error_count == errors_before ? profile : NULL;
}

static Profile *load_built_in(const char *name, Diags *diags)
{
    const char *path = CONCAT(diags->arena, BUILT_IN_FOLDER, name, ".json");
    JsonFile file;
    return json_parse(&file, path, embedded_text(path), diags) ? read_file(&file, 0) : NULL;
}

static Profile *load(Arena *arena, const char *name, const JsonFile *extender, int depth,
                     Diags *diags)
{
    if (is_path(name)) {
        JsonFile file;
        if (extender)
            name = path_join(arena, path_parent(arena, extender->path), name);
        return json_load(diags->arena, &file, name, LARGEST_PROFILE, diags)
                   ? read_file(&file, depth)
                   : NULL;
    }
    Strings names = profile_built_in_names(arena);
    if (strings_contain(names, name))
        return load_built_in(name, diags);
    FOR_EACH (other, names) {
        Profile *profile = load_built_in(other, diags);
        if (profile && strings_contain(profile->aliases, name))
            return profile;
    }
    Diag *diag = extender
                     ? diag_error(diags, json_locate(extender, place_of(extender->root, "extends")),
                                  "unknown SDK '%s'", name)
                     : diag_usage(diags, "unknown SDK '%s'", name);
    diag_hint(diag, "use one of %s, or the path of a profile that ends in .json",
              strings_join(arena, names, ", "));
    if (!extender)
        diag_hint(diag, "a library needs no profile: give the path of its header, without --sdk");
    return NULL;
}

const Profile *profile_load(Arena *arena, const char *name, Diags *diags)
{
    return load(arena, name, NULL, 0, diags);
}
