// Turns clang's answers to the probes into declarations.
#pragma once

#include "parse/reader.h"

// Adds a declaration for each macro that the filter allows. Returns false if some need another
// parse: the scan missed them, they need a detail, or another probe swallowed theirs.
bool macros_read(Reader *reader, Decls *into);

// Gives records the defaults that the request names. Reports any that clang rejected.
void macros_read_defaults(Reader *reader);
