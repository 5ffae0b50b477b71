#include "sdk/link_plan.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"
#include "sdk/opened.h"

#define FRAMEWORK ".framework"
#define ARCHIVE_MARKS "|?" // "a|b" is either archive, and "a?" one that only some releases have

typedef struct {
    Arena *arena;
    Diags *diags;
    const Sdk *sdk;
    LinkPlan *plan;
    Strings system_needs;
    Strings named_folders;   // of the libraries that the user or their own variables name
    LIST(OpenedFile) opened; // by the shared libraries
} Planner;

// A linker takes from an archive only what the libraries before it call, so a repeat moves back.
static void add_library(Planner *planner, LinkedLibrary library)
{
    LinkPlan *plan = planner->plan;
    size_t kept = 0;
    FOR_EACH (other, plan->libraries)
        if (!text_equal(other.name, library.name))
            plan->libraries.items[kept++] = other;
    plan->libraries.count = kept;
    LIST_PUSH(planner->arena, &plan->libraries, library);
}

static void report_missing(const Planner *planner, const FoundLibrary *library, const char *file,
                           const char *hint)
{
    Arena *arena = planner->arena;
    const Installation *home = library->installation;
    const Target *target = planner->plan->target;
    const char *owner =
        home->is_torchs ? "PyTorch" : installation_describe(arena, planner->sdk->profile, home);
    Diag *diag =
        diag_error(planner->diags, NOWHERE, "%s has no %s for %s", owner, file, target->triple);
    Strings sought = layout_link_patterns(home->layout, target);
    if (home->lib.count)
        diag_detail(diag, "looked in: %s", strings_join(arena, home->lib, ", "));
    else if (sought.count)
        diag_detail(diag, "it has none of these folders: %s", strings_join(arena, sought, ", "));
    else
        hint = "the profile's layout has no 'lib'; add that key, with the folders of its libraries";
    diag_hint(diag, "%s", hint);
}

static void report_missing_shared(const Planner *planner, const FoundLibrary *library)
{
    const SdkLibrary *spec = library->spec;
    const char *file = binaries_link_name(planner->arena, spec->link, false, planner->plan->target);
    if (spec->is_driver)
        diag_hint(diag_warn(planner->diags, NOWHERE,
                            "not linking %s: there is no driver here, and '%s' has no stub for it",
                            file, library->installation->root),
                  "a program that calls it will not link: install one of them, or use --dynamic");
    else
        report_missing(planner, library, file,
                       CONCAT(planner->arena, "install its '", spec->name,
                              "' library for this target, or choose another root"));
}

static Strings archives_of(Arena *arena, const SdkLibrary *library)
{
    Strings names = library->archives;
    if (!names.count)
        LIST_PUSH(arena, &names, library->link);
    return names;
}

static bool has_archive(const Planner *planner, const FoundLibrary *library, const char *name)
{
    return binaries_find_archive(planner->arena, planner->sdk, library, name) != NULL;
}

static bool add_first_archive(Planner *planner, const FoundLibrary *library, Strings names)
{
    FOR_EACH (name, names) {
        const char *path = binaries_find_archive(planner->arena, planner->sdk, library, name);
        if (path) {
            add_library(planner, (LinkedLibrary){LINK_ARCHIVE, name, path, false});
            return true;
        }
    }
    return false;
}

static void add_archives(Planner *planner, const FoundLibrary *library)
{
    Arena *arena = planner->arena;
    const Target *target = planner->plan->target;
    Strings names = archives_of(arena, library->spec);
    FOR_EACH (entry, names) {
        Strings choices = strings_split(arena, entry, ARCHIVE_MARKS);
        if (add_first_archive(planner, library, choices) || text_ends_with(entry, "?"))
            continue;
        const char *name = choices.count ? choices.items[0] : entry;
        report_missing(planner, library, binaries_link_name(arena, name, true, target),
                       CONCAT(arena, "install the static form of its '", library->spec->name,
                              "' library, or drop --static"));
        return;
    }
    if (library->spec->static_warning)
        diag_warn(planner->diags, NOWHERE, "%s", library->spec->static_warning);
    strings_extend(arena, &planner->system_needs, library->spec->system_needs.on[target->os]);
}

