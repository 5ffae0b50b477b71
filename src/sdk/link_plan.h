// What a program needs to link to an SDK's libraries and then load them. Every format of
// directives spells this one plan.
#pragma once

#include "sdk/sdk.h"

typedef struct {
    const char *name; // without "lib" or an extension
    const char *path; // of the file that the linker will take
    // Wheels have libx.so.1 but no libx.so, so the linker must be given the file's own name.
    bool is_by_file_name;
    bool is_driver; // the system's loader finds it, so its folder is never an rpath
} LinkedLibrary;

typedef struct {
    const Target *target;
    LIST(LinkedLibrary) libraries;
    Strings search_folders; // stubs come last
    Strings rpaths;
} LinkPlan;

// `sdk` may be NULL, for a plan with nothing in it. Returns NULL after reporting why.
const LinkPlan *link_plan_make(Arena *arena, const Sdk *sdk, const Target *target, Diags *diags);
