#include "model/api_origin.h"

bool api_type_any(const ApiType *type, bool (*predicate)(const ApiType *))
{
    return type && (predicate(type) || api_type_any(type->item, predicate) ||
                    api_type_any(type->second, predicate));
}

bool api_type_is_converted(const ApiType *type)
{
    if (type->kind == API_CELL)
        return type->item->is_smart || api_type_is_converted(type->item);
    return api_type_is_value(type) || type->kind == API_FUNCTION;
}

const Type *api_pointer_to(Arena *arena, const Type *inner, unsigned pointer_size)
{
    Type *pointer = ARENA_NEW(arena, Type);
    *pointer = (Type){TYPE_POINTER, .size = pointer_size, .align = pointer_size, .inner = inner};
    return pointer;
}

const Type *api_void(bool is_const)
{
    static const Type voids[] = {{.kind = TYPE_VOID}, {.kind = TYPE_VOID, .is_const = true}};
    return &voids[is_const];
}
