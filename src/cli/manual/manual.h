// Everything that describes the command line, written from the tables that the parser reads.
#pragma once

#include "cli/commands.h"

// As --generate-shell-completions and --generate-manual take them. Each ends with NULL.
extern const char *const manual_shell_names[], *const manual_format_names[];

void manual_write_help(Buf *out, const Command *command);
// `name` is from either list.
void manual_write(Buf *out, const char *name);
