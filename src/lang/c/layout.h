// How C itself can declare a record again. The model has offsets but not the attributes that led to
// them, so this finds attributes that lead to the same ones.
//
// For example, a char at 0 and an int at 2 are not where C would put them. Each packing is tried in
// turn, from the loosest, and `#pragma pack(2)` is the first that gives those offsets.
#pragma once

#include "pass/plan.h"

typedef enum {
    C_PACKING_NONE,
    C_PACKING_PRAGMA,    // #pragma pack, which every compiler has
    C_PACKING_ATTRIBUTE, // packed, and then each field is aligned as far as it must be
} CPacking;

typedef struct {
    CPacking packing;
    uint64_t limit;         // on the alignment that a field gets from its type
    uint64_t *field_aligns; // to declare, by position; 0 for none
    uint64_t required;      // the alignment that comes from attributes, in it or in what it holds
    bool is_aligned;        // the record must declare its alignment
    bool is_plain;          // nothing at all is declared
    uint64_t tail;          // bytes of padding to add at the end
} CLayout;

// The hook that finds every record's attributes. A record that has none is bound as bytes.
void c_choose_layouts(Plan *plan);
// The record must be complete.
const CLayout *c_layout_of(const Plan *plan, const Decl *record);

// Why a call with records that are declared again may differ from C's, if there is a reason.
Problem c_call_problem(const Plan *plan, const Signature *signature);
