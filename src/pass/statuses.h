// For a library whose profile lists its successes or names its statuses: what the bindings need to
// tell a success from a failure, and to give a status's name.
#pragma once

#include "model/lookup.h"
#include "pass/plan.h"

struct Statuses {
    const char *library;     // its name, which is an identifier
    Type type;               // the status type
    NamedIntegers successes; // at least one; no two have the same value
    NamedIntegers names;     // the first name of each value
};

// Fills in Plan.statuses.
void lower_statuses(Plan *plan);
// NULL if the library has only the usual rule, by which zero alone is a success.
const Statuses *statuses_of(const Plan *plan, const char *library);

// loading.c
// What a loader knows of the library, which includes its status type.
LoadedLibrary lower_library(const Plan *plan, Loadable loadable);
bool lower_is_status(const LoadedLibrary *library, const Type *type);
