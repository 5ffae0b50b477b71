// The commands, as the command line and the manual know them.
#pragma once

#include "driver/run.h"

// What a command makes of the words that are not options.
typedef enum {
    OPERANDS_NONE,
    OPERANDS_HEADERS,
    OPERANDS_NAME_AND_HEADERS,
    OPERANDS_TWO_MODELS,
    OPERANDS_BINARIES,
} Operands;

typedef struct {
    const char *name;
    const char *usage; // what follows the name
    const char *summary;
    const char *example;
    Operands operands;
    const OptionGroup *groups[8]; // read these through command_groups()
    bool takes_several_models;
    bool (*run)(Run *run);
} Command;

// The one that needs no name.
extern const Command *const default_command;
// Ends with NULL.
extern const Command *const commands[];

OptionGroups command_groups(Arena *arena, const Command *command);
