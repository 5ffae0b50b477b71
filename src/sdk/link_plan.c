#include "sdk/link_plan.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

// The linker and the loader search these without being told.
static Strings system_folders(Arena *arena, const Target *target)
{
    Strings patterns = {0};
    if (target->os != OS_WINDOWS)
        patterns =
            strings_split(arena, "/usr/lib/{multiarch} /lib/{multiarch} /usr/lib64 /usr/lib", " ");
    return expand_folders(arena, NULL, patterns, target);
}

// A folder for one processor may hold another's libraries, as lib64 does in a cross toolkit.
static bool is_for_target(Arena *arena, const char *path, const Target *target)
{
    enum { MACHINE_AT = 18, ELF_START = 20 };
    static const struct {
        const char *arch;
        unsigned char machine;
    } machines[] = {{"i386", 3},    {"powerpc64le", 21}, {"arm", 40},
                    {"x86_64", 62}, {"aarch64", 183},    {"riscv64", 243}};
    Buf start = buf_new(arena);
    if (!os_read_file(path, ELF_START, &start))
        return false;
    if (start.length < ELF_START || memcmp(start.bytes, "\177ELF", 4) != 0)
        return true; // a linker script, or another system's format
    for (size_t i = 0; i < COUNT(machines); i++)
        if (target_is(target, machines[i].arch))
            return (unsigned char)start.bytes[MACHINE_AT] == machines[i].machine;
    return true;
}

static const char *link_file_name(Arena *arena, const char *name, const Target *target)
{
    if (target->os == OS_WINDOWS)
        return CONCAT(arena, name, ".lib");
    return CONCAT(arena, "lib", name, target->os == OS_MACOS ? ".dylib" : ".so");
}

static bool find_in(Arena *arena, Strings folders, const Target *target, LinkedLibrary *library)
{
    const char *file = link_file_name(arena, library->name, target);
    FOR_EACH (folder, folders) {
        library->path = path_join(arena, folder, file);
        if (is_for_target(arena, library->path, target))
            return true;
    }
    library->path = NULL;
    FOR_EACH (folder, folders) {
        // Newest first, and libx.so.13 after libx.so.13.0.96, which is the same file.
        Strings versions = path_expand(arena, folder, CONCAT(arena, file, ".*"));
        FOR_EACH (path, versions)
            if (is_digit(path[strlen(path) - 1]) && is_for_target(arena, path, target) &&
                (!library->path || text_starts_with(library->path, path)))
                library->path = path;
        if (library->path)
            return library->is_by_file_name = true;
    }
    return false;
}

static void report_missing(const Sdk *sdk, const SdkLibrary *library, const char *name,
                           const Target *target, Diags *diags)
{
    Arena *arena = diags->arena;
    const Installation *found = sdk->installation;
    const char *file = link_file_name(arena, name, target);
    if (library->is_driver) {
        Diag *diag = diag_warn(diags, NOWHERE,
                               "not linking %s: there is no driver here, and '%s' has "
                               "no stub for it",
                               file, found->root);
        diag_hint(diag, "a program that calls it will not link until one of them is installed");
        return;
    }
    Diag *diag = diag_error(diags, NOWHERE, "%s in '%s' (from %s) has no %s for %s",
                            sdk->profile->title, found->root, found->source, file, target->triple);
    if (found->lib.count)
        diag_detail(diag, "looked in: %s", strings_join(arena, found->lib, ", "));
    diag_hint(diag, "install its '%s' library for this target, or choose another root",
              library->name);
}

static bool find_library(Arena *arena, const Sdk *sdk, const SdkLibrary *library,
                         const Target *target, LinkedLibrary *linked)
{
    const Installation *found = sdk->installation;
    if (!library->is_driver)
        return find_in(arena, found->lib, target, linked);
    Strings folders = system_folders(arena, target);
    strings_extend(arena, &folders,
                   expand_folders(arena, NULL, sdk->profile->driver_folders, target));
    return find_in(arena, found->stubs, target, linked) ||
           find_in(arena, found->lib, target, linked) || find_in(arena, folders, target, linked);
}

static bool is_among(const char *folder, Strings folders)
{
    FOR_EACH (other, folders)
        if (os_same_file(folder, other))
            return true;
    return false;
}

static void add_folders(Arena *arena, LinkPlan *plan, bool of_drivers)
{
    Strings system = system_folders(arena, plan->target);
    FOR_EACH (library, plan->libraries) {
        const char *folder = path_parent(arena, library.path);
        if (library.is_driver != of_drivers || is_among(folder, system))
            continue;
        strings_add_once(arena, &plan->search_folders, folder);
        // The loader's cache may know this folder, but it may know another version's too.
        if (!library.is_driver && plan->target->os != OS_WINDOWS)
            strings_add_once(arena, &plan->rpaths, folder);
    }
}

const LinkPlan *link_plan_make(Arena *arena, const Sdk *sdk, const Target *target, Diags *diags)
{
    LinkPlan *plan = ARENA_NEW(arena, LinkPlan);
    plan->target = target;
    size_t errors_before = diags->error_count;
    SdkLibraries libraries = sdk ? sdk->libraries : (SdkLibraries){0};
    FOR_EACH (library, libraries) {
        FOR_EACH (name, library->link) {
            LinkedLibrary linked = {.name = name, .is_driver = library->is_driver};
            if (find_library(arena, sdk, library, target, &linked))
                LIST_PUSH(arena, &plan->libraries, linked);
            else if (!library->is_optional)
                report_missing(sdk, library, name, target, diags);
        }
    }
    add_folders(arena, plan, false);
    add_folders(arena, plan, true);
    FOR_EACH (rpath, plan->rpaths)
        if (strchr(rpath, ':') && target->os != OS_MACOS)
            diag_hint(diag_error(diags, NOWHERE, "'%s' cannot be an rpath: it has a colon", rpath),
                      "reach the SDK through a symbolic link whose path has none");
    return diags->error_count == errors_before ? plan : NULL;
}
