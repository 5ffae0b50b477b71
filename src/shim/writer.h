// Writes the shim's C++. support/ has the converters that it names.
//
// A slot's variable is its name after "a_", so that it hides no type of the library's.
#pragma once

#include "base/text.h"
#include "shim/shim.h"

typedef struct {
    Arena *arena;
    const Api *api;
    Buf *out;
    ShimParts *parts;
    size_t counted; // the bytes whose lines are in `lines`
    unsigned lines;
} ShimWriter;

// converters.c

// Such as "sdkbind::text<std::string, false>".
const char *shim_converter(Arena *arena, const ApiType *type);
// The type, written so that a name or a bracket can follow it.
const char *shim_type(Arena *arena, const char *cpp);
// A type of the C model. Every pointer is `void *`, except one to the shim's struct.
const char *shim_wire_type(const Type *type);
// The variable of a slot, or NULL if there is no such slot. `param` may be NULL.
const char *shim_slot(Arena *arena, ApiSlots slots, ApiSlotKind kind, const ApiParam *param);

// callbacks.c

// A lambda that calls the caller's closure.
const char *shim_lambda(Arena *arena, const ApiCallback *callback, const char *function,
                        const char *closure);
const char *shim_subclass_name(Arena *arena, const ApiClass *class);
// The subclass's method that calls the one which it overrides.
const char *shim_base_method_name(Arena *arena, const ApiCall *base);
void shim_write_subclass(const ShimWriter *writer, const ApiClass *class);

// calls.c

void shim_write_call(const ShimWriter *writer, const ApiCall *call);
