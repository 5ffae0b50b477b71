// What a run links: the SDK's libraries, and those that --library names.
#pragma once

#include "cli/run.h"

// Returns NULL after reporting why.
const LinkPlan *linking_plan(const Run *run);

// Adds link directives to the outputs.
bool linking_write(Run *run, const char *format);
