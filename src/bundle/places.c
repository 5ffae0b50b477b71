#include "bundle/places.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

const char *place_of_folder(Arena *arena, const char *folder)
{
    const char *real = os_real_path(arena, folder);
    if (real)
        return real;
    folder = path_absolute(arena, folder);
    const char *parent = path_parent(arena, folder), *name = path_name(folder);
    if (text_equal(parent, folder))
        return folder;
    parent = place_of_folder(arena, parent);
    const char *path =
        text_equal(name, "..") ? path_parent(arena, parent) : path_join(arena, parent, name);
    real = os_real_path(arena, path);
    return real ? real : path;
}

const char *place_of_file(Arena *arena, const char *path)
{
    const char *folder = place_of_folder(arena, path_parent(arena, path));
    const char *real = os_real_path(arena, path);
    if (real && text_equal(path_parent(arena, real), folder))
        return real;
    return path_join(arena, folder, path_name(path));
}

const char *place_relative(Arena *arena, const char *from_folder, const char *to)
{
    Strings from_parts = strings_split(arena, from_folder, "/");
    Strings to_parts = strings_split(arena, to, "/");
    size_t shared = 0;
    while (shared < from_parts.count && shared < to_parts.count &&
           text_equal(from_parts.items[shared], to_parts.items[shared]))
        shared++;
    Strings steps = {0};
    for (size_t i = shared; i < from_parts.count; i++)
        LIST_PUSH(arena, &steps, "..");
    for (size_t i = shared; i < to_parts.count; i++)
        LIST_PUSH(arena, &steps, to_parts.items[i]);
    return steps.count ? strings_join(arena, steps, "/") : ".";
}

bool folder_holds_need(Arena *arena, const char *folder, const char *need)
{
    return os_file_kind(path_join(arena, folder, path_name(need))) != FILE_MISSING;
}

bool files_are_equal(const char *a, const char *b)
{
    enum { STEP = 128 << 10 };
    if (os_same_file(a, b))
        return true;
    uint64_t size = os_file_size(a);
    if (os_file_kind(b) != FILE_REGULAR || os_file_size(b) != size)
        return false;
    char first[STEP], second[STEP];
    for (uint64_t at = 0; at < size; at += STEP) {
        size_t count = size - at < STEP ? (size_t)(size - at) : STEP;
        if (!os_read_at(a, at, first, count) || !os_read_at(b, at, second, count) ||
            memcmp(first, second, count) != 0)
            return false;
    }
    return true;
}

const char *rpath_after_origin(const char *rpath)
{
    static const char *const origins[] = {"$ORIGIN", "${ORIGIN}", "@loader_path",
                                          "@executable_path"};
    for (size_t i = 0; i < COUNT(origins); i++)
        if (text_starts_with(rpath, origins[i]) && path_holds(origins[i], rpath))
            return rpath + strlen(origins[i]);
    return NULL;
}

bool is_apple_system_path(const char *path)
{
    return path_holds("/usr/lib", path) || path_holds("/System/Library", path) ||
           path_holds("/System/iOSSupport", path);
}

bool rpath_is_build_time(const char *rpath, BinaryFormat format)
{
    return !rpath_after_origin(rpath) && !(format == FORMAT_MACH_O && is_apple_system_path(rpath));
}

const char *rpath_to(Arena *arena, BinaryFormat format, const char *from_folder, const char *to)
{
    return path_join(arena, format == FORMAT_ELF ? "$ORIGIN" : "@loader_path",
                     place_relative(arena, from_folder, to));
}

static const char *plain_spelling(Arena *arena, const char *rpath)
{
    Strings parts = strings_split(arena, rpath, "/");
    Buf plain = buf_new(arena);
    FOR_EACH (part, parts)
        if (!text_equal(part, "."))
            BUF_CAT(&plain, text_equal(part, "${ORIGIN}") ? "$ORIGIN" : part, "/");
    return buf_text(&plain);
}

bool rpaths_are_alike(Arena *arena, const char *a, const char *b)
{
    return text_equal(plain_spelling(arena, a), plain_spelling(arena, b));
}
