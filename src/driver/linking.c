// Decides what a run links, and writes the directives.
#include "base/path.h"
#include "driver/library_names.h"
#include "driver/steps.h"
#include "sdk/binaries.h"
#include "sdk/link_formats.h"

static LinkedLibrary linked_library(const Run *run, const char *file)
{
    Arena *arena = run->arena;
    const Target *target = &run->target;
    const char *name = library_link_name(arena, target, file);
    bool is_plain = !library_is_file(file) ||
                    text_equal(path_name(file), binaries_link_name(arena, name, false, target));
    // Only ELF's linkers can search for a file by its whole name.
    bool is_exact = !is_plain && target->os != OS_WINDOWS;
    if (!library_is_path(file))
        return is_exact && target->os != OS_MACOS ? (LinkedLibrary){LINK_BY_FILE_NAME, .name = file}
                                                  : (LinkedLibrary){LINK_SYSTEM, .name = name};
    LinkKind shared = is_exact ? LINK_BY_FILE_NAME : LINK_SHARED;
    return (LinkedLibrary){text_ends_with(file, ".a") ? LINK_ARCHIVE : shared, name,
                           .path = path_absolute(arena, file)};
}

static bool is_named_elsewhere(const Run *run, const Source *source, const char *name)
{
    FOR_EACH (choice, source->libraries)
        if (text_equal(choice.replaces ? choice.replaces
                                       : library_short_name(run->arena, choice.file),
                       name))
            return true;
    if (run->sdk)
        FOR_EACH (library, run->sdk->found)
            if (library.spec->link && text_equal(library.spec->link, name))
                return true;
    return false;
}

Strings linking_package_libraries(const Run *run, const Source *source)
{
    Strings files = {0};
    FOR_EACH (file, run->packages.libraries)
        if (!is_named_elsewhere(run, source, library_short_name(run->arena, file)))
            LIST_PUSH(run->arena, &files, file);
    return files;
}

static void add_package_libraries(const Run *run, const Source *source, LinkedLibraries *own)
{
    Strings files = linking_package_libraries(run, source);
    FOR_EACH (file, files)
        LIST_PUSH(run->arena, own, linked_library(run, file));
    FOR_EACH (name, run->packages.frameworks)
        LIST_PUSH(run->arena, own, ((LinkedLibrary){LINK_FRAMEWORK, .name = name}));
    FOR_EACH (flag, run->packages.other_link_flags)
        diag_hint(
            diag_warn(run->diags, NOWHERE, "the directives leave out pkg-config's '%s'", flag),
            "pass it to the linker yourself if the program needs it");
}

// A package's libraries may be ones that the SDK's archives call, and so are linked after those.
static const LinkPlan *with_packages(const Run *run, const LinkPlan *plan, LinkedLibraries packages)
{
    Arena *arena = run->arena;
    const LinkPlan *more = link_plan_make(NULL, packages, &run->target, run->diags);
    if (!plan || !more)
        return NULL;
    LinkPlan *all = ARENA_NEW(arena, LinkPlan);
    *all = *plan;
    all->defines = (Strings){0};
    strings_extend(arena, &all->defines, plan->defines);
    FOR_EACH (define, run->packages.defines)
        strings_add_once(arena, &all->defines, define);
    FOR_EACH (folder, run->packages.include_folders)
        strings_add_once(arena, &all->include_folders, folder);
    FOR_EACH (library, more->libraries)
        LIST_PUSH(arena, &all->libraries, library);
    FOR_EACH (folder, more->search_folders)
        strings_add_once(arena, &all->search_folders, folder);
    FOR_EACH (folder, more->rpaths)
        strings_add_once(arena, &all->rpaths, folder);
    return all;
}

static bool add_own_libraries(const Run *run, const Source *source, LinkedLibraries *own)
{
    FOR_EACH (choice, source->libraries) {
        if (library_is_beside_program(choice.file)) {
            diag_hint(diag_usage(run->diags,
                                 "cannot link '%s', which only a running program can find",
                                 choice.file),
                      "give --library the path that it has now, or pass --dynamic");
            return false;
        }
        LIST_PUSH(run->arena, own, linked_library(run, choice.file));
    }
    return true;
}

static bool is_replaced(const Source *source, const SdkLibrary *library)
{
    FOR_EACH (choice, source->libraries)
        if (choice.replaces && text_equal(choice.replaces, library->name))
            return true;
    return false;
}

const LinkPlan *linking_plan(const Run *run)
{
    // Bindings that load the libraries themselves must start where there are none.
    bool links = !run->request->settings.is_dynamic;
    FOR_EACH (plan, run->plans)
        links &= plan->abilities.access != ACCESS_USERS_HANDLE;
    const Source *source = run->sources.count ? run->sources.items[0] : &(Source){0};
    LinkedLibraries own = {0};
    if (links && !add_own_libraries(run, source, &own))
        return NULL;
    Sdk *linked = run->sdk ? ARENA_NEW(run->arena, Sdk) : NULL;
    if (linked) {
        *linked = *run->sdk;
        linked->libraries = (SdkLibraries){0};
        FOR_EACH (library, run->sdk->libraries)
            if (links && !is_replaced(source, library))
                LIST_PUSH(run->arena, &linked->libraries, library);
    }
    LinkedLibraries packages = {0};
    if (links)
        add_package_libraries(run, source, &packages);
    return with_packages(run, link_plan_make(linked, own, &run->target, run->diags), packages);
}

bool linking_write(Run *run, const char *format)
{
    const LinkPlan *plan = linking_plan(run);
    if (!plan)
        return false;
    LinkPlan whole = *plan;
    if (run->shim_body) {
        whole.shim = run->request->shim_path;
        whole.shim_flags = shim_compiler_flags(run);
    }
    return link_write(outputs_add(&run->outputs, NULL), format, &whole, &run->read, run->diags);
}
