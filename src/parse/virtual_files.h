// Text that clang reads under a name of our choosing.
//
// libclang's own unsaved files will not do. Its indexer frees them when the parse ends, and then
// still reads them for comments and line numbers. So each is a temporary file, which clang loads.
#pragma once

#include "base/text.h"

typedef struct {
    const char *name;
    Slice text;
    const char *temporary; // that holds it, once it has been offered
} VirtualFile;

typedef LIST(VirtualFile) VirtualFiles;

VirtualFile virtual_file(const char *name, const char *text);

// Writes the files, and adds the arguments that lead clang to them. On failure, see os_error().
bool virtual_files_offer(Arena *arena, VirtualFiles files, Strings *arguments);
// Call it after the parse, or after an offer that failed.
void virtual_files_remove(VirtualFiles files);
