// Clang's errors: those of the headers are reported, and those of the probes are their answers.
#include "parse/steps.h"

#include "base/text.h"
#include "parse/bodies/macro_probes.h"
#include "parse/sources.h"

enum { MOST_ERRORS_SHOWN = 20 };

static Location diagnostic_location(Unit *unit, CXDiagnostic diagnostic)
{
    Location loc = unit_locate(unit, clang.getDiagnosticLocation(diagnostic), NULL);
    return loc.file && text_equal(loc.file, MAIN_FILE) ? NOWHERE : loc;
}

// Reports the error if it is that clang did not find one of the headers that it was asked to read.
static bool report_missing_header(const ParseSession *session, const char *message)
{
    FOR_EACH (header, session->request->headers) {
        if (text_starts_with(message, CONCAT(session->arena, "'", header, "' file not found"))) {
            diag_hint(diag_error(session->diags, NOWHERE,
                                 "cannot read '%s': No such file here or on the include path",
                                 header),
                      "give its path, name its package with --pkg-config, or pass -- -IFOLDER");
            return true;
        }
    }
    return false;
}

// Each hint is given once; `hints` has those so far.
static void report_error(Unit *unit, CXDiagnostic error, Strings *hints)
{
    ParseSession *session = unit->session;
    const char *message = clang_text(session->arena, clang.getDiagnosticSpelling(error));
    if (report_missing_header(session, message))
        return;
    Diag *diag = diag_error(session->diags, diagnostic_location(unit, error), "%s", message);
    const char *hint = error_hint(unit, error, message);
    if (hint && !strings_contain(*hints, hint)) {
        LIST_PUSH(session->arena, hints, hint);
        diag_hint(diag, "%s", hint);
    }

    CXDiagnosticSet notes = clang.getChildDiagnostics(error);
    for (unsigned i = 0; i < clang.getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang.getDiagnosticInSet(notes, i);
        Location loc = diagnostic_location(unit, note);
        if (loc.file)
            diag_note(session->diags, loc, "%s",
                      clang_text(session->arena, clang.getDiagnosticSpelling(note)));
    }
}

bool errors_report(Unit *unit)
{
    unsigned errors = 0;
    Strings hints = {0};
    unsigned count = clang.getNumDiagnostics(unit->handle); // each call renders them all again
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit->handle, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
            !device_excuses_error(unit, diagnostic) && ++errors <= MOST_ERRORS_SHOWN)
            report_error(unit, diagnostic, &hints);
    }
    if (errors > MOST_ERRORS_SHOWN)
        diag_note(unit->session->diags, NOWHERE, "%u more errors are not shown",
                  errors - MOST_ERRORS_SHOWN);
    return errors == 0;
}

bool errors_blame_probes(Unit *unit)
{
    bool are_all_probes = true;
    unsigned count = clang.getNumDiagnostics(unit->handle);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit->handle, i);
        if (clang.getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        CXFile file;
        unsigned line;
        clang.getExpansionLocation(clang.getDiagnosticLocation(diagnostic), &file, &line, NULL,
                                   NULL);
        if (file && file == unit->probe_file)
            probes_blame(unit->probes, line,
                         clang_text(unit->session->arena, clang.getDiagnosticSpelling(diagnostic)));
        else if (!macro_probes_own(unit->macro_probes, file) &&
                 !device_excuses_error(unit, diagnostic))
            are_all_probes = false;
    }
    return are_all_probes;
}
