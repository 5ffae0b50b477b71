// libclang does not say which operator a cursor is before version 17, and in no version which
// clauses a `for` has, or which atomic operation an expression is. But it can print a function with
// its macros expanded. So we walk the cursors and that text side by side. For `(a + b) * 2`, the
// cursors say "binary, parentheses, binary, name", which uses up `(a`, so the inner operator is
// next in the text. Every bracket and keyword must be where the cursors say, or the walk fails.
#include "parse/bodies/syntax.h"

#include "base/tokens.h"
#include "model/body.h"

enum { MOST_DEPTH = 1000 };

typedef struct {
    Arena *arena;
    const char *at;
    unsigned depth;
    size_t count;
} Walk;

static Syntax *read_syntax(Walk *w, CXCursor cursor);

static const char *next(Walk *w)
{
    while (*w->at == ' ')
        w->at++;
    return w->at;
}

static bool take(Walk *w, const char *text)
{
    if (!text_starts_with(next(w), text))
        return false;
    w->at += strlen(text);
    return true;
}

static bool skip_group(Walk *w)
{
    if (!take(w, "("))
        return false;
    tokens_skip_group(&w->at);
    return true;
}

// Moves past the next of the symbols that is outside all brackets, and returns what came before it.
static Slice skip_past(Walk *w, const char *symbols)
{
    const char *start = next(w);
    for (Token token; (token = token_next(&w->at)).kind != TOKEN_END;) {
        if (token_is(token, symbols))
            return (Slice){start, (size_t)(token.text.start - start)};
        if (token_is(token, "([{"))
            tokens_skip_group(&w->at);
    }
    return (Slice){0};
}

static bool add(Walk *w, Syntax *parent, CXCursor cursor)
{
    Syntax *part = read_syntax(w, cursor);
    LIST_PUSH(w->arena, &parent->parts, part);
    return part != NULL;
}

static bool add_statement(Walk *w, Syntax *parent, CXCursor cursor)
{
    return add(w, parent, cursor) && (!clang.isExpression(cursor.kind) || take(w, ";"));
}

// Reads the children from `first` on, with commas between them.
static bool add_list(Walk *w, Syntax *parent, Cursors children, size_t first)
{
    for (size_t i = first; i < children.count; i++)
        if ((i > first && !take(w, ",")) || !add(w, parent, children.items[i]))
            return false;
    return true;
}

// Follows a pattern in which `e` is the next child as an expression, `s` is the next child as a
// statement, and anything else is a symbol.
static bool follow(Walk *w, Syntax *syntax, Cursors children, const char *pattern)
{
    for (; *pattern; pattern++) {
        size_t position = syntax->parts.count;
        if (!is_letter(*pattern)) {
            if (!take(w, (char[]){*pattern, '\0'}))
                return false;
        } else if (position == children.count ||
                   !(*pattern == 'e' ? add : add_statement)(w, syntax, children.items[position])) {
            return false;
        }
    }
    return true;
}

// Expressions

static bool read_literal(Walk *w, Syntax *syntax)
{
    Token token = token_next(&w->at);
    if (token.kind == TOKEN_NAME && !is_one_of(*w->at, "\"'")) // such as __func__
        syntax->word = token.text;
    while (is_one_of(*w->at, "\"'")) // after a prefix, or where clang has ended a hex escape
        token_next(&w->at);
    return token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER || token.kind == TOKEN_QUOTED;
}

static bool read_unary(Walk *w, Syntax *syntax, Cursors children)
{
    const char *start = next(w);
    if (take(w, "++") || take(w, "--") || take(w, "__extension__") || take(w, "__real") ||
        take(w, "__imag") || (is_one_of(*start, "+-~!*&") && w->at++)) {
        syntax->word = (Slice){start, (size_t)(w->at - start)};
        return follow(w, syntax, children, "e");
    }
    syntax->is_postfix = true;
    if (!follow(w, syntax, children, "e"))
        return false;
    syntax->word = (Slice){next(w), 2};
    return take(w, "++") || take(w, "--");
}

static bool read_binary(Walk *w, Syntax *syntax, Cursors children)
{
    if (!follow(w, syntax, children, "e"))
        return false;
    syntax->word = (Slice){next(w), strspn(next(w), "+-*/%<>=!&|^,")};
    w->at += syntax->word.length;
    return syntax->word.length && *w->at == ' ' && follow(w, syntax, children, "e");
}

