// Sorts a compiler's answers by how much they matter, and writes them for the user.
#pragma once

#include "verify/checks.h"

typedef struct {
    Arena *arena;
    size_t agreed;
    Strings mismatches, macros, unchecked, unexported;
} Findings;

void findings_add_answers(Findings *findings, const Questions *questions);
void findings_add_unexported(Findings *findings, Decls missing);
// Writes a section for each kind that was found.
void findings_write(Buf *out, const Findings *findings);
