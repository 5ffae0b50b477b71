// Finds the attributes that libclang does not show, or that clang drops.
#include "parse/reader.h"

#include "base/tokens.h"

// A macro that uses another twice can double the count at each step.
enum { MOST_WORDS = 1 << 16, DEEPEST_MACRO = 64 };

bool is_attribute_word(const char *word, const char *name)
{
    bool has_underscores = text_starts_with(word, "__") && text_starts_with(word + 2, name);
    return has_underscores ? text_equal(word + 2 + strlen(name), "__") : text_equal(word, name);
}

static const char *skip_comment(const char *at, const char *end)
{
    if (end - at < 2 || at[0] != '/' || !is_one_of(at[1], "/*"))
        return at;
    bool is_block = at[1] == '*';
    for (at += 2; at < end && !(is_block ? text_starts_with(at, "*/") : *at == '\n');)
        at++;
    return is_block && at < end ? at + 1 : at;
}

typedef struct {
    Reader *reader;
    Strings words;
    LIST(const Macro *) open; // the macros that are being followed
} Listing;

static void list_words(Listing *listing, const char *at, const char *end);

static void list_macro(Listing *listing, const Macro *macro)
{
    FOR_EACH (open, listing->open)
        if (open == macro || open_index == DEEPEST_MACRO)
            return;
    LIST_PUSH(listing->reader->arena, &listing->open, macro);
    // Every definition counts, because a header may give an attribute to gcc alone.
    for (const MacroDefinition *each = macro->definitions; each; each = each->next)
        list_words(listing, each->body, each->body + strlen(each->body));
    listing->open.count--;
}

static void list_words(Listing *listing, const char *at, const char *end)
{
    Reader *reader = listing->reader;
    for (; at < end && listing->words.count < MOST_WORDS; at++) {
        const char *start = at = skip_comment(at, end);
        while (at < end && is_name_char(*at))
            at++;
        if (at == start && at < end && *at == '*')
            LIST_PUSH(reader->arena, &listing->words, "*");
        if (at == start)
            continue;
        const char *word = arena_strndup(reader->arena, start, (size_t)(at-- - start));
        LIST_PUSH(reader->arena, &listing->words, word);
        const Macro *macro = map_get(&reader->unit->session->macros.by_name, word);
        if (macro)
            list_macro(listing, macro);
    }
}

Strings declaration_words(Reader *reader, CXCursor declaration)
{
    CXSourceRange extent = clang.getCursorExtent(declaration);
    const SourceText *source = unit_source_at(reader->unit, clang.getRangeStart(extent));
    unsigned start, end;
    const char *file = unit_locate(reader->unit, clang.getRangeStart(extent), &start).file;
    Listing listing = {.reader = reader};
    if (!source || unit_locate(reader->unit, clang.getRangeEnd(extent), &end).file != file ||
        end < start)
        return listing.words;
    const char *stop = source->start + end;
    while (stop < source->end && *stop != ';')
        stop++;
    list_words(&listing, source->start + start, stop);
    return listing.words;
}

bool record_mentions_attribute(Reader *reader, CXCursor record, const char *name)
{
    Strings words = declaration_words(reader, record);
    FOR_EACH (word, words)
        if (is_attribute_word(word, name))
            return true;
    return false;
}

bool record_has_attribute(Reader *reader, CXCursor record, const char *name)
{
    if (!cursor_has_attribute(record, CXCursor_UnexposedAttr))
        return false;
    const char *printed = cursor_printed(reader->arena, record);
    return strstr(printed, CONCAT(reader->arena, "((", name, "))")) ||
           strstr(printed, CONCAT(reader->arena, "::", name, "]]"));
}
