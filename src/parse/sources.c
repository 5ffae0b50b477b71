#include "parse/sources.h"

#include "base/path.h"
#include "parse/bodies/macro_probes.h"

const char *unit_file_name(Unit *unit, CXFile file)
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
    loc.file = unit_file_name(unit, file);
    return loc;
}

bool unit_is_in_probe(Unit *unit, CXCursor cursor)
{
    CXFile file;
    clang.getExpansionLocation(clang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return (file && file == unit->probe_file) || macro_probes_own(unit->macro_probes, file);
}

// Clang searches all that it has read for each request, so each file is asked for once.
const SourceText *unit_source_at(Unit *unit, CXSourceLocation location)
{
    CXFile file;
    clang.getExpansionLocation(location, &file, NULL, NULL, NULL);
    SourceText *source = file ? map_get_address(&unit->sources, file) : NULL;
    size_t length = 0;
    const char *text = file && !source ? clang.getFileContents(unit->handle, file, &length) : NULL;
    if (text) {
        source = ARENA_NEW(unit->session->arena, SourceText);
        *source = (SourceText){unit_file_name(unit, file), text, text + length};
        map_put_address(unit->session->arena, &unit->sources, file, source);
    }
    return source;
}

const char *unit_text_of(Unit *unit, CXCursor cursor)
{
    CXSourceRange extent = clang.getCursorExtent(cursor);
    unsigned first, last;
    const char *file = unit_locate(unit, clang.getRangeStart(extent), &first).file;
    const SourceText *source = unit_source_at(unit, clang.getRangeStart(extent));
    if (!source || unit_locate(unit, clang.getRangeEnd(extent), &last).file != file || last < first)
        return "";
    // If the cursor ends inside a macro, clang puts its end at the start of that macro's name.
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

Slice unit_text_between(Unit *unit, CXCursor first, CXCursor last)
{
    CXSourceLocation start = clang.getCursorLocation(first), end = clang.getCursorLocation(last);
    if (is_in_macro(start) || is_in_macro(end))
        return (Slice){0};
    CXFile start_file, end_file;
    unsigned from, to;
    clang.getExpansionLocation(start, &start_file, NULL, NULL, &from);
    clang.getExpansionLocation(end, &end_file, NULL, NULL, &to);
    const SourceText *source = start_file == end_file ? unit_source_at(unit, start) : NULL;
    return source && from < to ? (Slice){source->start + from, to - from} : (Slice){0};
}

const char *unit_comment_of_renamed(Unit *unit, CXCursor cursor)
{
    if (!is_in_macro(clang.getCursorLocation(cursor)))
        return NULL;
    CXSourceLocation start = clang.getRangeStart(clang.getCursorExtent(cursor));
    const SourceText *source = is_in_macro(start) ? NULL : unit_source_at(unit, start);
    unsigned offset;
    unit_locate(unit, start, &offset);
    Slice comment = source ? comment_above(*source, source->start + offset) : (Slice){0};
    return comment.length ? arena_strndup(unit->session->arena, comment.start, comment.length)
                          : NULL;
}
