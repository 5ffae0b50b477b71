// Has clang compile the shim, and blames each error on the call whose lines caused it.
#include "parse/api/reader.h"

typedef struct {
    ApiSession *session;
    ShimParts parts;
    ExportCheck exports;
    unsigned lines_before; // the text that has the parts
} Check;

static ApiOrigin *origin_at(const Check *check, CXSourceLocation location)
{
    unsigned line = session_line_of(check->session, location);
    if (line <= check->lines_before)
        return NULL;
    line -= check->lines_before;
    size_t low = 0, high = check->parts.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        ShimPart part = check->parts.items[middle];
        if (line >= part.first_line && line <= part.last_line)
            return part.origin;
        if (line < part.first_line)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

// An error in a template is led back to the shim by one of its notes.
static ApiOrigin *origin_of_notes(const Check *check, CXDiagnostic error)
{
    CXDiagnosticSet notes = clang.getChildDiagnostics(error);
    ApiOrigin *origin = NULL;
    for (unsigned i = 0; i < clang.getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang.getDiagnosticInSet(notes, i);
        ApiOrigin *noted = origin_at(check, clang.getDiagnosticLocation(note));
        origin = noted ? noted : origin;
    }
    return origin;
}

// Clang reports a template's error only once, so other calls that need it may still be faulty.
static CheckOutcome blame_errors(const Check *check, bool is_recheck)
{
    ApiSession *session = check->session;
    Arena *arena = session->parse.arena;
    CheckOutcome outcome = CHECK_PASSED;
    const char *stray = NULL;
    bool has_blamed = false;
    unsigned count = clang.getNumDiagnostics(session->unit.handle);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic error = clang.getDiagnostic(session->unit.handle, i);
        if (clang.getDiagnosticSeverity(error) < CXDiagnostic_Error)
            continue;
        const char *message = clang_text(arena, clang.getDiagnosticSpelling(error));
        ApiOrigin *origin = origin_at(check, clang.getDiagnosticLocation(error));
        if (!origin) {
            outcome = CHECK_AGAIN;
            origin = origin_of_notes(check, error);
        }
        if (origin && !origin->problem.kind)
            origin->problem = PROBLEM_WITH(SHIM_REJECTED, text_printable(arena, message));
        has_blamed |= origin != NULL;
        stray = origin || stray ? stray : message;
    }
    if (has_blamed || !stray || !is_recheck)
        return outcome;
    diag_hint(
        diag_error(session->parse.diags, NOWHERE, "the shim would not compile: %s", stray),
        "narrow it with an allowlist or a blocklist, to find the declaration that causes this");
    return CHECK_FAILED;
}

static enum CXChildVisitResult check_exports(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Check *check = data;
    CXSourceLocation location = clang.getCursorLocation(cursor);
    if (!session_line_of(check->session, location))
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_FunctionDecl)
        return cursor_is_record(cursor) ? CXChildVisit_Continue : CXChildVisit_Recurse;
    ApiOrigin *origin = origin_at(check, location);
    const char *missing =
        origin && !origin->problem.kind ? find_unexported(&check->exports, cursor) : NULL;
    if (missing)
        origin->problem = PROBLEM_WITH(SHIM_NOT_EXPORTED, missing);
    return CXChildVisit_Continue;
}

CheckOutcome api_check(ApiSession *session, const char *text, ShimParts parts, bool is_recheck)
{
    Check check = {session, parts, .exports = {.session = session}};
    const char *undefines = api_undefines(session);
    for (const char *at = undefines; *at; at++)
        check.lines_before += *at == '\n';
    if (!session_parse(session, CONCAT(session->parse.arena, undefines, text)))
        return CHECK_FAILED;
    CheckOutcome outcome = blame_errors(&check, is_recheck);
    if (!is_recheck && session->request->exports)
        clang.visitChildren(clang.getTranslationUnitCursor(session->unit.handle), check_exports,
                            &check);
    return outcome;
}
