// Rewrites a call so that it passes only scalars.
//
// Libraries that call C at run time get scalars right, and unions, packed records and records that
// run out of registers wrong. So we apply the platform's rules ourselves, and list the words that
// leave the registers and the stack as C would.
//
// For example, on x86-64 `void f(struct { long a; double b; } s, int n)` becomes a call with three
// arguments: the first eight bytes of `s` as an integer, its next eight as a double, and `n`.
#pragma once

#include "pass/plan.h"

typedef enum {
    WORD_PARAM,   // a scalar parameter, in its own type
    WORD_INTEGER, // eight bytes of a value, with zeros for any beyond its end
    WORD_DOUBLE,  // the same, for a floating-point register
    WORD_FLOAT,   // four bytes of a value
    WORD_COPY,    // the address of a copy of a parameter, aligned as its type is
    WORD_RESULT,  // the address of room for the result, aligned as its type is
    WORD_FILLER,  // eight bytes that only use up an integer register or room on the stack
    WORD_FLOAT_FILLER,
} WordKind;

typedef struct {
    WordKind kind;
    size_t param;    // the parameter that it comes from
    uint64_t offset; // in that parameter, or in the result
} Word;

typedef LIST(Word) Words;

// Whether it holds some of a value's own bytes.
static inline bool word_is_piece(Word word)
{
    return word.kind == WORD_INTEGER || word.kind == WORD_DOUBLE || word.kind == WORD_FLOAT;
}

// Whether the word goes in a floating-point register. It does not answer for a WORD_PARAM.
static inline bool word_is_float(Word word)
{
    return word.kind == WORD_DOUBLE || word.kind == WORD_FLOAT || word.kind == WORD_FLOAT_FILLER;
}

typedef enum {
    RESULT_AS_DECLARED,
    RESULT_IN_WORDS,        // declare a struct of the result's words, its only word, or void
    RESULT_THROUGH_POINTER, // the first argument is a WORD_RESULT, which is also returned
} ResultForm;

typedef struct {
    Problem problem;   // why the call cannot be made, if it cannot
    bool is_flattened; // if not, every type can be passed as it is, and the rest is not set
    Words arguments;
    ResultForm result_form;
    Words result;
} FlatCall;

FlatCall flatten_call(const Plan *plan, const Signature *signature);

// Whether the call is flattened on the plan's target, or on any other of Model.platforms.
bool flatten_is_needed(const Plan *plan, const Signature *signature);
// Whether there are several platforms, and no one list of words is sure to serve them all.
bool flatten_differs_by_platform(const Plan *plan, const Signature *signature);

// As flatten_call, and a call that is not flattened has a WORD_PARAM for each parameter.
FlatCall flatten_with_arguments(const Plan *plan, const Signature *signature);

// As flatten_call, but even a plain result becomes words where it can: a callback may not return a
// struct.
FlatCall flatten_callback(const Plan *plan, const Signature *signature);
