// Words that are in the wrong place on the command line, and where they belong.
#pragma once

#include "cli/options.h"

// What to write instead of an operand that is no header, or NULL if nothing suggests itself.
const char *misplaced_operand_hint(Arena *arena, const Config *config, const char *word);

// Reports an operand that was meant for an option.
bool misplaced_check_headers(const Config *config, Diags *diags);

// For a command that reads no headers. Reports any operand.
bool misplaced_check_no_operands(const Config *config, const char *command, Diags *diags);

// Reports one of the command's own options after "--".
bool misplaced_check_clang_arguments(const Config *config, OptionGroups groups, Diags *diags);
