// Where bindings go, and in which language.
#pragma once

#include "cli/run.h"
#include "pass/language.h"

typedef struct {
    const char *path; // NULL for standard output
    const Language *language;
} Destination;

typedef LIST(Destination) Destinations;

// There is always at least one. Reports wrong usage.
bool destinations_choose(const Run *run, Destinations *into);
