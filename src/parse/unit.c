// The main file includes the headers, then an empty marker, then the probe file. Clang tells us of
// each #include as it meets it, so we scan each header for macros, and when the marker arrives we
// fill the probe file that clang is about to open. The rounds of bodies/macro_probes.h follow, each
// after a marker of its own.
#include "parse/unit.h"

#include "base/os.h"
#include "base/path.h"
#include "parse/bodies/macro_probes.h"
#include "parse/cpp.h"
#include "parse/includes.h"
#include "parse/renames.h"
#include "parse/scanner.h"
#include "parse/sources.h"
#include "parse/steps.h"

// These files are virtual.
#define BUILT_IN PATH_ROOT "<sdkbind>/"
#define MARKER BUILT_IN "marker.h"
#define SENTINEL "__sdkbind_end"

// Follows the headers. Its length tells what libclang does not about the target and the language.
enum { SENTINEL_BIG_ENDIAN = 2, SENTINEL_CPP = 4, SENTINEL_UNSIGNED_WCHAR = 8 };
static const char sentinel[] =
    "typedef char " SENTINEL "[1 + 2 * (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)\n"
    "#ifdef __cplusplus\n"
    "+ 4 + 8 * ((__WCHAR_TYPE__)-1 > 0)\n"
    "#endif\n"
    "];\n";

// Headers deprecate a macro with a pragma in it, and one that took effect could change later
// probes.
static const char no_pragmas[] = "#undef _Pragma\n#define _Pragma(x)\n"
                                 "#undef __pragma\n#define __pragma(x)\n";

// Clang would drop this attribute of gcc's without a trace.
static const char byte_orders[] = "#define scalar_storage_order(order) annotate(order)\n"
                                  "#define __scalar_storage_order__(order) annotate(order)\n";

// And this one. A function could have its name, so it is defined only for headers that need it.
static const char symvers[] = "#define symver(name) annotate(\"" SYMVER_ANNOTATION "\" name)\n"
                              "#define __symver__(name) symver(name)\n";

// The screen refuses macros that name these, but cannot see a name that is pasted together.
static const char no_places[] = "#undef __LINE__\n#undef __FILE__\n#undef __COUNTER__\n"
                                "#undef __DATE__\n#undef __TIME__\n#undef __TIMESTAMP__\n";

// The indexer hands out its unit only inside a cursor, so this makes sure that it reports one. The
// last line is there because the parser looks ahead.
static const char first_reference[] = "typedef " SENTINEL " __sdkbindreference;\n"
                                      "typedef void __sdkbindround;\n";

typedef struct {
    Unit *unit;
    const char *probe_path; // NULL to parse the headers alone
    Strings round_paths;
    unsigned markers_seen;
    Scanner scanner;
    LIST(CXFile) pipes;
    const char *write_error;
    bool has_seen_sentinel, has_written_probes, has_settled_macros;
} Run;

static void fill_probe_file(Run *run)
{
    Buf text = buf_new(run->unit->session->arena);
    scanner_finish(&run->scanner);
    probes_plan(run->unit);
    probes_write(&text, run->unit->probes);
    run->has_written_probes = os_write_file(run->probe_path, &text);
    if (!run->has_written_probes)
        run->write_error = os_error();
}

static const Macro *settle_macro(Unit *unit, CXCursor definition);

static enum CXChildVisitResult settle_if_macro(CXCursor cursor, CXCursor parent, CXClientData unit)
{
    (void)parent;
    if (cursor.kind == CXCursor_MacroDefinition)
        settle_macro(unit, cursor);
    return CXChildVisit_Continue;
}

static void fill_round_file(Run *run, size_t round)
{
    Unit *unit = run->unit;
    if (!unit->handle)
        return;
    if (!run->has_settled_macros) {
        run->has_settled_macros = true;
        clang.visitChildren(clang.getTranslationUnitCursor(unit->handle), settle_if_macro, unit);
        unit->session->macros.generation++;
    }
    Buf text = buf_new(unit->session->arena);
    macro_probes_advance(unit->macro_probes, &text);
    if (!os_write_file(run->round_paths.items[round], &text))
        run->write_error = os_error();
}

