// An SDK, as data. docs/profiles.md describes the JSON.
#pragma once

#include "base/diag.h"
#include "model/target.h"

// A command-line option that a profile sets. `value` is NULL for a switch.
typedef struct {
    const char *name, *value;
    Location loc;
} ProfileOption;

typedef LIST(ProfileOption) ProfileOptions;

// Where an installation keeps its files, relative to its root. Paths may hold `*`, `{arch}` and
// `{multiarch}`.
typedef struct {
    const char *name;
    const char *os, *arch; // of the targets that it is for; NULL for any
    Strings include, lib, stubs;
} SdkLayout;

// Either one macro for each part of the version, or one that holds major * 1000 + minor * 10 and
// the like.
typedef struct {
    Strings headers; // the first that exists also marks an installation
    Strings macros;
    unsigned major_scale, minor_scale;
} VersionRule;

typedef struct {
    const char *name;
    const char *header;
    Strings link;             // without "lib" or an extension
    bool is_optional;         // some versions have its functions in another library
    bool is_driver;           // comes with the hardware's driver, so the SDK has at most a stub
    Strings static_functions; // patterns that count only with --wrap-static-fns
    ProfileOptions options;
} SdkLibrary;

typedef LIST(const SdkLibrary *) SdkLibraries;

// A C type, and the text of an initialiser for it.
typedef struct {
    const char *type, *initializer;
} ProfileInitializer;

typedef struct {
    const char *path; // NULL if it is built in
    const char *name, *title;
    Strings aliases;
    const char *wrapper;      // a path
    const char *wrapper_text; // if it is built in
    const char *install_hint;

    Strings variables;
    const char *compiler;
    Strings roots[OS_OTHER + 1]; // by the system that sdkbind runs on
    LIST(SdkLayout) layouts;
    Strings driver_folders;
    VersionRule version;

    Strings defines;
    SdkLibraries libraries;
    Strings default_libraries;
    ProfileOptions options;
    LIST(ProfileInitializer) defaults, initializers;
} Profile;

// Takes a built-in profile's name or a file's path. Returns NULL after reporting why.
const Profile *profile_load(Arena *arena, const char *name, Diags *diags);

Strings profile_built_in_names(Arena *arena);
