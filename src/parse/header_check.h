// Refuses, before clang sees it, a path that cannot be a header.
#pragma once

#include "base/diag.h"

void header_check(const char *path, Diags *diags);
