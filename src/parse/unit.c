// The main file includes the headers, then an empty marker, then the probe file. Clang tells us of
// each #include as it meets it, so we scan each header for macros, and when the marker arrives we
// fill the probe file that clang is about to open.
#include "parse/unit.h"

#include "base/os.h"
#include "base/path.h"
#include "parse/arguments.h"
#include "parse/macros.h"
#include "parse/scanner.h"
#include "parse/standard.h"
#include "parse/tokens.h"

// These files exist only in memory.
#define BUILT_IN PATH_ROOT "<sdkbind>/"
#define MARKER BUILT_IN "marker.h"
#define MAIN_FILE "<sdkbind>"
#define SENTINEL "__sdkbind_end"

enum { MOST_ERRORS_SHOWN = 20 };

// Follows the headers. Its length tells what libclang does not: the byte order and the language.
enum { SENTINEL_BIG_ENDIAN = 2, SENTINEL_CPP = 4 };
static const char sentinel[] =
    "typedef char " SENTINEL "[1 + 2 * (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)\n"
    "#ifdef __cplusplus\n"
    "+ 4\n"
    "#endif\n"
    "];\n";

// Headers deprecate a macro with a pragma in it, and one that took effect could change later
// probes.
static const char no_pragmas[] = "#undef _Pragma\n#define _Pragma(x)\n"
                                 "#undef __pragma\n#define __pragma(x)\n";

// Clang would drop this attribute of gcc's without a trace.
static const char byte_orders[] = "#define scalar_storage_order(order) annotate(order)\n"
                                  "#define __scalar_storage_order__(order) annotate(order)\n";

// The screen refuses macros that name these, but cannot see a name that is pasted together.
static const char no_places[] = "#undef __LINE__\n#undef __FILE__\n#undef __COUNTER__\n"
                                "#undef __DATE__\n#undef __TIME__\n#undef __TIMESTAMP__\n";

typedef struct {
    Unit *unit;
    const char *probe_path; // NULL to parse the headers alone
    Scanner scanner;
    const char *write_error;
    bool has_seen_sentinel, has_written_probes;
} Run;

static const char *file_name(Unit *unit, CXFile file)
{
    const char *name = file ? map_get_address(&unit->files, file) : NULL;
    if (name || !file)
        return name;
    ParseSession *session = unit->session;
    name = path_trim(clang_text(session->arena, clang.getFileName(file)));
    const char *known = map_get(&session->file_names, name);
    if (!known)
        map_put(session->arena, &session->file_names, name, name);
    map_put_address(session->arena, &unit->files, file, known ? known : name);
    return known ? known : name;
}

Location unit_locate(Unit *unit, CXSourceLocation location, unsigned *offset)
{
    CXFile file;
    Location loc = {0};
    clang.getExpansionLocation(location, &file, &loc.line, &loc.column, offset);
    loc.file = file_name(unit, file);
    return loc;
}

