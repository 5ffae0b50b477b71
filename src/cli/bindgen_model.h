// What options and callbacks change in a model before anything is selected.
#pragma once

#include "cli/run.h"

// Tells the callbacks about each macro, and leaves out those that they ignore.
void bindgen_show_macros(Run *run);

// Settles the symbol of each function and variable, and then its name.
void bindgen_choose_symbols(Run *run);
