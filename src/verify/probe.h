// Has a compiler answer the checks.
#pragma once

#include "verify/checks.h"
#include "verify/compiler.h"

// `preamble` includes the headers. Reports a compiler that cannot read them, or is for another
// target.
bool probe_answer(const Compiler *compiler, const char *preamble, const Questions *questions,
                  const Target *target);
