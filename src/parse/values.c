// Reads constant expressions. libclang evaluates only numbers, so for a pointer or an aggregate we
// walk down to the numbers, strings and names in it, and do no arithmetic of our own.
#include "parse/reader.h"

#include <math.h>

static Value *new_value(Reader *reader, Value value)
{
    Value *copy = ARENA_NEW(reader->arena, Value);
    *copy = value;
    return copy;
}

// The model has one NaN of each sign.
static bool has_payload(double real)
{
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return isnan(real) && bits << 13 != 0;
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
    return kind == CXEval_Int || (kind == CXEval_Float && !has_payload(into->real));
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

// The operand whose value a ?:, a _Generic or an __extension__ passes on, or a null cursor.
static CXCursor chosen_operand(Reader *reader, CXCursor expression)
{
    Cursors parts = cursor_children(reader->arena, expression);
    Value condition;
    if (expression.kind == CXCursor_ConditionalOperator && parts.count == 3 &&
        evaluate_number(parts.items[0], &condition) && condition.kind == VALUE_INTEGER)
        return parts.items[condition.integer.low ? 1 : 2];
    // libclang names neither the operator nor the choice, so only the types can tell.
    bool is_generic = expression.kind == CXCursor_GenericSelectionExpr;
    bool may_be_extension = expression.kind == CXCursor_UnaryOperator &&
                            cursor_canonical_type(expression).kind != CXType_Pointer;
    Cursors alike = {0};
    for (size_t i = is_generic; (is_generic || may_be_extension) && i < parts.count; i++)
        if (clang.isExpression(parts.items[i].kind) &&
            clang.equalTypes(cursor_canonical_type(parts.items[i]),
                             cursor_canonical_type(expression)))
            LIST_PUSH(reader->arena, &alike, parts.items[i]);
    return alike.count == 1 ? alike.items[0] : clang.getNullCursor();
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
    if (!decl || decl->problem.kind)
        return NULL;
    if (decl->kind == DECL_CONSTANT) // which has no address, but a string is as good as its copy
        return decl->constant.value->kind == VALUE_STRING &&
                       cursor_canonical_type(reference).kind == CXType_ConstantArray
                   ? new_value(reader, *decl->constant.value)
                   : NULL;
    // A variable has no symbol yet if this is its own initialiser.
    if (decl->kind == DECL_VARIABLE && !decl_symbol(decl))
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
    // fall through
    default:
        inner = chosen_operand(reader, expression);
        return clang.Cursor_isNull(inner) ? NULL : read_pointer(reader, inner, type);
    }
}

static Value *read_aggregate(Reader *reader, CXCursor expression, const Type *type,
                             CXCursor declaration)
{
    expression = strip_implicit(expression);
    if (type->size > MOST_CONSTANT_BYTES || type_is_flexible_array(type))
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
        expression = chosen_operand(reader, expression);
        return clang.Cursor_isNull(expression)
                   ? NULL
                   : read_aggregate(reader, expression, type, declaration);
    }
}

Value *read_value(Reader *reader, CXCursor expression, const Type *type, CXCursor declaration)
{
    type = type_resolve(type);
    if (type->kind == TYPE_POINTER)
        return read_pointer(reader, expression, type);
    if (type->kind == TYPE_FLOAT || type_integer(type))
        return read_number(reader, expression, type);
    if (type->kind == TYPE_ARRAY || (type_record(type) && !type->named->problem.kind))
        return read_aggregate(reader, expression, type, declaration);
    return NULL;
}
