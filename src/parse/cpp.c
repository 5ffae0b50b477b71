// The scopes and names of C++ declarations.
#include "parse/cpp.h"

#include "base/path.h"
#include "base/text.h"

// A name can double with each typedef, as in `typedef pair<a, a> b`.
enum { MOST_TYPES_IN_NAME = 2000 };

static bool is_class_like(CXCursor cursor)
{
    return cursor_is_record(cursor) || cursor.kind == CXCursor_ClassTemplate;
}

static bool is_library_detail(CXCursor cursor)
{
    CXString spelling = clang.getCursorSpelling(cursor);
    const char *name = clang.getCString(spelling);
    bool is_detail = text_equal(name, "std") || text_starts_with(name, "__");
    clang.disposeString(spelling);
    return is_detail;
}

static bool is_library_asked_for(const Reader *reader)
{
    const FilterList *allow = reader->request->allowed;
    if (!allow)
        return false;
    const Patterns *lists[] = {&allow->types, &allow->items, &allow->functions, &allow->vars};
    for (size_t i = 0; i < COUNT(lists); i++)
        FOR_EACH (pattern, lists[i]->all)
            if (text_starts_with(pattern->text, "std::") || text_starts_with(pattern->text, "std_"))
                return true;
    return false;
}

// A project may have a namespace `std` of its own, or add to the library's.
static bool is_in_library(Reader *reader, CXCursor cursor)
{
    const char *file = unit_locate(reader->unit, clang.getCursorLocation(cursor), NULL).file;
    return !file || path_is_cpp_library(file) ||
           clang.Location_isInSystemHeader(clang.getCursorLocation(cursor));
}

bool cpp_is_passed_over(Reader *reader, CXCursor cursor)
{
    cpp_note_specialization(reader, cursor);
    bool may_be_detail =
        cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_ClassTemplate ||
        cursor.kind == CXCursor_TypeAliasTemplateDecl || cursor.kind == CXCursor_FunctionTemplate;
    if (may_be_detail && is_library_detail(cursor) && is_in_library(reader, cursor))
        return cursor.kind != CXCursor_Namespace || !is_library_asked_for(reader);
    bool is_value = cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_FunctionTemplate ||
                    cursor_is_method(cursor);
    return is_value && cpp_is_in_template(cursor);
}

Protection cpp_protection(CXCursor member)
{
    enum CX_CXXAccessSpecifier access = clang.getCXXAccessSpecifier(member);
    if (access == CX_CXXPrivate)
        return PROTECTION_PRIVATE;
    return access == CX_CXXProtected ? PROTECTION_PROTECTED : PROTECTION_PUBLIC;
}

// Returns false as soon as `left` runs out.
static bool count_types(CXType type, unsigned *left)
{
    type = clang.getCanonicalType(type);
    if (!*left)
        return false;
    --*left;
    const CXType inner[] = {clang.getPointeeType(type), clang.getElementType(type),
                            clang.getResultType(type)};
    bool fits = true;
    for (size_t i = 0; fits && i < COUNT(inner); i++)
        fits = inner[i].kind == CXType_Invalid || count_types(inner[i], left);
    for (int i = 0; fits && i < clang.getNumArgTypes(type); i++)
        fits = count_types(clang.getArgType(type, (unsigned)i), left);
    for (int i = 0; fits && i < clang.Type_getNumTemplateArguments(type); i++)
        fits = count_types(clang.Type_getTemplateArgumentAsType(type, (unsigned)i), left);
    return fits;
}

bool cpp_can_be_spelled(CXType type)
{
    return count_types(type, &(unsigned){MOST_TYPES_IN_NAME});
}

