// The active Python environment and its PyTorch, read from their files: starting Python would take
// longer than all the rest, and importing PyTorch takes seconds.
#pragma once

#include "base/list.h"

// The variables that name an active environment, the innermost first. Ends with NULL.
extern const char *const python_environment_variables[];

// The folders that hold an environment's packages.
Strings python_site_folders(Arena *arena, const char *prefix);

typedef struct {
    const char *site;   // the folder that holds torch/, and the wheels that it loads
    const char *prefix; // of the environment; NULL if PYTHONPATH or the user's own site has it
    bool is_conda;
    const char *version_file, *version_text;
} Torch;

// Returns NULL if there is none. Adds the folders and the variables that it tried to the lists.
const Torch *torch_find(Arena *arena, Strings *tried, Strings *variables);

// A string that torch/version.py assigns, such as "__version__". NULL if it assigns none.
const char *torch_value(Arena *arena, const Torch *torch, const char *key);
