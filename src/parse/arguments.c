// The command line that clang gets.
#include "parse/steps.h"

#include "base/path.h"
#include "base/text.h"

static const char *language_of(const ParseSession *session)
{
    static const char *const cpp_extensions[] = {".hpp", ".hxx", ".hh", ".h++",
                                                 ".cu",  ".cuh", NULL};
    const char *language = "c";
    FOR_EACH (header, session->request->headers)
        if (text_index(path_extension(header), cpp_extensions) >= 0)
            language = "c++";
    return language;
}

bool arguments_choose_cpp(const ParseSession *session)
{
    Strings arguments = session->request->clang_arguments;
    const char *language = language_of(session);
    FOR_EACH (argument, arguments) {
        if (text_equal(argument, "-x") && argument_index + 1 < arguments.count)
            language = arguments.items[argument_index + 1];
        else if (text_starts_with(argument, "-x") && argument[2])
            language = argument + 2;
    }
    return !text_equal(language, "c") && !text_equal(language, "c-header");
}

static Strings arguments_around(const ParseSession *session, Strings users)
{
    Arena *arena = session->arena;
    const ParseRequest *request = session->request;
    Strings arguments = {0};
    LIST_PUSH(arena, &arguments, CONCAT(arena, "-x", language_of(session)));
    if (session->libclang->resource_directory)
        LIST_PUSH(arena, &arguments,
                  CONCAT(arena, "-resource-dir=", session->libclang->resource_directory));
    if (request->wants_comments)
        LIST_PUSH(arena, &arguments, "-fretain-comments-from-system-headers");
    // Before the user's, which can then undo them.
    const char *implied =
        request->target ? target_implied_flags(request->target, arguments_choose_cpp(session)) : "";
    strings_extend(arena, &arguments, strings_split(arena, implied, " "));
    strings_extend(arena, &arguments, users);
    if (request->target)
        LIST_PUSH(arena, &arguments, CONCAT(arena, "--target=", request->target->triple));
    strings_extend(arena, &arguments, session->system_flags);
    // These come last, so that they win. A probe that fails must not stop the ones after it, and a
    // macro's parameter is an integer until its type is known. Pragmas could say the second too,
    // but after one of those, clang searches a table for every warning that it considers.
    static const char lenient[] = "-w -ferror-limit=0 -Wno-fatal-errors -Wno-int-conversion "
                                  "-Wno-incompatible-pointer-types";
    strings_extend(arena, &arguments, strings_split(arena, lenient, " "));
    return arguments;
}

Strings arguments_for_clang(const ParseSession *session)
{
    return arguments_around(session, session->users_arguments);
}

void arguments_report_rejected(const ParseSession *session)
{
    Strings arguments = {0};
    strings_extend(session->arena, &arguments, session->users_arguments);
    if (session->request->target)
        LIST_PUSH(session->arena, &arguments,
                  CONCAT(session->arena, "--target=", session->request->target->triple));
    Diag *diag = diag_error(session->diags, NOWHERE, "clang did not accept its arguments: %s",
                            strings_join(session->arena, arguments, " "));
    diag_hint(diag, "check the target and what follows '--'; headers go before it");
}

// Trying the arguments

static bool are_plain(const ParseSession *session)
{
    static const char *const prefixes[] = {"-I", "-D", "-U", "-isystem", "-idirafter", "-pthread"};
    const Target *target = session->request->target;
    FOR_EACH (argument, session->users_arguments) {
        bool is_plain = false;
        for (size_t i = 0; i < COUNT(prefixes); i++)
            is_plain |= text_starts_with(argument, prefixes[i]);
        if (!is_plain)
            return false;
    }
    return !target || text_equal(target->triple, target_host(session->arena).triple);
}

