// The types that cross the shim as they would cross any C interface.
#include "parse/api/reader.h"

static Type *sized(ApiReader *reader, CXType canonical, Type type)
{
    Type *copy = ARENA_NEW(reader->arena, Type);
    *copy = type;
    copy->size = (uint64_t)clang.Type_getSizeOf(canonical);
    copy->align = (uint64_t)clang.Type_getAlignOf(canonical);
    return copy;
}

// libclang has no kind for char8_t, and does not give the sign of wchar_t.
static bool read_character(ApiReader *reader, CXType canonical, Type *into)
{
    long long size = clang.Type_getSizeOf(canonical);
    bool is_utf8 = canonical.kind == CXType_Unexposed &&
                   text_ends_with(type_spelling(reader->arena, canonical), "char8_t");
    if (!is_utf8 && canonical.kind != CXType_WChar)
        return false;
    into->kind = TYPE_INT;
    into->integer.rank = size == 2 ? INT_SHORT : INT_INT;
    into->integer.rank = is_utf8 ? INT_CHAR : into->integer.rank;
    into->integer.is_signed = size == 4;
    return true;
}

static Type *read_number(ApiReader *reader, CXType type)
{
    CXType canonical = clang.getCanonicalType(type);
    if (canonical.kind == CXType_Enum)
        return read_number(reader,
                           clang.getEnumDeclIntegerType(clang.getTypeDeclaration(canonical)));
    Type number = {.kind = TYPE_BOOL};
    if (canonical.kind != CXType_Bool && !read_scalar_kind(canonical, &number) &&
        !read_character(reader, canonical, &number))
        return NULL;
    bool is_rare = number.kind == TYPE_FLOAT
                       ? number.real != FLOAT_SINGLE && number.real != FLOAT_DOUBLE
                       : number.integer.rank == INT_128;
    return is_rare ? NULL : sized(reader, canonical, number);
}

const Type *c_number_of(ApiReader *reader, CXType type)
{
    return read_number(reader, type);
}

static const Type *pointer_to(const ApiReader *reader, const Type *inner)
{
    return api_pointer_to(reader->arena, inner, reader->session->unit.target.pointer_size);
}

const Type *untyped_pointer(const ApiReader *reader)
{
    return pointer_to(reader, api_void(false));
}

// A parameter or the result of a function pointer.
static const Type *read_passed(ApiReader *reader, CXType canonical)
{
    if (canonical.kind == CXType_Void)
        return api_void(false);
    bool is_address = canonical.kind == CXType_Pointer ||
                      canonical.kind == CXType_LValueReference ||
                      canonical.kind == CXType_RValueReference;
    return is_address ? c_pointer_to(reader, clang.getPointeeType(canonical))
                      : read_number(reader, canonical);
}

static const Type *read_function_type(ApiReader *reader, CXType function)
{
    Signature *signature = ARENA_NEW(reader->arena, Signature);
    signature->result = read_passed(reader, clang.getResultType(function));
    enum CXCallingConv convention = clang.getFunctionTypeCallingConv(function);
    if (!signature->result || clang.isFunctionTypeVariadic(function) ||
        (convention != CXCallingConv_C && convention != CXCallingConv_Default))
        return NULL;
    for (int i = 0; i < clang.getNumArgTypes(function); i++) {
        const Type *type = read_passed(reader, clang.getArgType(function, (unsigned)i));
        if (!type)
            return NULL;
        LIST_PUSH(reader->arena, &signature->params, ((Param){.type = type, .written_type = type}));
    }
    Type *type = ARENA_NEW(reader->arena, Type);
    *type = (Type){TYPE_FUNCTION, .function = signature};
    return type;
}

const Type *c_pointer_to(ApiReader *reader, CXType pointee)
{
    pointee = clang.getCanonicalType(pointee);
    bool is_const = clang.isConstQualifiedType(pointee);
    while (pointee.kind == CXType_ConstantArray || pointee.kind == CXType_IncompleteArray) {
        pointee = clang.getCanonicalType(clang.getElementType(pointee));
        is_const |= clang.isConstQualifiedType(pointee);
    }
    if (pointee.kind == CXType_FunctionProto) {
        const Type *function = read_function_type(reader, pointee);
        return function ? pointer_to(reader, function) : NULL;
    }
    Type *inner = read_number(reader, pointee);
    if (pointee.kind == CXType_Pointer) {
        const Type *pointer = c_pointer_to(reader, clang.getPointeeType(pointee));
        inner = sized(reader, pointee, pointer ? *pointer : *untyped_pointer(reader));
    }
    if (inner)
        inner->is_const = is_const;
    return pointer_to(reader, inner ? inner : api_void(is_const));
}