static bool is_anonymous_member(Arena *arena, CXCursor cursor)
{
    if (cursor.kind != CXCursor_MemberRefExpr)
        return false;
    const char *name = cursor_name(arena, clang.getCursorReferenced(cursor));
    return !name || strchr(name, '(');
}

static bool read_member(Walk *w, Syntax *syntax, CXCursor base)
{
    while (is_anonymous_member(w->arena, base))
        base = cursor_last_child(base, NULL);
    if (!add(w, syntax, base) || !(take(w, ".") || take(w, "->")))
        return false;
    syntax->word = token_next(&w->at).text;
    return true;
}

// Clang keeps an atomic operation's operands in another order than they are written in.
static bool read_atomic(Walk *w, Syntax *syntax, Cursors children)
{
    static const char *const orders[] = {"", "0", "01", "021", "0231", "02413", "024513"};
    Cursors written = {0};
    for (size_t i = 0; children.count < COUNT(orders) && i < children.count; i++)
        LIST_PUSH(w->arena, &written, children.items[orders[children.count][i] - '0']);
    return take(w, "(") && add_list(w, syntax, written, 0) && take(w, ")");
}

static bool read_unexposed(Walk *w, Syntax *syntax, Cursors children, CXCursor last)
{
    // A built-in such as va_arg has one child too, but is not at the same place as it.
    syntax->is_conversion = children.count == 1 && clang.isExpression(last.kind) &&
                            (!text_starts_with(next(w), "__builtin_") ||
                             clang.equalLocations(clang.getCursorLocation(syntax->cursor),
                                                  clang.getCursorLocation(last)));
    if (syntax->is_conversion)
        return add(w, syntax, last);
    if (is_one_of(*next(w), ".[")) { // a designator, whose children say which member it is
        syntax->word = skip_past(w, "=");
        return add(w, syntax, last);
    }
    // `a ?: b` shows `a` three times.
    if (children.count == 4 && !text_starts_with(w->at, "__atomic_")) {
        syntax->word = (Slice){"?:", 2};
        return add(w, syntax, children.items[0]) && take(w, "?:") && add(w, syntax, last);
    }
    syntax->word = token_next(&w->at).text;
    if (text_starts_with(syntax->word.start, "__atomic_") ||
        text_starts_with(syntax->word.start, "__c11_atomic_"))
        return read_atomic(w, syntax, children);
    if (slice_equal(syntax->word, "__builtin_choose_expr"))
        return follow(w, syntax, children, "(e,e,e)");
    return skip_group(w);
}

// Statements

static bool read_declaration(Walk *w, Syntax *syntax, Cursors children)
{
    const char *start = next(w);
    FOR_EACH (child, children) {
        if (child.kind != CXCursor_VarDecl)
            continue;
        Syntax *variable = ARENA_NEW(w->arena, Syntax);
        variable->cursor = child;
        LIST_PUSH(w->arena, &syntax->parts, variable);
        CXCursor initializer = clang.Cursor_getVarDeclInitializer(child);
        if (!clang.Cursor_isNull(initializer) &&
            !(skip_past(w, "=").start && add(w, variable, initializer)))
            return false;
    }
    bool has_end = skip_past(w, ";").start != NULL;
    syntax->word = (Slice){start, (size_t)(w->at - start)};
    return has_end;
}

static bool read_for(Walk *w, Syntax *syntax, Cursors children)
{
    if (!take(w, "for") || !take(w, "("))
        return false;
    size_t position = 0;
    for (const char *const *end = (const char *const[]){";", ";", ")", NULL}; *end; end++) {
        if (take(w, *end)) {
            LIST_PUSH(w->arena, &syntax->parts, NULL);
            continue;
        }
        if (position == children.count)
            return false;
        CXCursor clause = children.items[position++];
        if (!add(w, syntax, clause) || (clause.kind != CXCursor_DeclStmt && !take(w, *end)))
            return false;
    }
    return position + 1 == children.count && add_statement(w, syntax, children.items[position]);
}

static bool read_block(Walk *w, Syntax *syntax, Cursors children)
{
    if (!take(w, "{"))
        return false;
    FOR_EACH (child, children)
        if (!add_statement(w, syntax, child))
            return false;
    return take(w, "}");
}

