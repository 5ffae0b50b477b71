// Converts clang's types. A type is converted once, unless it holds parameters, whose names belong
// to the declaration that it was written in.
#include "parse/reader.h"

#include "base/tokens.h"
#include "parse/cpp.h"

// The parameters that a declaration writes, in clang's order: a result's come before its
// function's.
typedef struct {
    CXCursor declaration;
    Cursors children;
    size_t next;
    bool is_loaded;
    unsigned functions_met;
} Written;

static const Type *convert(Reader *reader, CXType type, Written *written);

static CXCursor next_parameter(Reader *reader, Written *written)
{
    if (!written->is_loaded && !clang.Cursor_isNull(written->declaration))
        written->children = cursor_children(reader->arena, written->declaration);
    written->is_loaded = true;
    while (written->next < written->children.count) {
        CXCursor child = written->children.items[written->next++];
        if (child.kind == CXCursor_ParmDecl)
            return child;
    }
    return clang.getNullCursor();
}

static Param make_param(Reader *reader, CXCursor cursor, CXType type)
{
    const Type *written_type = read_type(reader, type, cursor);
    return (Param){clang.Cursor_isNull(cursor) ? NULL : cursor_name(reader->arena, cursor),
                   type_decay(reader->arena, written_type, reader->unit->target.pointer_size),
                   .written_type = written_type};
}

static Convention convention_of(CXType function)
{
    switch (clang.getFunctionTypeCallingConv(function)) {
    case CXCallingConv_Default:
    case CXCallingConv_C:
        return CONVENTION_C;
    case CXCallingConv_X86StdCall:
        return CONVENTION_STDCALL;
    case CXCallingConv_X86FastCall:
        return CONVENTION_FASTCALL;
    case CXCallingConv_X86ThisCall:
        return CONVENTION_THISCALL;
    case CXCallingConv_Win64:
        return CONVENTION_WIN64;
    case CXCallingConv_X86_64SysV:
        return CONVENTION_SYSV64;
    case CXCallingConv_AAPCS:
        return CONVENTION_AAPCS;
    default:
        return CONVENTION_OTHER;
    }
}

// libclang shows noreturn and regparm only in a type's spelling, after the parameters.
static void read_spelled_attributes(Reader *reader, CXType function, Signature *signature)
{
    bool returns_nothing = type_resolve(signature->result)->kind == TYPE_VOID;
    bool is_i386 = target_is(&reader->unit->target, "i386");
    if ((!returns_nothing && !is_i386) || (reader->unit->is_cpp && !cpp_can_be_spelled(function)))
        return;
    CXString spelling = clang.getTypeSpelling(clang.getCanonicalType(function));
    const char *at = strchr(clang.getCString(spelling), '(');
    if (is_i386 && at && strstr(at, "((regparm (") && !strstr(at, "((regparm (0)"))
        signature->convention = CONVENTION_OTHER;
    if (returns_nothing && at++) {
        tokens_skip_group(&at);
        signature->is_noreturn = strstr(at, "((noreturn))") != NULL;
    }
    clang.disposeString(spelling);
}

// Everything but the parameters.
static Signature *start_signature(Reader *reader, CXType function, Written *written)
{
    Signature *signature = ARENA_NEW(reader->arena, Signature);
    written->functions_met++;
    signature->result = convert(reader, clang.getResultType(function), written);
    signature->convention = convention_of(function);
    // `int f()` says nothing of its parameters, and is called with none.
    signature->is_variadic = clang.getCanonicalType(function).kind == CXType_FunctionProto &&
                             clang.isFunctionTypeVariadic(function);
    read_spelled_attributes(reader, function, signature);
    return signature;
}

static const Signature *convert_signature(Reader *reader, CXType function, Written *written)
{
    Signature *signature = start_signature(reader, function, written);
    for (int i = 0; i < clang.getNumArgTypes(function); i++) {
        Param param = make_param(reader, next_parameter(reader, written),
                                 clang.getArgType(function, (unsigned)i));
        LIST_PUSH(reader->arena, &signature->params, param);
    }
    passing_settle(reader, signature);
    return signature;
}

