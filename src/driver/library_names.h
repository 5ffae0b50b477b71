// The ways to name a library: "z" or "libz", a file's name such as "libz.so.1", or a path. The rare
// library whose own name starts with "lib" needs one of the last two.
#pragma once

#include "base/list.h"
#include "model/target.h"

bool library_is_path(const char *value);
// Whether it is a path or a file's name.
bool library_is_file(const char *value);
// Whether it is a path that the loader completes, as with $ORIGIN or @rpath.
bool library_is_beside_program(const char *value);

// "z" for z, libz, libz.so.1, libz.1.dylib and /opt/lib/libz.so.
const char *library_short_name(Arena *arena, const char *value);
// What follows -l, or comes before MSVC's ".lib": "python3.11" for libpython3.11.so.
const char *library_link_name(Arena *arena, const Target *target, const char *value);
// Where libraries are found without being told.
Strings library_installed_folders(Arena *arena, const Target *target);
// What a loader tries, in order.
Strings library_file_names(Arena *arena, const Target *target, const char *value);
// The same for a library that a package names, whose path stays on this machine.
Strings library_portable_names(Arena *arena, const Target *target, const char *value);
// One argument that makes gcc link it.
const char *library_linker_input(Arena *arena, const char *file);