static void plan_library(Planner *planner, FoundLibrary library)
{
    Arena *arena = planner->arena;
    const Target *target = planner->plan->target;
    const char *shared = binaries_find_shared(arena, planner->sdk, &library);
    if (!shared && library.fallback &&
        !has_archive(planner, &library, archives_of(arena, library.spec).items[0])) {
        library = *library.fallback;
        shared = binaries_find_shared(arena, planner->sdk, &library);
    }
    if (library.is_named)
        strings_extend(arena, &planner->named_folders, library.installation->lib);
    const SdkLibrary *spec = library.spec;
    bool wants_archive = planner->sdk->options->is_static && !spec->is_driver;
    // Its archive would have the same name as the import library that was found.
    bool is_import_library = shared && text_ends_with(shared, ".lib") &&
                             strings_contain(archives_of(arena, spec), spec->link);
    if (wants_archive && is_import_library) {
        report_missing(planner, &library, CONCAT(arena, "static ", path_name(shared)),
                       "the one that it has is the import library of a DLL; drop --static");
    } else if (wants_archive ||
               (!shared && !spec->is_driver && has_archive(planner, &library, spec->link))) {
        add_archives(planner, &library);
    } else if (shared) {
        bool is_plain =
            text_equal(path_name(shared), binaries_link_name(arena, spec->link, false, target));
        add_library(planner, (LinkedLibrary){is_plain ? LINK_SHARED : LINK_BY_FILE_NAME, spec->link,
                                             shared, spec->is_driver});
        FOR_EACH (opened, library.opened)
            LIST_PUSH(arena, &planner->opened, opened);
    } else {
        report_missing_shared(planner, &library);
    }
}

static void add_system_needs(Planner *planner)
{
    FOR_EACH (name, planner->system_needs) {
        LinkedLibrary library = {.kind = LINK_SYSTEM, .name = name};
        if (text_ends_with(name, FRAMEWORK)) {
            library.kind = LINK_FRAMEWORK;
            library.name = arena_strndup(planner->arena, name, strlen(name) - strlen(FRAMEWORK));
        }
        add_library(planner, library);
    }
}

// In the order that the linker and the loader search them.
typedef enum { FOLDER_NAMED, FOLDER_OF_SDK, FOLDER_OF_DRIVER } FolderRank;

static FolderRank rank_of(const Planner *planner, const LinkedLibrary *library, const char *folder)
{
    if (library->is_driver)
        return FOLDER_OF_DRIVER;
    return strings_contain(planner->named_folders, folder) ? FOLDER_NAMED : FOLDER_OF_SDK;
}

static void add_folders(Planner *planner, FolderRank rank)
{
    Arena *arena = planner->arena;
    LinkPlan *plan = planner->plan;
    Strings system = binaries_system_folders(arena, plan->target);
    FOR_EACH (library, plan->libraries) {
        const char *folder = library.path ? path_parent(arena, library.path) : NULL;
        bool is_archive = library.kind == LINK_ARCHIVE;
        // rustc does not look for archives where the linker would.
        if (!folder || rank_of(planner, &library, folder) != rank ||
            (!is_archive && path_is_among(folder, system)))
            continue;
        strings_add_once(arena, &plan->search_folders, folder);
        // The loader's cache may know this folder, but it may know another version's too.
        if (!library.is_driver && !is_archive && plan->target->os != OS_WINDOWS)
            strings_add_once(arena, &plan->rpaths, folder);
    }
}

// The program's DT_RPATH reaches neither a library that has a DT_RUNPATH, which usually names just
// its own folder, nor one that is itself opened by name from a Python extension or a plugin.
static bool must_preload(const Planner *planner, const OpenedFile *opened, const char *folder)
{
    if (strchr(opened->pattern, '*')) // an update may give it another name
        return false;
    const char *opener = binaries_find_shared(planner->arena, planner->sdk, opened->opener);
    return !opener || !os_same_file(path_parent(planner->arena, opener), folder) ||
           (opened->library && opened->library->spec->opens.on[planner->plan->target->os].count);
}

