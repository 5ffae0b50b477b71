// The scalars inside a small record, which are what decide the registers that it travels in.
// `struct { float v[2]; int n; }` has three leaves: floats at 0 and 4, and an integer at 8.
#pragma once

#include "pass/plan.h"

typedef enum {
    LEAF_INTEGER,
    LEAF_FLOAT,
    LEAF_EXOTIC,     // long double, a vector, or another type that the language only stores
    LEAF_MISALIGNED, // marks a member that is not at a multiple of its alignment
    LEAF_FLEXIBLE,   // marks a flexible array
    LEAF_EMPTY,      // marks an array of no elements
} LeafKind;

typedef struct {
    LeafKind kind;
    uint64_t offset, size;
    bool is_disputed; // gcc and clang differ on whether it counts
} Leaf;

typedef LIST(Leaf) Leaves;

// The leaves of the record as C declares it.
Leaves leaves_in_c(const Plan *plan, const Decl *record);
// The leaves of a value of any C type.
Leaves leaves_of_type(const Plan *plan, const Type *type);
// The leaves of the record as the language declares it, where padding and the storage of bit-fields
// are members too.
Leaves leaves_in_language(const Plan *plan, const Decl *decl);
