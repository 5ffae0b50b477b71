// What a translated function's types and body demand of Rust: casts, `unsafe` and the lack of
// `const`.
#pragma once

#include "lang/rust/emitter.h"

// How a declared type differs from the repr that holds it.
typedef enum { CROSS_AS_IT_IS, CROSS_BY_CAST, CROSS_FROM_BOOL, CROSS_BY_TRANSMUTE } Crossing;

Crossing rust_crossing(const Emitter *e, const Type *declared);

typedef struct {
    bool is_unsafe;       // it trusts its caller
    bool has_unsafe_code; // whether or not it does
    bool runs_only_late;  // it cannot be const
    bool needs_new_const; // it uses pointers or floats
} Demands;

// Of every translation, by Decl.index.
const Demands *rust_demands(Emitter *e);
