// C types, with the sizes and alignments that clang gives them on one target.
#pragma once

#include "base/list.h"

#include <stdint.h>

typedef struct Decl Decl;
typedef struct Type Type;

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_COMPLEX,
    TYPE_VECTOR,
    TYPE_ATOMIC,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_NAMED,
    TYPE_FOREIGN, // known only by its size and alignment, such as _BitInt(70)
} TypeKind;

// Plain char is a type of its own, whichever sign it has.
typedef enum {
    INT_PLAIN_CHAR,
    INT_CHAR,
    INT_SHORT,
    INT_INT,
    INT_LONG,
    INT_LONG_LONG,
    INT_128,
} IntRank;

// C++ has these as types of their own, where C has typedefs.
typedef enum { CHARACTER_NONE, CHARACTER_WIDE, CHARACTER_16, CHARACTER_32 } Character;

typedef enum { FLOAT_HALF, FLOAT_SINGLE, FLOAT_DOUBLE, FLOAT_LONG_DOUBLE, FLOAT_128 } FloatRank;

typedef enum {
    CONVENTION_C,
    CONVENTION_STDCALL,
    CONVENTION_FASTCALL,
    CONVENTION_THISCALL,
    CONVENTION_WIN64,
    CONVENTION_SYSV64,
    CONVENTION_AAPCS,
    CONVENTION_OTHER,
} Convention;

typedef enum { REFERENCE_NONE, REFERENCE_LVALUE, REFERENCE_RVALUE } Reference;

typedef struct {
    const char *name; // NULL if the header gives none
    const Type *type; // arrays and functions have become pointers
    const Type *written_type;
    const char *role; // what an annotation says of it, as --role would; NULL if none does
} Param;

typedef struct {
    const Type *result;
    LIST(Param) params;
    Convention convention;
    bool is_variadic, is_noreturn;
} Signature;

struct Type {
    TypeKind kind;
    bool is_const, is_volatile; // including what a typedef or an array's element brings
    uint64_t size, align;       // bytes; both are 0 for void, functions and incomplete tags
    const Type *resolved;       // what a chain of typedefs ends in; NULL if this is not a typedef
    union {
        struct {
            IntRank rank;
            bool is_signed;
            Character character;
        } integer;
        FloatRank real;
        struct {
            const Type *inner;   // of a pointer, an atomic or a complex number
            Reference reference; // C++ passes and stores a reference as a pointer
        };
        struct {
            const Type *of;
            uint64_t count;
            bool is_unsized;
        } array; // also a vector
        const Signature *function;
        const Decl *named;
        const char *foreign; // its spelling in C
    };
};

// Alignments are powers of two.
static inline uint64_t align_up(uint64_t offset, uint64_t align)
{
    return (offset + align - 1) & ~(align - 1);
}

// Looks through typedefs.
static inline const Type *type_resolve(const Type *type)
{
    return type->resolved ? type->resolved : type;
}

// These look through typedefs, and return NULL for any other kind of type.
const Decl *type_record(const Type *type);
const Decl *type_enum(const Type *type);
// The integer or bool that holds an integer, bool or enum.
const Type *type_integer(const Type *type);
// The signature of a function, or of a pointer to one.
const Signature *type_signature(const Type *type);

bool type_is_signed(const Type *type);
bool type_is_void_pointer(const Type *type);
bool type_is_flexible_array(const Type *type);
// A flexible or zero-length array.
bool type_is_empty_array(const Type *type);

// The type that a parameter has if it is written with this one: arrays and functions become
// pointers.
const Type *type_decay(Arena *arena, const Type *written, unsigned pointer_size);

// The keywords of void, bool, an integer or a floating-point type, such as "unsigned long".
const char *type_keywords(const Type *type);

// One of the types that this one is directly made of, or NULL past the last. A function has its
// result, and then its parameters.
const Type *type_part(const Type *type, size_t position);

// Calls `visit` for each declaration that the type names directly.
typedef void DeclVisitor(void *context, const Decl *decl);
void type_visit_decls(const Type *type, DeclVisitor *visit, void *context);
