// Gives each declaration in the headers an entry, with what the filter needs to judge it.
#include "parse/cpp.h"
#include "parse/linkage.h"

static bool kind_of(CXCursor cursor, DeclKind *kind)
{
    switch (cursor.kind) {
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ObjCInterfaceDecl:
    case CXCursor_ObjCProtocolDecl:
        *kind = DECL_RECORD;
        return true;
    case CXCursor_EnumDecl:
        *kind = DECL_ENUM;
        return true;
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypeAliasTemplateDecl:
        *kind = DECL_TYPEDEF;
        return true;
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
        *kind = DECL_FUNCTION;
        return true;
    case CXCursor_VarDecl:
        *kind = DECL_VARIABLE;
        return true;
    default:
        return false;
    }
}

// Newer versions of clang spell a tagless type as its typedef, so only its position tells: a
// declaration is located at its name, or at its keyword if it has none.
static bool has_no_tag(CXCursor cursor)
{
    CXSourceLocation location = clang.getCursorLocation(cursor);
    return location.int_data != 0 && // the compiler's own types are nowhere
           clang.equalLocations(location, clang.getRangeStart(clang.getCursorExtent(cursor)));
}

Entry *index_find(Reader *reader, CXCursor cursor)
{
    const void *key = clang.getCanonicalCursor(cursor).data[0];
    Entry *entry = map_get_address(&reader->entry_by_cursor, key);
    DeclKind kind;
    if (entry || !kind_of(cursor, &kind))
        return entry;

    entry = ARENA_NEW(reader->arena, Entry);
    entry->first = entry->last = cursor;
    entry->decl.kind = kind;
    if (!decl_is_tag(&entry->decl) || !has_no_tag(cursor))
        entry->decl.name = cursor_name(reader->arena, cursor);
    if (reader->unit->is_cpp)
        cpp_read_scopes(reader, entry);
    if (kind == DECL_RECORD)
        entry->decl.record.is_union = cursor.kind == CXCursor_UnionDecl ||
                                      clang.getTemplateCursorKind(cursor) == CXCursor_UnionDecl;
    map_put_address(reader->arena, &reader->entry_by_cursor, key, entry);
    LIST_PUSH(reader->arena, &reader->entries, entry);
    return entry;
}

typedef struct {
    Reader *reader;
    Entry *parent;
} Indexer;

static void index_cursor(Indexer *indexer, CXCursor cursor);

static enum CXChildVisitResult index_child(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Indexer *indexer = data;
    bool is_tag = cursor_is_record(cursor) || cursor.kind == CXCursor_EnumDecl;
    if (!indexer->parent || is_tag || indexer->reader->unit->is_cpp)
        index_cursor(indexer, cursor);
    return CXChildVisit_Continue;
}

static void index_definition(Indexer *indexer, Entry *entry, CXCursor cursor)
{
    Reader *reader = indexer->reader;
    entry->last = cursor;
    if (indexer->parent && !entry->is_nested && !reader->unit->is_cpp) {
        entry->is_nested = true;
        entry->decl.parent = &indexer->parent->decl;
        LIST_PUSH(reader->arena, &indexer->parent->nested, entry);
    }
    if (cursor_is_record(cursor) || cursor.kind == CXCursor_ClassTemplate)
        clang.visitChildren(cursor, index_child, &(Indexer){reader, entry});
    if (!entry->decl.name && (!indexer->parent || reader->unit->is_cpp))
        reader->last_unnamed = entry;
}

static void name_last_tag(Reader *reader, Entry *entry, CXCursor cursor)
{
    CXType type = clang.getTypedefDeclUnderlyingType(cursor);
    if (type.kind == CXType_Elaborated)
        type = clang.Type_getNamedType(type);
    if ((type.kind == CXType_Record || type.kind == CXType_Enum) &&
        index_find(reader, clang.getTypeDeclaration(type)) == reader->last_unnamed) {
        reader->last_unnamed->decl.named_by = &entry->decl;
        reader->last_unnamed->decl.parent = NULL; // a member typedef's name says its class
        reader->last_unnamed = NULL;
    }
}

// A class brings its members with it, wherever they are defined.
static void index_member(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    Entry *class = (Entry *)(decl->parent ? decl->parent : decl->owner);
    decl->is_implied = decl->kind == DECL_TYPEDEF && decl->protection == PROTECTION_PRIVATE;
    if (class && !entry->is_nested)
        LIST_PUSH(reader->arena, &class->nested, entry);
    entry->is_nested = true;
}

static void index_cursor(Indexer *indexer, CXCursor cursor)
{
    Reader *reader = indexer->reader;
    if (reader->unit->is_cpp && cpp_is_passed_over(reader, cursor))
        return;
    if (cursor.kind == CXCursor_UnexposedDecl)
        linkage_read_assembly(reader, cursor);
    // Older versions do not expose `extern "C"`.
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl ||
        cursor.kind == CXCursor_Namespace) {
        clang.visitChildren(cursor, index_child, indexer);
        return;
    }
    DeclKind kind;
    if (!kind_of(cursor, &kind))
        return;
    Entry *entry = index_find(reader, cursor);
    if (reader->unit->is_cpp)
        index_member(reader, entry);
    if (decl_is_tag(&entry->decl)) {
        if (clang.isCursorDefinition(cursor))
            index_definition(indexer, entry, cursor);
    } else if (kind != DECL_TYPEDEF) {
        // A later declaration knows all that the earlier ones said.
        entry->last = cursor;
    } else if (reader->last_unnamed) {
        name_last_tag(reader, entry, cursor);
    }
}

static unsigned *unnamed_count_of(Reader *reader, const Decl *decl)
{
    const char *namespaces = decl_namespaces(reader->arena, decl, "::", false);
    unsigned *count = map_get(&reader->unnamed_counts, namespaces);
    if (!count) {
        count = ARENA_NEW(reader->arena, unsigned);
        map_put(reader->arena, &reader->unnamed_counts, namespaces, count);
    }
    return count;
}

static void number_unnamed(Reader *reader, bool are_nested_enums)
{
    FOR_EACH (entry, reader->entries) {
        Decl *decl = &entry->decl;
        Entry *parent = (Entry *)decl->parent;
        if (decl_c_name(decl) || decl->ordinal ||
            (parent && decl->kind == DECL_ENUM) != are_nested_enums)
            continue;
        decl->ordinal = parent ? ++parent->unnamed_count : ++*unnamed_count_of(reader, decl);
    }
}

// As in bindgen, a record's unnamed enums are counted after its unnamed records.
void index_number_unnamed(Reader *reader)
{
    number_unnamed(reader, false);
    number_unnamed(reader, true);
}

void index_declarations(Reader *reader)
{
    Indexer top = {reader, NULL};
    Cursors *declarations = &reader->unit->declarations;
    LIST_RESERVE(reader->arena, &reader->entries, declarations->count);
    FOR_EACH (cursor, *declarations)
        index_cursor(&top, cursor);
    LIST_RELEASE(reader->arena, declarations);
    index_number_unnamed(reader);
}
