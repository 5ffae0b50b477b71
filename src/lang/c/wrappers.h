// The C file that gives static and inline functions symbols to link to.
#pragma once

#include "pass/plan.h"

// Wraps each function that any of the plans binds. `preamble` includes the headers.
void c_wrappers(Buf *out, const char *preamble, Plans plans);
