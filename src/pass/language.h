// An output language is data that steers the passes, and a few hooks. Only `emit` is required.
#pragma once

#include "base/option.h"
#include "base/outputs.h"
#include "pass/settings.h"

typedef struct Plan Plan;
typedef struct Language Language;
typedef struct Packager Packager; // see lang/project.h

// How a record's members get their offsets.
typedef enum {
    PLACE_BY_ATTRIBUTES, // as in C: by alignment, which attributes can raise or lower
    PLACE_AT_OFFSETS,    // each member states its own, so there is no padding or packing
    PLACE_NATURALLY,     // by alignment alone, of at most a pointer's; there are no unions
} Placement;

// How a call passes records, complex numbers and 128-bit integers.
typedef enum {
    PASS_AS_C,       // a C compiler makes the call, so every type can be passed
    PASS_NATIVELY,   // the compiler applies the platform's rules; see pass/abi/abi.h
    PASS_PLAIN_ONLY, // plain structs as they are, and the rest as words; see abi/flatten.h
    PASS_AS_WORDS,
} Passing;

// How the bindings get at a library's symbols.
typedef enum {
    ACCESS_LOADER,       // their own loader finds the library; see docs/loading.md
    ACCESS_USERS_HANDLE, // they look symbols up in a library that the user has opened
    ACCESS_LINKER,
} Access;

// How the bindings reach the C or C++ that their package compiles.
typedef enum {
    BUILT_AND_LINKED,    // the linker finds it
    BUILT_INTO_PROGRAM,  // it is looked up in the running program
    BUILT_BESIDE_MODULE, // it is a shared library in the bindings' own folder
    BUILT_AND_SOUGHT,    // it is a shared library where the loader's search finds it
} BuiltCode;

// What a language can express, and how.
typedef struct {
    Placement placement;
    Passing passing;
    Access access;
    BuiltCode built_code;
    bool links_wrappers;   // it links the C wrappers of static functions, even if it loads the rest
    bool has_placeholders; // a type that is needed but not selected is declared opaque
    bool has_every_c_type; // no scalar is stored as bytes, and a typedef can have an alignment
    bool includes_standard_headers; // so it need not declare what those do
    bool has_long_double;
    bool has_tables; // it writes a profile's function tables, and its functions for statuses
    bool has_idioms; // it can write --idiomatic functions
    bool lacks_variadics;
    bool lacks_empty_types;      // every type takes at least a byte
    bool lacks_conventions;      // it knows only the system's own calling convention
    bool pads_explicitly;        // all padding gets a member, even where alignment would make it
    bool keeps_size_t;           // it declares size_t and ssize_t, instead of using its own types
    bool types_numbers_by_value; // a macro that is a plain number need not have its C type
    bool keeps_macros;           // it has C's preprocessor, so macros need no translating
    bool lacks_translations;     // no function-like macro or inline function gets a body here
    bool lacks_member_enums;     // an enum with no name in a record is only an integer
    bool has_opaque_enums;       // an opaque enum is still a type of its own
    const char *int128_caveat;   // what to tell the user of 128-bit integers, or NULL
    unsigned largest_type;       // in bytes; 0 for no limit
    unsigned most_words;         // in the arguments of one call that is not native
} Abilities;

// How a language names things. pass/names.c makes each name valid and unique afterwards.
typedef struct {
    const char *keywords;               // separated by spaces
    const char *const *reserved_locals; // other names that a variable cannot have; ends with NULL
    bool has_type_namespace;            // a type and a function may share a name
    bool needs_capital;                 // a name is public only if it starts with a capital
    bool nests_tags;                    // a tag in a record is called `outer_inner`
    bool tags_have_keywords;            // every tag is called `struct_x`, `union_x` or `enum_x`
    bool shares_users_names; // a bound type may have the name of one that is left to the user
    // What goes before the number of a type or a member with no name. NULL for the usual words.
    const char *unnamed_type, *anonymous_member;
    const char *table_methods[3]; // its words for load, has and address_of, if they are not those

    // These two return the name to use instead of the one that they are given.
    const char *(*rename)(const Plan *plan, const Decl *decl, const char *name);
    const char *(*rename_field)(const Plan *plan, const Decl *record, const Field *field);
    // The module that the declaration's names are unique in, or NULL for the outermost.
    const char *(*module_of)(const Plan *plan, const Decl *decl);
    // Fills in, by position, the names of the constants that are declared beside the enum.
    void (*name_enumerators)(const Plan *plan, const Decl *decl, const char **names);
    // The full name of an enumerator that is declared inside its enum, or NULL if it is not.
    const char *(*inner_name)(const Plan *plan, const Decl *decl, size_t position);
    // Whether the type's name is also that of a value, in a language with a namespace for types.
    bool (*is_also_value)(const Plan *plan, const Decl *decl);
} Naming;

