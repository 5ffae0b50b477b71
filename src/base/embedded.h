// The files that are built into the binary: profiles, wrapper headers, and the support code that
// generated bindings carry. scripts/embed.sh writes the table.
#pragma once

#include "base/list.h"

typedef struct {
    const char *path; // from the root of the source tree
    const char *text;
} EmbeddedFile;

// Ends with a NULL path.
extern const EmbeddedFile embedded_files[];

// NULL if there is no such file.
const char *embedded_text(const char *path);
