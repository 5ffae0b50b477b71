// The allowlists and blocklists. The parse asks them what is worth reading, and selection asks
// them what is bound.
#pragma once

#include "model/model.h"

typedef struct {
    Patterns functions, types, vars, items, files;
} FilterList;

// The option that leaves out each whole kind of item, or NULL.
typedef struct {
    const Pattern *functions, *types, *vars, *methods, *constructors, *destructors;
} OmittedKinds;

typedef struct {
    FilterList allow, block;
    Patterns opaque_types;
    OmittedKinds omitted;
    Map omitted_macros; // from a macro's name to the Pattern that leaves it out
    // From a declaration's address to the Pattern that decides about that one alone.
    Map omitted_decls, blocked_decls, opaque_decls;
    Map marked_names; // from a type's name to the one that the blocklists know it by instead
    bool blocks_no_instances;   // only its template can leave one to the user
    const bool *is_only_needed; // by Decl.index: no allowlist selects it. It may be NULL.
    bool is_not_recursive;
    bool tolerates_unused; // a pattern that matches nothing is not worth a warning
} Filter;

bool filter_list_is_empty(const FilterList *list);

// The pattern that matches the declaration under any of its names or by its file, or NULL.
const Pattern *filter_allowing(Arena *arena, const Filter *filter, const Decl *decl);
const Pattern *filter_blocking(Arena *arena, const Filter *filter, const Decl *decl);
// What leaves the declaration out together with its needs, unlike a blocklist, or NULL.
const Pattern *filter_omitting(const Filter *filter, const Decl *decl);
// Matches a type against some other list of patterns, such as those of --opaque-type. An instance
// also goes by its template's names.
const Pattern *filter_match_type(Arena *arena, const Patterns *patterns, const Decl *decl);
// Matches a constant of an enum that has no name, which in C++ may be written with its scopes.
const Pattern *filter_match_enumerator(Arena *arena, const Patterns *patterns, const Decl *decl,
                                       const Enumerator *enumerator);

// Whether a macro of this name could be allowed as a constant.
bool filter_allows_constant(Arena *arena, const Filter *filter, const char *name, const char *file);

// Warns of patterns that matched nothing. Fails if one could not be matched.
bool filter_report(const Filter *filter, Diags *diags);
// Does what filter_report() does, for a list of patterns that is not part of the filter.
bool filter_report_patterns(const Filter *filter, const Patterns *patterns, Diags *diags);
