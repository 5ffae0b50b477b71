// --library: names the shared libraries that loaders open, where no profile does.
#pragma once

#include "cli/run.h"
#include "pass/report.h"

// A value of --library: FILE, or NAME=FILE.
typedef struct {
    Loadable *replaced; // the model's library of that NAME, or NULL
    const char *file;   // a path, a file's name, or a library's
} LibraryChoice;

// Reports a NAME that the model does not have.
bool library_choice_read(const Run *run, const char *value, LibraryChoice *into);
const char *library_linker_input(Arena *arena, const char *file);

// Adds each value to the model's libraries, or lets it replace one. Reports wrong usage.
bool libraries_apply(Run *run, Strings values);

// Says so if the plan's bindings have functions to load, and no library to load them from.
void libraries_note_none(Report *report, const Plan *plan);
