// Roles as they are written: `out`, `array(count),optional`. docs/idiomatic.md lists the words.
#pragma once

#include "base/option.h"
#include "base/regex.h"

// Each word, and the least and the most arguments that it takes.
#define ROLE_WORDS(X)                                                                              \
    X(IN, "in", 0, 0)                                                                              \
    X(OUT, "out", 0, 0)                                                                            \
    X(INOUT, "inout", 0, 0)                                                                        \
    X(HANDLE, "handle", 0, 0)                                                                      \
    X(OPTIONAL, "optional", 0, 0)                                                                  \
    X(STRING, "string", 0, 1)                                                                      \
    X(ARRAY, "array", 1, 1)                                                                        \
    X(ROOM, "room", 1, 1)                                                                          \
    X(QUERY, "query", 1, 2)                                                                        \
    X(RETRY, "retry", 1, 1)                                                                        \
    X(SIZED_BY, "sized-by", 1, 1)                                                                  \
    X(FREE, "free", 1, 1)                                                                          \
    X(STATUS, "status", 0, 64)                                                                     \
    X(MESSAGE, "message", 1, 1)                                                                    \
    X(DURING_CALL, "during-call", 0, 0)                                                            \
    X(ONCE, "once", 0, 0)                                                                          \
    X(KERNEL_ARGUMENTS, "kernel-arguments", 0, 0)                                                  \
    X(OWNED, "owned", 0, 0)                                                                        \
    X(RETAINED, "retained", 0, 0)                                                                  \
    X(NULL, "null", 0, 0)                                                                          \
    X(RAW, "raw", 0, 0)

typedef enum {
#define X(id, ...) ROLE_##id,
    ROLE_WORDS(X)
#undef X
        ROLE_WORD_COUNT
} RoleWord;

typedef enum {
    LIFETIME_CALL, // C forgets the callback before the function returns
    LIFETIME_ONCE, // C calls it once, at any time, unless the function fails
} Lifetime;

typedef struct {
    const char *text;
    const char *source; // for `explain`, such as "the profile"
    bool has[ROLE_WORD_COUNT];
    Strings arguments[ROLE_WORD_COUNT];
} Role;

typedef struct {
    const char *text;
    const char *function, *parameter; // regexes
    Role role;
    bool is_users;
} RoleRule;

typedef LIST(const RoleRule *) RoleRules;

// Returns what is wrong with the text, or NULL.
const char *role_parse(Arena *arena, const char *text, Role *role);
// Reads a value of --role into RoleRules.
bool role_rule_read(void *field, const GivenOption *given, Diags *diags);

typedef struct {
    const RoleRule *rule;
    Patterns functions, parameters;
} RoleMatcher;

enum { ROLE_RESULT = -1 }; // in place of a parameter's position

RoleMatcher role_matcher(const RoleRule *rule, Diags *diags);
// The position counts from 0, and the name may be NULL.
bool role_matches_param(Arena *arena, const RoleMatcher *matcher, int position, const char *name);
