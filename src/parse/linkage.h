// Which definition a C program reaches when it names a function or a variable.
#pragma once

#include "parse/reader.h"

// linkage.c

// Takes note of the directives, if this top-level cursor is file-scope asm.
void linkage_read_assembly(Reader *reader, CXCursor cursor);
// Fills in the linkage of what is external. Returns false, and gives it no symbol, if the header
// defines it so that each program uses its own copy.
bool linkage_read(Reader *reader, Entry *entry);
// Does the same for a static `weakref`, which names an external symbol. False for anything else.
bool linkage_read_weak_reference(Reader *reader, Entry *entry);

// device_code.c

// Why the host cannot reach it, if it is a GPU kernel, or a function or variable of a GPU's.
Problem device_code_problem(Reader *reader, const Entry *entry);