static void add_opened_file(Planner *planner, const OpenedFile *opened)
{
    Arena *arena = planner->arena;
    LinkPlan *plan = planner->plan;
    Strings files = opened_files(arena, planner->sdk, opened);
    const char *folder = files.count ? path_parent(arena, files.items[0]) : NULL;
    if (!folder || path_is_among(folder, binaries_system_folders(arena, plan->target)))
        return;
    strings_add_once(arena, &plan->rpaths, folder);
    if (plan->target->os == OS_MACOS) // where every rpath is passed on
        return;
    plan->passes_rpaths_on = true;
    if (must_preload(planner, opened, folder)) {
        strings_add_once(arena, &plan->preloaded, files.items[0]);
        strings_add_once(arena, &plan->search_folders, folder);
    }
}

static void add_dll_folders(Planner *planner, const Installation *installation)
{
    FOR_EACH (folder, installation->bin)
        strings_add_once(planner->arena, &planner->plan->dll_folders, folder);
}

static void add_run_time_files(Planner *planner)
{
    const Sdk *sdk = planner->sdk;
    FOR_EACH (library, sdk->found)
        if (library.is_named)
            add_dll_folders(planner, library.installation);
    add_dll_folders(planner, sdk->installation);
    FOR_EACH (library, sdk->found)
        add_dll_folders(planner, library.installation);
    FOR_EACH (opened, planner->opened) {
        if (planner->plan->target->os != OS_WINDOWS)
            add_opened_file(planner, &opened);
        else if (opened.library)
            add_dll_folders(planner, opened.library->installation);
    }
}

// A linker takes the first libx.so in all the folders, which need not be the one that was found.
static void check_shadows(const Planner *planner)
{
    const LinkPlan *plan = planner->plan;
    FOR_EACH (library, plan->libraries) {
        if (!library.path || library.is_driver)
            continue;
        const char *first =
            folders_find(planner->arena, plan->search_folders, path_name(library.path));
        if (first && !os_same_file(first, library.path))
            diag_hint(diag_error(planner->diags, NOWHERE, "'%s' would be linked in place of '%s'",
                                 first, library.path),
                      "remove one of the two, or use the installation that has the first");
    }
}

// An ELF file has no way to escape these.
static void check_rpath(const char *rpath, Diags *diags)
{
    static const char *const tokens[] = {"ORIGIN", "LIB", "PLATFORM"};
    const char *fault = strchr(rpath, ':') ? "it has a colon" : NULL;
    for (const char *at = strchr(rpath, '$'); at; at = strchr(at + 1, '$')) {
        const char *name = at + 1 + (at[1] == '{');
        for (size_t i = 0; i < COUNT(tokens); i++)
            if (text_starts_with(name, tokens[i]) && !is_word_char(name[strlen(tokens[i])]))
                fault = CONCAT(diags->arena, "the loader would replace $", tokens[i]);
    }
    if (fault)
        diag_hint(diag_error(diags, NOWHERE, "'%s' cannot be an rpath: %s", rpath, fault),
                  "reach the SDK through a symbolic link with a plainer path");
}

static void plan_sdk(Planner *planner)
{
    Arena *arena = planner->arena;
    const Sdk *sdk = planner->sdk;
    planner->plan->defines = sdk->defines;
    Strings include = sdk_include_folders(arena, sdk);
    FOR_EACH (folder, include)
        if (!os_same_file(folder, "/usr/include"))
            LIST_PUSH(arena, &planner->plan->include_folders, folder);
    Strings wanted = library_names(arena, sdk->libraries);
    FOR_EACH (library, sdk->found)
        if (library.spec->link && strings_contain(wanted, library.spec->name))
            plan_library(planner, library);
    add_system_needs(planner);
}

