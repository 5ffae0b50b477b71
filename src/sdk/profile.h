// An SDK, as data. docs/profile.schema.json describes the JSON.
#pragma once

#include "base/diag.h"
#include "model/origin.h"
#include "model/target.h"
#include "sdk/version.h"

// A command-line option that a profile sets. `value` is NULL for a switch.
typedef struct {
    const char *name, *value;
    Location loc;
} ProfileOption;

typedef LIST(ProfileOption) ProfileOptions;

typedef struct {
    Strings on[OS_OTHER + 1];
} StringsByOs;

// Where an installation keeps its files, relative to its root. Paths may hold `*` and the
// placeholders of pattern_fill().
typedef struct {
    const char *name;
    const char *os, *arch; // of the targets that it is for; NULL for any
    const char *when;      // the versions that are installed this way; NULL for any
    Strings packages;      // folders that each have the ones below, as wheels do
    Strings include, lib, stubs;
    Strings import_libraries, bin; // for Windows; the first takes the place of `lib`
} SdkLayout;

// A field, by a path such as "chain.kind", and the values to try for it in order.
typedef struct {
    const char *path;
    Strings values;
} FieldDefault;

// Defaults for the fields of every record whose name matches one of the regexes.
typedef struct {
    Strings types;
    LIST(FieldDefault) fields;
} DefaultRule;

typedef LIST(DefaultRule) DefaultRules;

typedef struct SdkLibrary SdkLibrary;
typedef LIST(const SdkLibrary *) SdkLibraries;

struct SdkLibrary {
    const char *name;
    const char *header;
    Strings more_headers;  // read after it, in the versions that have them
    bool is_cpp;           // its headers are read as C++
    Strings needs_headers; // those that `header` includes, and that are packaged apart from it
    Strings include;       // more folders, under the installation's own
    VersionRule version;   // if it is numbered apart from the SDK
    const char *install_hint;
    Strings variables, roots; // where to look, if it may be installed apart from the SDK

    const char *link;       // without "lib" or an extension; NULL if it is all in the header
    StringsByOs file_names; // what a program loads
    StringsByOs opens;      // by name, while it runs: other libraries, or patterns of files' names
    Strings archives;       // what --static links, if that is not just `link`
    const char *static_warning; // what else a static link takes, which flags cannot give
    StringsByOs system_needs;   // the system's libraries that the archives call
    const char *fallback;       // the library that has its functions where it does not exist
    bool is_driver;             // comes with the hardware's driver, so the SDK has at most a stub

    StatusRule status;
    TableRules tables;
    DefaultRules default_rules;
    const char *stores_version, *returns_version; // as in Loadable
    const char *trial_function;                   // that the trial build links to
    Strings trial_code;       // lines that do some real work without a device, and return 0
    Strings static_functions; // patterns that count only with --wrap-static-fns
    ProfileOptions options;
    bool is_in_wrapper;

    SdkLibraries variants; // each has only what differs
    const char *when, *os; // of a variant: the SDK's versions and the system that it is for
};

// A C type, and the text of an initialiser for it.
typedef struct {
    const char *type, *initializer;
} ProfileInitializer;

typedef struct {
    const char *name;
    Strings defines;
} SdkFeature;

// One name in --libs for several libraries.
typedef struct {
    const char *name;
    Strings libraries;
} LibraryGroup;

// How to get a header that an installation lacks.
typedef struct {
    const char *header, *when, *hint;
} InstallHint;

// What a library finds beside itself, though no list of its needs shows it.
typedef struct {
    const char *library; // a regex for its file's name
    Strings opens;       // paths, relative to its folder
} LibraryParts;

typedef struct {
    Strings files; // those that it was read from, unless they are built in
    const char *name, *title;
    Strings aliases;
    const char *wrapper_name, *wrapper_text; // of a built-in wrapper; both NULL if there is none
    Strings wrapper_paths;                   // of those on disk, which are read after it
    Strings cpp_types; // regexes for the types that the wrapper gives their C++ layouts
    const char *install_hint;
    LIST(InstallHint) header_hints;

    Strings variables;
    const char *compiler;
    StringsByOs roots; // by the system that the SDK is on
    LIST(SdkLayout) layouts;
    Strings driver_folders;
    Strings devices;       // files that show that the driver is running
    VersionRule version;   // its headers also mark an installation
    const char *torch_key; // under which torch/version.py gives this SDK's version

    Strings defines;
    LIST(SdkFeature) features;
    SdkLibraries libraries;
    LIST(LibraryGroup) groups;
    Strings default_libraries;
    ProfileOptions options;
    LIST(ProfileInitializer) defaults, initializers;
    Strings default_macros; // regexes for constants that are the defaults of their own types
    DefaultRules default_rules;

    Strings drivers;      // regexes for the names of files that must never be bundled
    Strings vendor_files; // regexes for those that are bundled unchanged, under their own names
    LIST(LibraryParts) parts;
} Profile;

// Takes a built-in profile's name or a file's path. Returns NULL after reporting why.
const Profile *profile_load(Arena *arena, const char *name, Diags *diags);

Strings profile_built_in_names(Arena *arena);

// NULL if there is no such library.
const SdkLibrary *profile_library(const Profile *profile, const char *name);
Strings library_names(Arena *arena, SdkLibraries libraries);

// The library with its variants for that version of the SDK and that target applied.
const SdkLibrary *library_variant(Arena *arena, const SdkLibrary *library,
                                  const SdkVersion *version, const Target *target);
