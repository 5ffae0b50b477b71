// Walks the namespaces, and leads each declaration to its reader.
#include "parse/api/reader.h"

ApiScope *scope_add(ApiReader *reader, ApiScope *parent, const char *name)
{
    ApiScope *scope = ARENA_NEW(reader->arena, ApiScope);
    *scope = (ApiScope){.name = name, .parent = parent};
    if (parent)
        LIST_PUSH(reader->arena, &parent->children, scope);
    return scope;
}

static void add_alias(ApiReader *reader, ApiScope *scope, ApiAlias alias)
{
    FOR_EACH (earlier, scope->aliases)
        if (text_equal(earlier->name, alias.name))
            return;
    ApiAlias *copy = ARENA_NEW(reader->arena, ApiAlias);
    *copy = alias;
    LIST_PUSH(reader->arena, &scope->aliases, copy);
}

static ApiScope *scope_of_namespace(ApiReader *reader, CXCursor cursor)
{
    ApiScope *scope = map_get_address(&reader->namespaces, cursor_key(cursor));
    if (scope)
        return scope;
    const char *name = cursor_name(reader->arena, cursor);
    scope = scope_around(reader, cursor);
    if (name && !clang.Cursor_isInlineNamespace(cursor))
        scope = scope_add(reader, scope, name);
    else if (name && !is_in_std(cursor))
        add_alias(reader, scope, (ApiAlias){name, .scope = scope});
    map_put_address(reader->arena, &reader->namespaces, cursor_key(cursor), scope);
    return scope;
}

ApiScope *scope_around(ApiReader *reader, CXCursor cursor)
{
    CXCursor owner = clang.getCursorSemanticParent(cursor);
    if (owner.kind == CXCursor_TranslationUnit || clang.Cursor_isNull(owner))
        return reader->api->root;
    if (owner.kind == CXCursor_Namespace)
        return scope_of_namespace(reader, owner);
    if (cursor_is_record(owner))
        return class_of(reader, clang.getCursorType(owner))->class.scope;
    return scope_around(reader, owner);
}

const char *qualifier_of(ApiReader *reader, CXCursor cursor)
{
    Arena *arena = reader->arena;
    CXCursor owner = clang.getCursorSemanticParent(cursor);
    if (owner.kind == CXCursor_TranslationUnit || clang.Cursor_isNull(owner))
        return "";
    if (cursor_is_record(owner))
        return CONCAT(arena, type_spelling(arena, clang.getCursorType(owner)), "::");
    bool is_written = owner.kind == CXCursor_Namespace && !clang.Cursor_isInlineNamespace(owner);
    const char *name = is_written ? cursor_name(arena, owner) : NULL;
    const char *outer = qualifier_of(reader, owner);
    return name ? CONCAT(arena, outer, name, "::") : outer;
}

const char *comment_of(ApiReader *reader, CXCursor cursor)
{
    if (!reader->session->parse.request->wants_comments || is_in_std(cursor))
        return NULL;
    const char *comment = clang_text(reader->arena, clang.Cursor_getRawCommentText(cursor));
    return *comment ? comment : NULL;
}

static bool is_library_namespace(CXCursor cursor)
{
    if (cursor.kind != CXCursor_Namespace ||
        clang.getCursorSemanticParent(cursor).kind == CXCursor_Namespace)
        return false;
    CXString spelling = clang.getCursorSpelling(cursor);
    const char *name = clang.getCString(spelling);
    bool is_library = text_equal(name, "std") || text_starts_with(name, "__");
    clang.disposeString(spelling);
    return is_library;
}

bool is_in_std(CXCursor cursor)
{
    for (; clang.isDeclaration(cursor.kind); cursor = clang.getCursorSemanticParent(cursor))
        if (is_library_namespace(cursor))
            return true;
    return false;
}

bool is_std_class(CXCursor cursor)
{
    static const char *const names[] = {"array", "reverse_iterator", NULL};
    CXString name = clang.getCursorSpelling(cursor);
    bool is_listed = text_index(clang.getCString(name), names) >= 0;
    clang.disposeString(name);
    return is_listed && is_in_std(cursor);
}

static void read_alias(ApiReader *reader, CXCursor cursor)
{
    CXType type = cursor_canonical_type(cursor);
    CXCursor target = clang.getTypeDeclaration(type);
    if ((type.kind != CXType_Record && type.kind != CXType_Enum) || is_in_std(target) ||
        !type_has_name(reader->arena, type))
        return;
    ApiScope *scope = scope_around(reader, cursor);
    ApiAlias alias = {.name = cursor_name(reader->arena, cursor)};
    const ApiScope *home = scope_around(reader, target);
    const char *own_name = tag_word(reader->arena, target);
    if (type.kind == CXType_Record)
        alias.scope = class_of(reader, type)->class.scope;
    else
        alias.enumeration = enum_of(reader, target);
    if (home != scope || !text_equal(own_name, alias.name))
        add_alias(reader, scope, alias);
}

void read_declaration(ApiReader *reader, CXCursor cursor)
{
    CXType type = clang.getCursorType(cursor);
    if (cursor_is_record(cursor) && type_has_name(reader->arena, type))
        class_of(reader, type);
    else if (cursor.kind == CXCursor_EnumDecl)
        read_enum_declaration(reader, cursor);
    else if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl)
        read_alias(reader, cursor);
    else if (cursor.kind == CXCursor_VarDecl)
        read_api_variable(reader, cursor, scope_around(reader, cursor));
}

// What is defined outside its class is read with the class.
static bool is_read_elsewhere(CXCursor cursor)
{
    CXCursor owner = clang.getCursorSemanticParent(cursor);
    return cursor_is_record(owner) || cpp_is_in_template(cursor) || is_in_std(owner);
}

static bool is_support(ApiReader *reader, CXCursor cursor)
{
    Location loc = unit_locate(&reader->session->unit, clang.getCursorLocation(cursor), NULL);
    return loc.file && text_equal(loc.file, SUPPORT_FILE);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    ApiReader *reader = data;
    if (cursor.kind == CXCursor_Namespace)
        return is_library_namespace(cursor) || is_support(reader, cursor) ? CXChildVisit_Continue
                                                                          : CXChildVisit_Recurse;
    // Older versions do not expose `extern "C"`.
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl)
        return CXChildVisit_Recurse;
    if (!clang.isDeclaration(cursor.kind))
        return CXChildVisit_Continue;
    if (session_line_of(reader->session, clang.getCursorLocation(cursor)))
        read_answer(reader, cursor);
    else if (!is_selected(reader, cursor) || is_read_elsewhere(cursor))
        return CXChildVisit_Continue;
    else if (cursor.kind == CXCursor_FunctionDecl)
        note_function(reader, declared_function(reader, cursor));
    else if (cursor.kind == CXCursor_FunctionTemplate)
        note_template(reader, cursor, scope_around(reader, cursor));
    else
        read_declaration(reader, cursor);
    return CXChildVisit_Continue;
}

void read_api(ApiReader *reader)
{
    reader->api->root = scope_add(reader, NULL, "");
    instances_start(reader);
    clang.visitChildren(clang.getTranslationUnitCursor(reader->session->unit.handle), visit,
                        reader);
    // A class brings its friends, and a function brings the classes in its signature.
    for (size_t next = 0; read_classes(reader), next < reader->functions.count; next++)
        read_listed_calls(reader, *reader->functions.items[next], NULL);
    FOR_EACH (entry, reader->class_queue)
        add_comparisons(reader, entry);
}
