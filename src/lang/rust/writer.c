// Lines, indentation, and the small pieces that every kind of item uses.
#include "lang/rust/emitter.h"

#include "pass/doc/comment.h"

void rust_allow_lints(Emitter *e)
{
    if (e->is_flat && e->indent == 0)
        LINE(e, "#[allow(warnings, clippy::all)]");
}

void rust_comment(Emitter *e, const char *line)
{
    size_t start = e->out->length;
    LINE(e, line);
    rust_mark_comment(e, start);
}

void rust_close(Emitter *e)
{
    e->indent -= INDENT;
    Buf *out = e->out;
    bool follows_blank = out->bytes[out->length - 2] == '\n';
    out->length -= follows_blank;
    bool is_empty = out->bytes[out->length - 2] == '{';
    out->length -= is_empty;
    size_t start = out->length;
    buf_repeat(out, ' ', is_empty ? 0 : e->indent);
    buf_puts(out, "}\n");
    rust_record_closing(e, start);
}

void rust_close_with(Emitter *e, const char *closing)
{
    e->indent -= INDENT;
    LINE(e, closing);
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
        else if (c == '\n')
            buf_puts(out, "\\n");
        else
            buf_printf(out, "\\u{%x}", (unsigned)c);
    }
    buf_putc(out, '"');
}

void rust_continue_string(Emitter *e, const char *word, const char *after)
{
    if (!rust_fits(e, strlen(word) + strlen(after) + strlen("\\"))) {
        buf_puts(e->out, "\\\n");
        START(e, "     ");
    }
    Buf literal = buf_new(e->arena);
    rust_string_literal(&literal, word);
    buf_write(e->out, literal.bytes + 1, literal.length - 2);
    buf_puts(e->out, after);
}

// The callbacks get the comment's text, and what they make of it is Markdown already.
static bool write_processed_comment(Emitter *e, const char *comment)
{
    if (!callbacks_want(e->rust->callbacks, QUESTION_PROCESS_COMMENT))
        return false;
    Buf text = buf_new(e->arena);
    comment_text(&text, comment);
    for (char *at = buf_text(&text); (at = strchr(at, COMMENT_BREAK));)
        *at = '\n';
    while (text.length && text.bytes[text.length - 1] == '\n')
        text.length--;
    const char *answer = ASK(e->rust->callbacks, QUESTION_PROCESS_COMMENT, buf_text(&text));
    if (answer && *answer) {
        START(e, "#[doc = ");
        rust_string_literal(e->out, answer);
        buf_puts(e->out, "]\n");
    }
    return answer != NULL;
}

void rust_notes(Emitter *e, const char *comment, const char *deprecated)
{
    if (e->plan->settings->no_doc_comments || (comment && write_processed_comment(e, comment)))
        comment = NULL;
    doc_parse(&e->doc, comment);
    size_t start = e->out->length;
    rust_doc(e, &e->doc);
    rust_mark_comment(e, start);
    if (deprecated && *deprecated) {
        START(e, "#[deprecated(note = ");
        rust_string_literal(e->out, deprecated);
        buf_puts(e->out, ")]\n");
    } else if (deprecated) {
        LINE(e, "#[deprecated]");
    }
}

void rust_decl_notes(Emitter *e, const Decl *decl)
{
    rust_notes(e, doc_comment_of(decl), doc_deprecation_of(decl));
}
