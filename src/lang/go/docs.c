// Spells documentation as Go's doc comments. gofmt rewrites whatever it takes for a heading, a
// list, code or a quotation, so those are written its way, and plain text never looks like them.
#include "lang/go/emitter.h"

typedef enum { STYLE_NONE, STYLE_PARAGRAPH, STYLE_ITEM, STYLE_CODE } Style;

typedef struct {
    Buf *out;
    const Doc *doc;
    const char *indent;
    Style previous;
    size_t line_start; // of the text, after any marker
} Writer;

static char last(const Writer *w)
{
    return w->out->bytes[w->out->length - 1];
}

static void start_line(Writer *w, const char *marker)
{
    BUF_CAT(w->out, w->indent, "//", marker);
    w->line_start = w->out->length;
}

// The length of the space at `at`, by Unicode's rules as gofmt follows them. 0 if there is none.
static size_t space_at(const char *at, const char *end)
{
    uint32_t c = 0;
    size_t length = at < end ? utf8_decode(at, end, &c) : 0;
    bool is_space = c == ' ' || c == '\t' || c == 0xa0 || c == 0x1680 || c == 0x202f ||
                    c == 0x205f || c == 0x3000 || (c >= 0x2000 && c <= 0x200a);
    return is_space ? length : 0;
}

static void drop_spaces_at(Buf *out, size_t position)
{
    char *at = out->bytes + position;
    for (size_t length; (length = space_at(at, out->bytes + out->length));) {
        out->length -= length;
        memmove(at, at + length, out->length - position);
    }
}

// Returns whether any text is left on the line.
static bool trim_line(Writer *w)
{
    Buf *out = w->out;
    if (w->previous != STYLE_CODE)
        drop_spaces_at(out, w->line_start);
    if (w->previous != STYLE_CODE && out->length > w->line_start + 2 &&
        text_starts_with(buf_text(out) + w->line_start, "# "))
        drop_spaces_at(out, w->line_start + 2);
    while (out->length > w->line_start) {
        size_t final = out->length - 1;
        while (((unsigned char)out->bytes[final] & 0xc0) == 0x80)
            final--;
        if (!space_at(out->bytes + final, out->bytes + out->length))
            return true;
        out->length = final;
    }
    return false;
}

static void end_line(Writer *w)
{
    if (!trim_line(w))
        while (is_blank(last(w)))
            w->out->length--;
    buf_putc(w->out, '\n');
}

static void start_block(Writer *w, Style style, const char *marker)
{
    if (w->previous != STYLE_NONE && (style != STYLE_ITEM || w->previous != STYLE_ITEM))
        BUF_CAT(w->out, w->indent, "//\n");
    start_line(w, marker);
    w->previous = style;
}

static void write_text(Writer *w, Slice text)
{
    static const bool is_special[256] = {['`'] = true, ['\''] = true, [':'] = true, ['+'] = true};
    for (const char *at = text.start, *end = at + text.length; at < end; at++) {
        const char *plain = at;
        while (at < end && !is_special[(unsigned char)*at])
            at++;
        buf_write(w->out, plain, (size_t)(at - plain));
        if (at == end)
            break;
        // Spaces break what would be a link's definition, a quotation mark or a build constraint.
        buf_write(w->out, " ", *at == ':' ? last(w) == ']' : *at != '+' && last(w) == *at);
        buf_putc(w->out, *at);
        buf_write(w->out, " ", *at == '+' && at + 1 < end && at[1] == 'b');
    }
}

static bool looks_listed(Slice text)
{
    const char *at = text.start, *end = at + text.length;
    while (space_at(at, end))
        at += space_at(at, end);
    return at == end || is_one_of(*at, "-+*\xe2") || is_digit(*at);
}

static void write_spans(Writer *w, const DocBlock *block, const char *marker)
{
    const Span *span = &w->doc->spans.items[block->first_span], *end = span + block->span_count;
    for (; span < end; span++) {
        bool is_empty = (span->kind == SPAN_CELL || span->kind == SPAN_NEWLINE) && !trim_line(w);
        if (span->kind == SPAN_CELL) {
            write_text(w, (Slice){" | ", is_empty ? 0 : 3});
        } else if (span->kind == SPAN_NEWLINE && !is_empty && span + 1 < end &&
                   !looks_listed(span[1].text)) {
            end_line(w);
            start_line(w, marker);
        } else {
            write_text(w, span->kind == SPAN_NEWLINE ? (Slice){" ", 1} : span->text);
            if (block->kind == BLOCK_CODE)
                write_text(w, (Slice){" ", 1});
        }
    }
}

