// Chooses the macros to probe, and turns clang's answers into declarations.
#pragma once

#include "parse/reader.h"

// Called in the middle of the parse, after the last header.
void macros_plan_probes(Unit *unit);

// Adds a declaration for each macro that the filter allows. Returns false if some need another
// parse: the scan missed them, they need a detail, or another probe swallowed theirs.
bool macros_read(Reader *reader, Decls *into);

// Gives records the defaults that the request names. Reports any that clang rejected.
void macros_read_defaults(Reader *reader);
