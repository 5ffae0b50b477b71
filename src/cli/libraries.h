// --library: names the shared libraries that loaders open, where no profile does.
#pragma once

#include "cli/run.h"

// Adds each value to the model's libraries, or lets it replace one. Reports wrong usage.
bool libraries_apply(Run *run, Strings values);
