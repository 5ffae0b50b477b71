// The results of a run. All files are written beside their places before any is moved in, so a
// failure leaves the old ones as they were.
#pragma once

#include "base/diag.h"

typedef struct {
    const char *path; // NULL for standard output
    Buf contents;
    bool is_unnamed; // the user did not ask for it by name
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

// Ends a comment near the top of a generated file, after "Generated " or "generated ".
#define OUTPUT_MARK "by sdkbind. Regenerate this file; do not edit it."

// Adds a file that the user did not name, such as a stub beside a module. Whatever is already there
// is replaced only if it carries our mark, so the contents must carry it too.
Buf *outputs_add_unnamed(Outputs *outputs, const char *path);

// Whether it is a file that carries one of our marks, or has nothing in it.
bool outputs_is_ours_or_empty(Arena *arena, const char *path);

// Refuses to overwrite any of `inputs` or a file of the user's, or to write one file twice.
bool outputs_write(const Outputs *outputs, Strings inputs, Diags *diags);

// Changes no file, and reports each that writing would change, apart from its line ends and byte
// order mark, which a checkout may have altered. If there is none, prints standard output's share.
bool outputs_check(const Outputs *outputs, Diags *diags);
