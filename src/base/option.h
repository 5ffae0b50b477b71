// Options are rows of tables. A row says which field of a struct the option sets, and how. The same
// rows serve the command line, profiles, saved models and the manual, so those cannot disagree.
#pragma once

#include "base/regex.h"

typedef enum {
    OPTION_SWITCH,   // sets a bool
    OPTION_CLEAR,    // a switch that clears a bool
    OPTION_TEXT,     // sets a string, which must be among `choices` if there are any
    OPTION_CHOICE,   // sets an int to the value's position in `choices`
    OPTION_LIST,     // adds to Strings
    OPTION_PAIRS,    // takes two values, and adds both to Strings
    OPTION_PATTERNS, // adds to Patterns
    OPTION_CUSTOM,   // calls `apply`
    OPTION_NEEDLESS, // asks for what is done anyway, as `help` explains
    OPTION_REFUSED,  // is an error, for the reason in `help`
} OptionKind;

typedef struct Option Option;
typedef struct OptionGroup OptionGroup;

// An option together with the value that it was given.
typedef struct {
    const Option *option;
    const OptionGroup *group;
    const char *value;        // NULL for a switch
    const char *second_value; // for OPTION_PAIRS
    bool is_users;            // the user gave it, rather than a profile
} GivenOption;

struct Option {
    const char *name;
    const char *value; // what the help calls the value; NULL for a switch
    OptionKind kind;
    size_t offset; // of the field that it sets, in the struct that its group is for
    const char *help;
    const char *const *choices; // ends with NULL
    // Reads a value that has a syntax of its own into the field, and reports a wrong one.
    bool (*apply)(void *field, const GivenOption *given, Diags *diags);
    char letter;
    bool may_be_empty;
    bool is_repeatable;    // for OPTION_CUSTOM: the user's values add to a profile's
    bool is_never_written; // its value cannot reach the bindings, so a model may hold any
    bool names_a_file;     // so a model does not keep it, even if it keeps the rest of the group
};

struct OptionGroup {
    const char *title;
    const Option *options; // ends with a NULL name
    bool is_for_profiles;  // a profile may set these options
    bool is_for_models;    // a saved model keeps them
};

// Ends with NULL.
typedef const OptionGroup *const *OptionGroups;

// These return an option with no value yet. Its `option` is NULL if there is no such option.
GivenOption option_named(OptionGroups groups, const char *name);
GivenOption option_lettered(OptionGroups groups, char letter);
// The name of the option that `name` is most likely a misspelling of, or NULL.
const char *option_nearest(Arena *arena, OptionGroups groups, const char *name);

// Sets the option's field in `fields`, the struct that its group is for. Reports a wrong value.
bool option_store(void *fields, const GivenOption *given, Diags *diags);

// Whether giving it again adds to what it said before.
bool option_is_repeatable(const Option *option);
const char *option_choices(Arena *arena, const Option *option, const char *separator);
