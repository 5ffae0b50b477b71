// Keeps one translation unit, and parses it again with different text after the headers.
#include "parse/api/reader.h"

#include "base/os.h"
#include "parse/macro_screen.h"
#include "parse/steps.h"

#include <limits.h>

// Each round finds the instances that the last one's members use. Those beyond are opaque.
// A chain of bases has an end, so its rounds are counted apart.
enum { MOST_ROUNDS = 6, MOST_ROUNDS_FOR_BASES = 64 };

// Clang precompiles the directives that a file starts with, so a declaration ends them.
static const char opening[] = "#include \"" SUPPORT_FILE "\"\n"
                              "using " PROBE_PREFIX "size = decltype(sizeof 0);\n";
enum { OPENING_LINES = 2 };

const char *api_standard(Strings arguments)
{
    const char *standard = "gnu++17";
    FOR_EACH (argument, arguments) {
        if (text_starts_with(argument, "-std=") || text_starts_with(argument, "--std="))
            standard = strchr(argument, '=') + 1;
        else if (text_equal(argument, "--std") && argument_index + 1 < arguments.count)
            standard = arguments.items[argument_index + 1];
    }
    return standard;
}

static const char *wrapper_path(const ApiSession *session)
{
    return CONCAT(session->parse.arena, PATH_ROOT "<sdkbind>/",
                  session->parse.request->wrapper_name);
}

// Clang precompiles only for a main file that exists, and that one is not in the working folder. So
// the headers are named on the command line.
static void include(const ApiSession *session, Strings *arguments, const char *path)
{
    Arena *arena = session->parse.arena;
    strings_extend(arena, arguments, strings_split(arena, "-Xclang -include -Xclang", " "));
    LIST_PUSH(arena, arguments, path);
}

static bool parse_first(ApiSession *session, struct CXUnsavedFile *files, unsigned file_count)
{
    Strings arguments = arguments_for_clang(&session->parse);
    // Versions of clang differ in their default, and the bindings should not.
    const char *standard = CONCAT(session->parse.arena, "-std=", api_standard(arguments));
    LIST_PUSH(session->parse.arena, &arguments, standard);
    if (session->parse.request->wrapper_text)
        include(session, &arguments, wrapper_path(session));
    FOR_EACH (header, session->parse.request->headers)
        include(session, &arguments, header);
    // The note that leads back to the shim may be anywhere in the trace.
    LIST_PUSH(session->parse.arena, &arguments, "-ftemplate-backtrace-limit=0");
    LIST_PUSH(session->parse.arena, &arguments, "-fno-spell-checking");
    // Otherwise every round would instantiate what the headers use again.
    LIST_PUSH(session->parse.arena, &arguments, "-fpch-instantiate-templates");
    unsigned options =
        CXTranslationUnit_PrecompiledPreamble | CXTranslationUnit_CreatePreambleOnFirstParse;
    return clang.parseTranslationUnit2(session->parse.index, session->main_path, arguments.items,
                                       (int)arguments.count, files, file_count, options,
                                       &session->unit.handle) == CXError_Success;
}

static struct CXUnsavedFile unsaved(const char *name, const char *text)
{
    return (struct CXUnsavedFile){name, text, strlen(text) & ULONG_MAX};
}

bool session_parse(ApiSession *session, const char *text)
{
    const ParseRequest *headers = session->parse.request;
    struct CXUnsavedFile files[3] = {
        unsaved(session->main_path, CONCAT(session->parse.arena, opening, text)),
        unsaved(SUPPORT_FILE, session->support)};
    unsigned count = 2;
    if (headers->wrapper_text)
        files[count++] = unsaved(wrapper_path(session), headers->wrapper_text);
    CXTranslationUnit handle = session->unit.handle;
    session->unit = (Unit){.session = &session->parse,
                           .handle = handle,
                           .is_cpp = true,
                           .target = session->unit.target};
    bool is_parsed = handle ? clang.reparseTranslationUnit(handle, count, files, 0) == 0
                            : parse_first(session, files, count);
    if (!is_parsed)
        arguments_report_rejected(&session->parse);
    return is_parsed;
}

