#include "parse/macro_table.h"

#include "base/tokens.h"

enum { LONGEST_DIRECTIVE = 4096 };

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    return at;
}

static bool looking_at(const char *at, const char *end, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(end - at) >= length && memcmp(at, text, length) == 0;
}

// Moves past a backslash that joins two lines, if there is one.
static const char *skip_splice(const char *at, const char *end)
{
    const char *after = *at == '\\' ? skip_blanks(at + 1, end) : end;
    if (after == end || !is_line_end(*after))
        return at;
    return after + (looking_at(after, end, "\r\n") ? 2 : 1);
}

static const char *end_of_comment(const char *at, const char *end)
{
    bool is_block = at[1] == '*';
    for (at += 2; at < end; at++) {
        if (is_block && at[0] == '*' && looking_at(at, end, "*/"))
            return at + 2;
        if (!is_block && is_line_end(*at))
            break;
    }
    return at;
}

static bool is_doc_comment(const char *at, const char *end)
{
    return looking_at(at, end, "/**") || looking_at(at, end, "/*!") || looking_at(at, end, "///") ||
           looking_at(at, end, "//!");
}

bool has_doc_comment(Slice text)
{
    const char *end = text.start + text.length;
    for (const char *at = text.start; (at = memchr(at, '/', (size_t)(end - at))); at++)
        if (is_doc_comment(at, end))
            return true;
    return false;
}

static const char *skip_ordinary(const char *at, const char *end)
{
    static const bool is_special[256] = {
        ['\n'] = true, ['\r'] = true, ['\\'] = true, ['/'] = true, ['"'] = true, ['\''] = true};
    while (at < end && !is_special[(unsigned char)*at])
        at++;
    return at;
}

// Whether an apostrophe after this text would separate digits.
static bool ends_in_number(const Buf *line)
{
    size_t start = line->length;
    while (start && (is_name_char(line->bytes[start - 1]) || line->bytes[start - 1] == '\''))
        start--;
    return start < line->length && is_digit(line->bytes[start]);
}

// Copies one logical line into `line`, with comments as spaces. Returns where it ends.
static const char *read_line(Buf *line, const char *at, const char *end, Slice *doc_comment)
{
    char quote = 0;
    size_t escaped = SIZE_MAX; // the position in `line` that follows a backslash
    line->length = 0;
    for (const char *after; at < end && !is_line_end(*at); at = after) {
        if ((after = skip_ordinary(at, end)) != at) {
            buf_write(line, at, (size_t)(after - at));
        } else if (!quote && *at == '/' && at + 1 < end && is_one_of(at[1], "*/")) {
            after = end_of_comment(at, end);
            if (is_doc_comment(at, after))
                *doc_comment = (Slice){at, (size_t)(after - at)};
            buf_putc(line, ' ');
        } else if ((after = skip_splice(at, end)) == at) {
            char c = *after++;
            bool is_escaped = escaped == line->length;
            if (c == '\\' && !is_escaped)
                escaped = line->length + 1;
            else if (c == quote && !is_escaped)
                quote = 0;
            else if (!quote && (c == '"' || (c == '\'' && !ends_in_number(line))))
                quote = c;
            buf_putc(line, c);
        }
    }
    return at;
}

static const char *start_of_line(const char *start, const char *at)
{
    while (at > start && !is_line_end(at[-1]))
        at--;
    return at;
}

// The start of the line before the one that starts at `line`, which must not be the first.
static const char *previous_line(const char *start, const char *line)
{
    line -= line - start >= 2 && line[-2] == '\r' && line[-1] == '\n' ? 2 : 1;
    return start_of_line(start, line);
}

