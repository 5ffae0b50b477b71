// The passes that change the model itself. They run before any language is chosen.
#pragma once

#include "pass/settings.h"

// symbols.c
// Applies the options that change which symbol a function or a variable has.
void choose_symbols(Arena *arena, Model *model, const SymbolSettings *settings);

// select.c
// Marks what is bound: all that an allowlist matches, and what that needs, less what is blocked.
void select_declarations(Arena *arena, Model *model, const Filter *filter);

// narrow.c
// Filters a saved model further. Its own selection stands: nothing that it left out comes back.
void narrow_selection(Arena *arena, Model *model, const Filter *filter);
// Drops what a parse with the same filter would not have read.
void narrow_to_needed(Arena *arena, Model *model);
