#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 256 * 1024, ALIGNMENT = 8 };

// A larger allocation gets a block of its own. Under AddressSanitizer all do, so overruns show.
#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_SHARED = 0 };
#else
enum { LARGEST_SHARED = BLOCK_SIZE / 4 };
#endif

struct ArenaBlock {
    ArenaBlock *older, *newer;
    alignas(ALIGNMENT) char bytes[];
};

static char *link_block(Arena *arena, ArenaBlock *block)
{
    if (!block) {
        fputs("sdkbind: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    *block = (ArenaBlock){.older = arena->blocks};
    if (block->older)
        block->older->newer = block;
    arena->blocks = block;
    return block->bytes;
}

static ArenaBlock *unlink_block(Arena *arena, void *bytes)
{
    ArenaBlock *block = (ArenaBlock *)bytes - 1;
    *(block->newer ? &block->newer->older : &arena->blocks) = block->older;
    if (block->older)
        block->older->newer = block->newer;
    return block;
}

static char *add_block(Arena *arena, size_t size)
{
    return link_block(arena, calloc(1, sizeof(ArenaBlock) + size));
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > LARGEST_SHARED)
        return add_block(arena, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size >= arena->room) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t size)
{
    if (old_size > LARGEST_SHARED)
        return link_block(arena, realloc(unlink_block(arena, memory), sizeof(ArenaBlock) + size));
    void *grown = size > LARGEST_SHARED ? link_block(arena, malloc(sizeof(ArenaBlock) + size))
                                        : arena_alloc(arena, size);
    return old_size ? memcpy(grown, memory, old_size) : grown;
}

void arena_release(Arena *arena, void *memory, size_t size)
{
    if (size > LARGEST_SHARED)
        free(unlink_block(arena, memory));
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *older = arena->blocks->older;
        free(arena->blocks);
        arena->blocks = older;
    }
    *arena = (Arena){0};
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list args)
{
    va_list measuring;
    va_copy(measuring, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measuring) + 1;
    va_end(measuring);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, args);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}