static void on_reference(CXClientData data, const CXIdxEntityRefInfo *reference)
{
    Run *run = data;
    run->unit->handle = clang.Cursor_getTranslationUnit(reference->cursor);
}

static void scan_header(Run *run, CXFile file, const char *name)
{
    ParseSession *session = run->unit->session;
    if (text_starts_with(name, BUILT_IN)) {
        const char *text = session->request->wrapper_text;
        FOR_EACH (stand_in, session->stand_ins)
            text = text_equal(stand_in.name, name) ? stand_in.text.start : text;
        scanner_finish(&run->scanner);
        macros_scan(&session->macros, (SourceText){name, text, text + strlen(text)});
    } else if (os_file_kind(name) == FILE_REGULAR) { // reading a pipe would take it from clang
        LIST_PUSH(session->arena, &session->files, name);
        scanner_add(&run->scanner, name);
    } else {
        LIST_PUSH(session->arena, &run->pipes, file);
        session->macros.has_missed_text = true;
    }
}

static CXIdxClientFile on_include(CXClientData data, const CXIdxIncludedFileInfo *include)
{
    Run *run = data;
    ParseSession *session = run->unit->session;
    if (!include->file || !run->probe_path)
        return NULL;
    if (text_equal(include->filename, MARKER)) {
        if (run->markers_seen++ == 0)
            fill_probe_file(run);
        else if (run->markers_seen - 2 < run->round_paths.count)
            fill_round_file(run, run->markers_seen - 2);
    } else if (run->markers_seen > 1 && strings_contain(run->round_paths, include->filename)) {
        run->unit->macro_probes->files[run->markers_seen - 2] = include->file;
    } else if (text_equal(include->filename, run->probe_path)) {
        run->unit->probe_file = include->file;
    } else {
        const char *name = unit_file_name(run->unit, include->file);
        if (!map_get_address(&session->scanned, name)) {
            map_put_address(session->arena, &session->scanned, name, name);
            scan_header(run, include->file, name);
        }
    }
    return NULL;
}

void parse_write_include(Buf *out, const char *path)
{
    bool has_quote = strchr(path, '"');
    BUF_CAT(out, "#include ", has_quote ? "<" : "\"",
            has_quote ? path_absolute(out->arena, path) : path, has_quote ? ">\n" : "\"\n");
}

static const char *main_text(const Run *run, const char *wrapper_path)
{
    const ParseSession *session = run->unit->session;
    Buf text = buf_new(session->arena);
    BUF_CAT(&text, byte_orders, session->annotates_symver ? symvers : "");
    if (is_device_source(session->request))
        device_write_definitions(&text);
    if (wrapper_path)
        parse_write_include(&text, wrapper_path);
    FOR_EACH (header, session->request->headers)
        parse_write_include(&text, header);
    if (run->probe_path) {
        buf_puts(&text, session->redefinitions ? session->redefinitions : "");
        BUF_CAT(&text, sentinel, no_pragmas, no_places, rename_definitions);
        buf_puts(&text, session->instantiations ? session->instantiations : "");
        buf_puts(&text, run->round_paths.count ? first_reference : "");
        parse_write_include(&text, MARKER);
        parse_write_include(&text, run->probe_path);
        FOR_EACH (path, run->round_paths) {
            parse_write_include(&text, MARKER);
            parse_write_include(&text, path);
        }
    }
    return buf_text(&text);
}

// A pipe can be read only once, so any later parse is given what this one read.
static void keep_piped_headers(const Run *run)
{
    ParseSession *session = run->unit->session;
    FOR_EACH (file, run->pipes) {
        VirtualFile kept = {.name = clang_text(session->arena, clang.getFileName(file))};
        kept.text.start = clang.getFileContents(run->unit->handle, file, &kept.text.length);
        if (kept.text.start)
            LIST_PUSH(session->arena, &session->piped_headers, kept);
    }
}

