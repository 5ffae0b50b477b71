// Binds the instances of templates that the user names, and the functions that the headers declare
// with `extern template`.
#include "parse/api/reader.h"

#include "base/tokens.h"

#include <stdlib.h>

#define CHOICE PROBE_PREFIX "choose"
#define ASKED PROBE_PREFIX "instance_"

// It is not known whether the name is a class's or a function's, so both are tried.
static void ask_for_named(ApiSession *session, const char *name, const char *address,
                          const char *scopes)
{
    Arena *arena = session->parse.arena;
    size_t number = session->instances.count;
    LIST_PUSH(arena, &session->instances, name);
    Buf probe = buf_new(arena);
    Strings parts = strings_split(arena, scopes, ":");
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
        if (!is_quoted_character(start, end))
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
    const char *scopes = "";
    for (; around.kind == CXCursor_Namespace; around = clang.getCursorSemanticParent(around))
        scopes = CONCAT(arena, clang_text(arena, clang.getCursorSpelling(around)), ":", scopes);
    ask_for_named(session, name,
                  CONCAT(arena, "static_cast<", result, "(*)", parameters, ">(&", name, ")"),
                  scopes);
}

void ask_for_instances(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    // The address of a method that has a const twin is ambiguous, until one of these chooses.
    if (session->request->instances.count)
        session_ask(session, "template <class C, class R, class... A>\n"
                             "constexpr int " CHOICE "_const(R (C::*)(A...) const) { return 0; }\n"
                             "template <class C, class R, class... A>\n"
                             "constexpr int " CHOICE "_other(R (C::*)(A...)) { return 0; }\n");
    FOR_EACH (name, session->request->instances) {
        ask_for_named(session, name, CONCAT(arena, "&", name), "");
        ask_for_named(session, name, arena_printf(arena, CHOICE "_other(&%s)", name), "");
        ask_for_named(session, name, arena_printf(arena, CHOICE "_const(&%s)", name), "");
    }
    FOR_EACH (file, session->own_file_list) {
        SourceText source = own_text(session, file);
        static const char words[] = "\nextern template ";
        for (const char *at = source.start; (at = strstr(at, words)); at++)
            ask_for_declared(session, source, at + strlen(words));
    }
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

FunctionEntry declared_function(ApiReader *reader, CXCursor function)
{
    Arena *arena = reader->arena;
    const char *name = cursor_name(arena, function);
    Strings arguments = {0};
    for (int i = 0; i < clang.Cursor_getNumTemplateArguments(function); i++) {
        CXType type = clang.Cursor_getTemplateArgumentType(function, (unsigned)i);
        if (type.kind == CXType_Invalid)
            return (FunctionEntry){.cursor = function};
        LIST_PUSH(arena, &arguments, type_spelling(arena, type));
    }
    if (!arguments.count || !text_is_identifier(name))
        return (FunctionEntry){.cursor = function};
    return (FunctionEntry){
        function, .instance = CONCAT(arena, name, "<", strings_join(arena, arguments, ", "), ">"),
        .is_deduced = is_deduced(arena, function)};
}

static bool read_asked(ApiReader *reader, CXCursor probe, const char *name)
{
    CXType type = cursor_canonical_type(probe);
    if (probe.kind == CXCursor_TypeAliasDecl && type.kind == CXType_Record) {
        read_declaration(reader, clang.getTypeDeclaration(type));
        return true;
    }
    CXCursor function =
        probe.kind == CXCursor_VarDecl ? function_named_in(probe) : clang.getNullCursor();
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

void instances_report(ApiReader *reader)
{
    FOR_EACH (name, reader->session->request->instances)
        if (!strings_contain(reader->found_instances, name))
            diag_hint(diag_error(reader->session->parse.diags, NOWHERE,
                                 "--instantiate '%s' names no class, and no one function", name),
                      "write it with its namespaces and all its arguments, as in 'geo::box<int>'");
}
