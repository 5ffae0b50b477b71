// The options that a model carries, so that --from needs none of them again. Selection is not among
// them: the model holds its result.
#pragma once

#include "cli/run.h"

// Lists them in the model's origin, and warns of any that a model cannot hold.
void saved_options_record(const Run *run, Origin *origin);

// Puts the model's options beneath the user's. Reports one that no model should hold.
bool saved_options_apply(Run *run, const char *path);

// Whether the user asked for less than the model holds.
bool saved_options_are_narrowed(const Run *run);
