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
    const char *name; // without "lib" or an extension
    const char *path; // of the file that the linker will take; NULL for the system's
    bool is_driver;   // the system's loader finds it, so its folder is never an rpath
} LinkedLibrary;

typedef struct {
    const Target *target;
    const Sdk *sdk;          // NULL without one, and then all the lists are empty
    Strings include_folders; // without those that every compiler searches
    Strings defines;
    LIST(LinkedLibrary) libraries; // each before those that it calls
    Strings search_folders;        // stubs come last
    Strings rpaths;
} LinkPlan;

// Links those in sdk->libraries. `sdk` may be NULL. Returns NULL after reporting why.
const LinkPlan *link_plan_make(Arena *arena, const Sdk *sdk, const Target *target, Diags *diags);

// What generated loaders need: each library's file names, and where to look for them.
void link_plan_describe_loading(Arena *arena, const Sdk *sdk, Origin *origin);
