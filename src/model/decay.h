// C passes an array or a function as a pointer.
#pragma once

#include "model/type.h"

// The type of a parameter that is written with this one.
const Type *type_decay(Arena *arena, const Type *written, unsigned pointer_size);
