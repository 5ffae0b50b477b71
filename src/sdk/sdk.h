// An SDK as one run uses it: its profile, the libraries asked for, and where they are installed.
#pragma once

#include "sdk/discover.h"

// From the command line. Each of the lists' items may be several, separated by commas.
typedef struct {
    const char *name; // of a built-in profile, or a path
    Strings libraries, features;
    Strings packages; // of pkg-config
    const char *root;
    const char *versions;
    bool matches_torch, is_static;
    bool wants_json;      // of doctor
    Strings type_sources; // each is LIBS=MODULE
} SdkOptions;

typedef struct FoundLibrary FoundLibrary;

// A file that a library opens by name while it runs.
typedef struct {
    const char *pattern; // of its name, which may hold one `*`
    const FoundLibrary *opener;
    const FoundLibrary
        *library; // the profile's library that it is, or NULL for a part of the opener
} OpenedFile;

struct FoundLibrary {
    const SdkLibrary *spec;           // as it is in this version of the SDK
    const Installation *installation; // the SDK's, unless it is installed apart
    const char *header;               // its path, or NULL: only a compiler needs it
    SdkVersion version;               // its own if it is numbered apart, which may be unknown
    bool is_named; // by a variable of its own, so it goes before any copy that the SDK has
    const FoundLibrary *fallback; // the one that the profile names, or NULL
    Strings more_headers;         // the paths of those that this version has
    LIST(OpenedFile) opened;      // each after those that it opens; only sdk_locate fills this in
};

typedef struct {
    const SdkOptions *options;
    const Profile *profile;
    SdkLibraries libraries;
    Strings defines;      // of the profile and the features asked for
    bool has_own_headers; // the user's, in place of the libraries'

    // sdk_locate fills these in.
    const Target *target;
    Discovery discovery;
    const Installation *installation;
    LIST(FoundLibrary) found;
} Sdk;

typedef LIST(Sdk *) Sdks;

// Loads the profile and chooses the libraries. Returns NULL after reporting why.
Sdk *sdk_open(Arena *arena, const SdkOptions *options, Diags *diags);

// Chooses an installation and no more. With `is_exhaustive`, it judges every candidate.
bool sdk_discover(Sdk *sdk, const Target *target, bool is_exhaustive, Diags *diags);
// Finds any of the profile's libraries. Fails if it has a binary of another version.
bool sdk_find_library(Sdk *sdk, const SdkLibrary *library, FoundLibrary *found, Diags *diags);
// Both, for the libraries that are wanted. sdk->discovery then lists all that was read.
bool sdk_locate(Sdk *sdk, const Target *target, Diags *diags);

// Reports missing headers: the libraries' own, and those that they include. Only a compiler needs
// them.
bool sdk_check_headers(const Sdk *sdk, Severity severity, Diags *diags);

// Each is NAME or NAME=VALUE. Some are for the wrapper to test: SDKBIND_LIB_X for each library,
// and SDKBIND_OWN_HEADERS.
Strings sdk_defines(Arena *arena, const Sdk *sdk);
Strings sdk_include_folders(Arena *arena, const Sdk *sdk);
// The options that make a C compiler find the installation's headers.
Strings sdk_include_flags(Arena *arena, const Sdk *sdk);
// Such as "Foo 13.0 (runtime, driver)".
const char *sdk_title(Arena *arena, const Sdk *sdk);
