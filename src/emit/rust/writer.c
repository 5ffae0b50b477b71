// Lines, indentation, and the small pieces that every kind of item uses.
#include "emit/rust/emitter.h"

void rust_close(Emitter *e)
{
    e->indent -= INDENT;
    Buf *out = e->out;
    if (out->bytes[out->length - 2] == '\n')
        out->length--;
    if (out->bytes[out->length - 2] == '{') {
        out->length--;
        buf_puts(out, "}\n");
    } else {
        LINE(e, "}");
    }
}

void rust_separate(Emitter *e)
{
    const Buf *out = e->out;
    if (out->length >= 2 && !is_one_of(out->bytes[out->length - 2], "\n{"))
        buf_putc(e->out, '\n');
}

bool rust_fits(const Emitter *e, size_t more)
{
    const Buf *out = e->out;
    size_t column = 0;
    while (column < out->length && column <= LINE_WIDTH &&
           out->bytes[out->length - 1 - column] != '\n')
        column++;
    return column + more <= LINE_WIDTH;
}

void rust_string_literal(Buf *out, const char *text)
{
    buf_putc(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t c;
        text += utf8_decode(text, end, &c);
        if (c == '"' || c == '\\')
            buf_putc(out, '\\');
        if (c >= ' ' && c <= '~')
            buf_putc(out, (char)c);
        else
            buf_printf(out, "\\u{%x}", (unsigned)c);
    }
    buf_putc(out, '"');
}

bool rust_notes(Emitter *e, const char *comment, const char *deprecated)
{
    doc_parse(&e->doc, e->plan->settings->no_doc_comments ? NULL : comment);
    rust_doc(e, &e->doc);
    if (deprecated && *deprecated) {
        START(e, "#[deprecated(note = ");
        rust_string_literal(e->out, deprecated);
        buf_puts(e->out, ")]\n");
    } else if (deprecated) {
        LINE(e, "#[deprecated]");
    }
    return deprecated || e->doc.blocks.count;
}

void rust_decl_notes(Emitter *e, const Decl *decl)
{
    const char *deprecated = decl->notes.deprecated;
    if (!deprecated && decl->named_by)
        deprecated = decl->named_by->notes.deprecated;
    rust_notes(e, doc_comment_of(decl), deprecated);
}
