// The state of one run, and the steps that several commands share. Each step reports its failure.
#pragma once

#include "base/outputs.h"
#include "cli/options.h"
#include "sdk/link_formats.h"

// A value of --library: FILE, or NAME=FILE.
typedef struct {
    Loadable *replaced; // the model's library that it stands in for, or NULL
    const char *file;   // a path, a file's name, or a library's
} LibraryChoice;

typedef struct {
    Arena *arena;
    Diags *diags;
    Arguments arguments;
    Config *config; // the one in `arguments`
    Outputs outputs;
    Dependencies read;

    Target target;
    bool has_named_target; // otherwise clang's own default is used
    Sdk *sdk;              // NULL without --sdk
    Model *model;
    LIST(LibraryChoice) library_choices;
} Run;

// Settles the target, and loads the SDK's profile if there is one.
bool run_open_sdk(Run *run);
// Does that, and finds the SDK.
bool run_find_sdk(Run *run);

bool run_write_outputs(Run *run);
