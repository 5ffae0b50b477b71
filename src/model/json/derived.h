// What a file leaves unsaid, which the writer and the reader must work out alike.
#pragma once

#include "model/json/properties.h"

// The size, alignment and qualifiers of a pointer, an array or a named type.
void type_derive(Type *type, const Target *target);

// The id that needs no "id" key: "struct point", "size_t" or "macro EOF". NULL for a nameless tag.
const char *plain_id_of(Arena *arena, const Decl *decl);
// A unique id for each declaration, by Decl.index.
const char **ids_of(Arena *arena, const Model *model);

// What a macro that renames a function, variable or constant has if it gives no comment.
const char *inherited_comment_of(const Decl *decl);

// The type of a constant's value, or of a record's default.
const Type *value_type_of(Arena *arena, const Decl *decl);
const Type *item_type_of(const Type *aggregate, size_t position);

// Whether what starts here could take a spelling out of the declaration or comment that holds it.
bool breaks_spelling(const char *at);
