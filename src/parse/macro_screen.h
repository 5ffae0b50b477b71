// Decides from their text which macros are worth a probe. A probe that fails costs time, and one
// that is unbalanced or enormous could harm the parse.
#pragma once

#include "model/problem.h"
#include "parse/macro_table.h"

enum { MOST_PARAMETERS = 16 };

typedef enum {
    TRAIT_NAME = 1 << 0, // an identifier or keyword that is not a macro
    TRAIT_LITERAL = 1 << 1,
    TRAIT_OPERATOR = 1 << 2, // one that cannot be part of a type's name
    TRAIT_COMMA = 1 << 3,
    TRAIT_PASTE = 1 << 4,
    TRAIT_FLOAT = 1 << 5,
    TRAIT_UNSAFE = 1 << 6, // unbalanced brackets, or a semicolon
    TRAIT_UNBALANCED = 1 << 7,
    TRAIT_PLACE = 1 << 8, // __LINE__, __DATE__ and their kind
} MacroTrait;

// The position of the parameter with this name, or -1. Those past the limit share the last place.
int macro_parameter_index(const MacroDefinition *definition, Slice name);

// Why the macro cannot be a value, if there is a reason. Fills in its summary.
Problem macro_objection(MacroTable *table, Macro *macro);

// Why it is not safe to expand in a function's body, if there is a reason. Fills in its summary.
Problem macro_call_objection(MacroTable *table, Macro *macro);

// Whether C text uses __DATE__, __FILE__ or their kind, directly or through macros.
bool text_depends_on_place(MacroTable *table, const char *text);

// Whether it may expand to nothing but a name or a type. Call macro_objection() first.
bool macro_may_be_alias(const Macro *macro);
