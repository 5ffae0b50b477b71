// The last step of generating: writes the outputs and their depfile, or only checks them.
#pragma once

#include "cli/run.h"

// Reports options that cannot be met, before any work is done.
bool results_check_options(const Run *run);

// Under --check, returns false if an output is stale.
bool results_deliver(Run *run);
