// Spells the model's types as C.
#pragma once

#include "model/model.h"

typedef struct CSpelling CSpelling;
struct CSpelling {
    Arena *arena;
    // For a header that declares the types itself, and that C++ must accept too. With NULL, they
    // are spelled for C code that includes the original headers.
    const char *(*own_name)(const CSpelling *spelling, const Decl *decl);
    // Whether a pointer to the type is spelled as one to void. It may be NULL.
    bool (*is_left_out)(const CSpelling *spelling, const Type *type);
};

// Returns "const ", "volatile ", both or neither.
const char *c_qualifiers(const Type *type);

// A declaration of `name` with this type, such as "int (*name)[3]". With "" it is the type's name.
const char *c_spell(const CSpelling *spelling, const Type *type, const char *name);
// The same for an array, with this text between its brackets.
const char *c_spell_array(const CSpelling *spelling, const Type *array, const char *name,
                          const char *length);

// A function's declaration. With NULL for `param_names`, its parameters have none.
const char *c_spell_function(const CSpelling *spelling, const Signature *signature,
                             const char *name, const char **param_names);

// The same, for code that includes the original headers.
const char *c_function_declaration(Arena *arena, const Signature *signature, const char *name,
                                   const char **param_names);

// A typedef such as va_list may be the only name for what a parameter decays to.
static inline const Type *c_param_type(Param param)
{
    return param.written_type->kind == TYPE_NAMED ? param.written_type : param.type;
}
