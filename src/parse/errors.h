// Clang's errors: those of the headers are reported, and those of the probes are their answers.
#pragma once

#include "parse/unit.h"

// Reports the unit's errors with their notes and hints. Returns whether it had none.
bool errors_report(Unit *unit);

// Gives each error in the probe file to its probe. Returns whether all errors were there.
bool errors_blame_probes(Unit *unit);
