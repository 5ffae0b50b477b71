// Makes one model of several, for a language whose output cannot choose a version or a target when
// it is built. Whatever the result declares is right in each model that has it.
//
// What only some models have is kept, since a symbol that is missing is found out at run time. What
// they have in different forms gets a problem, and so does whatever depends on its layout. If
// `struct box` has two sizes, `void put(struct box)` is refused, and `void fill(struct box *)`
// stays.
#pragma once

#include "model/model.h"

typedef struct {
    const Model *model;
    const char *version; // such as "foo-2010", or ""
} UnitedPart;

typedef LIST(UnitedPart) UnitedParts;

// Takes the oldest version first. Returns NULL after reporting targets that cannot be united.
const Model *models_unite(Arena *arena, UnitedParts parts, Diags *diags);
