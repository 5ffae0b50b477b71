// Every decision about how a model appears in one language. Passes fill it in; an emitter only
// spells it.
#pragma once

#include "pass/binding.h"
#include "pass/language.h"

// A library that the bindings load.
typedef struct {
    const char *name;
    // For the system's loader, in order. With none, the running program stands for the library.
    Strings system_names;
    Strings file_names; // to look for in folders after that; none for a driver or a path
    Strings opens;      // patterns of the files to open with it, in order
    bool is_driver;
    bool is_c_library;  // the user did not name it; translated bodies call into it
    bool falls_through; // a symbol that it lacks is sought in the next library
    bool is_built;      // its package compiles it
    Strings needs;      // the libraries that a built one links, which are loaded before it
    const char *advice; // the last line of the message when it cannot be loaded

    const Decl *status_type;      // NULL if its functions return no status that we know of
    const Decl *status_enum;      // the enum that the status type is or names, or NULL
    const Integer *not_found;     // the status of a missing function, or NULL
    const Decl *message_function; // gives the text of a status; NULL if none is bound
    bool stores_message;          // that function stores the text, rather than returning it
} LoadedLibrary;

// What the loaders of all languages must agree on. It is empty for bindings that are linked.
typedef struct {
    LIST(LoadedLibrary) libraries; // at least one; the folders to search are in Model.origin
    const char *prefix;            // an identifier that tells this loader from others in a program
} Loading;

typedef struct Table Table;       // see tables.h
typedef struct Idiom Idiom;       // see roles/idioms.h
typedef struct Statuses Statuses; // see statuses.h

struct Plan {
    Arena *arena;
    Diags *diags;
    const Model *model;
    const Settings *settings;
    const Language *language;
    Abilities abilities;
    Naming naming;

    Binding *bindings;                 // by Decl.index
    LIST(const Callee *) callees;      // the functions and variables that are declared, in order
    LIST(const Callee *) translations; // those with VIA_BODY, which are not among the callees
    Strings headers_of_macros;         // the system's, for what the macros that are kept name
    Loading loading;
    LIST(Table *) tables;
    LIST(const Statuses *) statuses;
    // By Decl.index. The first is NULL without --idiomatic, and the second if nothing asks for
    // roles.
    const Idiom **idioms, **known_idioms;
    Map keywords;
    Map types, values;       // names in use, to their declarations or enums
    Map renamed_enumerators; // from C's name to the language's

    // Only the language knows what these hold.
    const void *own_settings;
    void *own_bindings;
};

typedef LIST(const Plan *) Plans;

Plan *plan_make(Arena *arena, const Model *model, const LanguageSetup *setup);

// The plan as it is on one of Model.platforms, where calls follow that target's rules.
static inline Plan plan_on(const Plan *plan, const Model *platform)
{
    Plan there = *plan;
    there.model = platform;
    return there;
}

static inline Binding *binding_of(const Plan *plan, const Decl *decl)
{
    return &plan->bindings[decl->index];
}

static inline const char *name_of(const Plan *plan, const Decl *decl)
{
    return binding_of(plan, decl)->name;
}

static inline const Callee *callee_of(const Plan *plan, const Decl *decl)
{
    return &binding_of(plan, decl)->callee;
}

// TYPEDEF_ALIAS for anything that is not a typedef.
static inline TypedefForm typedef_form_of(const Plan *plan, const Decl *decl)
{
    return decl->kind == DECL_TYPEDEF ? binding_of(plan, decl)->alias.form : TYPEDEF_ALIAS;
}

// What the language treats a typedef as. NULL if it has a type of its own, or is not a typedef.
static inline const Type *typedef_target(const Plan *plan, const Decl *decl)
{
    return decl->kind == DECL_TYPEDEF ? binding_of(plan, decl)->alias.stands_for : NULL;
}

static inline bool plan_is_distinct_enum(const Plan *plan, const Decl *decl)
{
    return decl->kind == DECL_ENUM && binding_of(plan, decl)->enumeration.is_distinct;
}

// The value that a record starts with. NULL if it is all zeros, cannot be written, or is no
// record's.
static inline const Value *plan_default(const Plan *plan, const Decl *decl)
{
    const RecordBinding *record = &binding_of(plan, decl)->record;
    return decl->kind == DECL_RECORD && !record->default_problem.kind ? record->default_value
                                                                      : NULL;
}

// Whether the output declares it under its own name.
bool plan_declares(const Plan *plan, const Decl *decl);

// Whether the output names this type without declaring it, so that the user must.
bool plan_leaves_to_user(const Plan *plan, const Decl *decl);

// Whether it is or holds a record that gcc and clang lay out differently. Bindings do not declare
// such a type, so that nobody can allocate one, and a pointer to it is a pointer to void.
bool plan_has_unknown_size(const Plan *plan, const Type *type);

// Looks through the typedefs that the language treats as the type they name. It stops at one that
// is realigned, opaque or left to the user. A type of unknown size is treated as void.
const Type *plan_look_through(const Plan *plan, const Type *type);
// Whether that stops at a typedef that is bound as a struct of bytes, whatever it is in C.
bool plan_is_opaque_typedef(const Plan *plan, const Type *type);

// The type of a parameter or result, which C passes without a typedef's own alignment.
const Type *plan_passed_type(const Plan *plan, const Type *type);
