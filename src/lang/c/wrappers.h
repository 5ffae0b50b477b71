// The C file that gives static and inline functions symbols to link to.
#pragma once

#include "pass/plan.h"

// Wraps each function that any of the plans binds. `preamble` includes the headers.
// `are_exported` lets a loader find them in a DLL or in a program. `is_wanted` is by Decl.index,
// or NULL for all.
void c_wrappers(Buf *out, const char *preamble, Plans plans, bool are_exported,
                const bool *is_wanted);
