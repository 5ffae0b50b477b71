// What the command line can say about a bundle.
#pragma once

#include "base/regex.h"

typedef struct {
    const char *into;       // NULL if nothing may be copied
    const char *wheel_root; // the folder that becomes site-packages, or NULL
    Strings search;
    Patterns only, exclude;
    bool keeps_names;
    bool is_dry_run;
    const char *manifest; // a path, "-" for standard output, or NULL
} BundleOptions;
