// A parameter with no type of its own is bound as `long long`, so that no caller's value is cut. C
// code would mostly pass an `int`, and the two must agree. They do as long as all stays signed,
// because `int` may not overflow. They can part where the `int` would become `unsigned`: for -1,
// `x | 0x80000000` is 0xffffffff with one and -1 with the other.
//
// So for each expression that is wide only because of such a parameter, we work out the type that
// it would have had, and whether its value is the same or only its low 32 bits are.
#include "parse/bodies/macro_probes.h"

#include "parse/reader.h"

typedef enum { NARROW_SIGNED, NARROW_UNSIGNED, WIDE_EITHER_WAY } Narrow;

// An expression as it would be if the parameters were `int`.
typedef struct {
    Narrow type;
    bool is_widened;
    bool differs;                     // above the low 32 bits
    bool is_never_negative, is_small; // the second: it is a constant that `int` holds
} Shadow;

typedef struct {
    Cursors free_params;
    bool has_failed;
} Widening;

static Shadow shadow_of(Widening *w, const Syntax *syntax);

static const Syntax *part(const Syntax *syntax, size_t position)
{
    return syntax->parts.items[position];
}

static bool is_narrow_integer(CXType type)
{
    return (type.kind == CXType_Enum ||
            (type.kind > CXType_Bool && type.kind <= CXType_LongLong)) &&
           clang.Type_getSizeOf(type) <= 4;
}

static Shadow shadow_of_fixed(const Syntax *syntax)
{
    CXType type = syntax_type(syntax);
    if (type.kind == CXType_Enum)
        type = clang.getCanonicalType(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type)));
    if (!is_narrow_integer(type) && type.kind != CXType_Bool)
        return (Shadow){.type = WIDE_EITHER_WAY};
    bool is_unsigned = type.kind < CXType_Char_S;
    Value value;
    bool is_small = syntax->is_constant && evaluate_number(syntax->cursor, &value) &&
                    value.integer.low <= INT32_MAX;
    return (Shadow){is_unsigned && clang.Type_getSizeOf(type) == 4 ? NARROW_UNSIGNED
                                                                   : NARROW_SIGNED,
                    .is_never_negative = is_unsigned || is_small, .is_small = is_small};
}

static Shadow require_same(Widening *w, Shadow shadow)
{
    w->has_failed |= shadow.differs;
    return shadow;
}

// Clang's conversions of an operand are those of the wide version, so they are passed over.
static Shadow operand_of(Widening *w, const Syntax *syntax, size_t position)
{
    return shadow_of(w, syntax_as_written(part(syntax, position)));
}

// Whether it has the same value once it is converted to `unsigned`.
static bool survives_unsigned(Shadow shadow)
{
    return !shadow.differs && (shadow.type == NARROW_UNSIGNED || shadow.is_never_negative);
}

static Shadow shadow_of_shift(Widening *w, const Syntax *syntax)
{
    Shadow value = operand_of(w, syntax, 0);
    require_same(w, operand_of(w, syntax, 1));
    value.is_small = false;
    if (*syntax->word.start == '>')
        return require_same(w, value);
    value.differs |= value.is_widened && value.type == NARROW_UNSIGNED;
    value.is_never_negative |= value.is_widened; // since shifting a negative number is undefined
    return value;
}

// `symbol` is an operator's first character, or '?' for the two results of a conditional.
static Shadow combine(Widening *w, const Syntax *syntax, Shadow a, Shadow b, char symbol)
{
    if ((!a.is_widened && !b.is_widened) || a.type == WIDE_EITHER_WAY ||
        b.type == WIDE_EITHER_WAY) {
        w->has_failed |= a.differs || b.differs;
        return shadow_of_fixed(syntax);
    }
    bool compares = is_one_of(symbol, "<>=!");
    Shadow result = {NARROW_SIGNED, .is_widened = !compares};
    if (a.type == NARROW_SIGNED && b.type == NARROW_SIGNED) {
        result.is_never_negative =
            symbol == '&' ? a.is_never_negative || b.is_never_negative
                          : a.is_never_negative && b.is_never_negative && symbol != '-';
        return result;
    }
    bool do_both_survive = survives_unsigned(a) && survives_unsigned(b);
    // No negative number is equal to a small constant, whether it is converted or not.
    bool is_safe_equality =
        is_one_of(symbol, "=!") && (a.is_small || b.is_small) && !a.differs && !b.differs;
    if (compares || is_one_of(symbol, "/%"))
        w->has_failed |= !do_both_survive && !is_safe_equality;
    else if (symbol == '&')
        result.differs = !survives_unsigned(a) && !survives_unsigned(b);
    else
        result.differs = !do_both_survive || is_one_of(symbol, "+-*");
    result.type = compares ? NARROW_SIGNED : NARROW_UNSIGNED;
    return result;
}

static Shadow shadow_of_unary(Widening *w, const Syntax *syntax)
{
    Shadow operand = operand_of(w, syntax, 0);
    if (!operand.is_widened || !is_one_of(*syntax->word.start, "+-~")) {
        require_same(w, operand);
        return shadow_of_fixed(syntax);
    }
    return (Shadow){operand.type, true, .differs = operand.type == NARROW_UNSIGNED};
}

