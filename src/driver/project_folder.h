// The folder that `sdkbind package` writes to, and what an earlier run left there.
#pragma once

#include "driver/run.h"
#include "lang/project.h"

typedef struct {
    const char *path;
    const char *identity; // the language and the name, as the record has them
    Strings generated;    // by the last run, within the folder
} ProjectFolder;

// Refuses a folder that holds something else.
bool project_folder_open(const Run *run, ProjectFolder *folder);
// Brings the folder up to date, or with --check, reports what is not.
bool project_folder_update(Run *run, const ProjectFolder *folder, const Project *project);
