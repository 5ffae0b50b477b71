// Leads from clang's locations and cursors back to the headers' names and text.
#pragma once

#include "parse/unit.h"

// Interned, so it is compared by address. NULL for no file.
const char *unit_file_name(Unit *unit, CXFile file);
// The whole file that holds the location, or NULL if none does.
const SourceText *unit_source_at(Unit *unit, CXSourceLocation location);

Location unit_locate(Unit *unit, CXSourceLocation location, unsigned *offset);
// The declaration as the header writes it, with its macros not expanded.
const char *unit_text_of(Unit *unit, CXCursor cursor);
// From the name of one declaration to that of a later one. Empty unless one file has both.
Slice unit_text_between(Unit *unit, CXCursor first, CXCursor last);
// Older versions of clang give no comment to a declaration whose name alone is a macro, as those of
// renamed functions are. This finds it. NULL for any other declaration.
const char *unit_comment_of_renamed(Unit *unit, CXCursor cursor);
// Whether a declaration comes from a macro's expansion in a probe, not from the headers.
bool unit_is_in_probe(Unit *unit, CXCursor cursor);
