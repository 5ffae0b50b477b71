#include "model/decay.h"

const Type *type_decay(Arena *arena, const Type *written, unsigned pointer_size)
{
    const Type *resolved = type_resolve(written);
    if (resolved->kind != TYPE_ARRAY && resolved->kind != TYPE_FUNCTION)
        return written;
    Type *pointee = ARENA_NEW(arena, Type), *pointer = ARENA_NEW(arena, Type);
    *pointee = resolved->kind == TYPE_ARRAY ? *resolved->array.of : *written;
    pointee->is_const |= written->is_const;
    pointee->is_volatile |= written->is_volatile;
    *pointer =
        (Type){.kind = TYPE_POINTER, .size = pointer_size, .align = pointer_size, .inner = pointee};
    return pointer;
}
