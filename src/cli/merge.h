// What `generate` does with more than one --from.
#pragma once

#include "cli/destinations.h"

// Adds the merged Rust to the outputs, and the table of its features. Reports its failure.
bool merge_models(Run *run, Destinations destinations);
