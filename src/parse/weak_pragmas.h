// Adds to MacroTable.weak_names what the operator _Pragma may make weak.
#pragma once

#include "parse/unit.h"

void weak_pragmas_scan(MacroTable *table, SourceText source);
// Takes each use of a macro, if the scan has set MacroTable.has_weak_operator.
void weak_pragmas_note_expansion(Unit *unit, CXCursor expansion);
