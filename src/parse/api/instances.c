// Gets at what libclang does not show of templates' instances.
//
// It lists no members of `box<int>`, but it does list what a using-declaration names. So a probe
// derives from the instance, and names each member that the template has:
//
//     struct probe : box<int> { using base = box<int>; using base::size; using base::base; };
#include "parse/api/reader.h"

#include "base/tokens.h"

#include <stdlib.h>

#define BASE PROBE_PREFIX "base"
#define ASKED PROBE_PREFIX "instance_"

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

static const char *base_template_name(Arena *arena, CXCursor specifier)
{
    CXCursor template = clang.getTypeDeclaration(clang.getCursorType(specifier));
    return template.kind == CXCursor_ClassTemplate ? cursor_name(arena, template) : NULL;
}

static void ask_for_members(ApiReader *reader, ClassEntry *entry)
{
    Arena *arena = reader->arena;
    const char *cpp = entry->class.cpp;
    Strings lines = {0};
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared) {
        const char *name = cursor_name(arena, member);
        if (member.kind == CXCursor_CXXBaseSpecifier && (name = base_template_name(arena, member)))
            strings_add_once(arena, &lines,
                             CONCAT(arena, "using " BASE "_", name, " = " BASE "::", name, ";\n"));
        else if (member.kind == CXCursor_Constructor)
            strings_add_once(arena, &lines, "using " BASE "::" BASE ";\n");
        else if (cpp_protection(member) != PROTECTION_PRIVATE &&
                 (member.kind == CXCursor_CXXMethod || member.kind == CXCursor_VarDecl ||
                  member.kind == CXCursor_ConversionFunction || member.kind == CXCursor_EnumDecl) &&
                 name && !strstr(name, "(unnamed"))
            strings_add_once(arena, &lines, CONCAT(arena, "using " BASE "::", name, ";\n"));
    }
    session_ask(reader->session, CONCAT(arena, "struct @ : ", cpp, " {\nusing " BASE " = ", cpp,
                                        ";\n", strings_join(arena, lines, ""), "};\n"));
}

static Cursors probe_children(ApiReader *reader, ClassEntry *entry)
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

static int compare_places(const void *a, const void *b)
{
    unsigned offsets[2];
    const Member *members[] = {a, b};
    for (int i = 0; i < 2; i++)
        clang.getExpansionLocation(clang.getCursorLocation(members[i]->cursor), NULL, NULL, NULL,
                                   &offsets[i]);
    return (offsets[0] > offsets[1]) - (offsets[0] < offsets[1]);
}

static Members members_of_instance(ApiReader *reader, ClassEntry *entry)
{
    Members members = {0};
    Cursors children = probe_children(reader, entry), declared = declared_members(reader, entry);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_UsingDeclaration)
            add_named_by(reader->arena, child, NULL, &members);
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
        session_ask(reader->session,
                    CONCAT(reader->arena, "enum { @ = sizeof(", entry->class.cpp, ") };\n"));
    if (is_in_std(entry->cursor))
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

CXType base_type_of(ApiReader *reader, ClassEntry *entry, CXCursor specifier)
{
    CXType type =
        clang.getCanonicalType(cpp_substitute(entry->cursor, cursor_canonical_type(specifier)));
    const char *name = base_template_name(reader->arena, specifier);
    if (type.kind == CXType_Record || !name)
        return type;
    Cursors children = probe_children(reader, entry);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_TypeAliasDecl &&
            text_equal(cursor_name(reader->arena, child), CONCAT(reader->arena, BASE "_", name)))
            return cursor_canonical_type(child);
    return type;
}

// Instances that are asked for

// It is not known whether the name is a class's or a function's, so both are tried.
static void ask_for_named(ApiSession *session, const char *name, const char *address,
                          const char *namespace)
{
    Arena *arena = session->parse.arena;
    size_t number = session->instances.count;
    LIST_PUSH(arena, &session->instances, name);
    Buf probe = buf_new(arena);
    Strings parts = strings_split(arena, namespace, ":");
    FOR_EACH (part, parts)
        BUF_CAT(&probe, "namespace ", part, " {\n");
    buf_printf(&probe, "using " ASKED "%zu_type = %s;\nconstexpr auto " ASKED "%zu = %s;\n", number,
               name, number, address);
    buf_repeat(&probe, '}', parts.count);
    session_ask(session, CONCAT(arena, buf_text(&probe), "\n"));
}

// Moves back over a name such as "a::b<c, d>".
static const char *start_of_name(const char *start, const char *end)
{
    int depth = 0;
    while (end > start && (depth || is_name_char(end[-1]) || is_one_of(end[-1], ":>"))) {
        end--;
        depth += (*end == '>') - (*end == '<');
    }
    return end;
}

