// The values of constants, as clang computed them. A value's type is kept beside it.
#pragma once

#include "base/buf.h"
#include "model/type.h"

// Two's complement, extended to 128 bits by the sign of its type.
typedef struct {
    uint64_t low, high;
} Integer;

typedef enum {
    VALUE_INTEGER, // also a bool, an enum, or a pointer made from a number
    VALUE_FLOAT,
    VALUE_STRING,  // an array of characters, or a pointer to one
    VALUE_ADDRESS, // of a function or a variable
    VALUE_LIST,    // an array or a record
} ValueKind;

typedef struct Value Value;
struct Value {
    ValueKind kind;
    union {
        Integer integer;
        double real;
        struct {
            const uint32_t *units; // with the terminator, if the array has room for it
            size_t count;
            unsigned unit_size;
        } string;
        const Decl *address_of;
        struct {
            Value **items; // by element or field; NULL stands for zero
            size_t count;
        } list;
    };
};

Integer integer_from(uint64_t bits, bool is_signed);
// Keeps the low `width` bits, as a C conversion to a type of that width does.
Integer integer_truncate(Integer integer, unsigned width, bool is_signed);
bool integer_equal(Integer a, Integer b);
bool integer_is_negative(Integer integer, bool is_signed);
void integer_write(Buf *out, Integer integer, bool is_signed);
const char *integer_text(Arena *arena, Integer integer, bool is_signed);

// Writes a finite number with the fewest digits that read back exactly, and a point or exponent.
void real_write(Buf *out, double real, bool is_single);

// Calls `visit` for each declaration whose address the value holds.
void value_visit_decls(const Value *value, DeclVisitor *visit, void *context);

// Whether it points to a function or a variable, and so cannot be made before their library loads.
bool value_holds_address(const Value *value);
// The number of units in a string, not counting a terminator.
size_t string_length(const Value *string);
// One of those units, as a number in a type of its size.
Integer string_unit(const Value *string, size_t position, bool is_signed);
