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

// A declaration's attributes come before its other children.
static bool is_attribute(CXCursor child)
{
    return child.kind >= CXCursor_FirstAttr && child.kind < CXCursor_FirstPreprocessing;
}

static enum CXChildVisitResult collect_attribute(CXCursor child, CXCursor parent, CXClientData data)
{
    return is_attribute(child) ? collect_child(child, parent, data) : CXChildVisit_Break;
}

Cursors cursor_attributes(Arena *arena, CXCursor cursor)
{
    Children children = {.arena = arena};
    if (clang.Cursor_hasAttrs(cursor))
        clang.visitChildren(cursor, collect_attribute, &children);
    return children.all;
}

typedef struct {
    enum CXCursorKind kind;
    bool is_found;
} AttributeSearch;

static enum CXChildVisitResult find_attribute(CXCursor child, CXCursor parent, CXClientData data)
{
    (void)parent;
    AttributeSearch *search = data;
    search->is_found = child.kind == search->kind;
    return is_attribute(child) && !search->is_found ? CXChildVisit_Continue : CXChildVisit_Break;
}

bool cursor_has_attribute(CXCursor cursor, enum CXCursorKind kind)
{
    AttributeSearch search = {.kind = kind};
    if (clang.Cursor_hasAttrs(cursor))
        clang.visitChildren(cursor, find_attribute, &search);
    return search.is_found;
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
