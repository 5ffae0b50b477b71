// What a header's comments ask of the bindings, in bindgen's notation:
//
//     /** <div rustbindgen nocopy derive="Default"></div> */
#pragma once

#include "model/model.h"

#define ANNOTATION_MARKER "<div rustbindgen"

typedef enum {
    ACCESSORS_UNSAID,
    ACCESSORS_NONE,
    ACCESSORS_BOTH,
    ACCESSORS_UNSAFE,
    ACCESSORS_GETTER,
} Accessors;

typedef struct {
    bool is_hidden, is_opaque, is_constant, must_use;
    bool no_copy, no_debug, no_default;
    bool is_private, is_public;
    Accessors accessors;
    const char *replaces; // the qualified name of a type, or an enumerator's new name
    Strings derives, attributes;
} Annotations;

Annotations annotations_in(Arena *arena, Notes notes);
// A type with no tag also takes those of the typedef that names it.
Annotations annotations_of(Arena *arena, const Decl *decl);
