// A library's files: the one to link, the archives, and the names that a program loads it by.
#pragma once

#include "sdk/sdk.h"

// The linker and the loader search these without being told.
Strings binaries_system_folders(Arena *arena, const Target *target);
// The system's folders, and the other places where a driver puts its libraries.
Strings binaries_driver_folders(Arena *arena, const Profile *profile, const Target *target);

// Those from which a program loads the installation's libraries.
Strings binaries_run_folders(const Installation *installation, const Target *target);

// The name that a linker looks for, such as libx.so, libx.a or x.lib.
const char *binaries_link_name(Arena *arena, const char *name, bool is_archive,
                               const Target *target);

// The shared library or import library to link, or NULL. Wheels have libx.so.1 but no libx.so.
const char *binaries_find_shared(Arena *arena, const Sdk *sdk, const FoundLibrary *library);
const char *binaries_find_archive(Arena *arena, const Sdk *sdk, const FoundLibrary *library,
                                  const char *name);

// The names to try at run time, for the headers' major version. The library need not be installed.
Strings binaries_loaded_names(Arena *arena, const Sdk *sdk, const FoundLibrary *library);

// Reports a library that is installed only in other major versions than that of its headers.
bool binaries_check_version(const FoundLibrary *library, const Target *target, Diags *diags);
