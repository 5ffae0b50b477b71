// One installed copy of an SDK: a root, read by one of the profile's layouts.
#pragma once

#include "sdk/profile.h"

typedef struct {
    const char *root;
    const char *source; // what led to it: "--root", a variable's name, "a default" and so on
    const SdkLayout *layout;
    Strings include, lib, stubs, bin; // the folders that exist
    const char *version_header;
    SdkVersion version;
    bool has_unreadable_version;
    bool is_torchs; // its libraries are those that PyTorch loads, and no others will do
} Installation;

typedef LIST(Installation *) Installations;

// What tells an installation from any other folder.
typedef struct {
    const Profile *profile;
    const Target *target;
    const VersionRule *version;
    const SdkVersion *sdk_version; // for a library that is installed apart; otherwise NULL
} Marks;

// Those that the root holds, by the order of the layouts. Only headers decide, so that generating
// and linking, run apart, see the same ones.
Installations installations_in(Arena *arena, const Marks *marks, const char *root,
                               const char *source);

// Such as "Foo in '/opt/foo' (from FOO_PATH)".
const char *installation_describe(Arena *arena, const Profile *profile,
                                  const Installation *installation);

bool layout_suits(const SdkLayout *layout, const Target *target);
// Repeats one of a layout's lists of folders for each of the layout's packages.
Strings layout_patterns(Arena *arena, const SdkLayout *layout, Strings folders);
// The folders within each package that hold libraries to link.
Strings layout_link_patterns(const SdkLayout *layout, const Target *target);
// Its folders of libraries to load. None if it is not for that target and version.
Strings layout_run_patterns(Arena *arena, const SdkLayout *layout, const Target *target,
                            const SdkVersion *version);

// Replaces {arch}, {multiarch} and {windows_arch}, and with a version also {major}, {minor} and
// {minor:02}, which has two digits.
const char *pattern_fill(Arena *arena, const char *pattern, const Target *target,
                         const SdkVersion *version);
// The folders that exist of the patterns, each once. `root` is NULL for absolute patterns.
Strings expand_folders(Arena *arena, const char *root, Strings patterns, const Target *target,
                       const SdkVersion *version);

// The file's path in the first of the folders that has it, or NULL.
const char *folders_find(Arena *arena, Strings folders, const char *file);
// The same for each file, leaving out those that no folder has.
Strings folders_find_each(Arena *arena, Strings folders, Strings files);

// The first of the library's `needs_headers` that the installation lacks, or NULL.
const char *installation_lacks(Arena *arena, const Installation *installation,
                               const SdkLibrary *library);
// The same, but only if the library's header or the SDK's main one includes it.
const char *missing_support_header(Arena *arena, const Installation *installation,
                                   const SdkLibrary *library);
