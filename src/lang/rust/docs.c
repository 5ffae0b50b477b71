// Spells documentation as rustdoc's Markdown. Text is escaped so that it stays text, and code is
// marked as C so that it never runs as a doctest.
#include "lang/rust/emitter.h"

static void new_line(Emitter *e, size_t hanging)
{
    buf_repeat(e->out, ' ', e->indent);
    buf_puts(e->out, "/// ");
    buf_repeat(e->out, ' ', hanging);
}

static void end_line(Emitter *e)
{
    while (e->out->bytes[e->out->length - 1] == ' ')
        e->out->length--;
    buf_putc(e->out, '\n');
}

// Whether Markdown would take the character at `at` as markup, given its neighbours.
static bool is_markup(const char *at, Slice text)
{
    const char *end = text.start + text.length;
    switch (*at) {
    case '_':
        return at == text.start || at + 1 == end || !is_word_char(at[-1]) || !is_word_char(at[1]) ||
               at[-1] == '_' || at[1] == '_';
    case '\\':
        return at + 1 == end || !is_letter(at[1]);
    case '<':
        return at + 1 == end || !is_one_of(at[1], " =");
    case '*':
    case '~':
        return at == text.start || at + 1 == end || at[-1] != ' ' || at[1] != ' ';
    default:
        return true;
    }
}

static void write_text(Emitter *e, Slice text, bool starts_line, bool is_in_table)
{
    static const bool is_special[256] = {
        ['\\'] = true, ['`'] = true, ['*'] = true, ['_'] = true, ['['] = true,
        [']'] = true,  ['<'] = true, ['~'] = true, ['|'] = true};
    const char *at = text.start, *end = at + text.length;
    if (starts_line && at < end && is_one_of(*at, "#>+-="))
        buf_putc(e->out, '\\');
    while (at < end) {
        const char *plain = at;
        while (at < end && !is_special[(unsigned char)*at])
            at++;
        buf_write(e->out, plain, (size_t)(at - plain));
        if (at == end)
            break;
        if (*at == '|' ? is_in_table : is_markup(at, text))
            buf_putc(e->out, '\\');
        buf_putc(e->out, *at++);
    }
}

static void write_code(Emitter *e, Slice text, bool is_in_table)
{
    // Next to another backtick, or around one, a code span would not end where it should.
    if (memchr(text.start, '`', text.length) ||
        (is_in_table && memchr(text.start, '|', text.length))) {
        write_text(e, text, false, is_in_table);
        return;
    }
    if (e->out->bytes[e->out->length - 1] == '`')
        buf_putc(e->out, ' ');
    buf_putc(e->out, '`');
    buf_write(e->out, text.start, text.length);
    buf_putc(e->out, '`');
}

static void write_reference(Emitter *e, const Span *span, const Span *end)
{
    const char *name = names_lookup(e->plan, span->text.start, span->text.length);
    // A link that "(", ":" or another link follows would be read as something else.
    const Span *next = span + 1 < end ? span + 1 : NULL;
    bool is_crowded = next && (next->kind == SPAN_REFERENCE ||
                               (next->text.length && is_one_of(*next->text.start, "(:")));
    if (name && !is_crowded && e->out->bytes[e->out->length - 1] != '!')
        BUF_CAT(e->out, "[`", name, "`]");
    else
        write_code(e, span->text, false);
}

static void write_spans(Emitter *e, const Doc *doc, const DocBlock *block, size_t hanging)
{
    bool is_in_table = block->kind == BLOCK_ROW, starts_line = true;
    const Span *span = &doc->spans.items[block->first_span], *end = span + block->span_count;
    for (; span < end; starts_line = span->kind == SPAN_NEWLINE, span++) {
        const char *mark = span->kind == SPAN_STRONG ? "**" : "*";
        switch (span->kind) {
        case SPAN_TEXT:
            write_text(e, span->text, starts_line, is_in_table);
            break;
        case SPAN_NEWLINE:
            if (is_in_table) {
                buf_putc(e->out, ' ');
            } else {
                end_line(e);
                new_line(e, hanging);
            }
            break;
        case SPAN_CODE:
            write_code(e, span->text, is_in_table);
            break;
        case SPAN_REFERENCE:
            write_reference(e, span, end);
            break;
        case SPAN_EMPHASIS:
        case SPAN_STRONG:
            buf_puts(e->out, mark);
            write_text(e, span->text, false, is_in_table);
            buf_puts(e->out, mark);
            break;
        case SPAN_URL:
            buf_putc(e->out, '<');
            buf_write(e->out, span->text.start, span->text.length);
            buf_putc(e->out, '>');
            break;
        case SPAN_CELL:
            buf_puts(e->out, e->out->bytes[e->out->length - 1] == ' ' ? "| " : " | ");
            break;
        }
    }
}

