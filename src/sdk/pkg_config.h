// What pkg-config says about compiling against some packages, and linking to them.
#pragma once

#include "base/diag.h"
#include "base/outputs.h"
#include "model/target.h"

typedef struct {
    Strings compile_flags;            // all of them, in order
    Strings include_folders, defines; // those that the flags name
    Strings library_folders;
    Strings libraries; // a path if one of those folders holds it, and otherwise a name
    Strings frameworks;
    Strings other_link_flags;
    const char *prefix; // where the first package is installed; NULL if it does not say
} Packages;

typedef struct {
    Strings names; // each may have a version after it, as in "zlib >= 1.2"
    const Target *target;
    bool is_static;
} PackageQuery;

// Runs pkg-config, and adds what its answer depends on to `read`. Reports its failure.
bool pkg_config_query(const PackageQuery *query, Packages *packages, Dependencies *read,
                      Diags *diags);
