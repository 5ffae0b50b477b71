#include "sdk/survey.h"

#include "base/json_write.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"

void survey_add_messages(cJSON *object, const char *key, const Diags *diags)
{
    Strings messages = {0};
    FOR_EACH (diag, diags->all) {
        Buf text = buf_new(diags->arena);
        BUF_CAT(&text, diag->loc.file ? diag->loc.file : "", diag->loc.file ? ": " : "",
                diag->message);
        FOR_EACH (line, diag->lines)
            BUF_CAT(&text, "\n", line);
        LIST_PUSH(diags->arena, &messages, buf_text(&text));
    }
    json_add_texts(object, key, messages);
}

static void add_candidates(cJSON *array, const Discovery *discovery)
{
    FOR_EACH (candidate, discovery->candidates) {
        const Installation *found = candidate.installation;
        cJSON *object = json_append_object(array);
        json_add_text(object, "source", candidate.source);
        json_add_text(object, "root", candidate.root);
        json_add_text(object, "version", found ? found->version.text : NULL);
        json_add_text(object, "layout", found ? found->layout->name : NULL);
        cJSON_AddBoolToObject(object, "chosen", candidate.is_chosen);
        json_add_text(object, "verdict", candidate.verdict);
    }
}

static const char *find_file(Arena *arena, const Sdk *sdk, const FoundLibrary *library)
{
    const SdkLibrary *spec = library->spec;
    const char *path = binaries_find_shared(arena, sdk, library);
    if (!path)
        path = binaries_find_archive(arena, sdk, library, spec->link);
    return !path && library->fallback ? find_file(arena, sdk, library->fallback) : path;
}

static void add_library(Arena *arena, cJSON *object, Sdk *sdk, const SdkLibrary *library)
{
    Diags diags = {.arena = arena};
    FoundLibrary found;
    bool is_found = sdk_find_library(sdk, library, &found, &diags);
    const char *file = is_found && found.spec->link ? find_file(arena, sdk, &found) : NULL;
    const char *lacking =
        is_found ? missing_support_header(arena, sdk->installation, found.spec) : NULL;
    const char *problem = NULL;
    if (!is_found)
        problem = diags.all.items[0]->message;
    else if (!found.header)
        problem = file && !found.spec->is_driver && !found.fallback ? "it has no header"
                                                                    : "not installed";
    else if (lacking)
        problem = CONCAT(arena, "its header needs ", lacking);
    else if (!file && found.spec->link)
        problem = "its header is installed, but nothing to link";
    json_add_text(object, "name", library->name);
    json_add_text(object, "version", is_found && found.header ? found.version.text : NULL);
    json_add_text(object, "header", found.header);
    json_add_text(object, "file", file);
    json_add_text(object, "problem", problem);
}

// The driver's library, by its real name, which holds its version. A stub never has the name to
// load.
static const char *find_driver(Arena *arena, const Profile *profile, const Target *target)
{
    Strings folders = path_list_from(arena, target->os == OS_WINDOWS ? "PATH" : "LD_LIBRARY_PATH");
    strings_extend(arena, &folders, binaries_driver_folders(arena, profile, target));
    FOR_EACH (library, profile->libraries) {
        Strings names = library->is_driver ? library->file_names.on[target->os] : (Strings){0};
        const char *path = names.count ? folders_find(arena, folders, names.items[0]) : NULL;
        if (path)
            return os_real_path(arena, path);
    }
    return NULL;
}

static void add_driver(Arena *arena, cJSON *object, const Profile *profile, const Target *target)
{
    bool has_driver = profile->devices.count;
    FOR_EACH (library, profile->libraries)
        has_driver |= library->is_driver;
    if (!has_driver) {
        cJSON_AddNullToObject(object, "driver");
        return;
    }
    cJSON *driver = cJSON_AddObjectToObject(object, "driver");
    json_add_text(driver, "library", find_driver(arena, profile, target));
    json_add_texts(driver, "devices", expand_folders(arena, NULL, profile->devices, target, NULL));
}

void survey_sdk(Arena *arena, cJSON *object, Sdk *sdk, const Target *target)
{
    Diags diags = {.arena = arena};
    bool is_found = sdk_discover(sdk, target, true, &diags);
    const Installation *found = is_found ? sdk->installation : &(Installation){0};
    json_add_text(object, "name", sdk->profile->name);
    json_add_text(object, "title", sdk->profile->title);
    cJSON_AddBoolToObject(object, "found", is_found);
    json_add_text(object, "root", found->root);
    json_add_text(object, "source", found->source);
    json_add_text(object, "version", found->version.text);
    cJSON_AddItemToObject(object, "version_number",
                          found->version.text ? cJSON_CreateNumber(found->version.number)
                                              : cJSON_CreateNull());
    json_add_text(object, "install", is_found ? NULL : sdk->profile->install_hint);
    add_candidates(cJSON_AddArrayToObject(object, "candidates"), &sdk->discovery);
    cJSON *libraries = cJSON_AddArrayToObject(object, "libraries");
    FOR_EACH (library, sdk->profile->libraries)
        if (is_found)
            add_library(arena, json_append_object(libraries), sdk, library);
    add_driver(arena, object, sdk->profile, target);
    // The candidates already say why there is none.
    survey_add_messages(object, "warnings", is_found ? &diags : &(Diags){.arena = arena});
}

cJSON *survey_torch(Arena *arena, Sdks sdks)
{
    Strings tried = {0}, variables = {0};
    const Torch *torch = torch_find(arena, &tried, &variables);
    if (!torch)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "version", torch_value(arena, torch, "__version__"));
    json_add_text(object, "site", torch->site);
    cJSON *built_for = cJSON_AddObjectToObject(object, "built_for");
    FOR_EACH (sdk, sdks) {
        const Profile *profile = sdk->profile;
        const char *version =
            profile->torch_key ? torch_value(arena, torch, profile->torch_key) : NULL;
        if (version)
            json_add_text(built_for, profile->name, version);
    }
    return object;
}
