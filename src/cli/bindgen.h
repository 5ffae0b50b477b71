// The steps of a run that bindgen's users expect, in the order that they happen. Each reports its
// failure.
#pragma once

#include "cli/run.h"

// Reads BINDGEN_EXTRA_CLANG_ARGS, and starts the callbacks.
bool bindgen_begin(Run *run);

// Whether the callbacks want to see macros that no allowlist matches.
bool bindgen_reads_everything(const Run *run);

// Before selection: checks the Rust options together, and applies what changes names and symbols.
bool bindgen_edit_model(Run *run);

// After emitting: formats, reports unused patterns, and tells the callbacks what was read.
bool bindgen_finish(Run *run);
