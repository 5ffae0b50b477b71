// The next step after one of clang's errors.
#pragma once

#include "parse/unit.h"

// NULL if we know of none.
const char *error_hint(Unit *unit, CXDiagnostic error, const char *message);
