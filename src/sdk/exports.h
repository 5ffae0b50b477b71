// Reads the symbols that a library offers to a linker.
#pragma once

#include "base/map.h"

#include <stdbool.h>

// Adds them to the set. Returns false unless the file is a shared ELF library, or an archive with
// the index that GNU's and Microsoft's tools write, as an import library is.
bool exports_read(Arena *arena, const char *path, Map *symbols);
