// Finds the library's own headers, which are what a shim binds if there is no allowlist.
//
// They are those that the user named, those that these include, and whatever those lead to within
// the same folders. No header of the compiler or of the C or C++ library is among them.
#include "parse/api/reader.h"

#include "base/os.h"
#include "parse/steps.h"

typedef struct {
    ApiSession *session;
    Strings names; // clang lists the last first
    Map includers; // "" for a header that the user named
} Inclusions;

static void note_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    Inclusions *inclusions = data;
    Unit *unit = &inclusions->session->unit;
    const char *name = unit_file_name(unit, file);
    const char *includer = depth ? unit_locate(unit, stack[0], NULL).file : NULL;
    if (!name || text_equal(name, inclusions->session->main_path) || text_equal(name, SUPPORT_FILE))
        return;
    LIST_PUSH(unit->session->arena, &inclusions->names, name);
    map_put(unit->session->arena, &inclusions->includers, name, includer ? includer : "");
}

// A library may have a "time.h" of its own, but not directly in an include folder of the system.
static bool is_system_folder(const char *folder)
{
    return text_equal(path_name(folder), "include") || strstr(path_name(folder), "-linux-");
}

static bool is_standard(const ApiSession *session, const char *path)
{
    Arena *arena = session->parse.arena;
    const char *resources = session->parse.libclang->resource_directory;
    if (path_is_cpp_library(path) || (resources && text_starts_with(path, resources)))
        return true;
    const char *folder = path_parent(arena, path);
    const char *nested = path_join(arena, path_name(folder), path_name(path));
    return path_is_absolute(path) &&
           ((is_standard_header(path_name(path)) && is_system_folder(folder)) ||
            ((is_standard_header(nested) || text_starts_with(nested, "bits/")) &&
             is_system_folder(path_parent(arena, folder))));
}

static const char *folder_of(Arena *arena, const char *path)
{
    const char *folder = path_parent(arena, path_absolute(arena, path));
    const char *real = os_real_path(arena, folder);
    return CONCAT(arena, real ? real : folder, "/");
}

static bool is_under(Arena *arena, const char *path, Strings folders)
{
    FOR_EACH (folder, folders)
        if (text_starts_with(folder_of(arena, path), folder))
            return true;
    return false;
}

void files_classify(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    Inclusions inclusions = {.session = session};
    clang.getInclusions(session->unit.handle, note_inclusion, &inclusions);
    Strings folders = {0}, named = {0};
    Map seen = {0};
    for (size_t i = inclusions.names.count; i--;) {
        const char *name = inclusions.names.items[i];
        const char *includer = map_get(&inclusions.includers, name);
        if (map_get(&seen, name))
            continue;
        map_put(arena, &seen, name, name);
        if (!text_starts_with(name, PATH_ROOT "<sdkbind>/"))
            LIST_PUSH(arena, &session->parse.files, name);
        if (*includer && (!map_get(&session->own_files, includer) || is_standard(session, name)))
            continue;
        if (!*includer)
            LIST_PUSH(arena, &named, name);
        if (!*includer || strings_contain(named, includer))
            strings_add_once(arena, &folders, folder_of(arena, name));
        else if (!is_under(arena, name, folders))
            continue;
        map_put(arena, &session->own_files, name, name);
        LIST_PUSH(arena, &session->own_file_list, name);
    }
}

bool files_own(ApiSession *session, CXCursor cursor)
{
    const char *file = unit_locate(&session->unit, clang.getCursorLocation(cursor), NULL).file;
    return file && map_get(&session->own_files, file);
}

SourceText own_text(ApiSession *session, const char *name)
{
    size_t length = 0;
    CXTranslationUnit unit = session->unit.handle;
    const char *text = clang.getFileContents(unit, clang.getFile(unit, name), &length);
    text = arena_strndup(session->parse.arena, text ? text : "", length);
    return (SourceText){name, text, text + length};
}