bool unit_is_in_probe(Unit *unit, CXCursor cursor)
{
    CXFile file;
    clang.getExpansionLocation(clang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return file && file == unit->probe_file;
}

static void fill_probe_file(Run *run)
{
    Buf text = buf_new(run->unit->session->arena);
    scanner_finish(&run->scanner);
    macros_plan_probes(run->unit);
    probes_write(&text, run->unit->probes);
    run->has_written_probes = os_write_file(run->probe_path, &text);
    if (!run->has_written_probes)
        run->write_error = os_error();
}

static void scan_header(Run *run, const char *name)
{
    ParseSession *session = run->unit->session;
    if (text_starts_with(name, BUILT_IN)) {
        const char *text = session->request->wrapper_text;
        scanner_finish(&run->scanner);
        macros_scan(&session->macros, (SourceText){name, text, text + strlen(text)});
    } else if (os_file_kind(name) == FILE_REGULAR) { // reading a pipe would take it from clang
        LIST_PUSH(session->arena, &session->files, name);
        scanner_add(&run->scanner, name);
    } else {
        session->macros.has_missed_text = true;
    }
}

static void note_standard_header(Unit *unit, const CXIdxIncludedFileInfo *include, const char *name)
{
    ParseSession *session = unit->session;
    Arena *arena = session->arena;
    CXFile file;
    clang.indexLoc_getFileLocation(include->hashLoc, NULL, &file, NULL, NULL, NULL);
    const char *includer = file_name(unit, file);
    if (!includer || text_equal(includer, MAIN_FILE))
        return;
    const char *header = map_get_address(&session->standard_headers, includer);
    // A project may have a "time.h" of its own beside its other headers.
    if (!header && is_standard_header(include->filename) &&
        (include->isAngled || !text_equal(path_parent(arena, name), path_parent(arena, includer))))
        header = arena_strdup(arena, include->filename);
    if (header)
        map_put_address(arena, &session->standard_headers, name, header);
}

static CXIdxClientFile on_include(CXClientData data, const CXIdxIncludedFileInfo *include)
{
    Run *run = data;
    ParseSession *session = run->unit->session;
    if (!include->file || !run->probe_path)
        return NULL;
    if (text_equal(include->filename, MARKER)) {
        fill_probe_file(run);
    } else if (text_equal(include->filename, run->probe_path)) {
        run->unit->probe_file = include->file;
    } else {
        const char *name = file_name(run->unit, include->file);
        if (!map_get_address(&session->scanned, name)) {
            map_put_address(session->arena, &session->scanned, name, name);
            note_standard_header(run->unit, include, name);
            scan_header(run, name);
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
    buf_puts(&text, byte_orders);
    if (wrapper_path)
        parse_write_include(&text, wrapper_path);
    FOR_EACH (header, session->request->headers)
        parse_write_include(&text, header);
    if (run->probe_path) {
        BUF_CAT(&text, sentinel, no_pragmas, no_places);
        parse_write_include(&text, MARKER);
        parse_write_include(&text, run->probe_path);
    }
    return buf_text(&text);
}

static struct CXUnsavedFile in_memory(const char *path, const char *text)
{
    return (struct CXUnsavedFile){path, text, (unsigned)strlen(text)};
}

static bool run_clang(Run *run)
{
    ParseSession *session = run->unit->session;
    const ParseRequest *request = session->request;
    const char *wrapper_path =
        request->wrapper_name ? CONCAT(session->arena, BUILT_IN, request->wrapper_name) : NULL;
    const char *text = main_text(run, wrapper_path);
    struct CXUnsavedFile files[] = {
        in_memory(MAIN_FILE, text),
        in_memory(MARKER, ""),
        in_memory(wrapper_path, wrapper_path ? request->wrapper_text : ""),
    };
    Strings arguments = arguments_for_clang(session);
    IndexerCallbacks callbacks = {.ppIncludedFile = on_include};
    int status = clang.indexSourceFile(
        session->action, run, &callbacks, sizeof callbacks, CXIndexOpt_SuppressWarnings, MAIN_FILE,
        arguments.items, (int)arguments.count, files, wrapper_path ? 3 : 2, &run->unit->handle,
        CXTranslationUnit_DetailedPreprocessingRecord);
    if (status == CXError_Success && run->unit->handle)
        return true;

    arguments_report_rejected(session);
    return false;
}

static Location diagnostic_location(Unit *unit, CXDiagnostic diagnostic)
{
    Location loc = unit_locate(unit, clang.getDiagnosticLocation(diagnostic), NULL);
    return loc.file && text_equal(loc.file, MAIN_FILE) ? NOWHERE : loc;
}

static void report_error(Unit *unit, CXDiagnostic error)
{
    ParseSession *session = unit->session;
    const char *message = clang_text(session->arena, clang.getDiagnosticSpelling(error));
    Diag *diag = diag_error(session->diags, diagnostic_location(unit, error), "%s", message);
    if (text_ends_with(message, "file not found") && !session->libclang->resource_directory)
        diag_hint(diag,
                  "clang's own headers, such as stddef.h, were not found beside '%s': "
                  "install its clang package",
                  session->libclang->path);
    else if (text_ends_with(message, "file not found"))
        diag_hint(diag, "name the folder that holds it after '--', as in: -- -Iinclude");

    CXDiagnosticSet notes = clang.getChildDiagnostics(error);
    for (unsigned i = 0; i < clang.getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang.getDiagnosticInSet(notes, i);
        Location loc = diagnostic_location(unit, note);
        if (loc.file)
            diag_note(session->diags, loc, "%s",
                      clang_text(session->arena, clang.getDiagnosticSpelling(note)));
    }
}

// Parses the headers again with nothing after them, to learn whether an error is really theirs.
static bool check_headers_alone(ParseSession *session)
{
    Unit unit = {.session = session};
    Run run = {.unit = &unit};
    if (!run_clang(&run))
        return false;
    unsigned errors = 0;
    for (unsigned i = 0; i < clang.getNumDiagnostics(unit.handle); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit.handle, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
            ++errors <= MOST_ERRORS_SHOWN)
            report_error(&unit, diagnostic);
    }
    if (errors > MOST_ERRORS_SHOWN)
        diag_note(session->diags, NOWHERE, "%u more errors are not shown",
                  errors - MOST_ERRORS_SHOWN);
    return errors == 0;
}

// Gives each error in the probe file to its probe. Returns whether all errors were there.
static bool blame_probes(Unit *unit)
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
        else
            are_all_probes = false;
    }
    return are_all_probes;
}

// Clang searches all that it has read for each request, so each file is asked for once.
static const SourceText *source_at(Unit *unit, CXSourceLocation location)
{
    CXFile file;
    clang.getExpansionLocation(location, &file, NULL, NULL, NULL);
    SourceText *source = file ? map_get_address(&unit->sources, file) : NULL;
    size_t length = 0;
    const char *text = file && !source ? clang.getFileContents(unit->handle, file, &length) : NULL;
    if (text) {
        source = ARENA_NEW(unit->session->arena, SourceText);
        *source = (SourceText){file_name(unit, file), text, text + length};
        map_put_address(unit->session->arena, &unit->sources, file, source);
    }
    return source;
}

