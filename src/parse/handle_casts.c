// Finds the typedefs of `void *` that a macro casts a number to, as in `((display)0)`. It reads the
// macros' text, because clang evaluates only those that are allowed, and a typedef must not change
// its meaning with the allowlist.
#include "base/tokens.h"
#include "parse/reader.h"

enum { MOST_MACRO_DEPTH = 4 };

static const MacroDefinition *definition_of(const MacroTable *table, Token name)
{
    const Macro *macro = map_get_slice(&table->by_name, name.text.start, name.text.length);
    return macro ? macro->settled : NULL;
}

// Passes over signs, parentheses and further casts, so `(long)-1` is a number.
static bool is_number(const MacroTable *table, const char *text, unsigned depth)
{
    for (;;) {
        Token token = token_next(&text), next = token_peek(text);
        const MacroDefinition *macro =
            token.kind == TOKEN_NAME ? definition_of(table, token) : NULL;
        if (macro && !macro->parameters && depth < MOST_MACRO_DEPTH &&
            is_number(table, macro->body, depth + 1))
            return true;
        bool is_in_cast =
            token.kind == TOKEN_NAME && (next.kind == TOKEN_NAME || token_is(next, ")"));
        if (!is_in_cast && !token_is(token, "()-~"))
            return token.kind == TOKEN_NUMBER;
    }
}

// If the text starts with `(T)` or `static_cast<T>`, moves past that and returns T.
static Token read_cast(const char **text)
{
    Token token = token_next(text);
    while (token_is(token, "(") && token_is(token_peek(*text), "("))
        token = token_next(text);
    const char *after_name = *text;
    if (token_is(token, "(") && token_next(&after_name).kind == TOKEN_NAME &&
        token_is(token_peek(after_name), "<"))
        token = token_next(text);
    if (token.kind == TOKEN_NAME && token_is(token_peek(*text), "<"))
        token = token_next(text);
    if (!token_is(token, "(<"))
        return (Token){.kind = TOKEN_END};
    Token type = token_next(text);
    return token_is(token_next(text), ")>") ? type : (Token){.kind = TOKEN_END};
}

// The same for `CAST(T,`, where that macro casts to its first parameter.
static Token read_cast_by_macro(const MacroTable *table, const char **text)
{
    Token name = token_next(text);
    while (token_is(name, "("))
        name = token_next(text);
    const MacroDefinition *macro = name.kind == TOKEN_NAME ? definition_of(table, name) : NULL;
    if (!macro || !macro->parameters || !token_is(token_next(text), "("))
        return (Token){.kind = TOKEN_END};
    const char *body = macro->body;
    Token type = token_next(text), target = read_cast(&body), first = token_peek(macro->parameters);
    bool casts_to_first = target.kind == TOKEN_NAME && target.text.length == first.text.length &&
                          !memcmp(target.text.start, first.text.start, first.text.length);
    return casts_to_first && token_is(token_next(text), ",") ? type : (Token){.kind = TOKEN_END};
}

void mark_handle_casts(Reader *reader)
{
    Map candidates = {0};
    FOR_EACH (entry, reader->entries)
        if (entry->is_read && entry->decl.kind == DECL_TYPEDEF && entry->decl.type &&
            type_is_void_pointer(entry->decl.type))
            map_put(reader->arena, &candidates, entry->decl.name, &entry->decl);
    if (!candidates.count)
        return;
    const MacroTable *table = &reader->unit->session->macros;
    FOR_EACH (macro, table->settled) {
        if (macro->settled->parameters)
            continue;
        const char *operand = macro->settled->body;
        Token type = read_cast(&operand);
        if (type.kind != TOKEN_NAME) {
            operand = macro->settled->body;
            type = read_cast_by_macro(table, &operand);
        }
        Decl *decl = type.kind == TOKEN_NAME
                         ? map_get_slice(&candidates, type.text.start, type.text.length)
                         : NULL;
        if (decl && is_number(table, operand, 0))
            decl->alias.holds_numbers = true;
    }
}