// Returns whether clang accepts them, and adds any errors that it gives to `errors`.
static bool try_arguments(const ParseSession *session, Strings users, Strings *errors)
{
    Strings arguments = arguments_around(session, users);
    struct CXUnsavedFile empty = {"<empty>", "", 0};
    CXTranslationUnit unit = NULL;
    // A single-file parse does not follow -include.
    clang.parseTranslationUnit2(session->index, empty.Filename, arguments.items,
                                (int)arguments.count, &empty, 1, CXTranslationUnit_SingleFileParse,
                                &unit);
    if (!unit)
        return false;
    for (unsigned i = 0; i < clang.getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit, i);
        bool is_about_arguments = clang.getDiagnosticLocation(diagnostic).int_data == 0;
        if (is_about_arguments && clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            LIST_PUSH(session->arena, errors,
                      clang_text(session->arena, clang.getDiagnosticSpelling(diagnostic)));
    }
    clang.disposeTranslationUnit(unit);
    return errors->count == 0;
}

static bool is_value_for_another_tool(Strings arguments, size_t index)
{
    const char *previous = index ? arguments.items[index - 1] : "";
    return text_starts_with(previous, "-X") || text_equal(previous, "-mllvm");
}

// Leaves out each harmless flag that clang rejects. One that it accepts stays, because it may
// define a macro.
static void pass_over_gcc_flags(ParseSession *session)
{
    Arena *arena = session->arena;
    Strings given = session->users_arguments, kept = {0}, passed_over = {0};
    FOR_EACH (flag, given) {
        bool is_rejected = !is_value_for_another_tool(given, flag_index) &&
                           gcc_flag_is_harmless(arena, flag) &&
                           !try_arguments(session, (Strings){&flag, 1, 1}, &(Strings){0});
        LIST_PUSH(arena, is_rejected ? &passed_over : &kept, flag);
    }
    // If clang rejects the target, it rejects every flag with it.
    if (!passed_over.count || !try_arguments(session, (Strings){0}, &(Strings){0}))
        return;
    session->users_arguments = kept;
    diag_note(session->diags, NOWHERE, "passed over what clang lacks and cannot change the ABI: %s",
              strings_join(arena, passed_over, " "));
}

// Returns false after reporting a flag that would be accepted and then have no effect.
static bool take_users_arguments(ParseSession *session, const Target *target)
{
    const char *regparm = gcc_flags_find_regparm(session->request->clang_arguments, target);
    if (regparm) {
        diag_hint(diag_error(session->diags, NOWHERE,
                             "'%s' passes arguments in registers, and the bindings would not",
                             regparm),
                  "add -mregparm=0 after it if you call no function, or if you compile the "
                  "bindings with the same convention, as rustc's -Zregparm does");
        return false;
    }
    FOR_EACH (flag, session->request->clang_arguments) {
        if (gcc_flag_is_lost(flag, target)) {
            diag_error(session->diags, NOWHERE, "'%s' changes the ABI, and clang cannot follow it",
                       flag);
            return false;
        }
        // Clang would try to load gcc's plug-in.
        if (!text_starts_with(flag, "-fplugin"))
            LIST_PUSH(session->arena, &session->users_arguments, flag);
    }
    return true;
}

bool arguments_settle(ParseSession *session)
{
    Target host = target_host(session->arena);
    const Target *target = session->request->target ? session->request->target : &host;
    if (!take_users_arguments(session, target))
        return false;
    if (session->request->target || host.os == OS_MACOS)
        session->system_flags =
            system_headers_flags(session->arena, target, session->users_arguments);
    if (session->request->may_lack_c_library &&
        system_headers_are_missing(session->arena, target, session->users_arguments)) {
        session->stand_ins = stand_in_headers(session->arena);
        session->system_flags = strings_split(
            session->arena, "-ffreestanding -nostdlibinc -isystem " STAND_IN_FOLDER, " ");
    }
    if (are_plain(session) || try_arguments(session, session->users_arguments, &(Strings){0}))
        return true;

    pass_over_gcc_flags(session);
    Strings errors = {0};
    if (try_arguments(session, session->users_arguments, &errors))
        return true;
    if (!errors.count)
        arguments_report_rejected(session);
    FOR_EACH (error, errors)
        diag_error(session->diags, NOWHERE, "clang: %s", error);
    return false;
}
