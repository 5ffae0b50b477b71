// A record's default is the profile's if it gives one. Otherwise it is zero, except in members that
// have a default of their own.
#pragma once

#include "pass/plan.h"

void choose_defaults(Plan *plan);
