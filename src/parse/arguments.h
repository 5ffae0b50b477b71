// The command line that clang gets.
#pragma once

#include "parse/unit.h"

Strings arguments_for_clang(const ParseSession *session);
// Whether they choose C++, or any other language than C.
bool arguments_choose_cpp(const ParseSession *session);

// The indexer ignores an argument that it does not know, which can change every layout, and crashes
// on an unknown target. So all but plain paths and macros are tried on an empty file first.
bool arguments_check(const ParseSession *session);

// Reports that clang would not start with the user's arguments.
void arguments_report_rejected(const ParseSession *session);
