// Chooses the form of each enum, typedef and union from the settings, and leaves out the constants
// that a chosen form, or an old Rust, cannot hold.
#pragma once

#include "pass/plan.h"

// These run in this order, with layouts between the first two and names before the last.
void styles_choose_enums(Plan *plan);
void styles_choose_aliases_and_unions(Plan *plan);
void styles_check_values(Plan *plan);

static inline bool style_is_rust_enum(EnumStyle style)
{
    return style == ENUM_RUST || style == ENUM_RUST_NON_EXHAUSTIVE;
}

static inline bool style_is_newtype(EnumStyle style)
{
    return style == ENUM_NEWTYPE || style == ENUM_NEWTYPE_GLOBAL || style == ENUM_BITFIELD ||
           style == ENUM_BITFIELD_GLOBAL;
}

// Whether values of the enum are not plain integers.
static inline bool style_is_own_type(EnumStyle style)
{
    return style_is_rust_enum(style) || style_is_newtype(style);
}

// The outermost typedef in the type that is a struct around what it names, or NULL.
const Decl *styles_newtype_alias(const Plan *plan, const Type *type);

bool styles_is_copy(const Plan *plan, const Type *type);

// What the callbacks say of a trait of a type that the user supplies: "yes", "manually" or "no".
const char *styles_ask_trait(const Plan *plan, const Decl *decl, const char *trait);

// Whether all zeros is a value of the type, which it is not for a Rust enum that lacks 0.
bool styles_can_be_zero(const Plan *plan, const Type *type);

// The variant of a Rust enum that has this value, or NULL.
const Variant *styles_variant(const Plan *plan, const Decl *decl, Integer value);

// Asks the callbacks about an enumerator.
const char *styles_ask_variant(const Plan *plan, Question question, const Decl *decl,
                               const Enumerator *enumerator);
