// Gets a run's model from a file that an earlier run saved.
#pragma once

#include "cli/source.h"

extern const OptionGroup model_options;

// Refuses the options that only a parse or an installed SDK could honour.
bool source_check_saved_usage(const Run *run);

// Loads the model, takes its options, and applies the user's filter. Reports its failure.
bool source_open_saved(Run *run, const char *path, ReadScope scope);

// Refuses two models of different SDKs or targets.
bool source_check_comparable(const Run *a, const char *a_path, const Run *b, const char *b_path);
