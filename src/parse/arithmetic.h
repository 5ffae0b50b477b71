// Tells the macros that need no compiler to evaluate: literals, joined by the arithmetic and
// bitwise operators, and the names of earlier such macros. `(BASE << 2) | 1` is one, and
// `(int)1`, `1 < 2` and the name of an enumerator are not.
#pragma once

#include "parse/macro_table.h"

// Sets Macro.is_arithmetic for every macro that clang has settled.
void arithmetic_mark(MacroTable *table);
