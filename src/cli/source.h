// Gets a run's model from its headers, and marks what is selected.
#pragma once

#include "cli/run.h"

typedef enum { READ_SELECTED, READ_EVERYTHING } ReadScope;

// Finds the SDK, applies its profile, parses and selects. Reports its failure.
bool source_load(Run *run, ReadScope scope);

// C text that declares what the parse saw: the profile's defines, then the headers.
const char *source_preamble(const Run *run);
