#include "base/buf.h"

#include <stdio.h>

void buf_grow(Buf *buf, size_t extra)
{
    size_t needed = buf->length + extra + 1;
    size_t doubled = buf->capacity ? buf->capacity * 2 : 64;
    size_t capacity = needed > doubled ? needed : doubled;
    buf->bytes = arena_grow(buf->arena, buf->bytes, buf->capacity, capacity);
    buf->capacity = capacity;
}

void buf_cat(Buf *buf, const char *const *texts)
{
    for (; *texts; texts++)
        buf_puts(buf, *texts);
}

char *concat(Arena *arena, const char *const *texts)
{
    size_t size = 1;
    for (const char *const *text = texts; *text; text++)
        size += strlen(*text);
    Buf joined = {arena, arena_alloc(arena, size), 0, size};
    buf_cat(&joined, texts);
    return buf_text(&joined);
}

void buf_prepend(Buf *buf, const Buf *start)
{
    buf_reserve(buf, start->length);
    memmove(buf->bytes + start->length, buf->bytes, buf->length);
    memcpy(buf->bytes, start->bytes, start->length);
    buf->length += start->length;
}

void buf_number(Buf *buf, uint64_t number)
{
    if (number >= 10)
        buf_number(buf, number / 10);
    buf_putc(buf, (char)('0' + number % 10));
}

char *number_text(Arena *arena, uint64_t number)
{
    Buf text = buf_new(arena);
    buf_number(&text, number);
    return buf_text(&text);
}

void buf_repeat(Buf *buf, char byte, size_t count)
{
    memset(buf_reserve(buf, count), byte, count);
    buf->length += count;
}

void buf_indented(Buf *buf, const char *text, size_t indent)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        buf_repeat(buf, ' ', length ? indent : 0);
        buf_write(buf, text, length);
        buf_putc(buf, '\n');
        text += length + (text[length] != '\0');
    }
}

void buf_printf(Buf *buf, const char *format, ...)
{
    for (size_t room = 128;;) {
        va_list args;
        va_start(args, format);
        size_t length = (size_t)vsnprintf(buf_reserve(buf, room), room + 1, format, args);
        va_end(args);
        if (length <= room) {
            buf->length += length;
            return;
        }
        room = length;
    }
}

char *buf_text(Buf *buf)
{
    *buf_reserve(buf, 0) = '\0';
    return buf->bytes;
}
