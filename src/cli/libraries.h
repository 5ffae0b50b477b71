// --library: names the shared libraries that loaders open, where no profile does.
#pragma once

#include "cli/run.h"
#include "pass/report.h"

// Adds each value to the model's libraries, or lets it replace one. Reports wrong usage.
bool libraries_apply(Run *run, Strings values);

// Says so if the plan's bindings have functions to load, and no library to load them from.
void libraries_note_none(Report *report, const Plan *plan);
