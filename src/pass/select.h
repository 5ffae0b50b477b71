// Marks what is bound: all that an allowlist matches, and what that needs, less what is blocked.
// It runs once, before any language is chosen.
#pragma once

#include "model/filter.h"

void select_declarations(Arena *arena, Model *model, const Filter *filter);
