// How a record or typedef is declared in a language, as the layout pass decides it.
#pragma once

#include "base/list.h"

#include <stdint.h>

typedef enum {
    SLOT_FIELD,
    SLOT_BITS,    // bytes that hold a run of bit-fields
    SLOT_PADDING, // also all of an opaque type
    SLOT_ALIGNER, // takes no room, and has the record's alignment
} SlotKind;

// One member of the language's record.
typedef struct {
    SlotKind kind;
    const char *name;
    uint64_t offset, size;
    size_t first_field, field_count;
    bool is_unaligned; // a field that must be wrapped, to lose its type's alignment
    bool is_float;     // padding made of floats, which keeps a record in floating-point registers
} Slot;

// Members that the language lays out by its own rules, and that end up where C has them.
typedef struct {
    LIST(Slot *) slots;
    uint64_t size, align;
    bool is_union, is_opaque;
    bool is_packed;             // no member is aligned to more than `align`
    bool is_aligned;            // `align` is more than any member's, and must be declared
    bool holds_aligned_type;    // it, or something in it, has a declared alignment
    const struct CLayout *in_c; // of a record, if the language is C
} Layout;

typedef enum {
    TYPEDEF_ALIAS,
    TYPEDEF_OF_OWN_TAG,  // the tag's definition serves for both
    TYPEDEF_STANDARD,    // the language has its own name for it
    TYPEDEF_REALIGNED,   // a record with one member, because its alignment is not its type's
    TYPEDEF_SEE_THROUGH, // cannot be declared, so its type is spelled in its place
    TYPEDEF_OPAQUE,
} TypedefForm;
