// Tells a GPU's kernels, functions and variables from the host's.
//
// Only a GPU's compiler knows `__global__` and its kind. For any other they are macros that leave
// no trace in the tree. So this looks at where macros were expanded: one that is or uses such a
// word marks the declaration that it stands in or just before.
#include "parse/linkage.h"
#include "parse/steps.h"

#include "base/path.h"
#include "base/tokens.h"

enum {
    MARK_KERNEL = 1 << 0,
    MARK_DEVICE = 1 << 1,
    MARK_HOST = 1 << 2,
    MARK_ENDS_DECLARATION = 1 << 3, // so it says nothing of the next one
};

static const struct {
    const char *word;
    unsigned marks;
} specifiers[] = {
    {"__global__", MARK_KERNEL}, {"__device__", MARK_DEVICE},  {"__constant__", MARK_DEVICE},
    {"__shared__", MARK_DEVICE}, {"__managed__", MARK_DEVICE}, {"__host__", MARK_HOST},
};

typedef struct {
    unsigned start, end; // of the macro's name and arguments
    unsigned marks;
} Expansion;

typedef LIST(Expansion) Expansions;

struct DeviceMarks {
    Map of_macros;  // by name
    Map expansions; // by file, in order
};

static unsigned marks_of_word(Reader *reader, Slice word);

static unsigned marks_of_body(Reader *reader, const char *body)
{
    unsigned marks = 0;
    for (Token token; (token = token_next(&body)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_NAME)
            marks |= marks_of_word(reader, token.text);
        else if (token_is(token, ";}"))
            marks |= MARK_ENDS_DECLARATION;
    }
    return marks;
}

static unsigned marks_of_word(Reader *reader, Slice word)
{
    Map *known = &reader->device_marks->of_macros;
    unsigned *marks = map_get_slice(known, word.start, word.length);
    if (marks)
        return *marks;
    const Macro *macro =
        map_get_slice(&reader->unit->session->macros.by_name, word.start, word.length);
    if (!macro || !macro->settled)
        return 0;
    marks = ARENA_NEW(reader->arena, unsigned);
    map_put(reader->arena, known, macro->name, marks); // first, because macros can form a cycle
    return *marks = marks_of_body(reader, macro->settled->body);
}

// Unlike unit_locate(), this does not have clang count lines.
static const char *file_of(Reader *reader, CXSourceLocation location, unsigned *offset)
{
    CXFile file;
    clang.getExpansionLocation(location, &file, NULL, NULL, offset);
    return unit_file_name(reader->unit, file);
}

// Clang also counts `#ifdef NAME` as an expansion.
static bool is_in_directive(const SourceText *source, unsigned offset)
{
    const char *line = source->start + offset;
    while (line > source->start && !is_one_of(line[-1], "\r\n"))
        line--;
    return line[strspn(line, " \t")] == '#';
}

static enum CXChildVisitResult note_expansion(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Reader *reader = data;
    if (cursor.kind != CXCursor_MacroExpansion)
        return CXChildVisit_Continue;
    CXString spelling = clang.getCursorSpelling(cursor);
    const char *name = clang.getCString(spelling);
    Expansion expansion = {.marks = marks_of_word(reader, (Slice){name, strlen(name)})};
    clang.disposeString(spelling);
    if (!(expansion.marks & ~(unsigned)MARK_ENDS_DECLARATION))
        return CXChildVisit_Continue;

    CXSourceLocation location = clang.getCursorLocation(cursor);
    const char *file = file_of(reader, location, &expansion.start);
    file_of(reader, clang.getRangeEnd(clang.getCursorExtent(cursor)), &expansion.end);
    const SourceText *source = unit_source_at(reader->unit, location);
    if (!source || is_in_directive(source, expansion.start))
        return CXChildVisit_Continue;
    Expansions *list = map_get_address(&reader->device_marks->expansions, file);
    if (!list) {
        list = ARENA_NEW(reader->arena, Expansions);
        map_put_address(reader->arena, &reader->device_marks->expansions, file, list);
    }
    LIST_PUSH(reader->arena, list, expansion);
    return CXChildVisit_Continue;
}

static bool may_be_defined(const ParseSession *session, const char *word)
{
    FOR_EACH (argument, session->request->clang_arguments)
        if (strstr(argument, word))
            return true;
    return map_get(&session->macros.by_name, word) || is_device_source(session->request);
}

static void find_marks(Reader *reader)
{
    reader->device_marks = ARENA_NEW(reader->arena, DeviceMarks);
    bool has_specifiers = false;
    for (size_t i = 0; i < COUNT(specifiers); i++) {
        map_put(reader->arena, &reader->device_marks->of_macros, specifiers[i].word,
                &specifiers[i].marks);
        has_specifiers |= may_be_defined(reader->unit->session, specifiers[i].word);
    }
    if (has_specifiers)
        clang.visitChildren(clang.getTranslationUnitCursor(reader->unit->handle), note_expansion,
                            reader);
}

