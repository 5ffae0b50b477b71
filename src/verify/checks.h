// What a model says, as questions that a C compiler can answer without running anything.
#pragma once

#include "model/model.h"

typedef enum {
    CHECK_NUMBER, // `expression` is an integer constant
    CHECK_REAL,   // `expression` is a double
    CHECK_BITS,   // `expression` initialises a `type` with all ones in one bit-field
    CHECK_TRUTH,  // `expression` is a constant condition, which must hold
    CHECK_CLAIM,  // likewise, but it takes an optimiser to decide it
    CHECK_SYMBOL, // `expression` is an address, which must be that of the declaration's symbol
} CheckKind;

typedef enum { ANSWER_UNKNOWN, ANSWER_SAME, ANSWER_DIFFERENT } Answer;

typedef struct Check Check;
struct Check {
    CheckKind kind;
    const Decl *decl;    // NULL for a question about the target
    const char *subject; // such as "the offset of 'struct point.x'"
    const char *expression;
    const Check *only_if; // while that one differs, this one tells nothing more
    union {
        struct {
            Integer value;
            bool is_signed;
        } number;
        double real;
        struct {
            const char *type;
            uint64_t type_size, offset, width;
        } bits;
    };

    Answer answer;
    const char *detail; // how it differs, or why it is unknown; may be NULL
};

typedef LIST(Check *) Checks;

typedef struct {
    Checks of_macros;
    // Macros may hide the names of declarations and members, so these are undefined in between.
    Strings names;
    Checks of_declarations; // the first asks whether the compiler is for the model's target
} Questions;

// About all that is selected. Symbols are left out if the user has renamed them on purpose.
Questions questions_of_model(Arena *arena, const Model *model, bool asks_symbols);
// About the types that the model lays out as C++ does.
Questions questions_of_cpp_types(Arena *arena, const Model *model);
