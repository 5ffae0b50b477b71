// Tells a build system what the outputs were made from.
#pragma once

#include "base/diag.h"

// Writes the rules that Make, Ninja and CMake read from a C compiler. Reports a file whose name
// they cannot hold.
bool depfile_write(Buf *out, Strings targets, Strings files, Diags *diags);

// Adds lines that only GNU Make reads, which make the targets stale once one of the environment
// variables has another value than it has now.
void depfile_write_variables(Buf *out, Strings targets, Strings variables);
