// The command line that clang gets.
#include "parse/steps.h"

#include "base/path.h"
#include "base/text.h"

Strings arguments_for_clang(const ParseSession *session)
{
    static const char *const cpp_extensions[] = {".hpp", ".hxx", ".hh", ".h++",
                                                 ".cu",  ".cuh", NULL};
    Arena *arena = session->arena;
    const ParseRequest *request = session->request;
    Strings arguments = {0};
    LIST_PUSH(arena, &arguments, "-xc");
    FOR_EACH (header, request->headers)
        if (text_index(path_extension(header), cpp_extensions) >= 0)
            arguments.items[0] = "-xc++";
    if (session->libclang->resource_directory)
        LIST_PUSH(arena, &arguments,
                  CONCAT(arena, "-resource-dir=", session->libclang->resource_directory));
    if (request->wants_comments)
        LIST_PUSH(arena, &arguments, "-fretain-comments-from-system-headers");
    strings_extend(arena, &arguments, request->clang_arguments);
    // Last, so that they win: a probe that fails must not stop the ones after it.
    strings_extend(arena, &arguments,
                   strings_split(arena, "-w -ferror-limit=0 -Wno-fatal-errors", " "));
    return arguments;
}

bool arguments_choose_cpp(const ParseSession *session)
{
    Strings arguments = arguments_for_clang(session);
    const char *language = "";
    FOR_EACH (argument, arguments)
        if (text_starts_with(argument, "-x")) // some of our own always follow it
            language = argument[2] ? argument + 2 : arguments.items[argument_index + 1];
    return !text_equal(language, "c") && !text_equal(language, "c-header");
}

static bool is_plain(const char *argument)
{
    static const char *const prefixes[] = {"-I", "-D", "-U", "-isystem", "-idirafter", "-pthread"};
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (text_starts_with(argument, prefixes[i]))
            return true;
    return false;
}

void arguments_report_rejected(const ParseSession *session)
{
    Diag *diag = diag_error(session->diags, NOWHERE, "clang did not accept its arguments: %s",
                            strings_join(session->arena, session->request->clang_arguments, " "));
    diag_hint(diag, "check the target and what follows '--'; headers go before it");
}

bool arguments_check(const ParseSession *session)
{
    const char *for_host = CONCAT(session->arena, "--target=", target_host(session->arena).triple);
    bool are_all_plain = true;
    FOR_EACH (argument, session->request->clang_arguments)
        are_all_plain &= is_plain(argument) || text_equal(argument, for_host);
    if (are_all_plain)
        return true;

    Strings arguments = arguments_for_clang(session);
    struct CXUnsavedFile empty = {"<empty>", "", 0};
    CXTranslationUnit unit = NULL;
    // A single-file parse does not follow -include.
    clang.parseTranslationUnit2(session->index, empty.Filename, arguments.items,
                                (int)arguments.count, &empty, 1, CXTranslationUnit_SingleFileParse,
                                &unit);
    if (!unit) {
        arguments_report_rejected(session);
        return false;
    }
    size_t errors_before = session->diags->error_count;
    for (unsigned i = 0; i < clang.getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit, i);
        bool is_about_arguments = clang.getDiagnosticLocation(diagnostic).int_data == 0;
        if (is_about_arguments && clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            diag_error(session->diags, NOWHERE, "clang: %s",
                       clang_text(session->arena, clang.getDiagnosticSpelling(diagnostic)));
    }
    return session->diags->error_count == errors_before;
}
