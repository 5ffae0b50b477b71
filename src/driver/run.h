// The state of one run, and the commands that carry out a Request. Every function that returns a
// bool reports its own failure.
#pragma once

#include "driver/request.h"
#include "pass/plan.h"
#include "sdk/pkg_config.h"

// A value of --library, which is FILE or NAME=FILE.
typedef struct {
    const char *file;     // a path, a file's name, or a library's
    const char *replaces; // the name of the model's library that it stands in for, or NULL
} LibraryChoice;

// A model, and the options that go with it. A run has several if it merges or compares versions.
typedef struct {
    Model *model;
    Request *request;          // the user's options, on top of the profile's or the saved ones
    const char *path;          // of the saved model; NULL if headers were parsed
    const char *feature;       // the name of its version, or ""
    const Language *edited_by; // the language that has changed the model for itself, or NULL
    LIST(LibraryChoice) libraries;
} Source;

// A file to write bindings to.
typedef struct {
    const char *path;         // NULL for standard output
    const Language *language; // NULL for a saved model
    VersionPlans versions;    // one plan for each version; none for a saved model
    Arena arena;              // its own, because it may be written on a thread of its own
    Outputs outputs;
} Destination;

typedef enum { PURPOSE_GENERATE, PURPOSE_EXPLAIN, PURPOSE_VERIFY, PURPOSE_READ } Purpose;

typedef struct {
    Arena *arena;
    Diags *diags;
    Request *request;
    Outputs outputs;
    Dependencies read;

    Purpose purpose;
    bool takes_library_versions; // as in Packager
    Target target;
    bool has_named_target; // if not, clang's own default is used
    Sdk *sdk;              // NULL without --sdk
    Packages packages;     // empty without --pkg-config
    LIST(Source *) sources;
    LIST(Destination *) destinations;
    // The shim's defines and includes, and all that follows them. They are NULL without --shim.
    const char *shim_preamble, *shim_body;
    Plans plans; // of every destination
} Run;

// Each command has a file in commands/. It also returns false if it finds a difference.
bool run_generate(Run *run);
bool run_package(Run *run);
bool run_link(Run *run);
bool run_doctor(Run *run);
bool run_explain(Run *run);
bool run_verify(Run *run);
bool run_diff(Run *run);
bool run_bundle(Run *run);

bool run_write_outputs(Run *run);