static void write_code_block(Emitter *e, const Doc *doc, const DocBlock *block)
{
    const Span *lines = &doc->spans.items[block->first_span];
    size_t fence = 3;
    for (size_t i = 0; i < block->span_count; i++) {
        size_t backticks = strspn(lines[i].text.start + strspn(lines[i].text.start, " "), "`");
        fence = backticks >= fence && lines[i].text.length ? backticks + 1 : fence;
    }
    buf_repeat(e->out, '`', fence);
    buf_puts(e->out, "c");
    for (size_t i = 0; i < block->span_count; i++) {
        end_line(e);
        new_line(e, 0);
        buf_write(e->out, lines[i].text.start, lines[i].text.length);
    }
    end_line(e);
    new_line(e, 0);
    buf_repeat(e->out, '`', fence);
}

static void write_row(Emitter *e, const Doc *doc, const DocBlock *row, bool is_first)
{
    write_spans(e, doc, row, 0);
    buf_puts(e->out, " |");
    if (!is_first)
        return;
    end_line(e);
    new_line(e, 0);
    buf_putc(e->out, '|');
    for (size_t i = 0; i < row->span_count; i++)
        if (doc->spans.items[row->first_span + i].kind == SPAN_CELL)
            buf_puts(e->out, "---|");
}

static bool is_listed(const DocBlock *block)
{
    return block && (block->kind == BLOCK_ITEM || block->kind == BLOCK_PARAMETER);
}

// Returns how far the block's later lines are indented.
static size_t write_label(Emitter *e, const DocBlock *block, size_t depth)
{
    size_t start = e->out->length;
    if (block->kind == BLOCK_CALLOUT) {
        buf_printf(e->out, "**%.*s:** ", (int)block->label.length, block->label.start);
    } else if (block->kind == BLOCK_HEADING) {
        buf_puts(e->out, "# ");
    } else if (block->kind == BLOCK_PARAMETER) {
        buf_puts(e->out, "- ");
        if (block->label.length)
            write_code(e, block->label, false);
        buf_puts(e->out, block->span_count && block->label.length ? ": " : "");
        return 2;
    } else if (block->kind == BLOCK_ITEM) {
        buf_repeat(e->out, ' ', 3 * depth);
        buf_printf(e->out, "%.*s%s ", (int)block->label.length, block->label.start,
                   block->label.length ? "." : "-");
        return e->out->length - start;
    }
    return 0;
}

static void blank_line(Emitter *e)
{
    LINE(e, "///");
}

static void write_section(Emitter *e, const Doc *doc, DocSection section, bool *is_first)
{
    static const char *const titles[] = {NULL, "Parameters", "Returns", "See also"};
    const DocBlock *previous = NULL;
    size_t deepest = 0; // indented any further, an item would become code
    for (const DocBlock *block = doc->blocks.items; block < doc->blocks.items + doc->blocks.count;
         block++) {
        if (block->section != section)
            continue;
        if (!previous && titles[section]) {
            if (!*is_first)
                blank_line(e);
            LINE(e, "/// # ", titles[section]);
            *is_first = false;
        }
        bool continues_table = previous && previous->kind == BLOCK_ROW && block->kind == BLOCK_ROW;
        if (!*is_first && !continues_table && !(is_listed(previous) && is_listed(block)))
            blank_line(e);
        size_t depth = block->depth < deepest ? block->depth : deepest;
        new_line(e, 0);
        if (block->kind == BLOCK_CODE)
            write_code_block(e, doc, block);
        else if (block->kind == BLOCK_ROW)
            write_row(e, doc, block, !continues_table);
        else
            write_spans(e, doc, block, write_label(e, block, depth));
        end_line(e);
        deepest = is_listed(block) && block->label.length < 2 ? depth + 1 : 0;
        previous = block;
        *is_first = false;
    }
}

void rust_doc(Emitter *e, const Doc *doc)
{
    bool is_first = true;
    for (int section = 0; doc->blocks.count && section < SECTION_COUNT; section++)
        write_section(e, doc, (DocSection)section, &is_first);
}
