// Growable arrays in an arena. A zeroed list is empty.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

#define LIST(Item)                                                                                 \
    struct {                                                                                       \
        __typeof__(Item) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

// `item` is evaluated after the list has grown, so it must not itself add to the list.
#define LIST_PUSH(arena, list, item)                                                               \
    do {                                                                                           \
        if ((list)->count == (list)->capacity)                                                     \
            (list)->items = (__typeof__((list)->items))list_grow(                                  \
                arena, (const void *)(list)->items, &(list)->capacity, sizeof *(list)->items);     \
        (list)->items[(list)->count] = (item);                                                     \
        (list)->count++;                                                                           \
    } while (0)

// Gives an empty list room for this many, which saves the copies that growing leaves behind.
#define LIST_RESERVE(arena, list, room)                                                            \
    ((list)->items = (__typeof__((list)->items))arena_alloc(arena, ((list)->capacity = (room)) *   \
                                                                       sizeof *(list)->items))

// Empties a list that has no copies, and gives its memory back.
#define LIST_RELEASE(arena, list)                                                                  \
    (arena_release(arena, (list)->items, (list)->capacity * sizeof *(list)->items),                \
     (list)->count = (list)->capacity = 0)

// Declares `item`, a copy of each element in turn, and `item_index`. The list may grow meanwhile,
// and is evaluated at every step, so it must not be a call.
#define FOR_EACH(item, list)                                                                       \
    for (size_t item##_index = 0, item##_done = 1; item##_done && item##_index < (list).count;     \
         item##_index++)                                                                           \
        for (__typeof__ (*(list).items)(item) = (item##_done = 0, (list).items[item##_index]);     \
             !item##_done; item##_done = 1)

void *list_grow(Arena *arena, const void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

typedef LIST(const char *) Strings;

bool strings_contain(Strings strings, const char *text);
bool strings_equal(Strings a, Strings b);
void strings_add_once(Arena *arena, Strings *strings, const char *text);
void strings_extend(Arena *arena, Strings *strings, Strings more);
char *strings_join(Arena *arena, Strings strings, const char *separator);
// Splits at any of the separators, and drops empty pieces.
Strings strings_split(Arena *arena, const char *text, const char *separators);
