// What a macro's expression is made of, which decides whether to trust its value and how to type
// it.
#pragma once

#include "parse/reader.h"

typedef struct {
    ConstantForm form;
    // libclang's evaluator ignores side effects, so it gives 3 for `(errno = 1, 3)`.
    bool calls_a_function, names_a_variable;
    bool has_string;
    bool names_disputed_record; // whose size and offsets depend on the compiler
} ExpressionFacts;

// Without names there can be only literals and operators, and nothing to look for.
ExpressionFacts expression_facts(Reader *reader, CXCursor expression, bool may_have_names);

// Whether the macro is `1, 2`, which the probe's own parentheses turn into one expression.
bool expression_is_list(Arena *arena, CXCursor expression, CXCursor probe);
