// Writes a constant's value as a condition in C.
#pragma once

#include "model/model.h"

// A bit-field's value as a `type`. gcc cannot always decide a comparison with the field itself.
const char *claim_copy(Arena *arena, const char *type, const char *bitfield);

// True if `object` has this value. Of a large aggregate it asks only about the first scalars.
const char *claim_value(Arena *arena, const char *object, const Value *value, const Type *type);