bool unit_report_unwritable(const ParseSession *session, const char *error)
{
    diag_hint(diag_error(session->diags, NOWHERE, "cannot write a temporary file: %s", error),
              "set TMPDIR to a folder that can be written to");
    return false;
}

static VirtualFiles virtual_files(const Run *run)
{
    const ParseSession *session = run->unit->session;
    const ParseRequest *request = session->request;
    Arena *arena = session->arena;
    const char *wrapper =
        request->wrapper_name ? CONCAT(arena, BUILT_IN, request->wrapper_name) : NULL;
    VirtualFiles files = {0};
    LIST_PUSH(arena, &files, virtual_file(MAIN_FILE, main_text(run, wrapper)));
    LIST_PUSH(arena, &files, virtual_file(MARKER, ""));
    if (wrapper)
        LIST_PUSH(arena, &files, virtual_file(wrapper, request->wrapper_text));
    FOR_EACH (file, session->stand_ins)
        LIST_PUSH(arena, &files, file);
    FOR_EACH (file, session->piped_headers)
        LIST_PUSH(arena, &files, file);
    return files;
}

const char *unit_crash_message(const ParseSession *session)
{
    Diags unsent = {.arena = session->arena};
    Diag *diag = diag_error(&unsent, NOWHERE, "libclang crashed while reading the headers (%s)",
                            session->libclang->version);
    diag_hint(diag,
              "see whether clang itself accepts them, or set LIBCLANG_PATH to another version");
    Buf message = buf_new(session->arena);
    diag_render(&message, diag, false);
    return buf_text(&message);
}

static bool call_clang(Run *run, Strings arguments)
{
    IndexerCallbacks callbacks = {.ppIncludedFile = on_include,
                                  .indexEntityReference =
                                      run->round_paths.count ? on_reference : NULL};
    int status =
        clang.indexSourceFile(run->unit->session->action, run, &callbacks, sizeof callbacks,
                              CXIndexOpt_SuppressWarnings | CXIndexOpt_SuppressRedundantRefs,
                              MAIN_FILE, arguments.items, (int)arguments.count, NULL, 0,
                              &run->unit->handle, CXTranslationUnit_DetailedPreprocessingRecord);
    if (status != CXError_Success || !run->unit->handle) {
        arguments_report_rejected(run->unit->session);
        return false;
    }
    keep_piped_headers(run);
    return true;
}

static bool run_clang(Run *run)
{
    ParseSession *session = run->unit->session;
    Strings arguments = arguments_for_clang(session);
    VirtualFiles files = virtual_files(run);
    bool has_run = virtual_files_offer(session->arena, files, &arguments)
                       ? call_clang(run, arguments)
                       : unit_report_unwritable(session, os_error());
    virtual_files_remove(files);
    return has_run;
}

// Parses the headers again with nothing after them, to learn whether an error is really theirs.
static bool check_headers_alone(ParseSession *session)
{
    Unit unit = {.session = session};
    Run run = {.unit = &unit};
    return run_clang(&run) && errors_report(&unit);
}

static const Macro *settle_macro(Unit *unit, CXCursor definition)
{
    MacroTable *table = &unit->session->macros;
    CXSourceLocation location = clang.getCursorLocation(definition);
    unsigned offset;
    Location loc = unit_locate(unit, location, &offset);
    if (!loc.file || text_equal(loc.file, MAIN_FILE)) // built in, from the command line, or ours
        return NULL;
    CXString name = clang.getCursorSpelling(definition);
    const Macro *macro = macros_settle(table, clang.getCString(name), loc, offset);
    if (!macro && !unit_is_in_probe(unit, definition) && unit_source_at(unit, location)) {
        macros_add_at(table, *unit_source_at(unit, location), offset);
        macro = macros_settle(table, clang.getCString(name), loc, offset);
    }
    clang.disposeString(name);
    return macro;
}

