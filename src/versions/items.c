#include "versions/items.h"

typedef struct {
    Arena *arena;
    const char *feature;
    Buf key;
} Splitter;

static const char *next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end ? end + 1 : line + strlen(line);
}

static size_t indent_of(const char *line)
{
    return strspn(line, " ");
}

static bool starts_with(const char *line, const char *prefix)
{
    return text_starts_with(line + indent_of(line), prefix);
}

static bool is_blank_line(const char *line)
{
    return line[indent_of(line)] == '\n';
}

static bool is_comment(const char *line)
{
    return starts_with(line, "//");
}

static bool is_where_clause(const char *line)
{
    return starts_with(line, "where") && is_one_of(line[indent_of(line) + strlen("where")], " \n");
}

// Past the line and all that continues it: what is indented further, and closing brackets.
static const char *end_of_statement(const char *line, const char *limit)
{
    size_t indent = indent_of(line);
    const char *end = next_line(line);
    for (const char *at = end; at < limit; at = next_line(at)) {
        if (is_blank_line(at))
            continue;
        size_t own = indent_of(at);
        if (own <= indent && !is_one_of(at[own], "{})]>") && !is_where_clause(at))
            break;
        end = next_line(at);
    }
    return end;
}

// Whether the line opens a list of things that each take a #[cfg] of their own.
static bool opens_block(Arena *arena, const char *line)
{
    size_t indent = indent_of(line);
    const char *end = next_line(line);
    if (end - line < 3 || !is_one_of(end[-2], "{["))
        return false;
    const char *text = arena_strndup(arena, line + indent, (size_t)(end - line) - indent);
    static const char *const openers[] = {"mod ", "pub mod ", "extern ", "unsafe extern "};
    for (size_t i = 0; i < COUNT(openers); i++)
        if (text_starts_with(text, openers[i]))
            return !strstr(text, " fn ");
    if (text_starts_with(text, "impl "))
        return !strstr(text, " for ");
    // The table of layouts is the only array whose order does not count.
    return text_starts_with(text, "const _: ") && text_ends_with(text, "&[\n");
}

static const char *last_line(const char *start, const char *end)
{
    for (end--; end > start && end[-1] != '\n'; end--) {
    }
    return end;
}

// Returns where the item ends.
static const char *read_item(Arena *arena, const char *at, const char *limit, RustItem *item)
{
    const char *start = at;
    item->indent = indent_of(at);
    while (at < limit && is_comment(at))
        at = next_line(at);
    if (at == limit || is_blank_line(at)) {
        item->code = (Slice){start, (size_t)(at - start)};
        return at;
    }
    const char *code = at;
    item->notes = (Slice){start, (size_t)(code - start)};
    while (next_line(at) < limit && (is_comment(at) || starts_with(at, "#[")) &&
           end_of_statement(at, limit) < limit)
        at = end_of_statement(at, limit);
    const char *end = end_of_statement(at, limit), *closing = last_line(at, end);
    bool is_block = closing > at && indent_of(closing) == item->indent && opens_block(arena, at);
    item->code = (Slice){code, (size_t)((is_block ? next_line(at) : end) - code)};
    if (is_block)
        item->closing = (Slice){closing, (size_t)(end - closing)};
    return end;
}

static const char *key_of(Splitter *s, Slice code)
{
    s->key.length = 0;
    for (const char *line = code.start; line < code.start + code.length; line = next_line(line))
        if (!is_comment(line) && !is_blank_line(line))
            buf_write(&s->key, line, (size_t)(next_line(line) - line));
    return buf_text(&s->key);
}

static bool is_in_version(const RustItem *item, const char *feature)
{
    return item->features.items[item->features.count - 1] == feature;
}

// A new item goes after the one that comes before it in its own version.
static RustItem *find_or_insert(Splitter *s, RustItem *parent, RustItem *previous, RustItem read)
{
    const char *key = key_of(s, read.code);
    RustItem *known = map_get(&parent->by_code, key), *last = NULL;
    for (; known; last = known, known = known->repeat)
        if (!is_in_version(known, s->feature))
            return known;
    RustItem *item = ARENA_NEW(s->arena, RustItem);
    RustItem **link = previous ? &previous->next : &parent->children;
    *item = read;
    item->next = *link;
    *link = item;
    if (last)
        last->repeat = item;
    else
        map_put(s->arena, &parent->by_code, arena_strdup(s->arena, key), item);
    return item;
}

static void add_items(Splitter *s, RustItem *parent, const char *at, const char *limit)
{
    RustItem *previous = NULL;
    while (at < limit) {
        RustItem read = {0};
        for (; at < limit && is_blank_line(at); at = next_line(at))
            read.follows_blank = true;
        if (at == limit)
            break;
        at = read_item(s->arena, at, limit, &read);
        previous = find_or_insert(s, parent, previous, read);
        LIST_PUSH(s->arena, &previous->features, s->feature);
        if (read.closing.length)
            add_items(s, previous, read.code.start + read.code.length, read.closing.start);
    }
}

void rust_items_add(Arena *arena, RustItem *root, const char *text, const char *feature)
{
    LIST_PUSH(arena, &root->features, feature);
    add_items(&(Splitter){arena, feature, buf_new(arena)}, root, text, text + strlen(text));
}
