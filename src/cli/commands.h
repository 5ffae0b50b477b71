// The commands. Each has a file of its own.
#pragma once

#include "cli/options_bindings.h"
#include "cli/run.h"

typedef struct {
    const char *name;
    const char *usage; // what follows the name
    const char *summary;
    const char *example;
    OptionGroups options;
    // Returns false if it failed or found a difference.
    bool (*run)(Run *run);
} Command;

extern const Command generate_command, link_command, doctor_command, explain_command,
    verify_command, diff_command, bundle_command;

extern const OptionGroup loading_options;

// Other commands take these too, to see the same bindings.
#define GENERATE_OPTION_GROUPS                                                                     \
    &sdk_options, &model_options, &output_options, &selection_options, &style_options,             \
        &rust_options, &trait_options, &loading_options, &bindgen_options, &general_options
extern const OptionGroup *const generate_options[];

// The first is the one that needs no name. Ends with NULL.
extern const Command *const commands[];