Signature *read_signature(Reader *reader, CXCursor function)
{
    CXType type = clang.getCursorType(function);
    Signature *signature = start_signature(reader, type, &(Written){.declaration = function});
    CXType canonical = clang.getCanonicalType(type);
    // A definition in the old style has parameters, but its callers pass them promoted.
    bool is_old_style = canonical.kind == CXType_FunctionNoProto;
    int count = clang.Cursor_getNumArguments(function);
    LIST_RESERVE(reader->arena, &signature->params, count > 0 ? (size_t)count : 0);
    for (int i = 0; i < count; i++) {
        // The parameter keeps its typedefs even where clang knows the function as a built-in.
        CXCursor cursor = clang.Cursor_getArgument(function, (unsigned)i);
        CXType own = clang.getCursorType(cursor), passed = clang.getArgType(canonical, (unsigned)i);
        bool is_promoted = !is_old_style && passed.kind <= CXType_LastBuiltin &&
                           clang.getCanonicalType(own).kind != passed.kind;
        Param param = make_param(reader, cursor, is_promoted ? passed : own);
        LIST_PUSH(reader->arena, &signature->params, param);
    }
    return signature;
}

bool read_scalar_kind(CXType type, Type *into)
{
    static const struct {
        enum CXTypeKind kind;
        IntRank rank;
        bool is_signed;
    } integers[] = {
        {CXType_Int, INT_INT, true},
        {CXType_UInt, INT_INT, false},
        {CXType_Long, INT_LONG, true},
        {CXType_ULong, INT_LONG, false},
        {CXType_Char_S, INT_PLAIN_CHAR, true},
        {CXType_Char_U, INT_PLAIN_CHAR, false},
        {CXType_SChar, INT_CHAR, true},
        {CXType_UChar, INT_CHAR, false},
        {CXType_Short, INT_SHORT, true},
        {CXType_UShort, INT_SHORT, false},
        {CXType_LongLong, INT_LONG_LONG, true},
        {CXType_ULongLong, INT_LONG_LONG, false},
        {CXType_Int128, INT_128, true},
        {CXType_UInt128, INT_128, false},
        {CXType_Char16, INT_SHORT, false},
        {CXType_Char32, INT_INT, false},
    };
    static const struct {
        enum CXTypeKind kind;
        FloatRank rank;
    } reals[] = {
        {CXType_Float, FLOAT_SINGLE},           {CXType_Double, FLOAT_DOUBLE},
        {CXType_LongDouble, FLOAT_LONG_DOUBLE}, {CXType_Float128, FLOAT_128},
        {CXType_Float16, FLOAT_HALF},           {CXType_Half, FLOAT_HALF},
    };
    for (size_t i = 0; i < COUNT(integers); i++) {
        if (type.kind == integers[i].kind) {
            into->kind = TYPE_INT;
            into->integer.rank = integers[i].rank;
            into->integer.is_signed = integers[i].is_signed;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT(reals); i++) {
        if (type.kind == reals[i].kind) {
            into->kind = TYPE_FLOAT;
            into->real = reals[i].rank;
            return true;
        }
    }
    return false;
}

static bool convert_named(Reader *reader, CXType type, Type *into)
{
    Entry *entry = index_find(reader, clang.getTypeDeclaration(type));
    if (!entry)
        return false;
    const Decl *decl = read_entry(reader, entry);
    into->kind = TYPE_NAMED;
    into->named = decl;
    if (decl->kind == DECL_TYPEDEF) {
        into->resolved = type_resolve(decl->type);
        into->size = decl->type->size;
        into->align = decl->alias.align;
    } else if (decl_is_incomplete(decl)) {
        into->size = into->align = 0;
    } else if (decl->generic.is_dependent && decl->type) { // an enum, which clang does not measure
        into->size = decl->type->size;
        into->align = decl->type->align;
    }
    return true;
}

static bool convert_array(Reader *reader, CXType type, Written *written, Type *into)
{
    bool is_vector = type.kind == CXType_Vector || type.kind == CXType_ExtVector;
    into->kind = is_vector ? TYPE_VECTOR : TYPE_ARRAY;
    into->array.of = convert(reader, clang.getElementType(type), written);
    into->array.is_unsized = !is_vector && type.kind != CXType_ConstantArray;
    into->array.count = into->array.is_unsized ? 0 : (uint64_t)clang.getNumElements(type);
    if (!is_vector)
        into->align = into->array.of->align;
    if (reader->pattern && !is_vector)
        into->size = into->array.count * into->array.of->size;
    return !is_vector || into->array.count * into->array.of->size <= into->size; // not of bits
}

// Returns false for a type that the model has no kind for.
static bool convert_kind(Reader *reader, CXType type, Written *written, Type *into)
{
    static const Type constant_void = {.kind = TYPE_VOID, .is_const = true};
    switch (type.kind) {
    case CXType_Void:
        *into = (Type){.kind = TYPE_VOID};
        return true;
    case CXType_Bool:
        into->kind = TYPE_BOOL;
        return true;
    case CXType_WChar: // a type of its own only in C++
        type.kind = reader->unit->has_unsigned_wchar ? CXType_UInt : CXType_Int;
        type.kind = into->size == 2 ? CXType_UShort : type.kind;
        into->integer.character = CHARACTER_WIDE;
        return read_scalar_kind(type, into);
    case CXType_Char16:
    case CXType_Char32:
        into->integer.character = type.kind == CXType_Char16 ? CHARACTER_16 : CHARACTER_32;
        return read_scalar_kind(type, into);
    case CXType_NullPtr:
        into->kind = TYPE_POINTER;
        into->inner = &constant_void;
        return true;
    case CXType_LValueReference:
    case CXType_RValueReference:
        into->reference = type.kind == CXType_LValueReference ? REFERENCE_LVALUE : REFERENCE_RVALUE;
        into->size = into->align = reader->unit->target.pointer_size;
        // fall through
    case CXType_Pointer:
        into->kind = TYPE_POINTER;
        into->inner = convert(reader, clang.getPointeeType(type), written);
        if (reader->pattern && !into->size)
            into->size = into->align = reader->unit->target.pointer_size;
        return into->size == reader->unit->target.pointer_size &&
               clang.getAddressSpace(clang.getCanonicalType(clang.getPointeeType(type))) == 0;
    case CXType_Complex:
        into->kind = TYPE_COMPLEX;
        into->inner = convert(reader, clang.getElementType(type), written);
        return true;
    case CXType_Atomic:
        into->kind = TYPE_ATOMIC;
        into->inner = convert(reader, clang.Type_getValueType(type), written);
        return into->size == into->inner->size;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
    case CXType_Vector:
    case CXType_ExtVector:
        return convert_array(reader, type, written, into);
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        *into = (Type){.kind = TYPE_FUNCTION, .function = convert_signature(reader, type, written)};
        return true;
    case CXType_Record:
    case CXType_Enum:
    case CXType_Typedef:
        return convert_named(reader, type, into);
    default:
        return read_scalar_kind(type, into);
    }
}

static uint64_t known_or_zero(long long measure)
{
    return measure > 0 ? (uint64_t)measure : 0;
}

static const Type *convert(Reader *reader, CXType type, Written *written)
{
    // One of clang's types stands for another parameter in each template, so none is kept there.
    const Type *known =
        reader->pattern ? NULL : map_get_address(&reader->type_by_clang_type, type.data[0]);
    if (known)
        return known;

    unsigned functions_before = written->functions_met;
    CXType canonical = clang.getCanonicalType(type);
    bool is_sugar = type.kind == CXType_Unexposed || type.kind == CXType_Auto || // such as typeof
                    (reader->unit->is_cpp && cpp_is_instances_typedef(type));
    Type *result = ARENA_NEW(reader->arena, Type);
    const Type *dependent = reader->pattern ? cpp_dependent_type(reader, type) : NULL;
    if (reader->unit->is_cpp && type.kind == CXType_Unexposed && !reader->pattern)
        cpp_note_written_instance(reader, type);
    if (dependent) {
        *result = *dependent;
    } else if (type.kind == CXType_Elaborated) {
        *result = *convert(reader, clang.Type_getNamedType(type), written);
    } else if (is_sugar && canonical.kind != type.kind) {
        *result = *convert(reader, canonical, &(Written){.declaration = clang.getNullCursor()});
    } else {
        // Clang would walk a typedef's whole chain to answer, and its declaration knows already.
        if (type.kind != CXType_Typedef) {
            result->size = known_or_zero(clang.Type_getSizeOf(type));
            result->align = known_or_zero(clang.Type_getAlignOf(type));
        }
        if (!convert_kind(reader, type, written, result)) {
            result->kind = TYPE_FOREIGN;
            result->foreign = clang_text(reader->arena, clang.getTypeSpelling(canonical));
        }
    }
    result->is_const = clang.isConstQualifiedType(canonical);
    result->is_volatile = clang.isVolatileQualifiedType(canonical);
    if (written->functions_met == functions_before && type.data[0] && !reader->pattern)
        map_put_address(reader->arena, &reader->type_by_clang_type, type.data[0], result);
    return result;
}

const Type *read_type(Reader *reader, CXType type, CXCursor declaration)
{
    return convert(reader, type, &(Written){.declaration = declaration});
}
