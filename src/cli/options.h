// The option table. One row feeds the parser and --help, so they cannot disagree.
#pragma once

#include "cli/config.h"

#include <stddef.h>

typedef enum {
    OPTION_SWITCH,   // sets a bool
    OPTION_TEXT,     // sets a string, which must be among `choices` if there are any
    OPTION_CHOICE,   // sets an int to the value's position in `choices`
    OPTION_LIST,     // adds to Strings
    OPTION_PATTERNS, // adds to Patterns
} OptionKind;

typedef struct {
    const char *name;
    const char *value; // what to call it in the help; NULL for a switch
    OptionKind kind;
    size_t offset; // of the Config field that it sets
    const char *help;
    const char *const *choices; // ends with NULL
    char letter;
    bool may_be_empty;
} Option;

typedef struct {
    const char *title;
    const Option *options; // ends with a NULL name
} OptionGroup;

#define CONFIG(field) offsetof(Config, field)

extern const OptionGroup general_options, sdk_options, output_options, selection_options,
    style_options;

// The groups that one command takes. Ends with NULL.
typedef const OptionGroup *const *OptionGroups;

typedef struct {
    const Option *option;
    const char *value; // NULL for a switch
    bool is_users;     // not a profile's
} GivenOption;

// A configuration, and the options that made it.
typedef struct {
    Config config;
    LIST(GivenOption) given;
} Arguments;

// Reports wrong usage. `words` has neither the program's name nor the command's.
bool options_parse(Arguments *arguments, OptionGroups groups, Strings words, Diags *diags);

// Applies a profile's options where the user has not chosen. If the user gave an allowlist, it
// takes the place of the profile's, which `takes_allowlists` says.
bool options_apply_profile(Arguments *arguments, ProfileOptions options, bool takes_allowlists,
                           Diags *diags);

void options_help(Buf *out, OptionGroups groups);
