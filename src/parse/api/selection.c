// Applies the allowlists and blocklists to cursors.
#include "parse/api/reader.h"

static Scopes scopes_of(Arena *arena, CXCursor cursor)
{
    CXCursor owner = clang.getCursorSemanticParent(cursor);
    if (owner.kind == CXCursor_TranslationUnit || clang.Cursor_isNull(owner))
        return (Scopes){0};
    Scopes scopes = scopes_of(arena, owner);
    Scope scope = {SCOPE_RECORD, cursor_name(arena, owner)};
    if (owner.kind == CXCursor_Namespace)
        scope.kind =
            clang.Cursor_isInlineNamespace(owner) ? SCOPE_INLINE_NAMESPACE : SCOPE_NAMESPACE;
    if (owner.kind == CXCursor_Namespace || cursor_is_record(owner))
        LIST_PUSH(arena, &scopes, scope);
    return scopes;
}

static DeclKind kind_of(CXCursor cursor)
{
    if (cursor.kind == CXCursor_FunctionDecl || cursor_is_method(cursor))
        return DECL_FUNCTION;
    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FieldDecl ||
        cursor.kind == CXCursor_EnumConstantDecl)
        return DECL_VARIABLE;
    return DECL_TYPEDEF; // the filter treats every type alike
}

static MethodKind method_kind_of(CXCursor cursor)
{
    if (cursor.kind == CXCursor_Constructor)
        return METHOD_CONSTRUCTOR;
    return cursor_is_method(cursor) ? METHOD_ORDINARY : METHOD_NONE;
}

// Just enough of a declaration for the filter.
static Decl sketch(ApiReader *reader, CXCursor cursor)
{
    Arena *arena = reader->arena;
    const char *name = cursor_name(arena, cursor);
    Decl decl = {.kind = kind_of(cursor),
                 .own_name = name ? name : "",
                 .scopes = scopes_of(arena, cursor),
                 .loc = unit_locate(&reader->session->unit, clang.getCursorLocation(cursor), NULL)};
    decl.name = cpp_flatten(arena, decl_qualified_name(arena, &decl));
    if (decl.kind == DECL_FUNCTION)
        decl.function.method.kind = method_kind_of(cursor);
    return decl;
}

bool is_blocked(ApiReader *reader, CXCursor cursor)
{
    Decl decl = sketch(reader, cursor);
    return filter_blocking(reader->arena, reader->filter, &decl) ||
           filter_omitting(reader->filter, &decl);
}

static bool is_allowed(ApiReader *reader, CXCursor cursor)
{
    Decl decl = sketch(reader, cursor);
    return filter_allowing(reader->arena, reader->filter, &decl);
}

// A method or a nested type can be asked for by itself, and brings its class.
static bool has_allowed_member(ApiReader *reader, CXCursor cursor)
{
    Cursors children = cursor_children(reader->arena, cursor);
    bool has_any = false;
    FOR_EACH (child, children)
        if (clang.isDeclaration(child.kind) && child.kind != CXCursor_FieldDecl)
            has_any |= is_allowed(reader, child) ||
                       (cursor_is_record(child) && has_allowed_member(reader, child));
    return has_any;
}

bool is_selected(ApiReader *reader, CXCursor cursor)
{
    if (filter_list_is_empty(&reader->filter->allow))
        return files_own(reader->session, cursor) && !is_blocked(reader, cursor);
    bool has_members = cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
    bool is_needed = has_members && has_allowed_member(reader, cursor);
    return (is_allowed(reader, cursor) || is_needed) && !is_blocked(reader, cursor);
}

bool may_open(ApiReader *reader, CXCursor cursor)
{
    Decl decl = sketch(reader, cursor);
    if (filter_match_type(reader->arena, &reader->filter->opaque_types, &decl) ||
        is_blocked(reader, cursor))
        return false;
    return is_selected(reader, cursor) ||
           (files_own(reader->session, cursor) && !reader->filter->is_not_recursive);
}