// The spelling of a template's instance starts with its scopes, as in "geo::box<int>". Returns the
// rest. Clang may spell the scopes in another way, and then they stay part of the name.
static const char *instance_name(Arena *arena, CXCursor instance, Scopes *scopes)
{
    const char *spelling =
        clang_text(arena, clang.getTypeSpelling(cursor_canonical_type(instance)));
    const char *prefix = scopes_prefix(arena, *scopes);
    if (text_starts_with(spelling, prefix))
        return spelling + strlen(prefix);
    *scopes = (Scopes){0};
    return spelling;
}

// The namespaces and records that the cursor is a member of.
static Scopes read_scopes(Reader *reader, CXCursor cursor)
{
    CXCursor owner = clang.getCursorSemanticParent(cursor);
    if (owner.kind == CXCursor_TranslationUnit || clang.Cursor_isNull(owner))
        return (Scopes){0};
    Scopes scopes = read_scopes(reader, owner);
    Scope scope = {.kind = SCOPE_RECORD};
    if (owner.kind == CXCursor_Namespace)
        scope = (Scope){clang.Cursor_isInlineNamespace(owner) ? SCOPE_INLINE_NAMESPACE
                                                              : SCOPE_NAMESPACE,
                        cursor_name(reader->arena, owner)};
    else if (cpp_is_instance(owner) && !cpp_can_be_spelled(clang.getCursorType(owner)))
        scope.name = decl_last_word(reader->arena, &index_find(reader, owner)->decl);
    else if (cpp_is_instance(owner))
        scope.name = instance_name(reader->arena, owner, &scopes);
    else if (!is_class_like(owner))
        return scopes;
    else if (index_find(reader, owner)->decl.name)
        scope.name = cursor_name(reader->arena, owner);
    LIST_PUSH(reader->arena, &scopes, scope);
    return scopes;
}

static void read_flat_name(Reader *reader, Entry *entry, bool is_instance)
{
    Arena *arena = reader->arena;
    Decl *decl = &entry->decl;
    const char *own_name =
        is_instance ? instance_name(arena, entry->first, &decl->scopes) : decl->name;
    const char *prefix = scopes_prefix(arena, decl->scopes);
    if (!*prefix && text_is_identifier(own_name))
        return;
    decl->own_name = own_name;
    // A tag in a record gets its prefix from that record, as in C.
    if (entry->first.kind == CXCursor_Destructor)
        decl->name = cpp_flatten(arena, CONCAT(arena, prefix, own_name + 1, "_destructor"));
    else if (!decl->parent)
        decl->name = cpp_flatten(arena, CONCAT(arena, prefix, own_name));
}

void cpp_read_scopes(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    CXCursor cursor = entry->first, owner = clang.getCursorSemanticParent(cursor);
    bool is_instance = cpp_is_instance(cursor);
    decl->scopes = read_scopes(reader, cursor);
    decl->protection = cpp_protection(cursor);
    decl->generic.is_dependent = cursor.kind == CXCursor_ClassTemplate ||
                                 cursor.kind == CXCursor_TypeAliasTemplateDecl ||
                                 cpp_is_in_template(cursor);
    decl->is_implied = true; // until the index meets it
    if (is_class_like(owner) && !is_instance)
        *(decl_is_tag(decl) ? &decl->parent : &decl->owner) = &index_find(reader, owner)->decl;
    bool is_numbered = is_instance && !cpp_can_be_spelled(clang.getCursorType(cursor));
    if (is_numbered)
        decl->name =
            arena_printf(reader->arena, "%s_instance_%u", decl->name, ++reader->numbered_instances);
    if (decl->name)
        read_flat_name(reader, entry, is_instance && !is_numbered);
}

const char *cpp_enumerator_name(Reader *reader, CXCursor enumerator, const char *name)
{
    Arena *arena = reader->arena;
    const Decl *owner = &index_find(reader, clang.getCursorSemanticParent(enumerator))->decl;
    if (decl_c_name(owner) || owner->parent)
        return name;
    return cpp_flatten(arena, CONCAT(arena, scopes_prefix(arena, owner->scopes), name));
}
