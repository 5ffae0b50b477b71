// Questions about strings. None depends on the locale.
#pragma once

#include "base/buf.h"
#include "base/list.h"

#include <stdbool.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// Part of a string that is not terminated where it ends.
typedef struct {
    const char *start;
    size_t length;
} Slice;

static inline const char *text_after_byte_order_mark(const char *text)
{
    size_t length = sizeof BYTE_ORDER_MARK - 1;
    return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_word_char(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

static inline bool is_one_of(char c, const char *characters)
{
    // The compiler unrolls this for a literal.
    for (size_t i = 0, count = __builtin_strlen(characters); i < count; i++)
        if (characters[i] == c)
            return true;
    return false;
}

static inline bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool slice_equal(Slice slice, const char *text)
{
    return slice.length == strlen(text) && memcmp(slice.start, text, slice.length) == 0;
}

bool text_ends_with(const char *text, const char *suffix);
// Whether it is an ASCII identifier, and so safe to write into code.
bool text_is_identifier(const char *text);
char *text_upper(Arena *arena, const char *text);

// The position of `text` in a list that ends with NULL, or -1.
int text_index(const char *text, const char *const *choices);

// Orders runs of digits by their value, so that "9.2" comes before "12.0".
int text_compare_versions(const char *a, const char *b);

// The candidate that `text` is most likely a misspelling of, or NULL if none is close.
const char *text_nearest(Arena *arena, const char *text, Strings candidates);

// Reads one character and returns its length. A byte that is not UTF-8 stands for itself.
size_t utf8_decode(const char *at, const char *end, uint32_t *code_point);
void utf8_encode(Buf *out, uint32_t code_point);

// Includes those that reorder text or end a line in some language, which compilers reject.
bool is_control_character(uint32_t code_point);
// Returns the text as UTF-8 on one line, with '?' for each control character.
const char *text_printable(Arena *arena, const char *text);

// Writes the text with a backslash before each of the `special` characters.
void backslash_escape(Buf *out, const char *text, const char *special);
// Writes the text as one word for a POSIX shell, in quotes only if it needs them.
void shell_quote(Buf *out, const char *text);
// Adds the words that a POSIX shell would see, with no expansion, except that the backslashes of a
// Windows path stay. Returns false if the last word leaves a quote open.
bool shell_split(Arena *arena, const char *text, Strings *words);
