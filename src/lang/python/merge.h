// One module for several versions and targets. Only python.c, merge.c and package.c need this.
#pragma once

#include "lang/pieces.h"
#include "lang/project.h"
#include "lang/python/emitter.h"

// Every variant's module has the same parts, in the same order.
typedef enum {
    PART_SUPPORT,    // code that any variant may share; the choice is made after it
    PART_STATEMENTS, // whole statements
    PART_ENTRIES,    // lines of a dictionary, after its opening and before its closing
    PART_FIXED,      // is the same in every variant
} PartKind;

typedef struct {
    PartKind kind;
    Strings pieces;
} Part;

typedef struct ModuleParts {
    Cutter cutter;
    LIST(Part) parts;
} ModuleParts;

// These two do nothing unless modules are being merged.
void python_end_piece(Emitter *e);
void python_end_part(Emitter *e, PartKind kind);

// python.c
// Writes to Emitter.out and Emitter.stub. `engine_path` is that of a module for a compiled engine
// to be named after, or NULL for no engine.
void python_write_module(Emitter *e, const char *engine_path, Outputs *outputs);

// merge.c
void python_merge(VersionPlans versions, const char *path, Outputs *outputs);
// What the variant's engine is named after, as "_bindings_2" is for "_bindings".
const char *python_variant_stem(Arena *arena, const char *stem, size_t variant);

// package.c
extern const Packager python_packager;
