#include "base/text.h"

#include <stdlib.h>

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

bool text_is_identifier(const char *text)
{
    if (!*text || is_digit(*text))
        return false;
    while (is_word_char(*text))
        text++;
    return !*text;
}

char *text_upper(Arena *arena, const char *text)
{
    char *upper = arena_strdup(arena, text);
    for (char *c = upper; *c; c++)
        if (*c >= 'a' && *c <= 'z')
            *c = (char)(*c - 'a' + 'A');
    return upper;
}

int text_index(const char *text, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (text_equal(text, choices[i]))
            return i;
    return -1;
}

int text_compare_versions(const char *a, const char *b)
{
    while (*a && *b) {
        if (is_digit(*a) && is_digit(*b)) {
            char *a_end, *b_end;
            unsigned long long a_number = strtoull(a, &a_end, 10);
            unsigned long long b_number = strtoull(b, &b_end, 10);
            if (a_number != b_number)
                return a_number < b_number ? -1 : 1;
            a = a_end;
            b = b_end;
        } else if (*a == *b) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return (unsigned char)*a - (unsigned char)*b;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t edit_distance(Arena *arena, const char *a, const char *b)
{
    size_t width = strlen(b);
    size_t *row = ARENA_ARRAY(arena, size_t, width + 1);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (*a != b[j - 1]);
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

const char *text_nearest(Arena *arena, const char *text, Strings candidates)
{
    const char *nearest = NULL;
    size_t best = strlen(text) / 3 + 2;
    FOR_EACH (candidate, candidates) {
        size_t distance = edit_distance(arena, text, candidate);
        if (distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

size_t utf8_decode(const char *at, const char *end, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*at;
    size_t length = 1 + (size_t)(lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    *code_point = lead;
    if (length == 1 || lead > 0xf4 || length > (size_t)(end - at))
        return 1;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (uint32_t)(at[i] & 0x3f);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *code_point = value;
    return length;
}

void utf8_encode(Buf *out, uint32_t code_point)
{
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int rest = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buf_putc(out, (char)(lead[rest] | code_point >> 6 * rest));
    while (rest-- > 0)
        buf_putc(out, (char)(0x80 | (code_point >> 6 * rest & 0x3f)));
}

bool is_control_character(uint32_t code_point)
{
    uint32_t c = code_point;
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfeff || c == 0xfffe || c == 0xffff;
}

const char *text_printable(Arena *arena, const char *text)
{
    Buf printable = buf_new(arena);
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t c;
        text += utf8_decode(text, end, &c);
        utf8_encode(&printable, is_control_character(c) ? '?' : c);
    }
    return buf_text(&printable);
}

void backslash_escape(Buf *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (is_one_of(*text, special))
            buf_putc(out, '\\');
        buf_putc(out, *text);
    }
}

void shell_quote(Buf *out, const char *text)
{
    const char *c = text;
    while (is_word_char(*c) || is_one_of(*c, "-+=,.:/@%") || (unsigned char)*c >= 0x80)
        c++;
    if (*text && !*c) {
        buf_puts(out, text);
        return;
    }
    buf_putc(out, '\'');
    for (c = text; *c; c++) {
        if (*c == '\'')
            buf_puts(out, "'\\''");
        else
            buf_putc(out, *c);
    }
    buf_putc(out, '\'');
}

static bool is_escapable(char c, char quote)
{
    if (quote)
        return quote == '"' && is_one_of(c, "\"\\$`");
    return c && c != '.' && !is_word_char(c);
}

bool shell_split(Arena *arena, const char *text, Strings *words)
{
    static const char blanks[] = " \t\r\n";
    char quote = '\0';
    for (const char *at = text; *(at += strspn(at, blanks));) {
        Buf word = buf_new(arena);
        for (; *at && (quote || !is_one_of(*at, blanks)); at++) {
            if (quote ? *at == quote : is_one_of(*at, "\"'"))
                quote = (char)(quote ? '\0' : *at);
            else if (*at == '\\' && is_escapable(at[1], quote))
                buf_putc(&word, *++at);
            else
                buf_putc(&word, *at);
        }
        LIST_PUSH(arena, words, buf_text(&word));
    }
    return !quote;
}
