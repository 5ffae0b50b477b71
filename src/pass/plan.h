// Every decision about how a model appears in one language. Passes fill it in; an emitter only
// spells it.
#pragma once

#include "pass/language.h"
#include "pass/settings.h"
#include "pass/slots.h"

typedef enum { UNDECIDED, NO, YES } Verdict;

// An enumerator, as its enum's type or module holds it.
typedef struct {
    const char *name;            // NULL if it is not declared there
    const char *repeats;         // the variant of a Rust enum that has its value already, or NULL
    bool is_hidden, is_constant; // as the callbacks ask
} Variant;

typedef struct {
    const char *name;
    const char **member_names; // of fields or enumerators, by position; NULL where there is none
    const char *skipped;       // why it is left out, as a clause; NULL if it is not
    const char *hint;          // what the user can do about that

    const Layout *layout;        // of a complete record, or a typedef that is realigned or opaque
    const Value *default_value;  // of a record; NULL for all zeros
    const char *default_problem; // why that cannot be written, so that the record has no default
    const Type *stands_for;      // see plan_look_through()
    const Decl *newtype_alias;   // see styles_newtype_alias()
    Variant *variants;           // by position; `member_names` has the constants beside the enum
    const Type *constant_type;   // NULL for a string, or a number that its value gives a type to
    const char *symbol;          // of a function or variable; a static function's is its wrapper's

    TypedefForm typedef_form;
    EnumStyle enum_style;
    AliasStyle alias_style;
    UnionStyle union_style;
    bool is_placeholder; // a tag that is declared opaque, though it is skipped or not selected
    bool must_use;       // a status type, whose values should not be ignored

    // Passes work these out on demand, in the order that types hold one another.
    bool is_laid_out, has_default_value, is_checked, holds_aligned_type;
    Verdict is_copy, can_be_zero;
    uint64_t align; // of a type, in the language
} Binding;

typedef struct Plan {
    Arena *arena;
    const Model *model;
    const Settings *settings;
    const Language *language;
    Callbacks *callbacks; // NULL unless the language is the one that they are about
    bool shares_cores;    // other languages are written at the same time
    Binding *bindings;    // by Decl.index
    Map keywords;
    Map types, values;       // names in use, to their declarations or enums
    Map renamed_enumerators; // from C's name to the language's
} Plan;

typedef LIST(const Plan *) Plans;

Plan *plan_make(Arena *arena, const Model *model, const Settings *settings,
                const Language *language);

static inline Binding *binding_of(const Plan *plan, const Decl *decl)
{
    return &plan->bindings[decl->index];
}

static inline const char *name_of(const Plan *plan, const Decl *decl)
{
    return binding_of(plan, decl)->name;
}

// The value that a record starts with. NULL if it is all zeros or cannot be written.
static inline const Value *plan_default(const Plan *plan, const Decl *record)
{
    const Binding *binding = binding_of(plan, record);
    return binding->default_problem ? NULL : binding->default_value;
}

// Whether every tag has its keyword in its name, so that a typedef that repeats it is an alias.
static inline bool plan_has_c_naming(const Plan *plan)
{
    return plan->settings->rust.has_c_naming && plan->language->has_bindgen_names;
}

// Whether the output declares it under its own name.
bool plan_declares(const Plan *plan, const Decl *decl);

// Whether the language has a name of its own for the typedef.
bool plan_is_standard_integer(const Plan *plan, const Decl *decl);

// Whether the output names this type without declaring it, so that the user must.
bool plan_leaves_to_user(const Plan *plan, const Decl *decl);

// Looks through the typedefs that the language treats as the type they name. It stops at one that
// is realigned, opaque or left to the user.
const Type *plan_look_through(const Plan *plan, const Type *type);

// The type of a parameter or result, which C passes without a typedef's own alignment.
const Type *plan_passed_type(const Plan *plan, const Type *type);
