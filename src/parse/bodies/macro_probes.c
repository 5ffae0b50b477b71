// Writes each round of questions, and reads its answers.
#include "parse/bodies/macro_probes.h"

#include "base/tokens.h"
#include "parse/reader.h"

#include <stdlib.h>

#define PROBE_PREFIX "__sdkbindcall_"

// Every probe has the same lines, so an error's line number says whose it is.
enum { LINES_PER_PROBE = 5 };

// Each round starts with these.
static const char settings[] =
    "#undef __FILE_NAME__\n#undef __BASE_FILE__\n#undef __INCLUDE_LEVEL__\n"
    // The library's own would name the caller's file and line.
    "#if defined assert && !defined NDEBUG\n#undef assert\n"
    "#define assert(...) ((__VA_ARGS__) ? (void)0 : __builtin_trap())\n#endif\n";
enum { SETTINGS_LINES = 7 };

// Questions

static void write_use(Buf *out, const MacroProbe *probe)
{
    BUF_CAT(out, probe->macro->name, probe->is_function_like ? "(" : "");
    for (size_t i = 0; i < probe->params.count; i++) {
        buf_puts(out, i ? ", " PARAMETER_PREFIX : PARAMETER_PREFIX);
        buf_number(out, i);
    }
    buf_puts(out, probe->is_function_like ? ")" : "");
}

static void write_function(Buf *out, const MacroProbe *probe, const char *name)
{
    BUF_CAT(out, "void ", name, probe->params.count ? "(" : "(void");
    FOR_EACH (param, probe->params) {
        buf_puts(out, param_index ? ", " : "");
        if (param.typed_by)
            BUF_CAT(out, "__typeof__(", spell_parameter_type(out->arena, param), ")");
        BUF_CAT(out, param.typed_by ? "" : "long long", " " PARAMETER_PREFIX);
        buf_number(out, param_index);
    }
    buf_puts(out, ") { ");
    write_use(out, probe);
    buf_puts(out, "; }");
}

static void write_question(const MacroProbes *probes, Buf *out, const MacroProbe *probe,
                           size_t index)
{
    const char *name = arena_printf(out->arena, PROBE_PREFIX "%zu_%u", index, probes->rounds);
    BUF_CAT(out, "#ifdef ", probe->macro->name, "\n");
    MacroQuestion question = probe->problem.kind ? ASK_NOTHING : probe->question;
    switch (question) {
    case ASK_PROTOTYPE: {
        Slice own = prototype_macro_name(&probes->unit->session->macros, probe->prototype);
        buf_write(out, probe->prototype, (size_t)(own.start - probe->prototype));
        BUF_CAT(out, name, own.start + own.length, ";");
        break;
    }
    case ASK_BODY:
        write_function(out, probe, name);
        break;
    case ASK_EXPANSION:
        BUF_CAT(out, "const char ", name, "[] = __sdkbind_name(");
        write_use(out, probe);
        buf_puts(out, ");");
        break;
    case ASK_NOTHING:
        break;
    }
    BUF_CAT(out, "\n#else\ntypedef void ", name, ";\n#endif\n");
}

// Answers

static void note_header_declaration(MacroProbes *probes, CXCursor cursor)
{
    if (cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl) {
        if (clang.isCursorDefinition(cursor))
            LIST_PUSH(probes->arena, &probes->records, cursor);
    } else if (cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl) {
        const char *name = cursor_name(probes->arena, cursor);
        CXCursor *kept = ARENA_NEW(probes->arena, CXCursor);
        *kept = cursor;
        if (name)
            map_put(probes->arena, &probes->symbols, name, kept);
    }
}

static void note_answer(MacroProbes *probes, CXCursor cursor)
{
    const char *name = cursor_name(probes->arena, cursor);
    if (!name || !text_starts_with(name, PROBE_PREFIX))
        return;
    size_t index = strtoul(name + strlen(PROBE_PREFIX), NULL, 10);
    if (index >= probes->asked.count)
        return;
    MacroProbe *probe = probes->asked.items[index];
    probe->is_undefined = cursor.kind == CXCursor_TypedefDecl;
    probe->answer = cursor;
    probe->has_answer = true;
}

typedef struct {
    MacroProbes *probes;
    size_t count;
} Visit;

