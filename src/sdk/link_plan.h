// What a program needs to compile against an SDK, to link to its libraries and then to load them.
// Every format of directives spells this one plan.
#pragma once

#include "sdk/sdk.h"

typedef enum {
    LINK_SHARED,
    LINK_BY_FILE_NAME, // a shared library with no libx.so, as in wheels
    LINK_ARCHIVE,
    LINK_SYSTEM,
    LINK_FRAMEWORK,
} LinkKind;

typedef struct {
    LinkKind kind;
    const char *name; // without "lib" or an extension; with no path, LINK_BY_FILE_NAME has both
    const char *path; // of the file that the linker will take; NULL if it must search
    bool is_driver;   // the system's loader finds it, so its folder is never an rpath
} LinkedLibrary;

typedef LIST(LinkedLibrary) LinkedLibraries;

typedef struct {
    const Target *target;
    const Sdk *sdk;          // NULL without one
    Strings include_folders; // without those that every compiler searches
    Strings defines;
    LinkedLibraries libraries; // each before those that it calls
    Strings search_folders;    // stubs come last
    Strings rpaths;
    Strings dll_folders; // which must be on PATH when a program for Windows runs

    // A library that opens others by name finds them through the program's rpaths, but only if
    // those are DT_RPATH. Where even that does not reach, the program loads the files at its start.
    bool passes_rpaths_on;
    Strings preloaded;
    const char *shim;   // the path of a C++ shim that goes before the libraries, or NULL
    Strings shim_flags; // to compile it with
} LinkPlan;

// Links the user's `own` libraries, then those in sdk->libraries. `sdk` may be NULL. Returns NULL
// after reporting why.
const LinkPlan *link_plan_make(const Sdk *sdk, LinkedLibraries own, const Target *target,
                               Diags *diags);

// The name to give the linker for a library of the kind LINK_BY_FILE_NAME.
const char *linked_file_name(const LinkedLibrary *library);

// What generated loaders need: each library's file names, and where to look for them.
void link_plan_describe_loading(Arena *arena, const Sdk *sdk, Origin *origin);
