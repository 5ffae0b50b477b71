// Finds the attributes of a struct or union that libclang does not show, or that clang drops.
#include "parse/reader.h"

#include "base/tokens.h"

static bool is_attribute_name(Slice word, const char *name)
{
    bool has_underscores = word.length > 4 && text_starts_with(word.start, "__") &&
                           text_starts_with(word.start + word.length - 2, "__");
    return slice_equal(has_underscores ? (Slice){word.start + 2, word.length - 4} : word, name);
}

typedef struct {
    Reader *reader;
    const char *name;
    Map visited; // macros
} Search;

static bool text_mentions(Search *search, Slice text)
{
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end; at++) {
        Slice word = {at, 0};
        while (at < end && is_name_char(*at))
            at++;
        word.length = (size_t)(at - word.start);
        if (is_attribute_name(word, search->name))
            return true;
        const Map *macros = &search->reader->unit->session->macros.by_name;
        const Macro *macro = word.length ? map_get_slice(macros, word.start, word.length) : NULL;
        if (!macro || map_get_address(&search->visited, macro))
            continue;
        map_put_address(search->reader->arena, &search->visited, macro, macro);
        // Every definition counts, because a header may give the attribute to gcc alone.
        for (const MacroDefinition *each = macro->definitions; each; each = each->next)
            if (text_mentions(search, (Slice){each->body, strlen(each->body)}))
                return true;
    }
    return false;
}

bool record_mentions_attribute(Reader *reader, CXCursor record, const char *name)
{
    CXSourceRange extent = clang.getCursorExtent(record);
    const SourceText *source = unit_source_at(reader->unit, clang.getRangeStart(extent));
    unsigned start, end;
    const char *file = unit_locate(reader->unit, clang.getRangeStart(extent), &start).file;
    if (!source || unit_locate(reader->unit, clang.getRangeEnd(extent), &end).file != file ||
        end < start)
        return false;
    const char *stop = source->start + end;
    while (stop < source->end && *stop != ';')
        stop++;
    Slice text = {source->start + start, (size_t)(stop - source->start) - start};
    return text_mentions(&(Search){.reader = reader, .name = name}, text);
}

bool record_has_attribute(Reader *reader, CXCursor record, const char *name)
{
    if (!cursor_has_attribute(record, CXCursor_UnexposedAttr))
        return false;
    const char *printed = cursor_printed(reader->arena, record);
    return strstr(printed, CONCAT(reader->arena, "((", name, "))")) ||
           strstr(printed, CONCAT(reader->arena, "::", name, "]]"));
}
