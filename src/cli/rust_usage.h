// Finds Rust options that cannot go together, whether a user, a profile or a model gave them.
#pragma once

#include "cli/run.h"

// Reports each as wrong usage.
bool rust_usage_check(const Run *run);
