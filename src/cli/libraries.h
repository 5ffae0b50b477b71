// --library: names the libraries to load or link, where no profile does.
#pragma once

#include "cli/destinations.h"
#include "pass/report.h"

// Reports a NAME that the model does not have, and a linker's flag.
bool library_choice_read(const Run *run, const char *value, LibraryChoice *into);

// Adds each value to the model's libraries, or lets it replace one. Reports wrong usage.
bool libraries_apply(Run *run, Strings values);

// Warns if nothing that is written will load or link what --library names.
void libraries_warn_if_unused(const Run *run, Destinations destinations);

// Says so if the plan's bindings have functions to load, and no library to load them from.
void libraries_note_none(Report *report, const Plan *plan);
