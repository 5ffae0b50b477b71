// Describes a finished bundle as JSON. docs/bundling.md lists the keys.
#pragma once

#include "bundle/plan.h"

bool manifest_is_printed(const BundleOptions *options);

// Does nothing unless --manifest was given. Reports its failure.
bool manifest_write(const BundlePlan *plan);
