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
    return link_plan_make(linked, own, &run->target, run->diags);
}

bool linking_write(Run *run, const char *format)
{
    const LinkPlan *plan = linking_plan(run);
    return plan &&
           link_write(outputs_add(&run->outputs, NULL), format, plan, &run->read, run->diags);
}
