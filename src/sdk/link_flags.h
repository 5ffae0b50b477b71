// A link plan as a compiler's arguments: gcc's, or cl's and link's for an MSVC target.
#pragma once

#include "sdk/link_plan.h"

Strings link_compile_flags(Arena *arena, const LinkPlan *plan);
// The folders, the libraries and the rpaths, in that order.
Strings link_linker_flags(Arena *arena, const LinkPlan *plan);

// Converts the plan for tools that take gcc's flags on every system.
LinkPlan link_plan_for_gcc(Arena *arena, const LinkPlan *plan);

// One library's part of the linker's flags.
Strings link_library_flags(Arena *arena, const LinkPlan *plan, const LinkedLibrary *library);
Strings link_rpath_flags(Arena *arena, const char *rpath);
// What follows the rpaths, so that the libraries find the files that they open by name.
Strings link_opened_flags(Arena *arena, const LinkPlan *plan);
