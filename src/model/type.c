#include "model/type.h"

#include "model/model.h"

static const Decl *type_decl(const Type *type, DeclKind kind)
{
    type = type_resolve(type);
    return type->kind == TYPE_NAMED && type->named->kind == kind ? type->named : NULL;
}

const Decl *type_record(const Type *type)
{
    return type_decl(type, DECL_RECORD);
}

const Decl *type_enum(const Type *type)
{
    return type_decl(type, DECL_ENUM);
}

const Type *type_integer(const Type *type)
{
    const Decl *enumeration = type_enum(type);
    if (enumeration)
        return enumeration->type ? type_resolve(enumeration->type) : NULL;
    type = type_resolve(type);
    return type->kind == TYPE_INT || type->kind == TYPE_BOOL ? type : NULL;
}

const Signature *type_signature(const Type *type)
{
    type = type_resolve(type);
    if (type->kind == TYPE_POINTER)
        type = type_resolve(type->inner);
    return type->kind == TYPE_FUNCTION ? type->function : NULL;
}

bool type_is_signed(const Type *type)
{
    type = type_integer(type);
    return type && type->kind == TYPE_INT && type->integer.is_signed;
}

bool type_is_void_pointer(const Type *type)
{
    type = type_resolve(type);
    return type->kind == TYPE_POINTER && type_resolve(type->inner)->kind == TYPE_VOID;
}

bool type_is_flexible_array(const Type *type)
{
    type = type_resolve(type);
    return type->kind == TYPE_ARRAY && type->array.is_unsized;
}

bool type_is_empty_array(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->array.count == 0;
}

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

const char *type_keywords(const Type *type)
{
    static const char *const integers[][2] = {
        [INT_PLAIN_CHAR] = {"char", "char"},
        [INT_CHAR] = {"unsigned char", "signed char"},
        [INT_SHORT] = {"unsigned short", "short"},
        [INT_INT] = {"unsigned int", "int"},
        [INT_LONG] = {"unsigned long", "long"},
        [INT_LONG_LONG] = {"unsigned long long", "long long"},
        [INT_128] = {"unsigned __int128", "__int128"},
    };
    static const char *const reals[] = {"_Float16", "float", "double", "long double", "__float128"};
    if (type->kind == TYPE_INT)
        return integers[type->integer.rank][type->integer.is_signed];
    if (type->kind == TYPE_FLOAT)
        return reals[type->real];
    return type->kind == TYPE_BOOL ? "_Bool" : "void";
}

const Type *type_part(const Type *type, size_t position)
{
    switch (type->kind) {
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
    case TYPE_POINTER:
        return position ? NULL : type->inner;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        return position ? NULL : type->array.of;
    case TYPE_FUNCTION:
        if (position > type->function->params.count)
            return NULL;
        return position ? type->function->params.items[position - 1].type : type->function->result;
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_NAMED:
    case TYPE_FOREIGN:
        break;
    }
    return NULL;
}

void type_visit_decls(const Type *type, DeclVisitor *visit, void *context)
{
    const Type *first = type_part(type, 0);
    if (first)
        type_visit_decls(first, visit, context);
    if (type->kind == TYPE_NAMED)
        visit(context, type->named);
    if (type->kind != TYPE_FUNCTION)
        return;
    FOR_EACH (param, type->function->params) {
        type_visit_decls(param.type, visit, context);
        if (param.written_type != param.type && param.written_type->kind == TYPE_NAMED)
            visit(context, param.written_type->named);
    }
}
