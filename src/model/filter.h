// The allowlists and blocklists. The parse asks them what is worth reading, and selection asks
// them what is bound.
#pragma once

#include "model/model.h"

typedef struct {
    Patterns functions, types, vars, items, files;
} FilterList;

typedef struct {
    FilterList allow, block;
    Patterns opaque_types;
    bool is_not_recursive;
} Filter;

bool filter_list_is_empty(const FilterList *list);

// The pattern that matches the declaration under any of its names or by its file, or NULL.
const Pattern *filter_allowing(Arena *arena, const Filter *filter, const Decl *decl);
const Pattern *filter_blocking(Arena *arena, const Filter *filter, const Decl *decl);
// For any other list of patterns that name types.
const Pattern *filter_match_type(Arena *arena, const Patterns *patterns, const Decl *decl);

// Whether a macro of this name could be allowed as a constant.
bool filter_allows_constant(Arena *arena, const Filter *filter, const char *name, const char *file);

// Warns of patterns that matched nothing. Fails if one could not be matched.
bool filter_report(const Filter *filter, Diags *diags);
