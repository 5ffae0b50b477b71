#include "parse/expressions.h"

#include "base/tokens.h"

typedef struct {
    Reader *reader;
    ExpressionFacts facts;
} Walk;

static void walk_expression(Walk *walk, CXCursor expression);

static enum CXChildVisitResult walk_child(CXCursor child, CXCursor parent, CXClientData data)
{
    (void)parent;
    walk_expression(data, child);
    return CXChildVisit_Continue;
}

static void walk_call(Walk *walk, CXCursor call)
{
    const char *callee = cursor_name(walk->reader->arena, call);
    Value result;
    // A built-in with no constant result, such as __builtin_trap, is called for its effect.
    if (!callee || !text_starts_with(callee, "__builtin_") || !evaluate_number(call, &result))
        walk->facts.calls_a_function = true;
    else if (!text_equal(callee, "__builtin_constant_p"))
        for (int i = 0; i < clang.Cursor_getNumArguments(call); i++)
            walk_expression(walk, clang.Cursor_getArgument(call, (unsigned)i));
}

// Headers write `__builtin_constant_p(x) ? constant : call(x)`, so only the live branch counts.
static void walk_conditional(Walk *walk, CXCursor conditional)
{
    Cursors parts = cursor_children(walk->reader->arena, conditional);
    Value condition;
    bool is_known = parts.count == 3 && evaluate_number(parts.items[0], &condition) &&
                    condition.kind == VALUE_INTEGER;
    FOR_EACH (part, parts)
        if (!is_known || part_index != (condition.integer.low ? 2 : 1))
            walk_expression(walk, part);
}

static void walk_reference(Walk *walk, CXCursor reference)
{
    CXCursor referenced = clang.getCursorReferenced(reference);
    if (referenced.kind == CXCursor_EnumConstantDecl) {
        walk->facts.names_disputed_record |=
            measures_disputed_type(walk->reader, clang.getCursorSemanticParent(referenced));
        return;
    }
    CXType type = cursor_canonical_type(referenced);
    walk->facts.form = FORM_TYPED;
    walk->facts.names_a_variable |=
        type.kind == CXType_Pointer || !clang.isConstQualifiedType(type);
}

static void walk_measured(Walk *walk, CXCursor measured)
{
    walk->facts.form = FORM_TYPED;
    walk->facts.names_disputed_record |=
        cursor_canonical_type(measured).kind != CXType_Enum &&
        layout_is_disputed(walk->reader, clang.getCursorType(measured));
}

static void walk_expression(Walk *walk, CXCursor expression)
{
    switch (expression.kind) {
    case CXCursor_IntegerLiteral:
        break;
    case CXCursor_StringLiteral:
        walk->facts.has_string = true;
        break;
    case CXCursor_UnaryExpr: // sizeof and _Alignof, which do not evaluate their operands
        walk_measured(walk, cursor_last_child(expression, NULL));
        break;
    case CXCursor_TypeRef:
        walk_measured(walk, expression);
        break;
    case CXCursor_MemberRef:
        walk->facts.form = FORM_TYPED;
        break;
    case CXCursor_MemberRefExpr: // as in an offsetof that is written with a null pointer
        walk_measured(walk, clang.getCursorSemanticParent(clang.getCursorReferenced(expression)));
        clang.visitChildren(expression, walk_child, walk);
        break;
    case CXCursor_CallExpr:
        walk_call(walk, expression);
        break;
    case CXCursor_ConditionalOperator:
        walk_conditional(walk, expression);
        break;
    case CXCursor_DeclRefExpr:
        walk_reference(walk, expression);
        break;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CompoundLiteralExpr:
        walk->facts.form = FORM_TYPED;
        // fall through
    default:
        clang.visitChildren(expression, walk_child, walk);
    }
}

ExpressionFacts expression_facts(Reader *reader, CXCursor expression, bool may_have_names)
{
    CXCursor core = strip_implicit(expression);
    Walk walk = {reader, {.form = FORM_NUMBER}};
    if (core.kind == CXCursor_CharacterLiteral)
        walk.facts.form = FORM_CHARACTER;
    else if (may_have_names || clang.getCursorType(core).kind == CXType_Pointer)
        walk_expression(&walk, core);
    return walk.facts;
}

bool expression_is_list(Arena *arena, CXCursor expression, CXCursor probe)
{
    if (cursor_last_child(expression, NULL).kind != CXCursor_BinaryOperator)
        return false;
    // Before version 17, libclang does not say which operator it is.
    const char *printed = cursor_printed(arena, probe);
    const char *inside = printed + strcspn(printed, "(") + 1;
    return tokens_skip_group(&inside);
}
