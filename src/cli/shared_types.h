// --types-from: libraries that are generated apart take their common types from one module.
#pragma once

#include "cli/destinations.h"

// Marks the types of the run's model that the other modules define. Reports its failure.
bool shared_types_mark(Run *run, Destinations destinations);
