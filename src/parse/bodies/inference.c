// Finds the types of a macro's parameters. In order, a type comes from the parameter of a function
// that it is passed to, from a cast around every use, or from the only record that has its members.
// A cast to a narrow integer says nothing, since `(uint32_t)(x)` is as likely to get 64 bits.
#include "parse/bodies/macro_probes.h"

#include "parse/macro_screen.h"
#include "parse/reader.h"

// The types that a parameter is converted to in one way.
typedef struct {
    CXType type; // the best one for all of them
    unsigned count;
    bool has_conflict;
} Conversions;

typedef struct {
    Conversions passed, cast;
    unsigned tests;  // uses that any number or pointer allows, such as `!p`, and typeof
    unsigned others; // uses whose meaning depends on the type
    bool is_used, is_measured;
} Uses;

// The way down from the function to a cursor.
typedef struct Path {
    const struct Path *up;
    CXCursor cursor;
    unsigned position, child_count; // its own among its parent's children, and theirs so far
    CXCursor first_child;
    struct Search *search;
} Path;

typedef struct Search {
    Arena *arena;
    const Map *symbols;
    MacroProbe *probe;
    Uses *uses;
} Search;

static bool is_integer(CXType type)
{
    enum CXTypeKind kind = clang.getCanonicalType(type).kind;
    return kind == CXType_Enum || (kind >= CXType_Bool && kind <= CXType_LongLong);
}

bool is_void_pointer(CXType type)
{
    return is_pointer(type) && pointee_of(type).kind == CXType_Void;
}

static bool have_same_pointee(CXType a, CXType b)
{
    a = pointee_of(a);
    b = pointee_of(b);
    return a.kind == b.kind &&
           (a.kind <= CXType_LastBuiltin || clang.equalTypes(a, b) ||
            (a.kind == CXType_Record &&
             clang.getTypeDeclaration(a).data[0] == clang.getTypeDeclaration(b).data[0]));
}

static void add_conversion(Conversions *all, CXType type)
{
    bool are_pointers = all->count && is_pointer(type) && is_pointer(all->type);
    bool are_alike = are_pointers && have_same_pointee(type, all->type);
    // A pointer to a type says more than one to void, and one that is not const serves for both.
    if (!all->count++ || (are_alike ? clang.isConstQualifiedType(pointee_of(all->type))
                                    : are_pointers && is_void_pointer(all->type)))
        all->type = type;
    else if (are_pointers)
        all->has_conflict |= !are_alike && !is_void_pointer(type);
    else
        all->has_conflict |=
            !clang.equalTypes(clang.getCanonicalType(type), clang.getCanonicalType(all->type));
}

// The type that the function takes at the place of this argument, or an invalid type.
static CXType parameter_type_at(const Path *argument)
{
    // Where a call does not compile, clang keeps its parts under an unexposed cursor.
    const Path *call = argument->up;
    if (!argument->position ||
        (call->cursor.kind != CXCursor_CallExpr && call->cursor.kind != CXCursor_UnexposedExpr))
        return (CXType){.kind = CXType_Invalid};
    CXCursor callee = strip_implicit(call->first_child);
    CXCursor named =
        callee.kind == CXCursor_DeclRefExpr ? clang.getCursorReferenced(callee) : callee;
    // In C++, a call that does not compile has only the function's name.
    const char *name =
        named.kind == CXCursor_OverloadedDeclRef ? cursor_name(call->search->arena, named) : NULL;
    const CXCursor *declared = name ? map_get(call->search->symbols, name) : NULL;
    named = declared ? *declared : named;
    if (named.kind == CXCursor_FunctionDecl &&
        (int)argument->position <= clang.Cursor_getNumArguments(named))
        return clang.getCursorType(clang.Cursor_getArgument(named, argument->position - 1));
    CXType type = clang.getCursorType(callee);
    return clang.getArgType(is_pointer(type) ? pointee_of(type) : type, argument->position - 1);
}

static const Path *outside_parentheses(const Path *path)
{
    while (path->up->cursor.kind == CXCursor_ParenExpr)
        path = path->up;
    return path;
}

static bool is_under_conversion(const Path *path)
{
    // What clang keeps of an expression with an error is unexposed too, but has no real type.
    unsigned count;
    return path->up->cursor.kind == CXCursor_UnexposedExpr &&
           clang.getCursorType(path->up->cursor).kind != CXType_Dependent &&
           (cursor_last_child(path->up->cursor, &count), count == 1);
}

static bool is_test(const Path *path)
{
    CXCursor parent = path->up->cursor;
    if (parent.kind == CXCursor_UnaryOperator || parent.kind == CXCursor_BinaryOperator)
        return cursor_canonical_type(parent).kind == CXType_Int &&
               cursor_canonical_type(path->cursor).kind == CXType_LongLong;
    return (parent.kind == CXCursor_ConditionalOperator && !path->position) ||
           parent.kind == CXCursor_IfStmt;
}

static void note_use(Uses *uses, const Path *path)
{
    uses->is_used = true;
    for (const Path *outer = path->up; outer->cursor.kind != CXCursor_FunctionDecl;
         outer = outer->up)
        uses->is_measured |= outer->cursor.kind == CXCursor_UnaryExpr ||
                             outer->cursor.kind == CXCursor_GenericSelectionExpr;
    path = outside_parentheses(path);
    bool is_read = is_under_conversion(path);
    while (is_under_conversion(path))
        path = path->up;
    enum CXCursorKind parent = path->up->cursor.kind;
    CXType own = clang.getCursorType(path->cursor), passed = parameter_type_at(path);
    CXType cast = parent == CXCursor_CStyleCastExpr ? clang.getCursorType(path->up->cursor) : own;
    bool is_operand_of_typeof =
        !is_read && (parent == CXCursor_CStyleCastExpr || parent == CXCursor_VarDecl);
    if (passed.kind != CXType_Invalid)
        add_conversion(&uses->passed, passed);
    else if (is_operand_of_typeof || is_test(path))
        uses->tests++;
    else if (cast.kind == CXType_Void)
        return;
    else if (is_read && (parent == CXCursor_CStyleCastExpr || !is_integer(own)))
        add_conversion(&uses->cast, cast);
    else
        uses->others++;
}

