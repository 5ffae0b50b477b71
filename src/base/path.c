#include "base/path.h"

#include "base/os.h"
#include "base/text.h"

#include <stdlib.h>

#ifdef _WIN32
#define PATH_LIST_SEPARATOR ";"
#define PROGRAM_SUFFIX ".exe"
#define SEPARATORS "/\\"
#else
#define PATH_LIST_SEPARATOR ":"
#define PROGRAM_SUFFIX ""
#define SEPARATORS "/"
#endif

const char *path_join(Arena *arena, const char *directory, const char *name)
{
    if (path_is_absolute(name))
        return name;
    if (text_equal(name, "."))
        return directory;
    return CONCAT(arena, directory, text_ends_with(directory, "/") ? "" : "/", name);
}

// A root keeps its slash: "C:" alone is that drive's current folder.
static size_t root_length(const char *path)
{
    return is_letter(path[0]) && path[1] == ':' ? strlen("C:/") : strlen("/");
}

const char *path_parent(Arena *arena, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0)
        return ".";
    return arena_strndup(arena, path, length > root_length(path) ? length - 1 : length);
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_one_of(name[-1], SEPARATORS))
        name--;
    return name;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

bool path_is_absolute(const char *path)
{
    return is_one_of(path[0], SEPARATORS) ||
           (is_letter(path[0]) && path[1] == ':' && is_one_of(path[2], "/\\"));
}

const char *path_trim(const char *path)
{
    while (path[0] == '.' && is_one_of(path[1], SEPARATORS))
        path += 1 + strspn(path + 1, SEPARATORS);
    return path;
}

const char *path_absolute(Arena *arena, const char *path)
{
    path = path_trim(path);
    const char *current = path_is_absolute(path) ? NULL : os_real_path(arena, ".");
    if (current)
        path = path_join(arena, current, path);
    size_t length = strlen(path);
    while (length > root_length(path) && is_one_of(path[length - 1], SEPARATORS))
        length--;
    return arena_strndup(arena, path, length);
}

bool path_holds(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return text_starts_with(path, folder) &&
           (!path[length] || path[length] == '/' || text_ends_with(folder, "/"));
}

bool path_is_among(const char *path, Strings paths)
{
    FOR_EACH (other, paths)
        if (os_same_file(path, other))
            return true;
    return false;
}

static int newest_first(const void *a, const void *b)
{
    return text_compare_versions(*(const char *const *)b, *(const char *const *)a);
}

static void add_matches(Arena *arena, Strings *into, const char *directory, const char *part)
{
    const char *star = strchr(part, '*');
    size_t prefix_length = (size_t)(star - part);
    Strings names = {0};
    Strings entries = os_list_directory(arena, directory);
    FOR_EACH (name, entries)
        if (strncmp(name, part, prefix_length) == 0 &&
            text_ends_with(name + prefix_length, star + 1))
            LIST_PUSH(arena, &names, name);
    if (names.count)
        qsort((void *)names.items, names.count, sizeof *names.items, newest_first);
    FOR_EACH (name, names)
        LIST_PUSH(arena, into, path_join(arena, directory, name));
}

Strings path_expand(Arena *arena, const char *directory, const char *pattern)
{
    Strings parts = strings_split(arena, pattern, SEPARATORS);
    Strings paths = {0};
    size_t first = 0;
    if (pattern[0] == '/')
        directory = "/";
    else if (!directory || path_is_absolute(pattern))
        directory = parts.count ? parts.items[first++] : "."; // a drive, or a relative start
    LIST_PUSH(arena, &paths, directory);

    for (size_t i = first; i < parts.count; i++) {
        Strings longer = {0};
        FOR_EACH (path, paths) {
            if (strchr(parts.items[i], '*'))
                add_matches(arena, &longer, path, parts.items[i]);
            else
                LIST_PUSH(arena, &longer, path_join(arena, path, parts.items[i]));
        }
        paths = longer;
    }
    Strings existing = {0};
    FOR_EACH (path, paths)
        if (os_file_kind(path) != FILE_MISSING)
            LIST_PUSH(arena, &existing, path);
    return existing;
}

Strings path_list_from(Arena *arena, const char *variable)
{
    const char *list = os_getenv(variable);
    return strings_split(arena, list ? list : "", PATH_LIST_SEPARATOR);
}

const char *path_find_program(Arena *arena, const char *name)
{
    Strings directories = path_list_from(arena, "PATH");
    FOR_EACH (directory, directories) {
        const char *path = path_join(arena, directory, CONCAT(arena, name, PROGRAM_SUFFIX));
        if (os_is_executable(path))
            return path;
    }
    return NULL;
}

bool path_make_directories(Arena *arena, const char *path)
{
    if (os_file_kind(path) != FILE_MISSING)
        return true;
    const char *parent = path_parent(arena, path);
    return (text_equal(parent, path) || path_make_directories(arena, parent)) &&
           os_make_directory(path);
}

// libstdc++ is in c++/12, and libc++ in c++/v1.
bool path_is_cpp_library(const char *file)
{
    const char *folder = file ? strstr(file, "c++/") : NULL;
    return folder && (is_digit(folder[4]) || text_starts_with(folder, "c++/v1/"));
}

const char *path_linker_script(Arena *arena, const char *path)
{
    enum { LONGEST_SCRIPT = 4096 };
    Buf start = buf_new(arena);
    const char *text = os_read_file(path, LONGEST_SCRIPT, &start) ? buf_text(&start) : "";
    return strstr(text, "INPUT") || strstr(text, "GROUP") ? text : NULL;
}
