// Finds the names that a crate defines beside its bindings. One that was written for bindgen may
// define by hand any macro that bindgen drops.
#pragma once

#include "cli/run.h"

// Fills in RustSettings.own_items from the raw lines and --yield-to. Reports its failure.
bool own_items_read(Run *run);
