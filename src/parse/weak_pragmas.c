// Finds the names that `_Pragma("weak name")` may make weak.
//
// libclang shows only that such a declaration has some attribute, so the names come from the text.
// The pragma is often made by a macro, as in
//
//     #define WEAK(name) PRAGMA(weak name)
//
// and then the name is among the arguments of each use of that macro.
#include "base/tokens.h"
#include "parse/sources.h"

enum { MOST_MACROS_SEARCHED = 64 };

static void add_name(MacroTable *table, Slice name)
{
    map_put(table->arena, &table->weak_names, arena_strndup(table->arena, name.start, name.length),
            table);
}

// The name after the next `NAME("weak ` or `NAME(weak `. Its start is NULL if there is none.
static Slice next_operand(const char *start, const char *at, const char *end)
{
    static const char word[] = "weak ";
    for (; at < end && (at = memchr(at, *word, (size_t)(end - at))); at++) {
        if ((size_t)(end - at) < sizeof word || memcmp(at, word, strlen(word)) != 0)
            continue;
        const char *before = at, *name = at + strlen(word);
        while (before > start && is_one_of(before[-1], " \""))
            before--;
        if (before - start < 2 || before[-1] != '(' || !is_word_char(before[-2]))
            continue;
        size_t length = 0;
        while (name + length < end && is_word_char(name[length]))
            length++;
        return (Slice){name, length};
    }
    return (Slice){0};
}

void weak_pragmas_scan(MacroTable *table, SourceText source)
{
    for (Slice name = {source.start, 0};
         (name = next_operand(source.start, name.start, source.end)).start;) {
        table->has_weak_operator = true;
        add_name(table, name);
    }
}

static bool makes_pragma(const MacroTable *table, Slice name, unsigned *searched)
{
    const Macro *macro = map_get_slice(&table->by_name, name.start, name.length);
    if (!macro || !macro->settled || !macro->settled->parameters ||
        ++*searched > MOST_MACROS_SEARCHED)
        return false;
    const char *at = macro->settled->body;
    if (next_operand(at, at, at + strlen(at)).start)
        return true;
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NAME && makes_pragma(table, token.text, searched))
            return true;
    return false;
}

void weak_pragmas_note_expansion(Unit *unit, CXCursor expansion)
{
    MacroTable *table = &unit->session->macros;
    const char *name = cursor_name(unit->session->arena, expansion);
    if (!name || !makes_pragma(table, (Slice){name, strlen(name)}, &(unsigned){0}))
        return;
    const char *at = strchr(unit_text_of(unit, expansion), '(');
    if (!at++)
        return;
    const char *end = at;
    tokens_skip_group(&end);
    for (Token token; at < end && (token = token_next(&at)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NAME)
            add_name(table, token.text);
}
