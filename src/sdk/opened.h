// What a library opens by name while it runs. No list of needs shows these files, and the system's
// loader does not look for them where it found the library, so linking and loading must lead to
// them.
#pragma once

#include "sdk/sdk.h"

// Fills in library->opened from the profile, with what those files open in turn.
void opened_resolve(Arena *arena, Sdk *sdk, FoundLibrary *library);

// The installed files that one of those stands for. They are all in one folder.
Strings opened_files(Arena *arena, const Sdk *sdk, const OpenedFile *opened);

// One entry of a library's `opens`, taken apart.
typedef struct {
    const char *name;          // without its question mark
    const SdkLibrary *library; // the one of that name, or NULL if it is a file's pattern
    bool is_optional;
} OpensEntry;

OpensEntry opens_entry(Arena *arena, const Profile *profile, const char *text);

// A file's pattern for whatever version is installed: "x64_{major}0_0.dll" gives "x64_*_0.dll".
const char *pattern_for_any_version(Arena *arena, const char *pattern);
// The patterns of the names that a program loads any version of the library by.
Strings library_file_patterns(Arena *arena, const SdkLibrary *library, TargetOs os);
