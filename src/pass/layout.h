// Finds members, padding and packing that give a record the layout it has in C.
#pragma once

#include "pass/plan.h"

void layout_types(Plan *plan);

// A layout that has the size and the alignment, and no members.
Layout *layout_as_bytes(Plan *plan, uint64_t size, uint64_t align);

// Whether it is a scalar that few languages have, such as long double.
bool layout_is_raw_storage(const Type *type);
// Whether this language has no such scalar, so that it is stored as aligned bytes.
bool layout_is_bytes(const Plan *plan, const Type *type);

// Whether it is plain char, which in an array or behind a pointer is text.
bool layout_is_char(const Plan *plan, const Type *type);

uint64_t layout_align_in_language(const Plan *plan, const Type *type);
// What a value of the declared type must be allocated at. The language may align it to less.
uint64_t layout_align_in_c(const Plan *plan, const Decl *decl);

// The bytes of a run of bit-fields in a constant record.
const uint8_t *layout_bits_of(const Plan *plan, const Decl *record, const Slot *slot,
                              const Value *value);
