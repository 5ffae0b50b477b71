#include "sdk/sdk.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"
#include "sdk/opened.h"

// The names in a list of options. Reports one that is not known.
static bool read_names(const Profile *profile, Strings given, Strings known, const char *kind,
                       Strings *names, Diags *diags)
{
    Arena *arena = diags->arena;
    *names = strings_split(arena, strings_join(arena, given, ","), ", ");
    FOR_EACH (name, *names) {
        if (strings_contain(known, name))
            continue;
        Diag *diag = diag_usage(diags, "%s has no %s '%s'", profile->title, kind, name);
        if (known.count)
            diag_hint(diag, "it has: %s", strings_join(arena, known, ", "));
        return false;
    }
    return true;
}

static bool check_options(const SdkOptions *options, const Profile *profile, Diags *diags)
{
    if (options->versions && !version_range_is_valid(options->versions))
        diag_hint(
            diag_usage(diags, "--sdk-version '%s' is not a range of versions", options->versions),
            "write one such as 12, 12.4 or '>=12.4,<13'");
    else if (options->matches_torch && !profile->torch_key)
        diag_usage(diags, "--match-torch cannot be used for %s: PyTorch does not carry it",
                   profile->title);
    else if (options->matches_torch && options->is_static)
        diag_usage(diags, "--match-torch links the shared libraries that PyTorch loads, so it "
                          "cannot go with --static");
    else
        return true;
    return false;
}

Sdk *sdk_open(Arena *arena, const SdkOptions *options, Diags *diags)
{
    const Profile *profile = profile_load(arena, options->name, diags);
    if (!profile || !check_options(options, profile, diags))
        return NULL;
    Strings libraries, features, known_features = {0};
    FOR_EACH (feature, profile->features)
        strings_add_once(arena, &known_features, feature.name);
    Strings known_libraries = library_names(arena, profile->libraries);
    FOR_EACH (group, profile->groups)
        strings_add_once(arena, &known_libraries, group.name);
    if (!read_names(profile, options->libraries, known_libraries, "library", &libraries, diags) ||
        !read_names(profile, options->features, known_features, "feature", &features, diags))
        return NULL;
    FOR_EACH (group, profile->groups)
        if (strings_contain(libraries, group.name))
            strings_extend(arena, &libraries, group.libraries);

    // Libraries are kept in the profile's order, so that the order of the options changes nothing.
    Sdk *sdk = ARENA_NEW(arena, Sdk);
    *sdk = (Sdk){.options = options, .profile = profile};
    FOR_EACH (library, profile->libraries)
        if (strings_contain(libraries.count ? libraries : profile->default_libraries,
                            library->name))
            LIST_PUSH(arena, &sdk->libraries, library);
    strings_extend(arena, &sdk->defines, profile->defines);
    FOR_EACH (feature, profile->features)
        if (strings_contain(features, feature.name))
            strings_extend(arena, &sdk->defines, feature.defines);
    return sdk;
}

bool sdk_discover(Sdk *sdk, const Target *target, bool is_exhaustive, Diags *diags)
{
    const SdkOptions *options = sdk->options;
    Search search = {.profile = sdk->profile,
                     .target = target,
                     .root = options->root,
                     .versions = options->versions,
                     .matches_torch = options->matches_torch,
                     .is_exhaustive = is_exhaustive};
    sdk->target = target;
    sdk->discovery = discover(&search, diags);
    sdk->installation = sdk->discovery.chosen;
    strings_extend(diags->arena, &sdk->discovery.files, sdk->profile->files);
    if (sdk->installation)
        LIST_PUSH(diags->arena, &sdk->discovery.files, sdk->installation->version_header);
    return sdk->installation != NULL;
}

static Strings include_folders(Arena *arena, const FoundLibrary *library)
{
    Strings folders = {0};
    FOR_EACH (folder, library->installation->include) {
        LIST_PUSH(arena, &folders, folder);
        FOR_EACH (extra, library->spec->include)
            strings_extend(arena, &folders, path_expand(arena, folder, extra));
    }
    return folders;
}

static const char *find_header(Arena *arena, const FoundLibrary *library, const char *header)
{
    return folders_find(arena, include_folders(arena, library), header);
}

// Some libraries are sold apart: their variables come before the SDK, and their roots after it.
static bool find_home(Sdk *sdk, FoundLibrary *found, Diags *diags)
{
    Arena *arena = diags->arena;
    const SdkLibrary *library = found->spec;
    VersionRule mark = {0};
    LIST_PUSH(arena, &mark.headers, library->header);
    Marks marks = {sdk->profile, sdk->target, &mark, &sdk->installation->version};
    if (sdk->installation->is_torchs)
        return true;
    FOR_EACH (variable, library->variables) {
        strings_add_once(arena, &sdk->discovery.variables, variable);
        if (os_getenv(variable)) {
            found->installation = discover_named(&marks, os_getenv(variable), variable, diags);
            found->is_named = true;
            return found->installation != NULL;
        }
    }
    Strings roots = expand_folders(arena, NULL, library->roots, sdk->target, NULL);
    FOR_EACH (root, roots) {
        if (find_header(arena, found, library->header))
            break;
        Installations others = installations_in(arena, &marks, root, "a default");
        if (others.count)
            found->installation = others.items[0];
    }
    return true;
}

// Without one, only the check of its file's name is lost.
static void read_own_version(Arena *arena, Sdk *sdk, FoundLibrary *found)
{
    const VersionRule *rule = &found->spec->version;
    Strings headers = folders_find_each(arena, include_folders(arena, found), rule->headers);
    const char *read = version_read_first(arena, rule, headers, &found->version);
    if (read)
        strings_add_once(arena, &sdk->discovery.files, read);
}

