// Variadic calls, for a language that can only call a function with a fixed signature.
//
// Such a language always passes the same things after the named parameters: a double for each
// floating-point register that is still free, and then a run of integer words, which fill the free
// integer registers and go on along the stack. At run time it puts each argument in the one that C
// would have used, and leaves the others zero. The function never reads those.
//
// For example, on AArch64 Linux `printf(format, 1, 2.0)` passes 2.0 in the first of eight doubles,
// and 1 in the first word. Apple wants both on the stack, so there they are words 7 and 8.
#pragma once

#include "model/body.h"
#include "pass/plan.h"

// The most words in a call, including those of the named parameters.
enum { VARIADIC_MOST_WORDS = 32 };

typedef struct {
    Problem problem; // why the function cannot be called in this way, if it cannot
    unsigned floats; // once these are used up, a double goes in the words of the stack
    unsigned words;  // each is as large as a pointer
    // Integers use this many words from the start, and then those from `first_on_stack` on.
    unsigned in_registers, first_on_stack;
    // The function finds its doubles only if %al counts them, which just a C compiler arranges.
    bool needs_float_count;
} VariadicCall;

VariadicCall variadic_call(const Plan *plan, const Signature *signature);

// What a call in a translated body passes that would fail at run time, or NULL.
const char *variadic_refuses_arguments(const Plan *plan, const Node *call);
