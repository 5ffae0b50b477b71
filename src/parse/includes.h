// Tells the system's headers from the library's, and records how the library's set them up.
#pragma once

#include "parse/reader.h"

// These two are called in the order in which clang met the directives.
void includes_note_include(Unit *unit, CXCursor directive);
void includes_note_macro(Unit *unit, const Macro *macro);

// Gives each declaration the header of the system that declares it, and fills in Model.setup.
void includes_read(Reader *reader, Model *model);
