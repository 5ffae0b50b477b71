// Carries out a member's edits on a copy, with the platform's own tools, and reads the result back.
#pragma once

#include "bundle/plan.h"
#include "bundle/transaction.h"

// Each of these reports its failure.

// Whether the tools are there and the edits fit. Writes nothing.
bool editor_check(const Member *member, Diags *diags);
bool editor_apply(const Member *member, const char *copy, Transaction *transaction);
