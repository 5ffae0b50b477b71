// A process loads one library of each soname, so two packages that bundle libx.so.1 would both get
// whichever came first. The libraries of a shared object are therefore renamed, as in
// libx-5f0c1e9a77b2.so.1. Plans go by the plain name until every member is known.
#pragma once

#include "bundle/plan.h"

// The name without the mark that makes it unique, if it has one.
const char *name_without_mark(Arena *arena, const char *name);

// The unique name under which an earlier run put that library into the folder, or NULL.
const char *name_of_earlier_copy(Arena *arena, const char *folder, const char *name);

// Gives each copy its final name and place, and makes the links follow.
void names_decide(BundlePlan *plan);
