// Turns the words of a command line into a Request. Each function reports wrong usage.
#pragma once

#include "cli/commands.h"

// options.c
// Applies the options, and collects the other words. `words` starts after the command's name.
bool words_read_options(Request *request, OptionGroups groups, Strings words, Strings *operands,
                        Diags *diags);

// operands.c
// Puts the operands where the command expects them.
bool words_read_operands(Request *request, const Command *command, Strings operands, Diags *diags);
// What to write instead of an operand that is no header, or NULL if nothing suggests itself.
const char *operand_hint(Arena *arena, const SdkOptions *sdk, const char *word);
