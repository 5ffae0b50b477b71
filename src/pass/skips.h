// Marks what the language cannot express, with the reason. A skip spreads to what depends on it.
#pragma once

#include "pass/plan.h"

void skip_inexpressible(Plan *plan);

// Why the value cannot be written as a constant of its type, as a clause, or NULL if it can.
const char *value_problem(Plan *plan, const Value *value, const Type *type);

// Whether it points to a function or a variable, and so cannot be made before their library loads.
bool value_holds_address(const Value *value);

// Whether the value is a number in a function pointer, such as SIG_IGN. No constant can hold one
// in a language that checks its pointers.
bool value_is_sentinel_function(const Value *value, const Type *type);