const LinkPlan *link_plan_make(const Sdk *sdk, LinkedLibraries own, const Target *target,
                               Diags *diags)
{
    Arena *arena = diags->arena;
    LinkPlan *plan = ARENA_NEW(arena, LinkPlan);
    *plan = (LinkPlan){.target = target, .sdk = sdk};
    size_t errors_before = diags->error_count;
    Planner planner = {.arena = arena, .diags = diags, .sdk = sdk, .plan = plan};
    FOR_EACH (library, own) {
        add_library(&planner, library);
        if (library.path)
            LIST_PUSH(arena, &planner.named_folders, path_parent(arena, library.path));
    }
    if (sdk)
        plan_sdk(&planner);
    add_folders(&planner, FOLDER_NAMED);
    add_folders(&planner, FOLDER_OF_SDK);
    if (sdk)
        add_run_time_files(&planner);
    check_shadows(&planner); // a stub of the same library does no harm
    add_folders(&planner, FOLDER_OF_DRIVER);
    FOR_EACH (rpath, plan->rpaths)
        if (target->os != OS_MACOS)
            check_rpath(rpath, diags);
    return diags->error_count == errors_before ? plan : NULL;
}

const char *linked_file_name(const LinkedLibrary *library)
{
    return library->path ? path_name(library->path) : library->name;
}

static void add_patterns(Arena *arena, const Sdk *sdk, Strings *into, Strings patterns)
{
    FOR_EACH (pattern, patterns)
        strings_add_once(arena, into,
                         pattern_fill(arena, pattern, sdk->target, &sdk->installation->version));
}

static LibraryVersion own_version(const Profile *profile, const FoundLibrary *library)
{
    const SdkLibrary *spec = library->spec;
    if (!spec->version.headers.count || !library->version.text)
        return (LibraryVersion){0};
    FOR_EACH (other, profile->libraries)
        if (strings_equal(other->version.number, spec->version.number) &&
            strings_equal(other->version.parts, spec->version.parts))
            return (LibraryVersion){other->name, library->version.text, library->version.number,
                                    spec->variables.count || spec->roots.count};
    return (LibraryVersion){0};
}

void link_plan_describe_loading(Arena *arena, const Sdk *sdk, Origin *origin)
{
    const Profile *profile = sdk->profile;
    const Target *target = sdk->target;
    FOR_EACH (library, sdk->found) {
        const SdkLibrary *spec = library.spec;
        Loadable loadable = {spec->name,
                             binaries_loaded_names(arena, sdk, &library),
                             spec->is_driver,
                             .status = spec->status,
                             .version = own_version(profile, &library),
                             .stores_version = spec->stores_version,
                             .returns_version = spec->returns_version};
        if (library.fallback)
            strings_extend(arena, &loadable.file_names,
                           binaries_loaded_names(arena, sdk, library.fallback));
        FOR_EACH (opened, library.opened)
            strings_add_once(arena, &loadable.opens, opened.pattern);
        LIST_PUSH(arena, &origin->libraries, loadable);
        add_patterns(arena, sdk, &origin->variables, spec->variables);
    }
    origin->major_scale = profile->version.major_scale;
    origin->minor_scale = profile->version.minor_scale;
    add_patterns(arena, sdk, &origin->variables, profile->variables);
    // A program must not load code from whichever folder it is started in.
    Strings roots = {0};
    FOR_EACH (root, profile->roots.on[target->os])
        if (path_is_absolute(root))
            LIST_PUSH(arena, &roots, root);
    FOR_EACH (library, sdk->found)
        FOR_EACH (root, library.spec->roots)
            if (path_is_absolute(root) && (*root == '/') == (target->os != OS_WINDOWS))
                LIST_PUSH(arena, &roots, root);
    add_patterns(arena, sdk, &origin->roots, roots);
    FOR_EACH (layout, profile->layouts)
        add_patterns(arena, sdk, &origin->folders,
                     layout_run_patterns(arena, &layout, target, &sdk->installation->version));
}