// How many of the expansions start at or before the offset.
static size_t count_up_to(const Expansions *list, unsigned offset)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle].start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool ends_a_declaration(const char *at, const char *end)
{
    for (; at < end; at++) {
        if (at[0] == '/' && at[1] == '*')
            for (at += 3; at < end && !(at[-1] == '*' && at[0] == '/');)
                at++;
        else if (at[0] == '/' && at[1] == '/')
            while (at < end && *at != '\n')
                at++;
        else if (is_one_of(*at, ";{}"))
            return true;
    }
    return false;
}

static unsigned marks_of_declaration(Reader *reader, CXCursor cursor)
{
    CXSourceLocation location = clang.getCursorLocation(cursor);
    unsigned name, start;
    const char *file = file_of(reader, location, &name);
    const Expansions *list = file ? map_get_address(&reader->device_marks->expansions, file) : NULL;
    if (!list)
        return 0;
    CXSourceLocation first_token = clang.getRangeStart(clang.getCursorExtent(cursor));
    if (file_of(reader, first_token, &start) != file)
        start = name;
    const char *text = unit_source_at(reader->unit, location)->start;
    unsigned marks = 0;
    for (size_t i = count_up_to(list, name); i-- > 0;) {
        Expansion expansion = list->items[i];
        if (expansion.start < start && (expansion.marks & MARK_ENDS_DECLARATION ||
                                        ends_a_declaration(text + expansion.end, text + start)))
            break;
        marks |= expansion.marks;
    }
    return marks;
}

Problem device_code_problem(Reader *reader, const Entry *entry)
{
    if (!reader->device_marks)
        find_marks(reader);
    unsigned marks = 0;
    if (reader->device_marks->expansions.count)
        marks =
            marks_of_declaration(reader, entry->first) | marks_of_declaration(reader, entry->last);
    if (marks & MARK_KERNEL && entry->decl.kind == DECL_FUNCTION)
        return PROBLEM(KERNEL);
    if (marks & MARK_DEVICE && !(marks & MARK_HOST))
        return PROBLEM(ON_DEVICE);
    const Map *faulty = &reader->unit->faulty_bodies;
    bool needs_body = faulty->count && !decl_symbol(&entry->decl);
    return needs_body && map_get_address(faulty, clang.getCanonicalCursor(entry->last).data[0])
               ? PROBLEM(DEVICE_BODY)
               : PROBLEM(NONE);
}

// Source files for a GPU

bool is_device_source(const ParseRequest *request)
{
    static const char *const extensions[] = {".cu", ".cuh", NULL};
    FOR_EACH (header, request->headers)
        if (text_index(path_extension(header), extensions) >= 0)
            return true;
    return false;
}

void device_write_definitions(Buf *out)
{
    static const char *const others[][3] = {
        {"__forceinline__", "", "inline"},
        {"__launch_bounds__", "(...)", ""},
        {"__grid_constant__", "", ""},
        {"__noinline__", "", ""},
        {"__align__", "(n)", "__attribute__((aligned(n)))"},
    };
    for (size_t i = 0; i < COUNT(specifiers); i++)
        BUF_CAT(out, "#define ", specifiers[i].word, "\n");
    for (size_t i = 0; i < COUNT(others); i++)
        BUF_CAT(out, "#define ", others[i][0], others[i][1], " ", others[i][2], "\n");
}

static enum CXChildVisitResult note_body(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Unit *unit = data;
    if (cursor.kind != CXCursor_CompoundStmt)
        return CXChildVisit_Recurse;
    CXSourceRange extent = clang.getCursorExtent(cursor);
    FunctionBody body = {.function = clang.getCanonicalCursor(parent).data[0]};
    body.file = unit_locate(unit, clang.getRangeStart(extent), &body.start).file;
    if (body.file && unit_locate(unit, clang.getRangeEnd(extent), &body.end).file == body.file)
        LIST_PUSH(unit->session->arena, &unit->bodies, body);
    return CXChildVisit_Continue;
}

bool device_excuses_error(Unit *unit, CXDiagnostic error)
{
    if (!is_device_source(unit->session->request) ||
        clang.getDiagnosticSeverity(error) == CXDiagnostic_Fatal)
        return false;
    if (!unit->bodies.count)
        clang.visitChildren(clang.getTranslationUnitCursor(unit->handle), note_body, unit);
    unsigned offset;
    const char *file = unit_locate(unit, clang.getDiagnosticLocation(error), &offset).file;
    FOR_EACH (body, unit->bodies) {
        if (body.file == file && body.start <= offset && offset <= body.end) {
            map_put_address(unit->session->arena, &unit->faulty_bodies, body.function, unit);
            return true;
        }
    }
    return false;
}
