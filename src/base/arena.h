// One arena owns every node and string of a run, and is freed once. It returns zeroed memory or
// exits, so callers never check.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#ifdef __MINGW32__
#define PRINTF_LIKE(format_at, first) __attribute__((format(gnu_printf, format_at, first)))
#else
#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))
#endif

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t room;
} Arena;

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
// Returns a copy with more room, which is not zeroed. `memory` may be NULL, and is gone afterwards.
void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t size)
    __attribute__((returns_nonnull));
// Gives a large allocation back early. A small one stays until the arena is freed.
void arena_release(Arena *arena, void *memory, size_t size);
void arena_free(Arena *arena);

char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);