Slice comment_above(SourceText source, const char *at)
{
    const char *below = start_of_line(source.start, at), *first = below;
    while (first > source.start) {
        const char *line = previous_line(source.start, first);
        const char *text = skip_blanks(line, first);
        if (!looking_at(text, first, "//") || !is_doc_comment(text, first) || text[3] == '<')
            break;
        first = line;
    }
    const char *end = below;
    while (end > source.start && (unsigned char)end[-1] <= ' ' && below - end < 3)
        end--;
    if (first == below && end - source.start >= 4 && looking_at(end - 2, end, "*/")) {
        const char *open = end - 4;
        while (open > source.start && !looking_at(open, end, "/*"))
            open--;
        const char *line = start_of_line(source.start, open);
        if (skip_blanks(line, end) == open && is_doc_comment(open, end) && open[3] != '<')
            first = open;
    }
    return first < end ? (Slice){first, (size_t)(end - first)} : (Slice){0};
}

static Macro *intern(MacroTable *table, Slice name)
{
    Macro *macro = map_get_slice(&table->by_name, name.start, name.length);
    if (!macro) {
        macro = ARENA_NEW(table->arena, Macro);
        macro->name = arena_strndup(table->arena, name.start, name.length);
        map_put(table->arena, &table->by_name, macro->name, macro);
        LIST_PUSH(table->arena, &table->all, macro);
    }
    return macro;
}

// Returns where the definition ends.
static const char *add_definition(MacroTable *table, SourceText source, const char *name_at)
{
    Slice comment = {0};
    const char *end = read_line(&table->line, name_at, source.end, &comment);
    const char *rest = buf_text(&table->line);
    Token name = token_next(&rest);
    if (name.kind != TOKEN_NAME)
        return end;

    MacroDefinition *definition = ARENA_NEW(table->arena, MacroDefinition);
    definition->file = source.file;
    definition->offset = (size_t)(name_at - source.start);
    definition->body = arena_strdup(table->arena, rest);
    if (*rest == '(') {
        definition->parameters = ++definition->body;
        tokens_skip_group(&definition->body);
    }
    if (table->keeps_comments) {
        comment = comment.length ? comment : comment_above(source, name_at);
        if (comment.length)
            definition->comment = arena_strndup(table->arena, comment.start, comment.length);
    }
    Macro *macro = intern(table, name.text);
    definition->next = macro->definitions;
    macro->definitions = definition;
    return end;
}

static bool starts_line(SourceText source, const char *at)
{
    while (at > source.start && is_blank(at[-1]))
        at--;
    return at == source.start || is_line_end(at[-1]);
}

// Adds the name after each use of `word` to `names`. It takes the word wherever it stands, so that
// no way of writing a directive or a pragma is missed. Returns false if some use names nothing.
static bool collect_names_after(MacroTable *table, SourceText source, const char *word, Map *names)
{
    size_t length = strlen(word);
    bool are_all_named = true;
    for (const char *at = source.start;
         at < source.end && (at = memchr(at, *word, (size_t)(source.end - at))); at++) {
        if ((size_t)(source.end - at) <= length || at[1] != word[1] ||
            memcmp(at, word, length) != 0 || is_word_char(at[length]))
            continue;
        const char *end = source.end - at > LONGEST_DIRECTIVE ? at + LONGEST_DIRECTIVE : source.end;
        read_line(&table->line, at + length, end, &(Slice){0});
        const char *rest = buf_text(&table->line);
        size_t before = strspn(rest, " \t(\\\"");
        Token name = token_peek(rest + before);
        are_all_named &=
            name.kind == TOKEN_NAME && (!memchr(rest, '(', before) || memchr(rest, '"', before));
        if (name.kind == TOKEN_NAME && !map_get_slice(names, name.text.start, name.text.length))
            map_put(table->arena, names,
                    arena_strndup(table->arena, name.text.start, name.text.length), table);
    }
    return are_all_named;
}

