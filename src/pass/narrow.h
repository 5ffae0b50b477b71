// Filters a saved model further. Its own selection stands: nothing that it left out comes back.
#pragma once

#include "model/filter.h"

void narrow_selection(Arena *arena, Model *model, const Filter *filter);

// Drops what a parse with the same filter would not have read.
void narrow_to_needed(Arena *arena, Model *model);
