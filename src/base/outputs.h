// The results of a run. All files are written beside their places before any is moved in, so a
// failure leaves the old ones as they were.
#pragma once

#include "base/diag.h"

typedef struct {
    const char *path; // NULL for standard output
    Buf contents;
} Output;

typedef struct {
    Arena *arena;
    LIST(Output *) all;
} Outputs;

// What the outputs were made from, for build systems that run again when it changes.
typedef struct {
    Strings files, variables;
} Dependencies;

// Returns the buffer to fill.
Buf *outputs_add(Outputs *outputs, const char *path);

// Refuses to overwrite any of `inputs`, or to write one file twice.
bool outputs_write(const Outputs *outputs, Strings inputs, Diags *diags);

// Changes no file, and reports each that writing would change, apart from its line ends and byte
// order mark, which a checkout may have altered. If there is none, prints standard output's share.
bool outputs_check(const Outputs *outputs, Diags *diags);
