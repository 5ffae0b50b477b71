// Rust's own part of a plan: the form of each enum, typedef and union.
#pragma once

#include "lang/rust/settings.h"
#include "pass/plan.h"

typedef enum { UNDECIDED, NO, YES } Verdict;

// An enumerator, as its enum's type or module holds it.
typedef struct {
    const char *name;            // NULL if it is not declared there
    const char *repeats;         // the variant of a Rust enum that has its value already, or NULL
    const char *chosen_name;     // by a callback or an annotation, or NULL
    bool is_hidden, is_constant; // as the callbacks ask
} Variant;

// How one type looks in Rust.
typedef struct {
    EnumStyle enum_style;
    Variant *variants; // by position
    AliasStyle alias_style;
    const Decl *newtype_alias; // see rust_newtype_alias()
    UnionStyle union_style;
    bool must_use;                // it is a status, whose values should not be ignored
    Verdict is_copy, can_be_zero; // worked out on demand, because types hold one another
} Style;

static inline Style *style_of(const Plan *plan, const Decl *decl)
{
    return (Style *)plan->own_bindings + decl->index;
}

static inline const RustSettings *rust_settings(const Plan *plan)
{
    return plan->own_settings;
}

// The hooks that plan_make() calls.
void rust_choose_styles(Plan *plan);                                           // styles.c
const char *rust_rename(const Plan *plan, const Decl *decl, const char *name); // names.c
const char *rust_rename_field(const Plan *plan, const Decl *record, const Field *field);
void rust_name_enumerators(const Plan *plan, const Decl *decl, const char **names);
const char *rust_variant_path(const Plan *plan, const Decl *decl, size_t position);
bool rust_is_constructor(const Plan *plan, const Decl *decl);
void rust_name_slots(Plan *plan);
Problem rust_refuses_value(const Plan *plan, const Value *value, const Type *type,
                           bool is_item); // limits.c
void rust_check_constants(Plan *plan);

// Whether the value is a number in a function pointer, such as SIG_IGN. No constant can hold one.
bool value_is_sentinel_function(const Value *value, const Type *type);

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
const Decl *rust_newtype_alias(const Plan *plan, const Type *type);

bool rust_is_copy(const Plan *plan, const Type *type);

// What the callbacks say of a trait of a type that the user supplies: "yes", "manually" or "no".
const char *rust_ask_trait(const Plan *plan, const Decl *decl, const char *trait);

// Whether all zeros is a value of the type, which it is not for a Rust enum that lacks 0.
bool rust_can_be_zero(const Plan *plan, const Type *type);

// The variant of a Rust enum that has this value, or NULL.
const Variant *rust_variant(const Plan *plan, const Decl *decl, Integer value);