static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent,
                                                 CXClientData data)
{
    (void)parent;
    Visit *visit = data;
    MacroProbes *probes = visit->probes;
    if (cursor.kind >= CXCursor_FirstPreprocessing && cursor.kind <= CXCursor_LastPreprocessing)
        return CXChildVisit_Continue;
    if (++visit->count > probes->cursors_seen)
        (probes->rounds ? note_answer : note_header_declaration)(probes, cursor);
    bool is_extern_c = cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl;
    return is_extern_c ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static void note_errors(MacroProbes *probes)
{
    CXTranslationUnit handle = probes->unit->handle;
    for (unsigned count = clang.getNumDiagnostics(handle); probes->errors_seen < count;) {
        CXDiagnostic diagnostic = clang.getDiagnostic(handle, probes->errors_seen++);
        CXFile file;
        unsigned line;
        clang.getExpansionLocation(clang.getDiagnosticLocation(diagnostic), &file, &line, NULL,
                                   NULL);
        size_t index = (line - 1 - SETTINGS_LINES) / LINES_PER_PROBE;
        if (file == probes->files[probes->rounds - 1] && index < probes->asked.count &&
            clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
            !probes->asked.items[index]->error)
            probes->asked.items[index]->error =
                clang_text(probes->arena, clang.getDiagnosticSpelling(diagnostic));
    }
}

static Problem problem_of_error(Arena *arena, const MacroProbe *probe)
{
    static const char *const untyped[] = {
        "member reference", "indirection requires", "subscripted value",  "called object",
        "no member named",  "no matching function", "result argument to", "address argument to"};
    const char *error = probe->error;
    for (size_t i = 0; i < COUNT(untyped); i++)
        if (text_starts_with(error, untyped[i]) && !probe->prototype && probe->params.count)
            return untyped_problem(arena, probe, "RESULT", "TYPE");
    if (strstr(error, "of floating point type") && !probe->prototype)
        return untyped_problem(arena, probe, "int", "double");
    if (strstr(error, "undeclared identifier '__") && text_ends_with(error, "__'"))
        return PROBLEM(DEPENDS_ON_USE);
    return strstr(error, PARAMETER_PREFIX) ? PROBLEM_WITH(NOT_CALLABLE, "takes a name or a type")
                                           : PROBLEM_WITH(NOT_AN_EXPRESSION, error);
}

static MacroQuestion read_prototype(const MacroProbes *probes, MacroProbe *probe)
{
    const MacroDefinition *definition = probe->macro->settled;
    int count = clang.Cursor_getNumArguments(probe->answer);
    bool is_variadic =
        definition->parameters &&
        memchr(definition->parameters, '.', (size_t)(definition->body - definition->parameters));
    if (!probe->error && (count < 0 || (!is_variadic && (size_t)count != probe->params.count)))
        probe->error = "the macro has another number of parameters";
    if (probe->error) {
        diag_error(probes->unit->session->diags, probe->macro->loc, "--macro '%s' does not fit: %s",
                   probe->prototype, probe->error);
        probe->problem = PROBLEM_WITH(NOT_AN_EXPRESSION, probe->error);
        return ASK_NOTHING;
    }
    probe->result = clang.getResultType(clang.getCursorType(probe->answer));
    probe->params.count = 0;
    for (unsigned i = 0; i < (unsigned)count; i++) {
        CXCursor parameter = clang.Cursor_getArgument(probe->answer, i);
        MacroParam param = {cursor_name(probes->arena, parameter), clang.getCursorType(parameter),
                            TYPED_BY_USER, false};
        LIST_PUSH(probes->arena, &probe->params, param);
    }
    return ASK_BODY;
}

static MacroQuestion read_body(const MacroProbes *probes, MacroProbe *probe)
{
    if (infer_from_uses(probes, probe) && !probe->problem.kind)
        return ASK_BODY;
    if (!probe->error || probe->problem.kind)
        return ASK_NOTHING;
    if (text_starts_with(probe->error, "member reference") && !probe->has_been_expanded &&
        !probe->prototype)
        return ASK_EXPANSION;
    probe->problem = problem_of_error(probes->arena, probe);
    return ASK_NOTHING;
}

static MacroQuestion read_expansion(MacroProbes *probes, MacroProbe *probe)
{
    probe->has_been_expanded = true;
    CXCursor literal = strip_implicit(clang.Cursor_getVarDeclInitializer(probe->answer));
    if (literal.kind == CXCursor_StringLiteral &&
        infer_from_members(probes, probe,
                           decode_string(probes->arena, cursor_name(probes->arena, literal))))
        return ASK_BODY;
    probe->problem = untyped_problem(probes->arena, probe, "RESULT", "TYPE");
    return ASK_NOTHING;
}

// Returns the next question.
static MacroQuestion read_answer(MacroProbes *probes, MacroProbe *probe)
{
    if (probe->is_undefined || probe->problem.kind)
        return ASK_NOTHING;
    if (!probe->has_answer && !(probe->error && probe->question == ASK_PROTOTYPE)) {
        probe->problem =
            probe->error ? problem_of_error(probes->arena, probe) : PROBLEM(NOT_PROBED);
        return ASK_NOTHING;
    }
    switch (probe->question) {
    case ASK_PROTOTYPE:
        return read_prototype(probes, probe);
    case ASK_BODY:
        return read_body(probes, probe);
    case ASK_EXPANSION:
        return read_expansion(probes, probe);
    case ASK_NOTHING:
        break;
    }
    return ASK_NOTHING;
}

static void read_answers(MacroProbes *probes)
{
    note_errors(probes);
    size_t open = 0;
    FOR_EACH (probe, probes->asked) {
        probe->question = read_answer(probes, probe);
        if (probe->question != ASK_NOTHING)
            probes->asked.items[open++] = probe;
    }
    probes->asked.count = open;
}

void macro_probes_advance(MacroProbes *probes, Buf *next_round)
{
    if (!probes->rounds || probes->asked.count) {
        Visit visit = {probes, 0};
        clang.visitChildren(clang.getTranslationUnitCursor(probes->unit->handle), visit_declaration,
                            &visit);
        probes->cursors_seen = visit.count;
        (probes->rounds ? read_answers : macro_probes_choose)(probes);
    }
    if (!next_round)
        return;
    probes->rounds++;
    buf_puts(next_round, settings);
    FOR_EACH (probe, probes->asked) {
        probe->error = NULL;
        probe->has_answer = false;
        probe->answer = clang.getNullCursor();
        write_question(probes, next_round, probe, probe_index);
    }
    // The parser looks ahead, so it reaches the next #include before it has finished the last
    // probe.
    buf_puts(next_round, "typedef void __sdkbindround;\n");
}

bool macro_probes_own(const MacroProbes *probes, CXFile file)
{
    for (size_t i = 0; probes && file && i < MACRO_ROUNDS; i++)
        if (probes->files[i] == file)
            return true;
    return false;
}
