// Runs rustfmt on the Rust outputs, if an option asks for that.
#pragma once

#include "cli/run.h"

// Reports its failure.
bool rustfmt_outputs(Run *run);
