// Chooses the typedefs of `void *` that are integers, in a language whose collector stops the
// program at a pointer such as 0x1.
#pragma once

#include "pass/plan.h"

// They are those that the header casts a number to, and those that a pattern of `asked` matches.
void choose_integer_handles(Plan *plan, const Patterns *asked);

// Whether the type is such a typedef, or another name for one.
bool is_integer_handle(const Plan *plan, const Type *type);
