// Which libraries never go into a bundle.
#pragma once

#include "bundle/plan.h"

// The last part of a need, in lower case where the loader ignores case.
const char *need_key(Arena *arena, const char *need, BinaryFormat format);

// Judges by name alone. Gives OUTSIDE_NONE for a library that belongs in the bundle.
Outside outside_reason(const BundlePlan *plan, const char *need, BinaryFormat format);

// Whether it is a build-time rpath that, with --only, no untouched library relies on.
bool rpath_may_go(const BundlePlan *plan, const Binary *binary, const char *rpath);
