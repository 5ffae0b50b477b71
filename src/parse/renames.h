// Some libraries give every symbol a prefix or a version by pasting: `#define open
// VERSIONED(open)`. One header renames thousands, of which few are declared, and each error costs
// clang as much as five probes. So such a macro is asked only for the name that it makes, which
// cannot fail.
#pragma once

#include "parse/reader.h"

// What these probes need before them. In C++, where only clang can look a name up, they become
// ordinary ones.
extern const char rename_definitions[];

// Call macro_objection() first.
bool rename_is_likely(const Macro *macro);
Probe *rename_add_probe(Arena *arena, Probes *probes, Macro *macro);

// With neither a target nor `is_undeclared`, only an ordinary probe can tell what the macro is.
typedef struct {
    const char *name;
    const CXCursor *target; // a function, a variable or an enumerator
    bool is_undeclared;
} Rename;

Rename rename_read(Reader *reader, CXCursor answer);
