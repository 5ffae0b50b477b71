// Gets a run's model from its headers or from a saved one, and marks what is selected.
#pragma once

#include "cli/run.h"

typedef enum { READ_SELECTED, READ_EVERYTHING } ReadScope;

// Finds the SDK, applies its profile, parses and selects, or reads what --from names. Reports its
// failure.
bool source_load(Run *run, ReadScope scope);

typedef LIST(Run *) Runs;

// Gives each of the run's saved models a run of its own, and checks that they are versions of one
// SDK for one target. Reports its failure.
bool source_load_versions(Run *run, Runs *into);

// C text that declares what the parse saw: the profile's defines, then the headers.
const char *source_preamble(const Run *run);

// Adds the model to the outputs, as JSON.
void source_save(Run *run, const char *path);
