// What changed between two models of one SDK.
//
// A change is breaking if a program built against the older version could misbehave with the newer
// one, or could no longer name something that it uses.
#pragma once

#include "model/model.h"

typedef enum { CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_ADDED } ChangeKind;

typedef struct {
    const char *aspect;         // such as "size" or "field x"
    const char *before, *after; // NULL for what was not there, or is no longer
    bool is_breaking;
} ChangeDetail;

typedef struct {
    ChangeKind kind;
    const char *what; // "function", "struct", "enumerator" and so on
    const char *name;
    bool is_breaking;
    LIST(ChangeDetail) details;
    // What has changed, in the newer model. With an enumerator, `decl` is its enum.
    const Decl *decl;
    const Enumerator *enumerator;
    const Decl *type; // in the newer model, if a type has changed
    Strings affected; // the functions of both versions that use that type
} Change;

typedef struct {
    const Model *older, *newer;
    LIST(Change *) changes; // by kind, and then in the models' order
    size_t breaking_count;
} Comparison;

const Comparison *models_compare(Arena *arena, const Model *older, const Model *newer);

// Gives each signature that is unchanged the parameter names of the newer model, so that both are
// spelled alike, and merge into one item.
void models_share_parameter_names(Model *older, const Model *newer);
