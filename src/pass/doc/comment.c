#include "pass/doc/comment.h"

#include "base/text.h"

static bool is_rule(const char *at, const char *end)
{
    if (at < end && at[strspn(at, " \t")] == '~') // it may be a fence around code
        return false;
    size_t marks = 0;
    for (; at < end && is_one_of(*at, "*-=/#_~+ \t"); at++)
        marks += !is_blank(*at);
    return at == end && marks >= 3;
}

// Eight bytes at a time, because an SDK's headers are mostly comments.
static const char *skip_printable(const char *at, const char *end)
{
    static const uint64_t ones = 0x0101010101010101U;
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        if (((word - ones * ' ') | (word + ones)) & ones * 0x80)
            break;
    }
    while (at < end && *at >= ' ' && *at <= '~')
        at++;
    return at;
}

static void copy_line(Buf *out, const char *at, const char *end)
{
    while (end > at && is_blank(end[-1]))
        end--;
    if (at < end && is_blank(*at))
        at++;
    if (is_rule(at, end))
        end = at;
    while (at < end) {
        const char *plain = at;
        at = skip_printable(at, end);
        buf_write(out, plain, (size_t)(at - plain));
        if (at == end)
            break;
        uint32_t c;
        at += utf8_decode(at, end, &c);
        if (c == '\t')
            buf_puts(out, "    ");
        else
            utf8_encode(out, is_control_character(c) ? ' ' : c);
    }
    buf_putc(out, '\n');
}

static const char *skip_line_end(const char *at)
{
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0');
}

// `at` is just past the opening delimiter.
static const char *copy_block(Buf *out, const char *at)
{
    const char *close = strstr(at, "*/");
    close = close ? close : at + strlen(at);
    const char *last = close;
    while (last > at && last[-1] == '*')
        last--;
    at += strspn(at, "*");
    at += *at == '!';
    at += *at == '<';
    for (bool is_first = true; at < last; is_first = false) {
        const char *end = at + strcspn(at, "\r\n"), *text = at;
        while (is_blank(*text))
            text++;
        if (is_first || (text[0] == '*' && (text[1] != '*' || (unsigned char)text[2] <= ' ')))
            for (at = text; *at == '*' && !is_first;)
                at++;
        copy_line(out, at < last ? at : last, end < last ? end : last);
        at = skip_line_end(end);
    }
    buf_putc(out, COMMENT_BREAK);
    return *close ? close + 2 : close;
}

void comment_text(Buf *out, const char *comment)
{
    for (const char *at = comment; *at;) {
        at += strspn(at, " \t\r\n");
        if (text_starts_with(at, "/*")) {
            at = copy_block(out, at + 2);
        } else if (*at) {
            at += strspn(at, "/");
            at += *at == '!';
            at += *at == '<';
            const char *end = at + strcspn(at, "\r\n");
            copy_line(out, at, end);
            at = end;
        }
    }
}
