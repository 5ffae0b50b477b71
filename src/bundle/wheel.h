// A wheel is unpacked beside the other packages of an environment, so it can load their libraries.
#pragma once

#include "bundle/plan.h"

// Where `folder` will lie once the wheel is installed, as a path below the wheel's root. NULL if it
// is neither in the wheel nor in an installed package.
const char *wheel_place_of(const BundlePlan *plan, const char *folder);

// Whether the two places are in one top-level package.
bool wheel_is_same_package(const BundlePlan *plan, const char *a, const char *b);

// For a member that has been bundled before: its rpaths into other packages, which lead nowhere
// until the wheel is installed.
Strings wheel_sibling_rpaths(const BundlePlan *plan, const Member *member);