static bool is_sentinel(CXCursor cursor)
{
    if (cursor.kind != CXCursor_TypedefDecl)
        return false;
    CXString name = clang.getCursorSpelling(cursor);
    bool matches = text_equal(clang.getCString(name), SENTINEL);
    clang.disposeString(name);
    return matches;
}

static enum CXChildVisitResult sort_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Run *run = data;
    Unit *unit = run->unit;
    if (cursor.kind == CXCursor_MacroExpansion) {
        if (unit->session->macros.has_weak_operator)
            weak_pragmas_note_expansion(unit, cursor);
    } else if (cursor.kind == CXCursor_InclusionDirective) {
        includes_note_include(unit, cursor);
    } else if (cursor.kind == CXCursor_MacroDefinition) {
        includes_note_macro(unit, settle_macro(unit, cursor));
    } else if (run->has_seen_sentinel) {
        if (unit->session->instantiations)
            cpp_collect_answer(unit, cursor);
        probes_collect(unit->probes, cursor);
    } else if (is_sentinel(cursor)) {
        run->has_seen_sentinel = true;
        long long facts = clang.Type_getSizeOf(clang.getCursorType(cursor));
        unit->target.is_big_endian = facts & SENTINEL_BIG_ENDIAN;
        unit->is_cpp = facts & SENTINEL_CPP;
        unit->has_unsigned_wchar = facts & SENTINEL_UNSIGNED_WCHAR;
    } else {
        LIST_PUSH(unit->session->arena, &unit->declarations, cursor);
    }
    return CXChildVisit_Continue;
}

Target unit_read_target(Unit *unit)
{
    Arena *arena = unit->session->arena;
    CXTargetInfo info = clang.getTranslationUnitTargetInfo(unit->handle);
    Target target = target_from_triple(arena, clang_text(arena, clang.TargetInfo_getTriple(info)));
    target.pointer_size = (unsigned)clang.TargetInfo_getPointerWidth(info) / 8;
    clang.TargetInfo_dispose(info);
    return target;
}

static bool prepare_rounds(Run *run)
{
    Arena *arena = run->unit->session->arena;
    run->unit->macro_probes = ARENA_NEW(arena, MacroProbes);
    *run->unit->macro_probes = (MacroProbes){.unit = run->unit, .arena = arena};
    for (size_t i = 0; i < MACRO_ROUNDS; i++) {
        const char *path = os_temporary_file(arena, NULL, ".h");
        if (!path)
            return false;
        LIST_PUSH(arena, &run->round_paths, path);
    }
    return true;
}

bool unit_parse(Unit *unit, ParseSession *session)
{
    *unit = (Unit){.session = session, .is_cpp = arguments_choose_cpp(session)};
    Run run = {.unit = unit,
               .probe_path = os_temporary_file(session->arena, NULL, ".h"),
               .scanner = {.arena = session->arena, .table = &session->macros}};
    if (!run.probe_path || (session->request->translates_macros && !prepare_rounds(&run)))
        return unit_report_unwritable(session, os_error());
    bool has_run = run_clang(&run);
    scanner_finish(&run.scanner); // in case clang stopped early
    os_remove_temporary(run.probe_path);
    FOR_EACH (path, run.round_paths)
        os_remove_temporary(path);
    if (!has_run || !system_headers_check(session))
        return false;
    if (run.write_error)
        return unit_report_unwritable(session, run.write_error);

    if (run.has_settled_macros)
        macro_probes_advance(unit->macro_probes, NULL);
    bool are_headers_clean = errors_blame_probes(unit);
    unit->target = unit_read_target(unit);
    clang.visitChildren(clang.getTranslationUnitCursor(unit->handle), sort_cursor, &run);
    session->macros.generation++;
    if ((!are_headers_clean || !run.has_seen_sentinel) && !check_headers_alone(session))
        return false;
    bool is_whole = run.has_seen_sentinel && run.has_written_probes && unit->probe_file;
    if (!is_whole)
        diag_error(session->diags, NOWHERE, "clang stopped before the end of the headers");
    return is_whole;
}