void session_ask(ApiSession *session, const char *probe)
{
    Arena *arena = session->parse.arena;
    if (map_get(&session->asked, probe))
        return;
    map_put(arena, &session->asked, probe, probe);
    Buf text = buf_new(arena);
    for (const char *at = probe; *at; at++) {
        if (*at == *PROBE_NAME)
            buf_printf(&text, PROBE_PREFIX "%zu", session->probes.count);
        else
            buf_putc(&text, *at);
    }
    LIST_PUSH(arena, &session->probes, buf_text(&text));
}

unsigned session_line_of(ApiSession *session, CXSourceLocation location)
{
    Location loc = unit_locate(&session->unit, location, NULL);
    bool follows = loc.file && text_equal(loc.file, session->main_path) && loc.line > OPENING_LINES;
    return follows ? loc.line - OPENING_LINES : 0;
}

static bool parse_without_clashes(ApiSession *session)
{
    session->support = session->request->support;
    if (!session_parse(session, clashing_macros_probe(session)))
        return false;
    files_classify(session);
    FOR_EACH (file, session->own_file_list)
        macros_scan(&session->parse.macros, own_text(session, file));
    if (clashing_macros_find(session)) {
        session->support = clashing_macros_hidden_from(session, session->support);
        if (!session_parse(session, ""))
            return false;
    }
    return errors_report(&session->unit);
}

static bool start(ApiSession *session)
{
    ParseSession *parse = &session->parse;
    if (!arguments_choose_cpp(parse)) {
        diag_hint(diag_usage(parse->diags, "--shim is for C++, but the headers are read as C"),
                  "end the command with -- -x c++");
        return false;
    }
    parse->index = clang.createIndex(0, 0);
    session->main_path = os_temporary_file(parse->arena, NULL, ".cpp");
    if (!session->main_path)
        return unit_report_unwritable(parse, os_error());
    if (!arguments_settle(parse) || !parse_without_clashes(session))
        return false;
    session->unit.target = unit_read_target(&session->unit);
    find_hidden_tags(session);
    ask_for_macros(session);
    ask_for_instances(session);
    return system_headers_check(parse);
}

static ApiReader read_round(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    ApiReader reader = {.arena = arena,
                        .session = session,
                        .filter = session->parse.request->filter,
                        .api = ARENA_NEW(arena, Api)};
    reader.api->name = session->request->name;
    read_api(&reader);
    return reader;
}

static Api *read_until_complete(ApiSession *session, const Type **size_type)
{
    Arena *arena = session->parse.arena;
    size_t answered = 0;
    for (int rounds = 0, rounds_for_bases = 0;;) {
        ApiReader reader = read_round(session);
        if (reader.follows_bases && rounds_for_bases < MOST_ROUNDS_FOR_BASES)
            rounds_for_bases++;
        else
            rounds++;
        if (session->probes.count == answered || rounds == MOST_ROUNDS) {
            instances_report(&reader);
            if (session->probes.count > answered || reader.open_instances > MOST_OPEN_INSTANCES)
                diag_hint(
                    diag_warn(
                        session->parse.diags, NOWHERE,
                        "the templates lead to too many instances, so the last have no members"),
                    "use --opaque-type for a template whose methods name ever larger ones");
            *size_type = reader.size_type;
            return reader.api;
        }
        answered = session->probes.count;
        if (!session_parse(session, strings_join(arena, session->probes, "")))
            return NULL;
    }
}

ApiResult api_read(Arena *arena, const ParseRequest *headers, const ApiRequest *request,
                   Diags *diags)
{
    ApiSession *session = ARENA_NEW(arena, ApiSession);
    ApiResult result = {.session = session, .variables = parse_variables(arena)};
    size_t errors_before = diags->error_count;
    session->request = request;
    if (!parse_start_session(&session->parse, arena, headers, diags))
        return result;
    os_explain_crashes(unit_crash_message(&session->parse));
    Api *api = start(session) ? read_until_complete(session, &result.size_type) : NULL;
    result.api = diags->error_count == errors_before ? api : NULL;
    result.target = session->unit.target;
    result.files = session->parse.files;
    return result;
}

// This also removes the file that holds the precompiled headers.
void api_close(ApiSession *session)
{
    if (session->unit.handle)
        clang.disposeTranslationUnit(session->unit.handle);
    if (session->main_path)
        os_remove_temporary(session->main_path);
    os_explain_crashes(NULL);
}
