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

enum { MOST_TYPE_PARAMETERS = 64 };

// A namespace, under --enable-cxx-namespaces.
typedef struct RustModule {
    const char *namespace, *name;
    const char *path; // such as "root::geo"
    struct RustModule *parent;
    LIST(struct RustModule *) children;
    Strings lines; // the user's own
    bool is_used;
} RustModule;

// How one declaration looks in Rust.
typedef struct {
    EnumStyle enum_style;
    Variant *variants; // by position
    AliasStyle alias_style;
    const Decl *newtype_alias; // see rust_newtype_alias()
    UnionStyle union_style;
    bool must_use;                // it is a status, whose values should not be ignored
    Verdict is_copy, can_be_zero; // worked out on demand, because types hold one another

    // The rest are for C++.
    RustModule *module;       // NULL unless namespaces are modules
    uint64_t parameters;      // of a template: a bit for each that Rust's generic has
    uint64_t held_parameters; // those that it holds a value of
    bool knows_held_parameters;
    Verdict lacks_default;
    Verdict has_form;   // of a template: whether a generic can have its members
    Verdict is_generic; // of an instance: whether it is spelled with its template
    bool has_typedef;   // of an instance: a typedef repeats its flat name
    unsigned overload;  // of a function: how many before it have its name
    const char *method_name;
    LIST(const Decl *) methods; // of a class: those in its impl block
    Map method_names;
} Style;

static inline Style *style_of(const Plan *plan, const Decl *decl)
{
    return (Style *)plan->own_bindings + decl->index;
}

// Plan.own_bindings has one more Style than there are declarations, for the file itself.
static inline RustModule **rust_root_module(const Plan *plan)
{
    return &((Style *)plan->own_bindings + plan->model->decls.count)->module;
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

// Whether it is a pointer that Rust spells with a type that cannot be null. An rvalue reference to
// a function stands for an entry of a vtable.
bool rust_is_never_null(const Plan *plan, const Type *type);
// Whether no value of the type can be written without knowing more of it.
bool rust_lacks_default(const Plan *plan, const Type *type);

// generics.c

void rust_choose_generics(Plan *plan);
// NULL if the instance has no such argument, or it is not a type.
const Type *rust_argument(const Decl *instance, size_t position);
// Whether it is a type in a template that Rust has no name for, so that it can only be pointed to.
bool rust_is_unspellable(const Plan *plan, const Decl *decl);

static inline bool rust_is_generic_instance(const Plan *plan, const Decl *decl)
{
    return decl->generic.instance_of && style_of(plan, decl)->is_generic == YES;
}

// scopes.c

void rust_choose_scopes(Plan *plan);
void rust_name_members(Plan *plan);
// The path of its module, or NULL if that is the outermost.
const char *rust_module_path(const Plan *plan, const Decl *decl);
// One of its flat names, with as much of its namespaces as the settings keep.
const char *rust_scoped_name(const Plan *plan, const Decl *decl, const char *flat);
// Whether bindgen binds the function, given the same options.
bool rust_is_bindgens_function(const RustSettings *rust, const Decl *decl);
