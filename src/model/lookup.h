// Finds what a profile's rules name: declarations, and integer constants.
#pragma once

#include "model/model.h"

// An enumerator, or a macro for an integer.
typedef struct {
    const char *name;
    Integer value;
} NamedInteger;

typedef LIST(NamedInteger) NamedIntegers;

void lookup_enumerators(Arena *arena, const Decl *enumeration, NamedIntegers *into);
// Keeps only the first name of each value.
NamedIntegers lookup_first_names(Arena *arena, NamedIntegers all);
// All of the model's, whether or not they are selected, in the order of its declarations.
NamedIntegers lookup_integers(Arena *arena, const Model *model);
// Takes digits, with or without a minus sign. Returns false for any other text.
bool lookup_number(const char *text, Integer *value);
// Takes digits or a constant's name.
bool lookup_integer(Arena *arena, const Model *model, const char *text, Integer *value);

// NULL if there is none of that family. A typedef's name finds the record that it stands for.
const Decl *lookup_function(const Model *model, const char *name);
const Decl *lookup_record(const Model *model, const char *name);

// Compiles a rule's regexes, and reports one that is not valid.
Patterns lookup_patterns(Strings regexes, Diags *diags);