static bool is_one_token(enum CXCursorKind kind)
{
    return kind == CXCursor_DeclRefExpr || kind == CXCursor_IntegerLiteral ||
           kind == CXCursor_FloatingLiteral || kind == CXCursor_CharacterLiteral ||
           kind == CXCursor_StringLiteral || kind == CXCursor_CXXBoolLiteralExpr ||
           kind == CXCursor_CXXNullPtrLiteralExpr;
}

static bool read_parts(Walk *w, Syntax *syntax)
{
    if (is_one_token(syntax->cursor.kind))
        return read_literal(w, syntax);
    Cursors children = cursor_children(w->arena, syntax->cursor);
    CXCursor last = children.count ? children.items[children.count - 1] : clang.getNullCursor();
    switch (syntax->cursor.kind) {
    case CXCursor_ParenExpr:
        return follow(w, syntax, children, "(e)");
    case CXCursor_UnaryOperator:
        return read_unary(w, syntax, children);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return read_binary(w, syntax, children);
    case CXCursor_ConditionalOperator:
        return follow(w, syntax, children, "e?e:e");
    case CXCursor_ArraySubscriptExpr:
        return follow(w, syntax, children, "e[e]");
    case CXCursor_MemberRefExpr:
        return read_member(w, syntax, last);
    case CXCursor_CallExpr:
        return follow(w, syntax, children, "e(") && add_list(w, syntax, children, 1) &&
               take(w, ")");
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
        return skip_group(w) && add(w, syntax, last);
    case CXCursor_InitListExpr:
        return take(w, "{") && add_list(w, syntax, children, 0) && take(w, "}");
    case CXCursor_UnaryExpr: // `sizeof(type)`, or `sizeof expression` with a space
    case CXCursor_GenericSelectionExpr:
        syntax->word = token_next(&w->at).text;
        return *w->at == '(' ? skip_group(w) : add(w, syntax, last);
    case CXCursor_StmtExpr:
        return follow(w, syntax, children, "(s)");
    case CXCursor_UnexposedExpr:
        return read_unexposed(w, syntax, children, last);
    case CXCursor_CompoundStmt:
        return read_block(w, syntax, children);
    case CXCursor_DeclStmt:
        return read_declaration(w, syntax, children);
    case CXCursor_IfStmt:
        return take(w, "if") && follow(w, syntax, children, "(e)s") &&
               (children.count == 2 || (take(w, "else") && follow(w, syntax, children, "s")));
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt:
        return (take(w, "while") || take(w, "switch")) && follow(w, syntax, children, "(e)s");
    case CXCursor_DoStmt:
        return take(w, "do") && follow(w, syntax, children, "s") && take(w, "while") &&
               follow(w, syntax, children, "(e);");
    case CXCursor_ForStmt:
        return read_for(w, syntax, children);
    case CXCursor_CaseStmt:
        return take(w, "case") &&
               follow(w, syntax, children, children.count == 3 ? "e...e:s" : "e:s");
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        syntax->word = token_next(&w->at).text;
        return follow(w, syntax, children, ":s");
    case CXCursor_ReturnStmt:
        return take(w, "return") && follow(w, syntax, children, children.count ? "e;" : ";");
    case CXCursor_GotoStmt:
        return take(w, "goto") && (syntax->word = skip_past(w, ";")).start;
    case CXCursor_UnexposedStmt: // an attribute on an empty statement, such as `fallthrough`
        return last.kind == CXCursor_NullStmt && skip_past(w, ";").start;
    case CXCursor_NullStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_GCCAsmStmt:
        return (syntax->word = skip_past(w, ";")).start;
    default:
        return false;
    }
}

// Constants

static bool names_constant(CXCursor reference)
{
    CXCursor named = clang.getCursorReferenced(reference);
    if (named.kind != CXCursor_VarDecl)
        return named.kind == CXCursor_EnumConstantDecl;
    CXType type = cursor_canonical_type(named);
    return clang.isConstQualifiedType(type) && !clang.isVolatileQualifiedType(type) &&
           clang.Cursor_getStorageClass(named) == CX_SC_Static;
}

static bool has_constant_parts(const Syntax *syntax, size_t first)
{
    for (size_t i = first; i < syntax->parts.count; i++)
        if (!syntax->parts.items[i]->is_constant)
            return false;
    return true;
}

