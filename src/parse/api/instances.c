// Gets at what libclang does not show of templates' instances.
//
// It lists no members of `box<int>`, but it does list what a using-declaration names. So a probe
// derives from the instance, and names each member that the template has:
//
//     struct probe : box<int> { using base = box<int>; using base::size; using base::base; };
#include "parse/api/reader.h"

#include <stdlib.h>

static bool has_declarations(Cursors children)
{
    FOR_EACH (child, children)
        if (clang.isDeclaration(child.kind))
            return true;
    return false;
}

// An explicit specialisation has members of its own, like any class.
static bool is_implicit_instance(ApiReader *reader, ClassEntry *entry)
{
    if (!cpp_is_instance(entry->cursor))
        return false;
    CXCursor pattern = clang.getCursorDefinition(cpp_pattern_of(entry->cursor));
    Cursors children = cursor_children(reader->arena, entry->cursor);
    return !clang.Cursor_isNull(pattern) && !has_declarations(children);
}

Cursors declared_members(ApiReader *reader, ClassEntry *entry)
{
    if (entry->has_declared)
        return entry->declared;
    CXCursor holder = is_implicit_instance(reader, entry)
                          ? clang.getCursorDefinition(cpp_pattern_of(entry->cursor))
                          : entry->cursor;
    entry->has_declared = true;
    return entry->declared = cursor_children(reader->arena, holder);
}

// NULL if a using-declaration cannot name it.
static const char *name_in_instance(Arena *arena, ClassEntry *entry, CXCursor member)
{
    if (cpp_protection(member) == PROTECTION_PRIVATE)
        return NULL;
    if (member.kind == CXCursor_ConversionFunction) {
        CXType result = clang.getCanonicalType(clang.getResultType(clang.getCursorType(member)));
        return CONCAT(arena, "operator sdkbind::type<",
                      type_spelling(arena, cpp_substitute(entry->cursor, result)), ">");
    }
    if (member.kind == CXCursor_Constructor)
        return PROBE_BASE;
    bool is_named_enum =
        member.kind == CXCursor_EnumDecl && type_has_name(arena, clang.getCursorType(member));
    return member.kind == CXCursor_CXXMethod || member.kind == CXCursor_VarDecl || is_named_enum
               ? cursor_name(arena, member)
               : NULL;
}

static void ask_for_members(ApiReader *reader, ClassEntry *entry)
{
    Arena *arena = reader->arena;
    const char *cpp = entry->class.cpp;
    // Nothing derives from these, but the address of a method that has no overloads names it too.
    bool is_sealed = entry->cursor.kind == CXCursor_UnionDecl ||
                     cursor_has_attribute(entry->cursor, CXCursor_CXXFinalAttr);
    Strings lines = {0};
    bool has_printed_bases = add_base_probes(reader, entry, &lines);
    size_t asked_before = reader->session->probes.count;
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared) {
        const char *name = name_in_instance(arena, entry, member);
        if (name && !is_sealed)
            strings_add_once(arena, &lines,
                             arena_printf(arena, "using " PROBE_BASE "::%s;\n", name));
        else if (name && member.kind != CXCursor_Constructor)
            LIST_PUSH(arena, &lines,
                      arena_printf(arena, "decltype(&" PROBE_BASE "::%s) member%zu;\n", name,
                                   member_index));
    }
    const char *bases = is_sealed ? "" : CONCAT(arena, " : ", cpp);
    session_ask(reader->session,
                arena_printf(arena, "struct " PROBE_NAME "%s {\nusing " PROBE_BASE " = %s;\n%s};\n",
                             bases, cpp, strings_join(arena, lines, "")));
    reader->follows_bases |= has_printed_bases && reader->session->probes.count > asked_before;
}

Cursors probe_children(ApiReader *reader, ClassEntry *entry)
{
    const CXCursor *probe = map_get_address(&reader->probes_by_class, cursor_key(entry->cursor));
    return probe ? cursor_children(reader->arena, *probe) : (Cursors){0};
}

// With no `protection`, each member keeps its own.
static void add_named_by(Arena *arena, CXCursor using, const Protection *protection, Members *into)
{
    CXCursor overloads = clang.getCursorReferenced(using);
    for (unsigned i = 0; i < clang.getNumOverloadedDecls(overloads); i++) {
        CXCursor named = clang.getOverloadedDecl(overloads, i);
        bool is_constructor = named.kind == CXCursor_Constructor;
        // A class does not inherit its base's copying. An instance's own is tried anyway.
        bool is_implicit = clang.Cursor_isNull(clang.getSpecializedCursorTemplate(named));
        if (is_constructor && (protection || is_implicit) &&
            (clang.CXXConstructor_isCopyConstructor(named) ||
             clang.CXXConstructor_isMoveConstructor(named)))
            continue;
        if (is_constructor && !protection && is_implicit)
            continue;
        Member member = {named,
                         protection && !is_constructor ? *protection : cpp_protection(named)};
        LIST_PUSH(arena, into, member);
    }
}

static enum CXChildVisitResult find_function(CXCursor cursor, CXCursor parent, CXClientData found)
{
    (void)parent;
    CXCursor named = clang.getCursorReferenced(cursor);
    if (cursor.kind != CXCursor_DeclRefExpr ||
        (named.kind != CXCursor_FunctionDecl && !cursor_is_method(named)))
        return CXChildVisit_Recurse;
    *(CXCursor *)found = named;
    return CXChildVisit_Continue;
}