// Takes what follows `extern template`. libclang has no cursor for such a function.
static void ask_for_declared(ApiSession *session, SourceText source, const char *start)
{
    Arena *arena = session->parse.arena;
    CXTranslationUnit unit = session->unit.handle;
    const char *text = arena_strndup(arena, start, strcspn(start, ";{}"));
    const char *parameters = strchr(text, '(');
    if (!parameters || strstr(text, "/*") || strstr(text, "//") || strchr(text, '#'))
        return;
    const char *name_start = start_of_name(text, parameters);
    const char *name = arena_strndup(arena, name_start, (size_t)(parameters - name_start));
    const char *result = arena_strndup(arena, text, (size_t)(name_start - text));
    CXCursor around =
        clang.getCursor(unit, clang.getLocationForOffset(unit, clang.getFile(unit, source.file),
                                                         (unsigned)(start - source.start)));
    const char *namespace = "";
    for (; around.kind == CXCursor_Namespace; around = clang.getCursorSemanticParent(around))
    namespace = CONCAT(arena, clang_text(arena, clang.getCursorSpelling(around)), ":", namespace);
    ask_for_named(session, name,
                  CONCAT(arena, "static_cast<", result, "(*)", parameters, ">(&", name, ")"),
                  namespace);
}

void ask_for_instances(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    FOR_EACH (name, session->request->instances)
        ask_for_named(session, name, CONCAT(arena, "&", name), "");
    FOR_EACH (file, session->own_file_list) {
        SourceText source = own_text(session, file);
        static const char words[] = "\nextern template ";
        for (const char *at = source.start; (at = strstr(at, words)); at++)
            ask_for_declared(session, source, at + strlen(words));
    }
}

static enum CXChildVisitResult find_function(CXCursor cursor, CXCursor parent, CXClientData found)
{
    (void)parent;
    CXCursor named = clang.getCursorReferenced(cursor);
    if (cursor.kind != CXCursor_DeclRefExpr ||
        (named.kind != CXCursor_FunctionDecl && named.kind != CXCursor_CXXMethod))
        return CXChildVisit_Recurse;
    *(CXCursor *)found = named;
    return CXChildVisit_Break;
}

// Whether its arguments tell it from the template's other instances.
static bool is_deduced(Arena *arena, CXCursor function)
{
    Cursors children = cursor_children(arena, clang.getSpecializedCursorTemplate(function));
    FOR_EACH (child, children)
        if (child.kind == CXCursor_ParmDecl &&
            strstr(type_spelling(arena, clang.getCursorType(child)), "type-parameter-"))
            return true;
    return false;
}

static bool read_asked(ApiReader *reader, CXCursor probe, const char *name)
{
    CXType type = cursor_canonical_type(probe);
    if (probe.kind == CXCursor_TypeAliasDecl && type.kind == CXType_Record) {
        read_declaration(reader, clang.getTypeDeclaration(type));
        return true;
    }
    CXCursor function = clang.getNullCursor();
    if (probe.kind == CXCursor_VarDecl)
        clang.visitChildren(probe, find_function, &function);
    if (clang.Cursor_isNull(function))
        return false;
    const char *arguments = text_ends_with(name, ">") ? template_arguments(name) : "";
    if (!is_blocked(reader, function))
        note_function(reader, (FunctionEntry){function,
                                              .instance = CONCAT(
                                                  reader->arena,
                                                  cursor_name(reader->arena, function), arguments),
                                              .is_deduced = is_deduced(reader->arena, function)});
    return true;
}

void read_answer(ApiReader *reader, CXCursor probe)
{
    const char *name = cursor_name(reader->arena, probe);
    if (read_macro_answer(reader, probe) || !name || !text_starts_with(name, ASKED) ||
        clang.isInvalidDeclaration(probe))
        return;
    const char *asked = reader->session->instances.items[strtoul(name + strlen(ASKED), NULL, 10)];
    if (read_asked(reader, probe, asked))
        LIST_PUSH(reader->arena, &reader->found_instances, asked);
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
    if (children.count && children.items[0].kind == CXCursor_CXXBaseSpecifier) {
        CXCursor *copy = ARENA_NEW(reader->arena, CXCursor);
        *copy = cursor;
        CXCursor base = clang.getTypeDeclaration(cursor_canonical_type(children.items[0]));
        map_put_address(reader->arena, &reader->probes_by_class, cursor_key(base), copy);
    }
    return CXChildVisit_Continue;
}

void instances_start(ApiReader *reader)
{
    clang.visitChildren(clang.getTranslationUnitCursor(reader->session->unit.handle), note_probe,
                        reader);
}

void instances_report(ApiReader *reader)
{
    FOR_EACH (name, reader->session->request->instances)
        if (!strings_contain(reader->found_instances, name))
            diag_hint(diag_error(reader->session->parse.diags, NOWHERE,
                                 "--instantiate '%s' names no class, and no one function", name),
                      "write it with its namespaces and all its arguments, as in 'geo::box<int>'");
}