static bool is_constant(const Syntax *syntax)
{
    switch (syntax->cursor.kind) {
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_StringLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_UnaryExpr:
        return true;
    case CXCursor_DeclRefExpr:
        return names_constant(syntax->cursor);
    case CXCursor_CallExpr: {
        Slice name = syntax_as_written(syntax->parts.items[0])->word;
        return slice_equal(name, "__builtin_constant_p") ||
               (name.length && text_starts_with(name.start, "__builtin_") &&
                has_constant_parts(syntax, 1) && syntax_type(syntax).kind != CXType_Void);
    }
    case CXCursor_UnexposedExpr:
        if (!syntax->is_conversion)
            return slice_equal(syntax->word, "__builtin_offsetof") ||
                   slice_equal(syntax->word, "__builtin_types_compatible_p");
        // fall through
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_ConditionalOperator:
        return has_constant_parts(syntax, 0) && !syntax_is_assignment(syntax);
    default:
        return false;
    }
}

static Syntax *read_syntax(Walk *w, CXCursor cursor)
{
    if (w->depth == MOST_DEPTH || ++w->count > (size_t)MOST_BODY_NODES * 4)
        return NULL;
    Syntax *syntax = ARENA_NEW(w->arena, Syntax);
    syntax->cursor = cursor;
    const char *start = next(w);
    w->depth++;
    bool is_read = read_parts(w, syntax);
    w->depth--;
    if (is_read) {
        syntax->is_constant = is_constant(syntax);
        return syntax;
    }
    if (cursor.kind != CXCursor_ParenExpr && cursor.kind != CXCursor_CompoundStmt)
        return NULL;
    *syntax = (Syntax){.cursor = cursor, .is_unreadable = true};
    w->at = start;
    if (!take(w, cursor.kind == CXCursor_ParenExpr ? "(" : "{"))
        return NULL;
    tokens_skip_group(&w->at);
    return syntax;
}

Syntax *syntax_of_body(Arena *arena, CXCursor function)
{
    CXPrintingPolicy policy = clang.getCursorPrintingPolicy(function);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_Indentation, 0);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
    CXString printed = clang.getCursorPrettyPrinted(function, policy);
    char *text = arena_strdup(arena, clang.getCString(printed));
    clang.disposeString(printed);
    clang.PrintingPolicy_dispose(policy);
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';

    Walk w = {.arena = arena, .at = text};
    if (!skip_past(&w, "{").start)
        return NULL;
    w.at--;
    CXCursor body = cursor_last_child(function, NULL);
    Syntax *syntax = body.kind == CXCursor_CompoundStmt ? read_syntax(&w, body) : NULL;
    return syntax && !syntax->is_unreadable ? syntax : NULL;
}

Syntax *syntax_of_expression(Arena *arena, CXCursor expression, const char *printed)
{
    return read_syntax(&(Walk){.arena = arena, .at = printed}, expression);
}

const Syntax *syntax_unwrapped(const Syntax *syntax)
{
    while ((syntax->cursor.kind == CXCursor_ParenExpr && !syntax->is_unreadable) ||
           syntax_is(syntax, CXCursor_UnaryOperator, "__extension__"))
        syntax = syntax->parts.items[0];
    return syntax;
}

const Syntax *syntax_as_written(const Syntax *syntax)
{
    while ((syntax = syntax_unwrapped(syntax))->is_conversion)
        syntax = syntax->parts.items[0];
    return syntax;
}

bool syntax_is_assignment(const Syntax *syntax)
{
    return syntax->cursor.kind == CXCursor_CompoundAssignOperator ||
           syntax_is(syntax, CXCursor_BinaryOperator, "=") ||
           syntax_is(syntax, CXCursor_UnaryOperator, "++") ||
           syntax_is(syntax, CXCursor_UnaryOperator, "--");
}

CXType syntax_type(const Syntax *syntax)
{
    CXType type = cursor_canonical_type(syntax->cursor);
    return type.kind == CXType_Atomic ? clang.getCanonicalType(clang.Type_getValueType(type))
                                      : type;
}

static bool is_function(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

bool is_pointer(CXType type)
{
    type = clang.getCanonicalType(type);
    return type.kind == CXType_Pointer || type.kind == CXType_ConstantArray ||
           type.kind == CXType_IncompleteArray || type.kind == CXType_VariableArray ||
           is_function(type);
}

CXType pointee_of(CXType pointer)
{
    pointer = clang.getCanonicalType(pointer);
    if (pointer.kind == CXType_Pointer)
        return clang.getPointeeType(pointer);
    return is_function(pointer) ? pointer : clang.getElementType(pointer);
}
