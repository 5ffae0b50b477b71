// The lines that a person reads while a bundle is made.
#pragma once

#include "bundle/plan.h"

void progress_member(const BundlePlan *plan, const Member *member);
// What stays outside, and the total.
void progress_end(const BundlePlan *plan);