static enum CXChildVisitResult search_child(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Path *up = data;
    Search *search = up->search;
    if (!up->child_count)
        up->first_child = cursor;
    Path path = {.up = up, .cursor = cursor, .position = up->child_count++, .search = search};
    CXCursor named =
        cursor.kind == CXCursor_DeclRefExpr ? clang.getCursorReferenced(cursor) : cursor;
    if (cursor.kind == CXCursor_DeclRefExpr && named.kind == CXCursor_ParmDecl) {
        for (unsigned i = 0; i < search->probe->params.count; i++)
            if (clang.Cursor_getArgument(search->probe->answer, i).data[0] == named.data[0])
                note_use(&search->uses[i], &path);
    } else if (cursor.kind == CXCursor_StringLiteral) {
        const char *text = cursor_name(search->arena, cursor);
        if (strstr(text, PARAMETER_PREFIX))
            search->probe->problem = PROBLEM_WITH(NOT_CALLABLE, "uses the text of an argument");
        else if (strstr(text, "__sdkbind") || strstr(text, "__LINE__"))
            search->probe->problem = PROBLEM(DEPENDS_ON_USE);
    } else {
        clang.visitChildren(cursor, search_child, &path);
    }
    return CXChildVisit_Continue;
}

// Returns an invalid type if the parameter stays a free integer.
static CXType choose_type(const Uses *uses, bool *has_conflict)
{
    const Conversions *passed = &uses->passed, *cast = &uses->cast;
    const Conversions *chosen = passed->count ? passed : cast;
    if (!chosen->count)
        return (CXType){.kind = CXType_Invalid};
    if (is_integer(chosen->type)) {
        bool is_wide = clang.Type_getSizeOf(chosen->type) == sizeof(uint64_t);
        bool is_settled = chosen == passed || (is_wide && !uses->others && !uses->tests);
        return is_settled && !chosen->has_conflict ? chosen->type
                                                   : (CXType){.kind = CXType_Invalid};
    }
    // Casts to two kinds of pointer see the same address, so either will do.
    *has_conflict = (chosen->has_conflict && (chosen == passed || !is_pointer(chosen->type))) ||
                    (uses->others && (chosen == cast || is_void_pointer(chosen->type)));
    // What is only sometimes made a float may as well be an integer.
    if (*has_conflict && chosen == cast && !is_pointer(cast->type)) {
        *has_conflict = false;
        return (CXType){.kind = CXType_Invalid};
    }
    return is_void_pointer(chosen->type) && cast->count && is_pointer(cast->type) ? cast->type
                                                                                  : chosen->type;
}

bool infer_from_uses(const MacroProbes *probes, MacroProbe *probe)
{
    Arena *arena = probes->arena;
    Search search = {arena, &probes->symbols, probe, ARENA_ARRAY(arena, Uses, probe->params.count)};
    CXCursor body = cursor_last_child(probe->answer, NULL);
    clang.visitChildren(
        body, search_child,
        &(Path){.up = &(Path){.cursor = probe->answer}, .cursor = body, .search = &search});
    bool is_stale = false, has_conflict = false;
    FOR_EACH (param, probe->params) {
        const Uses *uses = &search.uses[param_index];
        if (uses->is_measured && param.typed_by < TYPED_BY_MEMBER && !probe->error)
            probe->problem = PROBLEM_WITH(NOT_CALLABLE, "depends on the type of an argument");
        if (!uses->is_used && probe->macro->summary.traits & TRAIT_PASTE && !probe->error)
            probe->problem = PROBLEM_WITH(NOT_CALLABLE, "takes a name or a type");
        bool is_torn = false;
        CXType type =
            param.typed_by ? (CXType){.kind = CXType_Invalid} : choose_type(uses, &is_torn);
        has_conflict |= is_torn;
        if (type.kind == CXType_Invalid || is_torn)
            continue;
        probe->params.items[param_index].type = type;
        probe->params.items[param_index].typed_by = TYPED_BY_USE;
        // Where every use converts it at once, the tree is the same whichever type it has.
        is_stale |= probe->error || uses->tests || uses->others;
    }
    if (has_conflict && !probe->error && !probe->problem.kind)
        probe->problem = untyped_problem(arena, probe, "RESULT", "TYPE");
    return is_stale;
}

const char *spell_parameter_type(Arena *arena, MacroParam param)
{
    const char *spelling = clang_text(arena, clang.getTypeSpelling(param.type));
    return param.points_to_type ? CONCAT(arena, spelling, " *") : spelling;
}

Problem untyped_problem(Arena *arena, const MacroProbe *probe, const char *result,
                        const char *unknown)
{
    Strings params = {0};
    FOR_EACH (param, probe->params) {
        const char *type = param.typed_by ? spell_parameter_type(arena, param) : unknown;
        if (strpbrk(type, "(["))
            type = CONCAT(arena, "__typeof__(", type, ")");
        LIST_PUSH(arena, &params,
                  CONCAT(arena, type, text_ends_with(type, "*") ? "" : " ", param.name));
    }
    return PROBLEM_WITH(UNTYPED_MACRO, CONCAT(arena, result, " ", probe->macro->name, "(",
                                              strings_join(arena, params, ", "), ")"));
}
