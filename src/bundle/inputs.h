// Adds the binaries that the user named to a plan, and checks the folders that will be written to.
#pragma once

#include "bundle/plan.h"

// Returns false after reporting why.
bool inputs_add(BundlePlan *plan);

// Whether the folder holds an SDK's or the system's libraries.
bool is_protected_folder(const BundlePlan *plan, const char *folder);
