// An SDK as one run uses it: its profile, the libraries asked for, and where it is installed.
#pragma once

#include "sdk/discover.h"

// From the command line.
typedef struct {
    const char *name;  // of a built-in profile, or a path
    Strings libraries; // each may be several, separated by commas
    const char *root;
} SdkOptions;

typedef struct {
    const Profile *profile;
    SdkLibraries libraries;
    const Installation *installation;
} Sdk;

// Loads the profile and chooses the libraries. Returns NULL after reporting why.
Sdk *sdk_open(Arena *arena, const SdkOptions *options, Diags *diags);

// Finds an installation that has the libraries' headers. Adds what it read to the two lists.
bool sdk_locate(Sdk *sdk, const SdkOptions *options, const Target *target, Strings *files,
                Strings *variables, Diags *diags);

// Each is NAME or NAME=VALUE. They include SDKBIND_LIB_X for each library, for the wrapper to test.
Strings sdk_defines(Arena *arena, const Sdk *sdk);
// The options that make a C compiler find the installation's headers.
Strings sdk_include_flags(Arena *arena, const Sdk *sdk);
// Such as "CUDA 13.0 (runtime, driver)".
const char *sdk_title(Arena *arena, const Sdk *sdk);
