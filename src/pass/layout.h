// Finds members, padding and packing that give a record the layout it has in C.
#pragma once

#include "pass/plan.h"

void layout_types(Plan *plan);

// Whether the language has no such scalar, so that it is stored as aligned bytes.
bool layout_is_raw_storage(const Type *type);

// The bytes of a run of bit-fields in a constant record.
const uint8_t *layout_bits_of(const Plan *plan, const Decl *record, const Slot *slot,
                              const Value *value);
