// Finds an installation of an SDK: the root that the user gave, else the one in the SDK's
// variables, else the one that holds its compiler, else the first default.
#pragma once

#include "sdk/profile.h"

typedef struct {
    unsigned major, minor, patch;
    const char *text; // such as "13.0"; NULL if the profile names no version macro
} SdkVersion;

typedef struct {
    const char *root;
    const char *source; // what led to it: "--root", "CUDA_PATH", "nvcc on PATH" or "a default"
    const SdkLayout *layout;
    Strings include, lib, stubs; // the folders that exist
    const char *version_header;
    SdkVersion version;
} Installation;

typedef struct {
    const Profile *profile;
    const char *root; // from --root, or NULL
    const Target *target;
    TargetOs host_os;
} Search;

// Returns NULL after reporting why. Adds the name of each variable that it read to `variables`.
const Installation *discover(Arena *arena, const Search *search, Strings *variables, Diags *diags);

// The header's path in the installation, or NULL.
const char *installation_find_header(Arena *arena, const Installation *installation,
                                     const char *header);

// The folders that exist of a layout's patterns.
Strings expand_folders(Arena *arena, const char *root, Strings patterns, const Target *target);
