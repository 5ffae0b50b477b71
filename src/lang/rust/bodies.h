// Prints the bodies of macros and inline functions. Inside one, every address is a `*mut u8`, and
// values take their declared types only as they enter or leave.
#pragma once

#include "lang/rust/emitter.h"
#include "pass/translations.h"

typedef struct {
    Emitter *e;
    const Signature *signature;
    BodyNames names;
} RustBody;

// expressions.c

const char *rust_repr(Repr repr);
// With `is_operand`, it is in parentheses if it needs them.
const char *rust_number(RustBody *b, const Node *node, bool is_operand);
// One of the node's operands. The second puts it in parentheses, if a method call needs them.
const char *rust_value_at(RustBody *b, const Node *node, size_t position);
const char *rust_operand_at(RustBody *b, const Node *node, size_t position);
// The value in the Rust type of a parameter or a result.
const char *rust_typed(RustBody *b, const Node *node, const Type *type);
// The atomic integer that the node's first operand points to.
const char *rust_atomic_at(RustBody *b, const Node *node, Repr repr);
const char *rust_ordering(RustBody *b, MemoryOrder order, bool is_load);

// body_demands.c

// How a value is converted between its declared type and the repr that holds it.
typedef enum { CONVERT_NOTHING, CONVERT_BY_CAST, CONVERT_BOOL, CONVERT_BY_TRANSMUTE } Conversion;

Conversion rust_conversion_of(const Emitter *e, const Type *declared);

// What a translated function's types and body demand of Rust.
typedef struct {
    bool is_unsafe;       // it is an `unsafe fn`, because it trusts its caller
    bool has_unsafe_code; // it needs an `unsafe` block, which a safe function may have too
    bool cannot_be_const;
    bool needs_new_const; // it uses pointers or floats, which an old Rust forbids in a `const fn`
} Demands;

// Of every translation, by Decl.index.
const Demands *rust_demands(Emitter *e);
