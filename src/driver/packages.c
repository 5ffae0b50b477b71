// --pkg-config: asks for the packages that the user or the profile names, and shows discovery where
// they are installed.
#include "base/os.h"
#include "base/path.h"
#include "driver/steps.h"

// Every command needs these, and so cannot wait until the profile's options are applied.
static void add_profiles_names(Arena *arena, ProfileOptions options, Strings *names)
{
    FOR_EACH (option, options)
        if (text_equal(option.name, "pkg-config"))
            strings_add_once(arena, names, option.value);
}

static Strings profiles_names(const Run *run)
{
    Strings names = {0};
    if (!run->sdk)
        return names;
    add_profiles_names(run->arena, run->sdk->profile->options, &names);
    FOR_EACH (library, run->sdk->libraries)
        add_profiles_names(run->arena, library->options, &names);
    return names;
}

bool packages_query(Run *run)
{
    Request *request = run->request;
    PackageQuery query = {profiles_names(run), &run->target, request->sdk.is_static};
    strings_extend(run->arena, &query.names, request->sdk.packages);
    if (!query.names.count)
        return true;
    if (!pkg_config_query(&query, &run->packages, &run->read, run->diags))
        return false;
    Strings arguments = {0};
    strings_extend(run->arena, &arguments, run->packages.compile_flags);
    strings_extend(run->arena, &arguments, request->clang_arguments);
    request->clang_arguments = arguments;
    return true;
}

// Those of the folders that are under the prefix, relative to it, and then the `usual` ones.
static Strings under_prefix(Arena *arena, const char *prefix, Strings folders, const char *usual)
{
    Strings relative = {0};
    const char *start = CONCAT(arena, prefix, "/");
    FOR_EACH (folder, folders)
        if (text_starts_with(folder, start))
            LIST_PUSH(arena, &relative, folder + strlen(start));
    strings_extend(arena, &relative, strings_split(arena, usual, " "));
    return relative;
}

const Profile *packages_guided_profile(const Run *run)
{
    Arena *arena = run->arena;
    const Profile *profile = run->sdk->profile;
    if (!run->packages.prefix || !profiles_names(run).count)
        return profile;
    const char *prefix = path_absolute(arena, run->packages.prefix);
    Profile *copy = ARENA_NEW(arena, Profile);
    *copy = *profile;
    Strings *roots = &copy->roots.on[target_host(arena).os], others = *roots;
    *roots = (Strings){0};
    LIST_PUSH(arena, roots, prefix);
    strings_extend(arena, roots, others);

    Strings include = under_prefix(arena, prefix, run->packages.include_folders, "include");
    SdkLayout layout = {.name = "pkg-config",
                        .lib = under_prefix(arena, prefix, run->packages.library_folders,
                                            "lib/{multiarch} lib64 lib"),
                        .bin = strings_split(arena, "bin", " ")};
    copy->layouts.count = copy->layouts.capacity = 0;
    for (size_t i = 0; i < include.count; i++) {
        layout.include = (Strings){&include.items[i], 1, 1};
        LIST_PUSH(arena, &copy->layouts, layout);
    }
    FOR_EACH (own, profile->layouts)
        LIST_PUSH(arena, &copy->layouts, own);
    return copy;
}

bool packages_locate_sdk(Run *run)
{
    Sdk *sdk = run->sdk;
    const Profile *profile = sdk->profile;
    const char *prefix = run->packages.prefix;
    sdk->profile = packages_guided_profile(run);
    bool is_guided = sdk->profile != profile, is_found = sdk_locate(sdk, &run->target, run->diags);
    sdk->profile = profile; // loaders get its own roots, which hold no path of this machine
    if (!is_found || !is_guided || os_same_file(sdk->installation->root, prefix))
        return is_found;
    diag_hint(diag_error(run->diags, NOWHERE, "pkg-config's flags are for '%s', not for %s", prefix,
                         installation_describe(run->arena, profile, sdk->installation)),
              "put the folder of that installation's .pc file first in PKG_CONFIG_PATH");
    return false;
}
