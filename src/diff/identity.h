// What makes a declaration in one version the same one in another: the name that C code uses.
//
// So a function stays itself when a macro starts to rename it, and a constant when it turns from a
// macro into an enumerator. A type with no tag is known by its typedef, or by what holds it. A
// function that is overloaded in either version is known by its symbol or, with none, by its type.
#pragma once

#include "model/model.h"

// Something that C code can name.
typedef struct Named Named;
struct Named {
    const char *key; // such as "open" or "struct stat"
    const Decl *decl;
    const Enumerator *enumerator; // of `decl`, if that is what it is
    size_t position;              // in Version.all
    const Named *namesake;        // what has the same key in the other version, or NULL
};

typedef struct {
    const Model *model;
    LIST(Named *) all; // what is selected, in the model's order
    Map by_key;
    const Decl **twins; // by Decl.index: the same type or function in the other version, or NULL
} Version;

// Indexes both versions, and finds the twins that have names.
void versions_pair(Arena *arena, Version *older, Version *newer);

// Whether `after` is what became of the record or enum `before`, given that it stands in its place.
bool versions_are_same_tag(const Version *older, const Decl *before, const Decl *after);
