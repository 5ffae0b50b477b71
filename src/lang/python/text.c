// String literals, and documentation as docstrings in Google's style.
#include "lang/python/emitter.h"

void python_string(Buf *out, const char *text)
{
    buf_putc(out, '"');
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        uint32_t c;
        size_t length = utf8_decode(at, end, &c);
        if (c >= 0x80 && length == 1) // as os.fsdecode reads a byte that is not UTF-8
            buf_printf(out, "\\udc%02x", (unsigned)c);
        else if (c == '"' || c == '\\')
            buf_write(out, (char[]){'\\', (char)c}, 2);
        else if (c < ' ' || is_control_character(c))
            buf_printf(out, "\\u%04x", (unsigned)c);
        else
            buf_write(out, at, length);
        at += length;
    }
    buf_putc(out, '"');
}

void python_strings(Buf *out, Strings strings)
{
    buf_putc(out, '[');
    FOR_EACH (item, strings) {
        buf_puts(out, item_index ? ", " : "");
        python_string(out, item);
    }
    buf_putc(out, ']');
}

enum { INDENT = 4 };

static void write_text(Buf *out, Slice text)
{
    if (!text.length)
        return;
    if (!memchr(text.start, '\\', text.length) && !memchr(text.start, '"', text.length)) {
        buf_write(out, text.start, text.length);
        return;
    }
    for (const char *at = text.start; at < text.start + text.length; at++) {
        // Only a quote beside another can help to end the string.
        if (*at == '\\' || (*at == '"' && out->bytes[out->length - 1] == '"'))
            buf_putc(out, '\\');
        buf_putc(out, *at);
    }
}

static void new_line(Buf *out, size_t indent)
{
    while (out->bytes[out->length - 1] == ' ')
        out->length--;
    buf_putc(out, '\n');
    buf_repeat(out, ' ', indent);
}

static void write_spans(Buf *out, const Doc *doc, const DocBlock *block, size_t indent)
{
    const Span *first = &doc->spans.items[block->first_span];
    for (const Span *span = first; span < first + block->span_count; span++) {
        bool is_code = span->kind == SPAN_CODE || span->kind == SPAN_REFERENCE;
        if (block->kind == BLOCK_CODE) {
            if (span != first)
                new_line(out, indent);
            write_text(out, span->text);
        } else if (span->kind == SPAN_NEWLINE) {
            new_line(out, indent);
        } else if (span->kind == SPAN_CELL) {
            buf_puts(out, span == first ? "" : " | ");
        } else {
            buf_write(out, "`", is_code);
            write_text(out, span->text);
            buf_write(out, "`", is_code);
        }
    }
}

// Returns how much further than the first the block's later lines are indented.
static size_t write_label(Buf *out, const DocBlock *block)
{
    write_text(out, block->label);
    if (block->kind == BLOCK_ITEM) {
        buf_puts(out, block->label.length ? ". " : "- ");
        return block->label.length + 2;
    }
    buf_puts(out, block->label.length ? ": " : "");
    return block->kind == BLOCK_PARAMETER ? INDENT : 0;
}

static bool is_listed(const DocBlock *block)
{
    return block->kind == BLOCK_ITEM || block->kind == BLOCK_PARAMETER || block->kind == BLOCK_ROW;
}

static void start_block(Buf *out, size_t indent, bool is_set_apart)
{
    if (out->length == strlen("\"\"\"") && indent == INDENT)
        return;
    if (is_set_apart && out->length > strlen("\"\"\""))
        new_line(out, 0);
    new_line(out, indent);
}

static void write_section(Buf *out, const Doc *doc, DocSection section)
{
    static const char *const titles[] = {NULL, "Args:", "Returns:", "See Also:"};
    const DocBlock *previous = NULL;
    for (size_t i = 0; i < doc->blocks.count; i++) {
        const DocBlock *block = &doc->blocks.items[i];
        if (block->section != section)
            continue;
        if (!previous && titles[section]) {
            start_block(out, INDENT, true);
            buf_puts(out, titles[section]);
        }
        size_t indent =
            (size_t)INDENT * (1U + (titles[section] != NULL) + (block->kind == BLOCK_CODE)) +
            2 * (size_t)block->depth;
        start_block(out, indent, previous && !(is_listed(previous) && is_listed(block)));
        write_spans(out, doc, block, indent + write_label(out, block));
        previous = block;
    }
}

static bool says_deprecated(const Doc *doc)
{
    FOR_EACH (block, doc->blocks)
        if (slice_equal(block.label, "Deprecated"))
            return true;
    Buf prose = buf_new(doc->text.arena);
    FOR_EACH (span, doc->spans)
        if (span.text.length)
            buf_write(&prose, span.text.start, span.text.length);
    return strstr(buf_text(&prose), "Deprecated:");
}

const char *python_docstring(Emitter *e, const char *comment, const char *deprecated)
{
    if (e->plan->settings->no_doc_comments || (!comment && !deprecated))
        return NULL;
    Buf *out = &e->docstring;
    out->length = 0;
    buf_puts(out, "\"\"\"");
    doc_parse(&e->doc, comment);
    for (int section = 0; section < SECTION_COUNT; section++)
        write_section(out, &e->doc, (DocSection)section);
    if (deprecated && !says_deprecated(&e->doc)) {
        const char *text = text_printable(e->arena, deprecated);
        start_block(out, INDENT, true);
        buf_puts(out, *text ? "Deprecated: " : "Deprecated.");
        write_text(out, (Slice){text, strlen(text)});
    }
    if (out->length == strlen("\"\"\""))
        return NULL;
    if (memchr(out->bytes, '\n', out->length) || out->bytes[out->length - 1] == '"')
        new_line(out, INDENT);
    buf_puts(out, "\"\"\"");
    return buf_text(out);
}

void python_document(Emitter *e, const Decl *decl, const char *in_place)
{
    const char *docstring = python_docstring(e, doc_comment_of(decl), doc_deprecation_of(decl));
    if (!docstring) {
        buf_puts(e->stub, in_place);
        return;
    }
    BUF_CAT(e->out, ", doc=", docstring);
    BUF_CAT(e->stub, "\n    ", docstring, "\n\n");
}

void python_document_attribute(Emitter *e, Notes notes, const char *indent)
{
    const char *docstring = python_docstring(e, notes.comment, notes.deprecated);
    if (docstring)
        BUF_CAT(e->stub, indent, docstring, "\n");
}
