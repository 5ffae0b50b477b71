// Spells the model's types as C.
#pragma once

#include "model/model.h"

// A declaration of `name` with this type, such as "int (*name)[3]". With "" it is the type's name.
const char *c_declaration(Arena *arena, const Type *type, const char *name);

// A function's declaration. With NULL for `param_names`, its parameters have none.
const char *c_function_declaration(Arena *arena, const Signature *signature, const char *name,
                                   const char **param_names);
