// C and C++ files that a package compiles when it is built, such as the wrappers of static
// functions. They include the bound headers, so the build needs those and the libraries.
//
// The driver adds the files, a pass adds the library that holds them to the loader's (see
// Abilities.built_code), and each Packager writes the build in its ecosystem's way.
#pragma once

#include "lang/pieces.h"

typedef struct {
    const char *name; // such as "wrappers.c"; it differs from those of all other sources
    const char *text; // carries a mark, so that a later run may replace it
    bool is_cpp;
    VariantSet variants; // the positions in Project.versions that compile it
} NativeSource;

// Sources that are compiled together.
typedef struct {
    const char *name; // an identifier, as in Plan.loading if the bindings load it
    LIST(NativeSource) sources;
    const char *standard; // of C++, such as "gnu++20", if the sources need one; otherwise NULL
} NativeLibrary;

typedef LIST(NativeLibrary *) NativeLibraries;

// Gives a variant a source, which is named after `stem`. Variants with equal texts share one.
void native_add_source(Arena *arena, NativeLibraries *libraries, const char *library,
                       size_t variant, const char *stem, bool is_cpp, const char *text);
// The library's sources for the variant.
Strings native_source_names(Arena *arena, const NativeLibrary *library, size_t variant);
bool native_is_cpp(const NativeLibrary *library);
