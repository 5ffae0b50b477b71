// The option table. One row feeds the parser and all of cli/manual, so they cannot disagree.
#pragma once

#include "cli/config.h"

#include <stddef.h>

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

typedef struct {
    const Option *option;
    const char *value;        // NULL for a switch
    bool is_users;            // not a profile's
    const char *second_value; // for OPTION_PAIRS
} GivenOption;

struct Option {
    const char *name;
    const char *value; // what to call it in the help; NULL for a switch
    OptionKind kind;
    size_t offset; // of the Config field that it sets
    const char *help;
    const char *const *choices; // ends with NULL
    // Reads a value that has a syntax of its own into the field, and reports a wrong one.
    bool (*apply)(void *field, const GivenOption *given, Diags *diags);
    char letter;
    bool may_be_empty;
    bool is_repeatable; // for OPTION_CUSTOM: the user's values add to a profile's
};

typedef struct {
    const char *title;
    const Option *options; // ends with a NULL name
} OptionGroup;

#define CONFIG(field) offsetof(Config, field)

extern const OptionGroup general_options, sdk_options, output_options, build_options,
    selection_options, style_options;

// The groups that one command takes. Ends with NULL.
typedef const OptionGroup *const *OptionGroups;

// A configuration, and the options that made it.
typedef struct {
    Config config;
    LIST(GivenOption) given;
} Arguments;

// Reports wrong usage. `words` has neither the program's name nor the command's.
bool options_parse(Arguments *arguments, OptionGroups groups, Strings words, Diags *diags);

// NULL if there is no option of this name.
const Option *options_find(OptionGroups groups, const char *name);

// Sets what one option sets. Reports a wrong value.
bool options_apply(Arguments *arguments, GivenOption given, Diags *diags);

// Applies a profile's options where the user has not chosen. If the user gave an allowlist, it
// takes the place of the profile's, which `takes_allowlists` says.
bool options_apply_profile(Arguments *arguments, ProfileOptions options, bool takes_allowlists,
                           Diags *diags);

// Whether it sets something within those bytes of Config.
bool option_sets_part_of(const Option *option, size_t start, size_t size);
// Whether giving it again adds to what it said before.
bool option_is_repeatable(const Option *option);
const char *option_choices(Arena *arena, const Option *option, const char *separator);