// `at` follows the '#' of any directive but a definition.
static void follow_pragmas(MacroTable *table, SourceText source, const char *at)
{
    size_t count = table->byte_orders.count, offset = (size_t)(at - source.start);
    ByteOrderScope *open = count ? &table->byte_orders.items[count - 1] : NULL;
    open = open && open->file == source.file && open->end == SIZE_MAX ? open : NULL;
    if (open && looking_at(at, source.end, "include"))
        *open = (ByteOrderScope){NULL, 0, SIZE_MAX, open->is_big_endian};
    if (!looking_at(at, source.end, "pragma"))
        return;
    read_line(&table->line, at + strlen("pragma"), source.end, &(Slice){0});
    at = buf_text(&table->line);
    Slice pragma = token_next(&at).text, operand = token_next(&at).text;
    if (slice_equal(pragma, "weak"))
        map_put(table->arena, &table->weak_names,
                arena_strndup(table->arena, operand.start, operand.length), table);
    table->has_ms_struct_pragma |= slice_equal(pragma, "ms_struct");
    if (!slice_equal(pragma, "scalar_storage_order"))
        return;
    if (open)
        open->end = offset;
    if (!slice_equal(operand, "default"))
        LIST_PUSH(table->arena, &table->byte_orders,
                  ((ByteOrderScope){source.file, offset, SIZE_MAX, slice_equal(operand, "big")}));
}

// Looks for `symver(` straight after "((", "::" or a comma, as in a list of attributes.
static bool has_symver_attribute(SourceText source)
{
    for (const char *at = source.start;
         at < source.end && (at = memchr(at, 'y', (size_t)(source.end - at))); at++) {
        if (at == source.start || !looking_at(at - 1, source.end, "symver"))
            continue;
        const char *before = at - 1, *after = at + strlen("ymver");
        while (before > source.start && is_one_of(before[-1], "_ \t\r\n\\"))
            before--;
        while (after < source.end && is_one_of(*after, "_ \t"))
            after++;
        if (before > source.start && is_one_of(before[-1], "(:,") &&
            looking_at(after, source.end, "("))
            return true;
    }
    return false;
}

static bool holds_text(SourceText source, const char *text)
{
    for (const char *at = source.start; (at = memchr(at, *text, (size_t)(source.end - at))); at++)
        if (looking_at(at, source.end, text))
            return true;
    return false;
}

void macros_scan(MacroTable *table, SourceText source)
{
    table->has_marker = table->has_marker || (table->marker && holds_text(source, table->marker));
    table->has_symver_attribute |= has_symver_attribute(source);
    weak_pragmas_scan(table, source);
    collect_names_after(table, source, "undef", &table->undefined);
    // A macro can pass the name to _Pragma.
    if (!collect_names_after(table, source, "pop_macro", &table->restored))
        table->has_missed_text = true;
    const char *at = source.start;
    while (at < source.end && (at = memchr(at, '#', (size_t)(source.end - at)))) {
        bool is_directive = starts_line(source, at);
        at = skip_blanks(at + 1, source.end);
        if (is_directive && looking_at(at, source.end, "define"))
            at = add_definition(table, source, skip_blanks(at + strlen("define"), source.end));
        else if (is_directive)
            follow_pragmas(table, source, at);
    }
}

void macros_add_at(MacroTable *table, SourceText source, size_t offset)
{
    if (offset >= (size_t)(source.end - source.start))
        return;
    add_definition(table, source, source.start + offset);
    table->has_missed_text = true;
}

Macro *macros_settle(MacroTable *table, const char *name, Location loc, size_t offset)
{
    Macro *macro = map_get(&table->by_name, name);
    const MacroDefinition *definition = macro ? macro->definitions : NULL;
    while (definition && (definition->file != loc.file || definition->offset != offset))
        definition = definition->next;
    if (!definition)
        return NULL;
    if (!macro->settled)
        LIST_PUSH(table->arena, &table->settled, macro);
    macro->last_turn = table->has_turns ? macro->last_turn : ++table->turns;
    macro->first_turn = macro->first_turn ? macro->first_turn : macro->last_turn;
    macro->settled = definition;
    macro->loc = loc;
    return macro;
}