// A language, together with the settings that one run has for it.
typedef struct {
    const Language *language;
    Settings *settings;
    void *own_settings; // what the language's own options have set
    Diags *diags;
} LanguageSetup;

// One version of an SDK on one target, among several that are merged.
typedef struct {
    const Plan *plan;
    const char
        *feature; // the name that chooses it, such as "foo-2010"; "" if there are no versions
} VersionPlan;

typedef LIST(VersionPlan) VersionPlans;

// Returns another body for a macro, or NULL. Its first argument is the language's own settings.
typedef const char *MacroRewriter(void *own_settings, const char *name, const char *body);

struct Language {
    const char *name;             // as --lang takes it
    const char *title;            // as messages write it
    const char *extension;        // of the files that choose it
    const char *module_separator; // in the modules that --types-from names; NULL if it takes none
    const char *comment_marker;   // starts what a comment asks of this language; NULL for none
    OptionGroups options;         // they fill a struct of `settings_size` bytes
    size_t settings_size;
    Abilities abilities;
    Naming naming;

    // The driver calls these. `start` and `finish` run even if the language is not being written,
    // because a saved model keeps its options. Both report their failure.

    // Checks the settings, once the profile or the saved model has added its own.
    bool (*start)(const LanguageSetup *setup);
    // Whether the settings rule out bodies that are translated from macros and inline functions.
    // It sets Abilities.lacks_translations, and can be asked before there is a plan.
    bool (*declines_translations)(const LanguageSetup *setup);
    // Whether edit_model() will leave out each macro for a value that is not arithmetic, so that
    // the parse need not evaluate those. It is asked only if no other output is being written.
    bool (*binds_only_arithmetic)(const LanguageSetup *setup);
    // Whether edit_model() has anything to do. It is asked before the parse too, with no model, and
    // a yes then means that it must be shown all that the headers declare.
    bool (*wants_to_edit)(const LanguageSetup *setup, const Model *model);
    // NULL unless the settings ask for one. It is used only if no other output is being written.
    MacroRewriter *(*macro_rewriter)(const LanguageSetup *setup);
    // Changes the model before anything is selected. No other output sees the changes.
    void (*edit_model)(const LanguageSetup *setup, Model *model, Filter *filter);
    // Runs last, with the files that the language wrote.
    bool (*finish)(const LanguageSetup *setup, const Outputs *written, Dependencies *read);

    // plan_make() calls these, in this order.

    // Adjusts the plan's copies of `abilities` and `naming` to the settings.
    void (*configure)(Plan *plan);
    // Makes the language's own choices, once records are laid out.
    void (*choose_forms)(Plan *plan);
    // These two give a reason of the language's own to leave out a function, or a constant that
    // holds the value. `is_item` is true for an element or a field of a larger value.
    Problem (*refuses_call)(const Plan *plan, const Signature *signature);
    Problem (*refuses_value)(const Plan *plan, const Value *value, const Type *type, bool is_item);
    // What the language cannot print in a body, such as "atomic operations", or NULL if it can
    // print this node. A language without this hook gets no translations.
    const char *(*refuses_node)(const Plan *plan, const Node *node);
    // The same for a value that a body returns as this type.
    const char *(*refuses_result)(const Plan *plan, const Node *value, const Type *type);
    // Makes the choices that depend on names.
    void (*after_naming)(Plan *plan);

    // Adds the file at `path` (NULL for standard output), and any that go beside it.
    void (*emit)(const Plan *plan, const char *path, Outputs *outputs);
    // Adds one file for several versions, oldest first. NULL if the language cannot merge.
    void (*merge)(VersionPlans versions, const char *path, Outputs *outputs);
    // In place of `merge`, `emit` is given one model that is right for all; see diff/unite.h.
    bool unites_models;
    // Tells the user how to choose among merged versions. `is_stdout_free` allows printing there.
    void (*announce_versions)(VersionPlans versions, bool is_stdout_free, Outputs *outputs);
    // Writes a project around the bindings. NULL if the language has no packages.
    const Packager *packager;
    // Emitting matches patterns or writes messages, which only the main thread may do.
    bool needs_main_thread;
};
