// Turns a run's model into each of its outputs.
#pragma once

#include "cli/destinations.h"
#include "pass/plan.h"

// Reports what each language leaves out. Returns the plans, of which a saved model has none.
Plans emit_destinations(Run *run, Destinations destinations);
