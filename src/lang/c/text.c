// Names, comments and strings.
#include "lang/c/emitter.h"

#include "base/text.h"
#include "pass/doc/comment.h"

const char *c_name(const CEmitter *e, const char *name)
{
    if (text_equal(name, "restrict"))
        return "SDKBIND_OLD_NAME(restrict)";
    if (text_equal(name, "inline"))
        return "inline_";
    return map_get(&e->plan->keywords, name) ? CONCAT(e->arena, "SDKBIND_NAME(", name, ")") : name;
}

bool c_declares(const CEmitter *e, const Decl *decl)
{
    return !decl_header(decl) && plan_declares(e->plan, decl);
}

void c_separate(CEmitter *e)
{
    const Buf *out = e->out;
    if (out->length >= 2 && out->bytes[out->length - 2] != '\n')
        buf_putc(e->out, '\n');
}

// A space breaks up what would open or close a comment, or be a trigraph.
static void write_comment_line(Buf *out, const char *line, size_t length)
{
    const char *start = line, *end = line + length;
    for (const char *slash = line; (slash = memchr(slash, '/', (size_t)(end - slash))); slash++) {
        if (slash > line && is_one_of(slash[-1], "*?")) {
            buf_write(out, start, (size_t)(slash - start));
            buf_putc(out, ' ');
            start = slash;
        }
        if (slash[1] == '*') {
            buf_write(out, start, (size_t)(slash + 1 - start));
            buf_putc(out, ' ');
            start = slash + 1;
        }
    }
    buf_write(out, start, (size_t)(end - start));
}

// The text keeps its Doxygen commands, which C's own tools read.
void c_comment(CEmitter *e, const char *comment, size_t indent)
{
    static const char breaks[] = {'\n', COMMENT_BREAK, '\0'};
    if (!comment || e->plan->settings->no_doc_comments)
        return;
    Buf *text = &e->comment, *out = e->out;
    text->length = 0;
    comment_text(text, comment);
    while (text->length && is_one_of(text->bytes[text->length - 1], breaks))
        text->length--;
    const char *at = buf_text(text);
    at += strspn(at, breaks);
    if (!*at)
        return;
    bool is_one_line = !strchr(at, '\n');
    buf_repeat(out, ' ', indent);
    buf_puts(out, is_one_line ? "/**" : "/**\n");
    while (*at) {
        at += *at == COMMENT_BREAK;
        size_t length = strcspn(at, breaks);
        if (!is_one_line) {
            buf_repeat(out, ' ', indent);
            buf_puts(out, " *");
        }
        buf_puts(out, length ? " " : "");
        write_comment_line(out, at, length);
        buf_puts(out, is_one_line ? "" : "\n");
        at += length + (at[length] == '\n');
    }
    buf_repeat(out, ' ', is_one_line ? 0 : indent);
    buf_puts(out, " */\n");
}

void c_string_literal(Buf *out, const char *text)
{
    buf_putc(out, '"');
    for (; *text; text++)
        c_string_byte(out, *text);
    buf_putc(out, '"');
}

void c_string_byte(Buf *out, char byte)
{
    // A question mark could start a trigraph.
    static const char escaped[] = "\"\\\n\r\t?", letters[] = "\"\\nrt?";
    if (is_one_of(byte, escaped))
        buf_write(out, (char[]){'\\', letters[strchr(escaped, byte) - escaped]}, 2);
    else if (byte >= ' ' && byte <= '~')
        buf_putc(out, byte);
    else
        buf_printf(out, "\\%03o", (unsigned char)byte);
}
