// Warns of bindings with nothing in them, and says which choice left them so.
#pragma once

#include "cli/run.h"

void empty_selection_report(const Run *run);
