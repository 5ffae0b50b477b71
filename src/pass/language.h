// What the passes need to know about an output language.
#pragma once

#include "base/outputs.h"

#include <stdbool.h>

struct Plan;

// How a record's members get their offsets.
typedef enum {
    PLACE_BY_ATTRIBUTES, // as in C: by alignment, which attributes can raise or lower
    PLACE_AT_OFFSETS,    // each member states its own, so there is no padding or packing
    PLACE_NATURALLY,     // by alignment alone, of at most a pointer's; there are no unions
} Placement;

// How a call passes records, complex numbers and 128-bit integers.
typedef enum {
    PASS_NATIVELY,   // the compiler applies the platform's rules; see pass/abi.h
    PASS_PLAIN_ONLY, // plain structs as they are, and the rest as words; see pass/flatten.h
    PASS_AS_WORDS,
} Passing;

typedef struct {
    const char *title;     // as messages write it
    const char *extension; // of the files that choose it
    const char *keywords;  // separated by spaces

    bool has_type_namespace; // a type and a function may share a name
    bool has_bindgen_names;  // `outer_inner` for a nested tag, `color_RED` for an enumerator
    bool has_capital_names;  // a name is public only if it starts with a capital
    bool has_placeholders;   // a type that is needed but not selected is declared opaque
    bool is_c; // it has all of C's types, and includes the standard headers; see pass/c_layout.h
    bool always_loads; // it cannot link to a library

    Placement placement;
    Passing passing;
    bool has_collector; // which stops the program at a pointer into the first page
    bool has_long_double;
    bool lacks_variadics;
    bool lacks_empty_types; // every type takes at least a byte
    bool lacks_conventions; // it knows only the system's own
    unsigned largest_type;  // in bytes; 0 for no limit
    unsigned most_words;    // in the arguments of one call that is not native

    // Adds the file at `path` (NULL for standard output), and any that go beside it.
    void (*emit)(const struct Plan *plan, const char *path, Outputs *outputs);
} Language;
