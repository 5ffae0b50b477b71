// Writes a constant's value as a condition in C.
#pragma once

#include "model/model.h"

// True if `object` has this value. Of a large aggregate it asks only about the first scalars.
const char *claim_value(Arena *arena, const char *object, const Value *value, const Type *type);
