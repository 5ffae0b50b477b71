// Paths inside a bundle, and rpaths that lead to them. A "settled" path is absolute, and no folder
// in it is a link, "." or "..".
#pragma once

#include "bundle/binary.h"

// The folder need not exist.
const char *place_of_folder(Arena *arena, const char *folder);
// A link is followed only to a file in its own folder. Any other may lead into an SDK.
const char *place_of_file(Arena *arena, const char *path);

// Takes settled paths. The way from a folder to itself is ".".
const char *place_relative(Arena *arena, const char *from_folder, const char *to);

bool folder_holds_need(Arena *arena, const char *folder, const char *need);
bool files_are_equal(const char *a, const char *b);

// What follows $ORIGIN, @loader_path or @executable_path at its start, or NULL if none is there.
const char *rpath_after_origin(const char *rpath);
// Whether it names a folder of the machine that built the binary.
bool rpath_is_build_time(const char *rpath, BinaryFormat format);
const char *rpath_to(Arena *arena, BinaryFormat format, const char *from_folder, const char *to);
// Ignores differences of spelling, such as ${ORIGIN} or a trailing slash.
bool rpaths_are_alike(Arena *arena, const char *a, const char *b);

// macOS keeps its own libraries in these folders, or in a cache that stands for them.
bool is_apple_system_path(const char *path);
