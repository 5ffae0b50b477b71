// Lists of regular expressions with bindgen's meaning: each must match a whole name.
#pragma once

#include "base/diag.h"
#include "base/map.h"

typedef struct Regex Regex;

typedef struct Pattern {
    const char *text;
    const char *option; // the one that gave it, without dashes; if "", the text says what did
    bool is_users;      // a profile's patterns cover many SDK versions, so some match nothing
    bool has_matched;
    bool gave_up;         // a match ran into PCRE2's limits, so its answers cannot be trusted
    Regex *regex;         // NULL for a plain name, and for a prefix followed by ".*"
    struct Pattern *next; // with the same prefix
} Pattern;

// Generated lists hold thousands of patterns, so a name is tried only against those that start as
// it does.
typedef struct {
    LIST(Pattern *) all;
    Map plain_names, by_prefix;
    uint64_t prefix_lengths; // a bit for each
} Patterns;

// For a message, as in --blocklist-type 'foo'. The rule of a switch has no text.
const char *pattern_origin(Arena *arena, const Pattern *pattern);

// Reports a pattern that is not valid, with the position of the mistake.
bool patterns_add(Patterns *patterns, Pattern pattern, Diags *diags);

// A pattern that matches the name, or NULL.
const Pattern *patterns_match(const Patterns *patterns, const char *name);

// The name, and then what each group of a pattern that matches it captures, up to the ninth.
Strings pattern_groups(Arena *arena, const Pattern *pattern, const char *name);

// Warns of a user's patterns that never matched. Fails if any pattern gave up.
bool patterns_report(const Patterns *patterns, Diags *diags);

// regex_hints.c: why a pattern may have matched nothing.
const char *pattern_hint(Arena *arena, const Pattern *pattern);
