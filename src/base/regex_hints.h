// Why a pattern may have matched nothing.
#pragma once

#include "base/regex.h"

const char *pattern_hint(Arena *arena, const Pattern *pattern);
