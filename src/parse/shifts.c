// Finds constants that shift by a negative count, or by the width of their type or more. C leaves
// that undefined, and the compilers do differ: `1 << 32` is 0 to gcc and INT_MIN to libclang.
//
// Only the printed text says which operator a cursor is, and printing is slow. So we first look for
// any operator whose right operand would be a bad count, and print only if there is one.
#include "parse/bodies/syntax.h"
#include "parse/reader.h"

typedef struct {
    Reader *reader;
    bool has_bad_count, names_undefined_constant;
} Search;

static bool is_bad_count(CXCursor operation, CXCursor right_operand)
{
    Value count;
    long long size = clang.Type_getSizeOf(clang.getCursorType(operation));
    return size > 0 && evaluate_number(right_operand, &count) && count.kind == VALUE_INTEGER &&
           count.integer.low >= (uint64_t)size * 8;
}

static enum CXChildVisitResult search_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Search *search = data;
    if (cursor.kind == CXCursor_BinaryOperator && !search->has_bad_count) {
        search->has_bad_count = is_bad_count(cursor, cursor_last_child(cursor, NULL));
    } else if (cursor.kind == CXCursor_DeclRefExpr) {
        CXCursor named = clang.getCursorReferenced(cursor);
        if (named.kind == CXCursor_EnumConstantDecl)
            named = clang.getCursorSemanticParent(named);
        if (named.kind == CXCursor_EnumDecl || named.kind == CXCursor_VarDecl)
            search->names_undefined_constant |= has_undefined_shift(search->reader, named);
    }
    bool is_evaluated = clang.isExpression(cursor.kind) && cursor.kind != CXCursor_UnaryExpr;
    return is_evaluated ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

// Headers guard a shift, as in `n < 32 ? 1u << n : 0`, so an operand that is not reached is fine.
static bool is_reached(const Syntax *syntax, size_t operand)
{
    bool is_choice = syntax->cursor.kind == CXCursor_ConditionalOperator ||
                     slice_equal(syntax->word, "__builtin_choose_expr");
    bool is_or = slice_equal(syntax->word, "||") || slice_equal(syntax->word, "?:");
    Value condition;
    if (operand == 0 || !(is_choice || is_or || slice_equal(syntax->word, "&&")) ||
        !evaluate_number(syntax->parts.items[0]->cursor, &condition) ||
        condition.kind != VALUE_INTEGER)
        return true;
    bool needs_truth = !is_or && operand == 1;
    return needs_truth == (condition.integer.low != 0);
}

bool syntax_has_undefined_shift(const Syntax *syntax)
{
    if (syntax->cursor.kind == CXCursor_UnaryExpr) // sizeof and _Alignof
        return false;
    bool is_shift = syntax_is(syntax, CXCursor_BinaryOperator, "<<") ||
                    syntax_is(syntax, CXCursor_BinaryOperator, ">>");
    if (is_shift && is_bad_count(syntax->cursor, syntax->parts.items[1]->cursor))
        return true;
    FOR_EACH (part, syntax->parts)
        if (part && syntax_has_undefined_shift(part) && is_reached(syntax, part_index))
            return true;
    return false;
}

bool expression_has_undefined_shift(Reader *reader, CXCursor expression, CXCursor declaration)
{
    Search search = {.reader = reader};
    if (search_cursor(expression, declaration, &search) == CXChildVisit_Recurse)
        clang.visitChildren(expression, search_cursor, &search);
    if (search.names_undefined_constant || !search.has_bad_count)
        return search.names_undefined_constant;

    const char *text = cursor_printed(reader->arena, declaration);
    if (!strstr(text, "<<") && !strstr(text, ">>"))
        return false;
    bool is_probe = declaration.kind == CXCursor_TypedefDecl;
    const char *start = is_probe ? strchr(text, '(') : strstr(text, " = ");
    const Syntax *syntax =
        start ? syntax_of_expression(reader->arena, expression, start + (is_probe ? 0 : 3)) : NULL;
    return syntax && syntax_has_undefined_shift(syntax);
}

static enum CXChildVisitResult search_enumerator(CXCursor child, CXCursor parent, CXClientData data)
{
    (void)parent;
    bool is_found = child.kind == CXCursor_EnumConstantDecl &&
                    expression_has_undefined_shift(data, cursor_last_child(child, NULL), child);
    return is_found ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool has_undefined_shift(Reader *reader, CXCursor declaration)
{
    const bool *known = map_get_address(&reader->undefined_shifts, declaration.data[0]);
    if (known)
        return *known;
    // It is false until the search ends, since enumerators name earlier ones of their own enum.
    bool *answer = ARENA_NEW(reader->arena, bool);
    map_put_address(reader->arena, &reader->undefined_shifts, declaration.data[0], answer);
    if (declaration.kind == CXCursor_EnumDecl)
        *answer = clang.visitChildren(declaration, search_enumerator, reader);
    else
        *answer = expression_has_undefined_shift(
            reader, clang.Cursor_getVarDeclInitializer(declaration), declaration);
    return *answer;
}