static Shadow shadow_of_binary(Widening *w, const Syntax *syntax)
{
    Slice word = syntax->word;
    if (word.length >= 2 && is_one_of(word.start[0], "<>") && word.start[1] == word.start[0])
        return shadow_of_shift(w, syntax);
    Shadow left = operand_of(w, syntax, 0), right = operand_of(w, syntax, 1);
    if (slice_equal(word, ","))
        return right;
    if (slice_equal(word, "&&") || slice_equal(word, "||"))
        left.type = WIDE_EITHER_WAY;
    return combine(w, syntax, left, right, *word.start);
}

// Whether typeof or __auto_type may have given it the type of a parameter.
static bool has_borrowed_type(CXCursor cursor)
{
    CXType type = clang.getCursorType(cursor);
    return (type.kind == CXType_Unexposed || type.kind == CXType_Auto) &&
           clang.getCanonicalType(type).kind == CXType_LongLong;
}

static bool is_free(const Widening *w, const Syntax *name)
{
    CXCursor named = clang.getCursorReferenced(name->cursor);
    FOR_EACH (parameter, w->free_params)
        if (parameter.data[0] == named.data[0])
            return true;
    return named.kind == CXCursor_VarDecl && has_borrowed_type(named);
}

static void check_parts(Widening *w, const Syntax *syntax)
{
    bool is_call = syntax->cursor.kind == CXCursor_CallExpr;
    CXType callee =
        is_call ? pointee_of(syntax_type(part(syntax, 0))) : (CXType){.kind = CXType_Invalid};
    bool is_variadic = callee.kind == CXType_FunctionProto && clang.isFunctionTypeVariadic(callee);
    FOR_EACH (inner, syntax->parts) {
        if (!inner)
            continue;
        Shadow shadow = require_same(w, shadow_of(w, inner));
        // A variadic function would read another type, and a switch would convert its labels.
        w->has_failed |=
            shadow.is_widened &&
            ((is_variadic && (int)inner_index > clang.getNumArgTypes(callee)) ||
             (shadow.type == NARROW_UNSIGNED && syntax->cursor.kind == CXCursor_SwitchStmt));
    }
}

static Shadow shadow_of_cast(Widening *w, const Syntax *syntax)
{
    const Syntax *operand = part(syntax, 0);
    Shadow shadow = shadow_of(w, operand);
    CXType type = syntax_type(syntax);
    if (syntax->is_conversion && syntax_unwrapped(operand)->cursor.kind == CXCursor_DeclRefExpr)
        return shadow;
    if (!is_narrow_integer(type) && type.kind != CXType_Void)
        require_same(w, shadow);
    if (!syntax->is_conversion && has_borrowed_type(syntax->cursor)) {
        w->has_failed |= shadow.type != NARROW_SIGNED && !shadow.is_small;
        return (Shadow){NARROW_SIGNED, .is_widened = true};
    }
    return shadow_of_fixed(syntax);
}

static Shadow shadow_of(Widening *w, const Syntax *syntax)
{
    syntax = syntax_unwrapped(syntax);
    enum CXCursorKind kind = syntax->cursor.kind;
    if (syntax->is_conversion || kind == CXCursor_CStyleCastExpr)
        return shadow_of_cast(w, syntax);
    if (syntax->is_constant)
        return shadow_of_fixed(syntax);
    if (kind == CXCursor_DeclRefExpr && is_free(w, syntax))
        return (Shadow){NARROW_SIGNED, .is_widened = true};
    if (kind == CXCursor_UnaryOperator)
        return shadow_of_unary(w, syntax);
    if (kind == CXCursor_BinaryOperator && !syntax_is_assignment(syntax))
        return shadow_of_binary(w, syntax);
    if (kind == CXCursor_CompoundAssignOperator) {
        // What is stored in a narrow place needs only its low bits to be the same.
        Shadow result = shadow_of_binary(w, syntax);
        w->has_failed |= result.differs && !is_narrow_integer(syntax_type(syntax));
        return shadow_of_fixed(syntax);
    }
    if (kind == CXCursor_ConditionalOperator) {
        require_same(w, shadow_of(w, part(syntax, 0)));
        return combine(w, syntax, operand_of(w, syntax, 1), operand_of(w, syntax, 2), '?');
    }
    if (kind == CXCursor_UnexposedExpr && slice_equal(syntax->word, "?:"))
        return combine(w, syntax, require_same(w, operand_of(w, syntax, 0)),
                       operand_of(w, syntax, 1), '?');
    // A block has the value of its last statement.
    if ((kind == CXCursor_StmtExpr || kind == CXCursor_CompoundStmt) && syntax->parts.count) {
        Shadow last = {0};
        FOR_EACH (inner, syntax->parts)
            last = shadow_of(w, inner);
        return last;
    }
    check_parts(w, syntax);
    return shadow_of_fixed(syntax);
}

bool widening_is_faithful(const Syntax *body, Cursors free_params, const char **narrow_result)
{
    Widening w = {free_params, false};
    Shadow result = require_same(&w, shadow_of(&w, body));
    if (result.is_widened)
        *narrow_result = result.type == NARROW_UNSIGNED ? "unsigned" : "int";
    return !w.has_failed;
}
