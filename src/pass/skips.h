// Finds what a language cannot express.
#pragma once

#include "pass/plan.h"

// Marks each such declaration with the reason. A skip spreads to whatever depends on it.
void skip_inexpressible(Plan *plan);

// Why the value cannot be written as a constant of its type, if there is a reason.
Problem value_problem(const Plan *plan, const Value *value, const Type *type);

// Why the language cannot call a function of this type, if there is a reason.
Problem call_problem(const Plan *plan, const Signature *signature);

// defaults.c
// A record's default is the profile's if it gives one. Otherwise it is zero, except in members that
// have a default of their own.
void choose_defaults(Plan *plan);