static bool find_library(Sdk *sdk, const SdkLibrary *library, FoundLibrary *found, Diags *diags)
{
    Arena *arena = diags->arena;
    const Installation *home = sdk->installation;
    library = library_variant(arena, library, &home->version, sdk->target);
    *found = (FoundLibrary){.spec = library, .installation = home, .version = home->version};
    if (!find_home(sdk, found, diags))
        return false;
    found->header = find_header(arena, found, library->header);
    found->more_headers =
        folders_find_each(arena, include_folders(arena, found), library->more_headers);
    if (library->version.headers.count)
        read_own_version(arena, sdk, found);
    return binaries_check_version(found, sdk->target, diags);
}

bool sdk_find_library(Sdk *sdk, const SdkLibrary *library, FoundLibrary *found, Diags *diags)
{
    if (!find_library(sdk, library, found, diags))
        return false;
    // Its faults matter only if it is asked for too, and are reported then.
    Diags discarded = {.arena = diags->arena};
    FoundLibrary *fallback = ARENA_NEW(diags->arena, FoundLibrary);
    if (library->fallback &&
        find_library(sdk, profile_library(sdk->profile, library->fallback), fallback, &discarded) &&
        fallback->spec->link)
        found->fallback = fallback;
    return true;
}

bool sdk_locate(Sdk *sdk, const Target *target, Diags *diags)
{
    if (!sdk_discover(sdk, target, false, diags))
        return false;
    FOR_EACH (library, sdk->libraries) {
        FoundLibrary found;
        if (!sdk_find_library(sdk, library, &found, diags))
            continue;
        opened_resolve(diags->arena, sdk, &found);
        LIST_PUSH(diags->arena, &sdk->found, found);
    }
    return sdk->found.count == sdk->libraries.count;
}

static Diag *report_lack(const Sdk *sdk, const char *header, Severity severity, Diags *diags)
{
    return (severity == SEVERITY_ERROR ? diag_error : diag_warn)(
        diags, NOWHERE, "%s has no %s",
        installation_describe(diags->arena, sdk->profile, sdk->installation), header);
}

// A default library that can be part of another is not in every installation.
static bool is_passed_over(const Sdk *sdk, const FoundLibrary *library)
{
    return !library->header && library->fallback && !sdk->options->libraries.count;
}

// Otherwise clang would quietly take the header from another installation.
static bool check_own_header(const Sdk *sdk, const FoundLibrary *library, Severity severity,
                             Diags *diags)
{
    if (library->header || is_passed_over(sdk, library))
        return true;
    const SdkLibrary *spec = library->spec;
    Diag *diag = report_lack(sdk, spec->header, severity, diags);
    diag_hint(diag, "install the headers of its '%s' library, or leave that out of --libs",
              spec->name);
    if (spec->install_hint)
        diag_hint(diag, "%s",
                  pattern_fill(diags->arena, spec->install_hint, sdk->target,
                               &sdk->installation->version));
    return false;
}

static bool check_support_headers(const Sdk *sdk, Severity severity, Diags *diags)
{
    Arena *arena = diags->arena;
    const Installation *home = sdk->installation;
    FOR_EACH (library, sdk->found) {
        const char *header = installation_lacks(arena, home, library.spec);
        bool is_needed = missing_support_header(arena, home, library.spec) != NULL;
        // Among packages, one was left out, which the user's own code may yet need.
        if (!is_needed && !(header && home->layout->packages.count))
            continue;
        Diag *diag = report_lack(sdk, header, is_needed ? severity : SEVERITY_WARNING, diags);
        FOR_EACH (hint, sdk->profile->header_hints)
            if (text_equal(hint.header, header) && version_is_in(&home->version, hint.when))
                diag_hint(diag, "%s", pattern_fill(arena, hint.hint, sdk->target, &home->version));
        return !is_needed;
    }
    return true;
}

bool sdk_check_headers(const Sdk *sdk, Severity severity, Diags *diags)
{
    bool has_all = true;
    FOR_EACH (library, sdk->found)
        has_all &= check_own_header(sdk, &library, severity, diags);
    return check_support_headers(sdk, severity, diags) && has_all;
}

Strings sdk_defines(Arena *arena, const Sdk *sdk)
{
    Strings defines = {0};
    strings_extend(arena, &defines, sdk->defines);
    FOR_EACH (library, sdk->found)
        if (!is_passed_over(sdk, &library))
            LIST_PUSH(arena, &defines,
                      CONCAT(arena, "SDKBIND_LIB_", text_upper(arena, library.spec->name)));
    if (sdk->has_own_headers && sdk->profile->cpp_types.count)
        LIST_PUSH(arena, &defines, "SDKBIND_OWN_HEADERS");
    return defines;
}

Strings sdk_include_folders(Arena *arena, const Sdk *sdk)
{
    Strings all = {0}, folders = {0};
    FOR_EACH (library, sdk->found)
        if (library.is_named)
            strings_extend(arena, &all, include_folders(arena, &library));
    strings_extend(arena, &all, sdk->installation->include);
    FOR_EACH (library, sdk->found)
        strings_extend(arena, &all, include_folders(arena, &library));
    FOR_EACH (folder, all)
        strings_add_once(arena, &folders, folder);
    return folders;
}

Strings sdk_include_flags(Arena *arena, const Sdk *sdk)
{
    Strings flags = {0}, folders = sdk_include_folders(arena, sdk);
    FOR_EACH (folder, folders) {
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
