// Reads constant expressions. libclang evaluates only numbers, so for a pointer or an aggregate we
// walk down to the numbers, strings and names in it, and do no arithmetic of our own.
#include "parse/reader.h"

static Value *new_value(Reader *reader, Value value)
{
    Value *copy = ARENA_NEW(reader->arena, Value);
    *copy = value;
    return copy;
}

bool evaluate_number(CXCursor expression, Value *into)
{
    CXEvalResult result = clang.Cursor_Evaluate(expression);
    if (!result)
        return false;
    CXEvalResultKind kind = clang.EvalResult_getKind(result);
    if (kind == CXEval_Float) {
        *into = (Value){.kind = VALUE_FLOAT, .real = clang.EvalResult_getAsDouble(result)};
    } else if (kind == CXEval_Int) {
        bool is_signed = !clang.EvalResult_isUnsignedInt(result);
        uint64_t bits = is_signed ? (uint64_t)clang.EvalResult_getAsLongLong(result)
                                  : clang.EvalResult_getAsUnsigned(result);
        *into = (Value){.kind = VALUE_INTEGER, .integer = integer_from(bits, is_signed)};
    }
    clang.EvalResult_dispose(result);
    return kind == CXEval_Float || kind == CXEval_Int;
}

CXCursor strip_implicit(CXCursor expression)
{
    while (expression.kind == CXCursor_ParenExpr || expression.kind == CXCursor_UnexposedExpr) {
        unsigned count;
        CXCursor inner = cursor_last_child(expression, &count);
        if (count != 1 || !clang.isExpression(inner.kind))
            break;
        expression = inner;
    }
    return expression;
}

static bool is_wide(CXCursor expression)
{
    return clang.Type_getSizeOf(clang.getCursorType(expression)) > (long long)sizeof(uint64_t);
}

static Value *read_number(Reader *reader, CXCursor expression, const Type *type)
{
    // libclang loses the top of a wide number, unless it was only widened from a narrow one.
    while (is_wide(expression)) {
        CXCursor inner = expression.kind == CXCursor_CStyleCastExpr
                             ? cursor_last_child(expression, NULL)
                             : strip_implicit(expression);
        if (inner.data[1] == expression.data[1])
            return NULL;
        expression = inner;
    }
    Value value;
    if (!evaluate_number(expression, &value))
        return NULL;
    const Type *integer = type_integer(type);
    if (value.kind != (type->kind == TYPE_FLOAT ? VALUE_FLOAT : VALUE_INTEGER))
        return NULL;
    if (value.kind == VALUE_INTEGER)
        value.integer = integer_truncate(value.integer, (unsigned)type->size * 8,
                                         integer && type_is_signed(integer));
    return new_value(reader, value);
}

// The value of another constant that the expression names.
static Value *read_named_constant(Reader *reader, CXCursor reference, const Type *type)
{
    CXCursor definition = clang.getCursorDefinition(clang.getCursorReferenced(reference));
    if (definition.kind != CXCursor_VarDecl)
        return NULL;
    Entry *entry = index_find(reader, definition);
    CXCursor initializer = clang.Cursor_getVarDeclInitializer(definition);
    if (entry->is_being_evaluated || clang.Cursor_isNull(initializer) ||
        !clang.isConstQualifiedType(cursor_canonical_type(definition)))
        return NULL;
    entry->is_being_evaluated = true;
    Value *value = read_value(reader, initializer, type, definition);
    entry->is_being_evaluated = false;
    return value;
}

static Value *read_address(Reader *reader, CXCursor reference)
{
    Entry *entry = index_find(reader, clang.getCursorReferenced(reference));
    const Decl *decl = entry ? read_entry(reader, entry) : NULL;
    if (!decl || decl->kind == DECL_CONSTANT || decl->problem)
        return NULL;
    return new_value(reader, (Value){.kind = VALUE_ADDRESS, .address_of = decl});
}

static Value *read_pointer(Reader *reader, CXCursor expression, const Type *type)
{
    CXType own = cursor_canonical_type(expression);
    if (own.kind == CXType_NullPtr || expression.kind == CXCursor_CXXNullPtrLiteralExpr)
        return new_value(reader, (Value){.kind = VALUE_INTEGER});
    if (expression.kind == CXCursor_StringLiteral)
        return read_string(reader, expression, NULL);
    if (own.kind <= CXType_LastBuiltin || own.kind == CXType_Enum)
        return read_number(reader, expression, type);
    if (expression.kind == CXCursor_DeclRefExpr) // a function or an array stands for its address
        return own.kind == CXType_Pointer ? read_named_constant(reader, expression, type)
                                          : read_address(reader, expression);

    unsigned count;
    CXCursor inner = cursor_last_child(expression, &count);
    switch (expression.kind) {
    case CXCursor_InitListExpr:
    case CXCursor_ParenExpr:
    case CXCursor_UnexposedExpr:
        return count == 1 ? read_pointer(reader, inner, type) : NULL;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return read_pointer(reader, inner, type);
    case CXCursor_UnaryOperator: // only & makes a pointer to its operand's type
        inner = strip_implicit(inner);
        if (inner.kind == CXCursor_DeclRefExpr &&
            clang.equalTypes(clang.getPointeeType(own), cursor_canonical_type(inner)))
            return read_address(reader, inner);
        return NULL;
    default:
        return NULL;
    }
}

static Value *read_aggregate(Reader *reader, CXCursor expression, const Type *type,
                             CXCursor declaration)
{
    expression = strip_implicit(expression);
    if (type->size > MOST_CONSTANT_BYTES || (type->kind == TYPE_ARRAY && type->array.is_unsized))
        return NULL;
    switch (expression.kind) {
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_CStyleCastExpr:
        return read_aggregate(reader, cursor_last_child(expression, NULL), type, declaration);
    case CXCursor_InitListExpr:
        // In C++ a member that is left out may have a default other than zero.
        if (reader->unit->is_cpp && !clang.isPODType(clang.getCursorType(expression)))
            return NULL;
        return read_initializer_list(reader, expression, type, declaration);
    case CXCursor_StringLiteral:
        return type->kind == TYPE_ARRAY ? read_string(reader, expression, type) : NULL;
    case CXCursor_DeclRefExpr:
        return read_named_constant(reader, expression, type);
    default:
        return NULL;
    }
}

Value *read_value(Reader *reader, CXCursor expression, const Type *type, CXCursor declaration)
{
    type = type_resolve(type);
    if (type->kind == TYPE_POINTER)
        return read_pointer(reader, expression, type);
    if (type->kind == TYPE_FLOAT || type_integer(type))
        return read_number(reader, expression, type);
    if (type->kind == TYPE_ARRAY || (type_record(type) && !type->named->problem))
        return read_aggregate(reader, expression, type, declaration);
    return NULL;
}
