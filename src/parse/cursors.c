// Small conveniences over libclang's strings and visitors.
#include "parse/libclang.h"

const char *clang_text(Arena *arena, CXString string)
{
    const char *text = clang.getCString(string);
    text = text && *text ? arena_strdup(arena, text) : "";
    clang.disposeString(string);
    return text;
}

const char *cursor_name(Arena *arena, CXCursor cursor)
{
    const char *name = clang_text(arena, clang.getCursorSpelling(cursor));
    return *name ? name : NULL;
}

typedef struct {
    Arena *arena; // NULL to keep only the last
    Cursors all;
    CXCursor last;
    unsigned count;
} Children;

static enum CXChildVisitResult collect_child(CXCursor child, CXCursor parent, CXClientData data)
{
    (void)parent;
    Children *children = data;
    if (children->arena)
        LIST_PUSH(children->arena, &children->all, child);
    children->last = child;
    children->count++;
    return CXChildVisit_Continue;
}

Cursors cursor_children(Arena *arena, CXCursor cursor)
{
    Children children = {.arena = arena};
    clang.visitChildren(cursor, collect_child, &children);
    return children.all;
}

Cursors cursor_attributes(Arena *arena, CXCursor cursor)
{
    return clang.Cursor_hasAttrs(cursor) ? cursor_children(arena, cursor) : (Cursors){0};
}

static enum CXChildVisitResult stop_at_kind(CXCursor child, CXCursor parent, CXClientData kind)
{
    (void)parent;
    return child.kind == *(enum CXCursorKind *)kind ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool cursor_has_attribute(CXCursor cursor, enum CXCursorKind kind)
{
    return clang.Cursor_hasAttrs(cursor) && clang.visitChildren(cursor, stop_at_kind, &kind);
}

CXCursor cursor_last_child(CXCursor cursor, unsigned *child_count)
{
    Children children = {.last = clang.getNullCursor()};
    clang.visitChildren(cursor, collect_child, &children);
    if (child_count)
        *child_count = children.count;
    return children.last;
}

const char *cursor_printed(Arena *arena, CXCursor cursor)
{
    CXPrintingPolicy policy = clang.getCursorPrintingPolicy(cursor);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    const char *text = clang_text(arena, clang.getCursorPrettyPrinted(cursor, policy));
    clang.PrintingPolicy_dispose(policy);
    return text;
}

const char *cursor_deprecation(Arena *arena, CXCursor cursor)
{
    if (!clang.Cursor_hasAttrs(cursor) ||
        clang.getCursorAvailability(cursor) != CXAvailability_Deprecated)
        return NULL;
    CXString message;
    clang.getCursorPlatformAvailability(cursor, NULL, &message, NULL, NULL, NULL, 0);
    return clang_text(arena, message);
}

CXType cursor_canonical_type(CXCursor cursor)
{
    return clang.getCanonicalType(clang.getCursorType(cursor));
}

typedef struct {
    Arena *arena;
    Cursors all;
} FieldList;

static enum CXVisitorResult collect_field(CXCursor field, CXClientData data)
{
    FieldList *list = data;
    LIST_PUSH(list->arena, &list->all, field);
    return CXVisit_Continue;
}

Cursors fields_of(Arena *arena, CXType record)
{
    FieldList list = {.arena = arena};
    clang.Type_visitFields(record, collect_field, &list);
    return list.all;
}

CXType innermost_element(CXType type)
{
    type = clang.getCanonicalType(type);
    while (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
        type = clang.getCanonicalType(clang.getElementType(type));
    return type;
}
