// Some libraries give every symbol a prefix or a version by pasting: `#define open
// VERSIONED(open)`. One header renames thousands, of which few are declared, and each error costs
// clang as much as five probes. So such a macro is asked only for the name that it makes, which
// cannot fail. This is for C alone, where a name is simple to look up.
#pragma once

#include "parse/reader.h"

// What these probes need before them.
extern const char rename_definitions[];

// Call macro_objection() first.
bool rename_is_likely(const Macro *macro);
// The probe is a string literal, for the batch.
Probe *rename_add_probe(Arena *arena, Probes *literals, Macro *macro);

// With neither a target nor `is_undeclared`, only an ordinary probe can tell what the macro is.
typedef struct {
    const CXCursor *target; // a function, a variable or an enumerator
    bool is_undeclared;
} Rename;

const char *rename_new_name(Arena *arena, CXCursor answer);
Rename rename_look_up(Reader *reader, const char *name);
