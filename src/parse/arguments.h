// The command line that clang gets.
#pragma once

#include "parse/unit.h"

Strings arguments_for_clang(const ParseSession *session);

// The indexer drops what clang says of its arguments, and a misspelt one can change every layout.
// So any that are not plain paths or macros are tried on an empty file. Reports their errors.
bool arguments_check(const ParseSession *session);

// Reports that clang would not start with the user's arguments.
void arguments_report_rejected(const ParseSession *session);
