// What the passes need to know about an output language.
#pragma once

#include "base/outputs.h"

#include <stdbool.h>

struct Plan;

typedef struct {
    const char *title;     // as messages write it
    const char *extension; // of the files that choose it
    const char *keywords;  // separated by spaces

    bool has_type_namespace; // a type and a function may share a name
    bool has_bindgen_names;  // `outer_inner` for a nested tag, `color_RED` for an enumerator

    // Adds the file at `path` (NULL for standard output), and any that go beside it.
    void (*emit)(const struct Plan *plan, const char *path, Outputs *outputs);
} Language;