const char *unit_text_of(Unit *unit, CXCursor cursor)
{
    CXSourceRange extent = clang.getCursorExtent(cursor);
    unsigned first, last;
    const char *file = unit_locate(unit, clang.getRangeStart(extent), &first).file;
    const SourceText *source = source_at(unit, clang.getRangeStart(extent));
    if (!source || unit_locate(unit, clang.getRangeEnd(extent), &last).file != file || last < first)
        return "";
    // One that ends inside a macro is located at the start of that macro's name.
    const char *end = source->start + last;
    while (end < source->end && *end != ';' && *end != '\n')
        end++;
    return arena_strndup(unit->session->arena, source->start + first,
                         (size_t)(end - source->start) - first);
}

static bool is_in_macro(CXSourceLocation location)
{
    return location.int_data >> 31; // libclang has no call for this
}

const char *unit_comment_of_renamed(Unit *unit, CXCursor cursor)
{
    if (!is_in_macro(clang.getCursorLocation(cursor)))
        return NULL;
    CXSourceLocation start = clang.getRangeStart(clang.getCursorExtent(cursor));
    const SourceText *source = is_in_macro(start) ? NULL : source_at(unit, start);
    unsigned offset;
    unit_locate(unit, start, &offset);
    Slice comment = source ? comment_above(*source, source->start + offset) : (Slice){0};
    return comment.length ? arena_strndup(unit->session->arena, comment.start, comment.length)
                          : NULL;
}

static void settle_macro(Unit *unit, CXCursor definition)
{
    MacroTable *table = &unit->session->macros;
    CXSourceLocation location = clang.getCursorLocation(definition);
    unsigned offset;
    Location loc = unit_locate(unit, location, &offset);
    if (!loc.file || text_equal(loc.file, MAIN_FILE)) // built in, from the command line, or ours
        return;
    CXString name = clang.getCursorSpelling(definition);
    if (!macros_settle(table, clang.getCString(name), loc, offset) && source_at(unit, location)) {
        macros_add_at(table, *source_at(unit, location), offset);
        macros_settle(table, clang.getCString(name), loc, offset);
    }
    clang.disposeString(name);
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
    if (cursor.kind == CXCursor_MacroExpansion || cursor.kind == CXCursor_InclusionDirective)
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_MacroDefinition) {
        settle_macro(unit, cursor);
    } else if (run->has_seen_sentinel) {
        probes_collect(unit->probes, cursor);
    } else if (is_sentinel(cursor)) {
        run->has_seen_sentinel = true;
        long long facts = clang.Type_getSizeOf(clang.getCursorType(cursor));
        unit->target.is_big_endian = facts & SENTINEL_BIG_ENDIAN;
        unit->is_cpp = facts & SENTINEL_CPP;
    } else {
        LIST_PUSH(unit->session->arena, &unit->declarations, cursor);
    }
    return CXChildVisit_Continue;
}

static Target read_target(Unit *unit)
{
    Arena *arena = unit->session->arena;
    CXTargetInfo info = clang.getTranslationUnitTargetInfo(unit->handle);
    Target target = target_from_triple(arena, clang_text(arena, clang.TargetInfo_getTriple(info)));
    target.pointer_size = (unsigned)clang.TargetInfo_getPointerWidth(info) / 8;
    clang.TargetInfo_dispose(info);
    return target;
}

bool unit_parse(Unit *unit, ParseSession *session)
{
    *unit = (Unit){.session = session};
    Run run = {.unit = unit,
               .probe_path = os_temporary_file(session->arena, NULL, ".h"),
               .scanner = {.arena = session->arena, .table = &session->macros}};
    if (!run.probe_path) {
        run.write_error = os_error();
    } else {
        bool has_run = run_clang(&run);
        scanner_finish(&run.scanner); // in case clang stopped early
        os_remove_temporary(run.probe_path);
        if (!has_run)
            return false;
    }
    if (run.write_error) {
        diag_hint(diag_error(session->diags, NOWHERE, "cannot write a temporary file: %s",
                             run.write_error),
                  "set TMPDIR to a folder that can be written to");
        return false;
    }

    bool are_headers_clean = blame_probes(unit);
    unit->target = read_target(unit);
    clang.visitChildren(clang.getTranslationUnitCursor(unit->handle), sort_cursor, &run);
    session->macros.generation++;
    if ((!are_headers_clean || !run.has_seen_sentinel) && !check_headers_alone(session))
        return false;
    bool is_whole = run.has_seen_sentinel && run.has_written_probes && unit->probe_file;
    if (!is_whole)
        diag_error(session->diags, NOWHERE, "clang stopped before the end of the headers");
    return is_whole;
}