static void end_block(Writer *w)
{
    // Without a full stop, one line between two others is a heading.
    if (!trim_line(w) || (w->previous == STYLE_PARAGRAPH &&
                          (is_word_char(last(w)) || (unsigned char)last(w) >= 0x80)))
        buf_putc(w->out, '.');
    end_line(w);
}

static void write_sentence(Writer *w, const char *sentence)
{
    start_block(w, STYLE_PARAGRAPH, " ");
    write_text(w, (Slice){sentence, strlen(sentence)});
    end_block(w);
}

static size_t margin_of(Slice line)
{
    size_t margin = 0;
    while (margin < line.length && line.start[margin] == ' ')
        margin++;
    return margin;
}

static bool write_code(Writer *w, const DocBlock *block)
{
    const Span *first = &w->doc->spans.items[block->first_span], *end = first + block->span_count;
    while (first < end && margin_of(first->text) == first->text.length)
        first++;
    while (first < end && margin_of(end[-1].text) == end[-1].text.length)
        end--;
    size_t margin = SIZE_MAX;
    for (const Span *line = first; line < end; line++) {
        if (margin_of(line->text) < line->text.length && margin_of(line->text) < margin)
            margin = margin_of(line->text);
        if (memchr(line->text.start, '+', line->text.length) ==
            line->text.start + margin_of(line->text))
            return false;
    }
    if (first == end || looks_listed(first->text))
        return first == end;
    if (w->previous != STYLE_PARAGRAPH)
        write_sentence(w, "In C:");
    start_block(w, STYLE_CODE, "\t");
    for (const Span *line = first; line < end; line++) {
        if (line != first)
            start_line(w, "\t");
        if (line->text.length > margin)
            buf_write(w->out, line->text.start + margin, line->text.length - margin);
        end_line(w);
    }
    return true;
}

static void write_block(Writer *w, const DocBlock *block)
{
    if ((!block->span_count && !block->label.length) ||
        (block->kind == BLOCK_CODE && write_code(w, block)))
        return;
    bool is_item =
        (block->kind == BLOCK_ITEM || block->kind == BLOCK_PARAMETER || block->kind == BLOCK_ROW) &&
        (w->previous == STYLE_PARAGRAPH || w->previous == STYLE_ITEM);
    start_block(w, is_item ? STYLE_ITEM : STYLE_PARAGRAPH, is_item ? "   - " : " ");
    if (block->label.length) {
        write_text(w, block->label);
        buf_puts(w->out, block->kind == BLOCK_ITEM ? ". " : ": ");
    }
    write_spans(w, block, is_item ? "     " : " ");
    end_block(w);
}

bool go_doc(Emitter *e, const char *comment, const char *deprecated, const char *indent)
{
    static const char *const titles[] = {NULL, "Parameters:", "Returns:", "See also:"};
    if (e->plan->settings->no_doc_comments || (!comment && !deprecated))
        return false;
    Writer w = {.out = e->out, .doc = &e->doc, .indent = indent};
    doc_parse(&e->doc, comment);
    for (DocSection section = 0; section < SECTION_COUNT; section++) {
        const char *title = titles[section];
        FOR_EACH (block, e->doc.blocks) {
            if (block.section != section)
                continue;
            if (title)
                write_sentence(&w, title);
            title = NULL;
            write_block(&w, &block);
            if (block.kind == BLOCK_CALLOUT && slice_equal(block.label, "Deprecated"))
                deprecated = NULL;
        }
    }
    if (deprecated)
        write_sentence(
            &w, CONCAT(e->arena, "Deprecated: ",
                       *deprecated ? text_printable(e->arena, deprecated) : "the headers say so"));
    return w.previous != STYLE_NONE;
}

bool go_start(Emitter *e, const Decl *decl)
{
    buf_putc(e->out, '\n');
    return go_doc(e, doc_comment_of(decl), doc_deprecation_of(decl), "");
}
