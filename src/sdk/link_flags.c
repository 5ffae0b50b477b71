#include "sdk/link_flags.h"

#include "base/path.h"
#include "base/text.h"

LinkPlan link_plan_for_gcc(Arena *arena, const LinkPlan *plan)
{
    Target *target = ARENA_NEW(arena, Target);
    *target = *plan->target;
    target->is_msvc = false;
    LinkPlan copy = *plan;
    copy.target = target;
    return copy;
}

Strings link_compile_flags(Arena *arena, const LinkPlan *plan)
{
    Strings flags = {0};
    FOR_EACH (folder, plan->include_folders)
        LIST_PUSH(arena, &flags, CONCAT(arena, plan->target->is_msvc ? "/I" : "-I", folder));
    FOR_EACH (define, plan->defines)
        LIST_PUSH(arena, &flags, CONCAT(arena, plan->target->is_msvc ? "/D" : "-D", define));
    return flags;
}

static const char *link_folder_flag(Arena *arena, const LinkPlan *plan, const char *folder)
{
    return CONCAT(arena, plan->target->is_msvc ? "/LIBPATH:" : "-L", folder);
}

static const char *library_flag(Arena *arena, const Target *target, const LinkedLibrary *library)
{
    if (target->is_msvc)
        return library->kind == LINK_BY_FILE_NAME ? linked_file_name(library)
                                                  : CONCAT(arena, library->name, ".lib");
    switch (library->kind) {
    case LINK_SHARED:
    case LINK_SYSTEM:
        return CONCAT(arena, "-l", library->name);
    case LINK_BY_FILE_NAME: // Apple's linker has no -l:
        return target->os == OS_MACOS ? library->path
                                      : CONCAT(arena, "-l:", linked_file_name(library));
    case LINK_ARCHIVE: // -l would take a shared library of the same name
        return library->path;
    case LINK_FRAMEWORK:
        break;
    }
    return library->name;
}

Strings link_library_flags(Arena *arena, const LinkPlan *plan, const LinkedLibrary *library)
{
    Strings flags = {0};
    if (library->kind == LINK_FRAMEWORK)
        LIST_PUSH(arena, &flags, "-framework");
    LIST_PUSH(arena, &flags, library_flag(arena, plan->target, library));
    return flags;
}

Strings link_rpath_flags(Arena *arena, const char *rpath)
{
    // -Wl would split a path at its commas.
    bool has_comma = strchr(rpath, ',');
    Strings flags = strings_split(arena, has_comma ? "-Xlinker -rpath -Xlinker" : "", " ");
    LIST_PUSH(arena, &flags, has_comma ? rpath : CONCAT(arena, "-Wl,-rpath,", rpath));
    return flags;
}

Strings link_opened_flags(Arena *arena, const LinkPlan *plan)
{
    Strings flags = {0};
    if (plan->passes_rpaths_on)
        LIST_PUSH(arena, &flags, "-Wl,--disable-new-dtags");
    // Each is one word, because build systems reorder flags and drop repeats.
    FOR_EACH (path, plan->preloaded)
        LIST_PUSH(
            arena, &flags,
            CONCAT(arena, "-Wl,--push-state,--no-as-needed,-l:", path_name(path), ",--pop-state"));
    return flags;
}

Strings link_linker_flags(Arena *arena, const LinkPlan *plan)
{
    Strings flags = {0};
    FOR_EACH (folder, plan->search_folders)
        LIST_PUSH(arena, &flags, link_folder_flag(arena, plan, folder));
    FOR_EACH (library, plan->libraries)
        strings_extend(arena, &flags, link_library_flags(arena, plan, &library));
    FOR_EACH (rpath, plan->rpaths)
        strings_extend(arena, &flags, link_rpath_flags(arena, rpath));
    strings_extend(arena, &flags, link_opened_flags(arena, plan));
    return flags;
}
