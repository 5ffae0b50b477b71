// Reads string literals. libclang's evaluator stops at the first NUL and knows no wide strings, so
// this decodes the literal as clang spells it: joined, and with every odd character escaped.
#include "parse/reader.h"

#include "base/text.h"

static uint32_t read_digits(const char **at, unsigned base, size_t most)
{
    static const char digits[] = "0123456789ABCDEF";
    uint32_t value = 0;
    for (const char *digit; most-- > 0 && (digit = memchr(digits, **at, base)); (*at)++)
        value = value * base + (uint32_t)(digit - digits);
    return value;
}

// `at` is just past the backslash.
static uint32_t read_escape(const char **at)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    if (is_digit(**at))
        return read_digits(at, 8, 3);
    char letter = *(*at)++;
    if (letter == 'x' || letter == 'U')
        return read_digits(at, 16, 8);
    if (letter == 'u')
        return read_digits(at, 16, 4);
    const char *known = strchr(letters, letter);
    return (uint32_t)(known ? meanings[known - letters] : letter);
}

Value *read_string(Reader *reader, CXCursor literal, const Type *array)
{
    CXType type = cursor_canonical_type(literal);
    unsigned unit_size = (unsigned)clang.Type_getSizeOf(clang.getElementType(type));
    const char *spelling = clang_text(reader->arena, clang.getCursorSpelling(literal));
    size_t room = strlen(spelling);
    if (array && array->array.count > room)
        room = (size_t)array->array.count;
    uint32_t *units = ARENA_ARRAY(reader->arena, uint32_t, room);

    size_t count = 0;
    for (const char *at = spelling + strcspn(spelling, "\""); *at;) {
        char c = *at++;
        if (c == '"') // also in the middle, where clang ends a hex escape
            continue;
        uint32_t unit = c == '\\' ? read_escape(&at) : (unsigned char)c;
        if (unit_size == 2 && unit > 0xffff) {
            units[count++] = 0xd800 + ((unit - 0x10000) >> 10);
            unit = 0xdc00 + (unit & 0x3ff);
        }
        units[count++] = unit;
    }
    Value *value = ARENA_NEW(reader->arena, Value);
    *value = (Value){.kind = VALUE_STRING,
                     .string = {units, array ? (size_t)array->array.count : count + 1, unit_size}};
    return value;
}

const char *decode_string(Arena *arena, const char *printed)
{
    Buf text = buf_new(arena);
    const char *at = printed + strcspn(printed, "\"");
    for (at += *at == '"'; *at && *at != '"';) {
        char c = *at++;
        buf_putc(&text, (char)(c == '\\' ? read_escape(&at) : (unsigned char)c));
    }
    return buf_text(&text);
}
