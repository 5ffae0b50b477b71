// Chooses an installation of an SDK: the root that the user gave, else the one in the SDK's
// variables, else the one that holds its compiler, else one in the active Python environment, else
// a default. Every place is recorded with its verdict, which errors and `doctor` both show.
#pragma once

#include "sdk/installation.h"
#include "sdk/python.h"

typedef struct {
    const Profile *profile;
    const Target *target;
    const char *root;     // from --root, or NULL
    const char *versions; // the range that will do; NULL for any
    bool matches_torch;
    bool is_exhaustive; // goes on past the winner
} Search;

typedef struct {
    const char *source;               // such as "--root", a variable's name, or "a default"
    const char *root;                 // NULL if the source gives none
    const Installation *installation; // NULL if the root holds none
    const char *verdict;              // why it won or lost
    bool is_named;                    // by the user, and so never passed over for another
    bool is_chosen;
} Candidate;

typedef struct {
    LIST(Candidate) candidates;
    const Installation *chosen; // NULL after reporting why
    Strings files, variables;   // what was read
} Discovery;

Discovery discover(const Search *search, Diags *diags);

// The installation that a variable or an option names. Returns NULL after reporting why.
const Installation *discover_named(const Marks *marks, const char *root, const char *source,
                                   Diags *diags);
