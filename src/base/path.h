// File names. Forward slashes separate their parts on every system, and backslashes too on Windows.
#pragma once

#include "base/list.h"

// What a made-up absolute path starts with.
#ifdef _WIN32
#define PATH_ROOT "C:/"
#else
#define PATH_ROOT "/"
#endif

const char *path_join(Arena *arena, const char *directory, const char *name);
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
// Returns the extension with its dot, or "" if there is none.
const char *path_extension(const char *path);
// Without any "./" at its start.
const char *path_trim(const char *path);
bool path_is_absolute(const char *path);
// Absolute and with no trailing slash. Symbolic links stay, so that paths read as the user's do.
const char *path_absolute(Arena *arena, const char *path);

// Whether the path is the folder or is in it. Only the text counts, so links are not followed.
bool path_holds(const char *folder, const char *path);
// Whether the file or folder is one of `paths`, under any name.
bool path_is_among(const char *path, Strings paths);

// What exists of `pattern` under `directory` (NULL for an absolute pattern). Each part of the
// pattern may hold one `*`, and the highest version number comes first.
Strings path_expand(Arena *arena, const char *directory, const char *pattern);

// The folders that a variable such as PATH lists.
Strings path_list_from(Arena *arena, const char *variable);
// Looks on PATH. Returns NULL if there is no such program.
const char *path_find_program(Arena *arena, const char *name);
bool path_make_directories(Arena *arena, const char *path);
// Whether it is among the headers of libstdc++ or libc++. It may be NULL.
bool path_is_cpp_library(const char *file);
// The text of the file if it is a linker script, as libc.so is, or else NULL.
const char *path_linker_script(Arena *arena, const char *path);
