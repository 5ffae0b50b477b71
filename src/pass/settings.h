// The choices that shape the bindings of every language. They come from the command line, a profile
// or a saved model, and zero is each one's default. A language keeps its own choices to itself.
#pragma once

#include "model/filter.h"
#include "pass/roles/rules.h"

// Changes to the symbols that the header gives its functions and variables.
typedef struct {
    const char *prefix;
    bool uses_plain_names, links_inline_functions;
} SymbolSettings;

typedef struct {
    Filter filter;
    SymbolSettings symbols;
    bool no_layout_tests, no_doc_comments;
    bool wraps_static_functions;
    const char *wrapper_suffix;
    const char *wrapper_library; // that a package compiles the wrappers into; otherwise NULL
    Strings macro_prototypes;
    bool is_dynamic;  // load libraries when they are first used, even in a language that can link
    bool is_compiled; // also write a faster engine, in a language that has one
    bool is_idiomatic;
    RoleRules role_rules;
    Patterns safe_functions;
    bool explains_roles;    // they are wanted even without is_idiomatic
    bool has_link_features; // the program's build may choose to link what would be loaded
    bool is_published;      // the bindings go in a package, whose users may be on any target
} Settings;
