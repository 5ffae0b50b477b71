// Adds the libraries and data that a member opens while it runs.
#pragma once

#include "bundle/plan.h"

void parts_add(BundlePlan *plan, Member *member);
