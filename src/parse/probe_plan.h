// Chooses the macros to probe, and the cheapest probe that answers for each.
#pragma once

#include "parse/unit.h"

// Called in the middle of the parse, after the last header.
void probes_plan(Unit *unit);

// Why the macro cannot have a probe, if there is a reason.
Problem probe_objection(ParseSession *session, Macro *macro);
// Whether it can have one, and the filter may allow it.
bool probe_is_deserved(ParseSession *session, Macro *macro);
