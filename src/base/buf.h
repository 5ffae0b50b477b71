// A growable run of bytes in an arena. Everything that sdkbind writes is built in one first, so a
// failed run leaves nothing half-written.
#pragma once

#include "base/arena.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Buf;

static inline Buf buf_new(Arena *arena)
{
    return (Buf){.arena = arena};
}

void buf_grow(Buf *buf, size_t extra);

// Makes room for `extra` more bytes and a terminator, and returns where they go.
static inline char *buf_reserve(Buf *buf, size_t extra)
{
    if (buf->capacity - buf->length <= extra)
        buf_grow(buf, extra);
    return buf->bytes + buf->length;
}

static inline void buf_write(Buf *buf, const char *bytes, size_t length)
{
    memcpy(buf_reserve(buf, length), bytes, length);
    buf->length += length;
}

static inline void buf_puts(Buf *buf, const char *text)
{
    buf_write(buf, text, strlen(text));
}

static inline void buf_putc(Buf *buf, char byte)
{
    *buf_reserve(buf, 1) = byte;
    buf->length++;
}

// Appends each string in turn, several times faster than buf_printf.
#define BUF_CAT(buf, ...) buf_cat(buf, (const char *const[]){__VA_ARGS__, NULL})
void buf_cat(Buf *buf, const char *const *texts);

// The strings joined, as a new string.
#define CONCAT(arena, ...) concat(arena, (const char *const[]){__VA_ARGS__, NULL})
char *concat(Arena *arena, const char *const *texts);

void buf_prepend(Buf *buf, const Buf *start);
void buf_number(Buf *buf, uint64_t number);
// The same digits, as a new string.
char *number_text(Arena *arena, uint64_t number);
void buf_repeat(Buf *buf, char byte, size_t count);
// Appends each line of the text after `indent` spaces. An empty line stays empty.
void buf_indented(Buf *buf, const char *text, size_t indent);
void buf_printf(Buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

// The contents as a string, valid until the next write.
char *buf_text(Buf *buf);
