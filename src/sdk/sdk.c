#include "sdk/sdk.h"

#include "base/os.h"
#include "base/text.h"

static Strings library_names(Arena *arena, SdkLibraries libraries)
{
    Strings names = {0};
    FOR_EACH (library, libraries)
        LIST_PUSH(arena, &names, library->name);
    return names;
}

Sdk *sdk_open(Arena *arena, const SdkOptions *options, Diags *diags)
{
    const Profile *profile = profile_load(arena, options->name, diags);
    if (!profile)
        return NULL;
    Strings wanted = strings_split(arena, strings_join(arena, options->libraries, ","), ", ");
    wanted = wanted.count ? wanted : profile->default_libraries;
    Strings known = library_names(arena, profile->libraries);
    FOR_EACH (name, wanted) {
        if (!strings_contain(known, name)) {
            diag_hint(diag_usage(diags, "%s has no library '%s'", profile->title, name),
                      "its libraries are: %s", strings_join(arena, known, ", "));
            return NULL;
        }
    }
    // In the profile's order, so that the order of --libs changes nothing.
    Sdk *sdk = ARENA_NEW(arena, Sdk);
    sdk->profile = profile;
    FOR_EACH (library, profile->libraries)
        if (strings_contain(wanted, library->name))
            LIST_PUSH(arena, &sdk->libraries, library);
    return sdk;
}

bool sdk_locate(Sdk *sdk, const SdkOptions *options, const Target *target, Strings *files,
                Strings *variables, Diags *diags)
{
    Arena *arena = diags->arena;
    Search search = {sdk->profile, options->root, target, target_host(arena).os};
    const Installation *found = sdk->installation = discover(arena, &search, variables, diags);
    if (!found)
        return false;
    if (sdk->profile->path)
        LIST_PUSH(arena, files, sdk->profile->path);
    LIST_PUSH(arena, files, found->version_header);

    // Otherwise clang would quietly take the header from another installation.
    bool is_whole = true;
    FOR_EACH (library, sdk->libraries) {
        if (installation_find_header(arena, found, library->header))
            continue;
        Diag *diag = diag_error(diags, NOWHERE, "%s in '%s' (from %s) has no %s",
                                sdk->profile->title, found->root, found->source, library->header);
        diag_hint(diag, "install the headers of its '%s' library, or leave that out of --libs",
                  library->name);
        is_whole = false;
    }
    return is_whole;
}

Strings sdk_defines(Arena *arena, const Sdk *sdk)
{
    Strings defines = {0};
    strings_extend(arena, &defines, sdk->profile->defines);
    FOR_EACH (library, sdk->libraries)
        LIST_PUSH(arena, &defines, CONCAT(arena, "SDKBIND_LIB_", text_upper(arena, library->name)));
    return defines;
}

Strings sdk_include_flags(Arena *arena, const Sdk *sdk)
{
    Strings flags = {0};
    FOR_EACH (folder, sdk->installation->include) {
        // The system's own folder must stay behind the target's C library.
        bool is_system = os_same_file(folder, "/usr/include");
        LIST_PUSH(arena, &flags, CONCAT(arena, is_system ? "-idirafter" : "-I", folder));
    }
    return flags;
}

const char *sdk_title(Arena *arena, const Sdk *sdk)
{
    const char *version = sdk->installation->version.text;
    return CONCAT(arena, sdk->profile->title, version ? " " : "", version ? version : "", " (",
                  strings_join(arena, library_names(arena, sdk->libraries), ", "), ")");
}
