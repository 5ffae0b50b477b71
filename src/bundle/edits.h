// Decides how a member's rpaths and needs change, so that the loader follows its links.
#pragma once

#include "bundle/plan.h"

// Returns NULL if nothing has to change.
const Edits *edits_decide(const BundlePlan *plan, const Member *member);

// Whether the binary is as the edits want it.
bool edits_are_done(const Edits *edits, const Binary *binary);

// What a need is called after the edits.
const char *edits_new_need(const Edits *edits, const char *need);