CXCursor function_named_in(CXCursor probe)
{
    CXCursor function = clang.getNullCursor();
    clang.visitChildren(probe, find_function, &function);
    return function;
}

static unsigned place_of(CXCursor cursor)
{
    unsigned offset;
    clang.getExpansionLocation(clang.getCursorLocation(cursor), NULL, NULL, NULL, &offset);
    return offset;
}

static int compare_places(const void *a, const void *b)
{
    unsigned first = place_of(((const Member *)a)->cursor),
             second = place_of(((const Member *)b)->cursor);
    return (first > second) - (first < second);
}

static Members members_of_instance(ApiReader *reader, ClassEntry *entry)
{
    Members members = {0};
    Cursors children = probe_children(reader, entry), declared = declared_members(reader, entry);
    FOR_EACH (child, children) {
        CXCursor method =
            child.kind == CXCursor_FieldDecl ? function_named_in(child) : clang.getNullCursor();
        if (child.kind == CXCursor_UsingDeclaration)
            add_named_by(reader->arena, child, NULL, &members);
        else if (!clang.Cursor_isNull(method))
            LIST_PUSH(reader->arena, &members, ((Member){method, cpp_protection(method)}));
    }
    // Clang lists overloads in an order of its own.
    if (members.count)
        qsort(members.items, members.count, sizeof *members.items, compare_places);
    FOR_EACH (member, declared)
        if (member.kind == CXCursor_CXXBaseSpecifier)
            LIST_PUSH(reader->arena, &members, ((Member){member, cpp_protection(member)}));
    return members;
}

Members members_of(ApiReader *reader, ClassEntry *entry)
{
    Members members = {0};
    // Clang makes an instance, or a class in one, only when something needs it whole.
    if (!entry->class.size && strchr(entry->class.cpp, '<'))
        session_ask(reader->session, CONCAT(reader->arena, "enum { " PROBE_NAME " = sizeof(",
                                            entry->class.cpp, ") };\n"));
    if (is_in_std(entry->cursor) && !entry->is_open)
        return members;
    if (is_implicit_instance(reader, entry)) {
        if (entry->is_open)
            ask_for_members(reader, entry);
        return members_of_instance(reader, entry);
    }
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (child, declared) {
        Protection protection = cpp_protection(child);
        if (child.kind == CXCursor_UsingDeclaration)
            add_named_by(reader->arena, child, &protection, &members);
        else
            LIST_PUSH(reader->arena, &members, ((Member){child, protection}));
    }
    return members;
}

static bool takes_nothing(CXCursor member)
{
    return member.kind == CXCursor_Constructor && clang.Cursor_getNumArguments(member) == 0;
}

bool may_have_unlisted_constructor(ApiReader *reader, ClassEntry *entry)
{
    bool has_any = false;
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared) {
        if (takes_nothing(member))
            return is_implicit_instance(reader, entry);
        has_any |= member.kind == CXCursor_Constructor;
    }
    return !has_any;
}

static bool is_among(CXCursor declared, Members members)
{
    FOR_EACH (member, members)
        if (place_of(clang.getSpecializedCursorTemplate(member.cursor)) == place_of(declared))
            return true;
    return false;
}

void note_unlisted_members(ApiReader *reader, ClassEntry *entry, Members members)
{
    Cursors declared =
        is_implicit_instance(reader, entry) ? declared_members(reader, entry) : (Cursors){0};
    FOR_EACH (cursor, declared) {
        if (!cursor_is_method(cursor) || cursor.kind == CXCursor_Destructor || is_deleted(cursor) ||
            cpp_protection(cursor) != PROTECTION_PUBLIC || is_among(cursor, members) ||
            takes_nothing(cursor))
            continue;
        ApiMember *member =
            member_new(reader, cursor, entry->class.scope, cursor_name(reader->arena, cursor));
        member->declaration = CONCAT(reader->arena, entry->class.cpp, "::", member->name);
        member->is_in_instance = true;
        member->problem = PROBLEM(SHIM_UNLISTED);
    }
}

static enum CXChildVisitResult note_probe(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    ApiReader *reader = data;
    if ((cursor.kind != CXCursor_StructDecl && cursor.kind != CXCursor_TypeAliasDecl) ||
        !clang.Location_isFromMainFile(clang.getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (!reader->size_type) {
        reader->size_type = c_number_of(reader, clang.getCursorType(cursor));
        return CXChildVisit_Continue;
    }
    Cursors children = cursor_children(reader->arena, cursor);
    FOR_EACH (child, children) {
        if (child.kind != CXCursor_TypeAliasDecl ||
            !text_equal(cursor_name(reader->arena, child), PROBE_BASE))
            continue;
        CXCursor *copy = ARENA_NEW(reader->arena, CXCursor);
        *copy = cursor;
        CXCursor class = clang.getTypeDeclaration(cursor_canonical_type(child));
        map_put_address(reader->arena, &reader->probes_by_class, cursor_key(class), copy);
    }
    return CXChildVisit_Continue;
}

void instances_start(ApiReader *reader)
{
    clang.visitChildren(clang.getTranslationUnitCursor(reader->session->unit.handle), note_probe,
                        reader);
}
