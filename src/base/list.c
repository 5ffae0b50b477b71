#include "base/list.h"

#include "base/buf.h"

#include <string.h>

void *list_grow(Arena *arena, const void *items, size_t *capacity, size_t item_size)
{
    size_t count = *capacity;
    *capacity = count ? count * 2 : 4;
    void *grown = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

bool strings_contain(Strings strings, const char *text)
{
    FOR_EACH (string, strings)
        if (strcmp(string, text) == 0)
            return true;
    return false;
}

bool strings_equal(Strings a, Strings b)
{
    for (size_t i = 0; i < a.count && i < b.count; i++)
        if (strcmp(a.items[i], b.items[i]) != 0)
            return false;
    return a.count == b.count;
}

void strings_add_once(Arena *arena, Strings *strings, const char *text)
{
    if (!strings_contain(*strings, text))
        LIST_PUSH(arena, strings, text);
}

void strings_extend(Arena *arena, Strings *strings, Strings more)
{
    FOR_EACH (string, more)
        LIST_PUSH(arena, strings, string);
}

char *strings_join(Arena *arena, Strings strings, const char *separator)
{
    Buf joined = buf_new(arena);
    FOR_EACH (string, strings)
        BUF_CAT(&joined, string_index ? separator : "", string);
    return buf_text(&joined);
}

Strings strings_split(Arena *arena, const char *text, const char *separators)
{
    Strings pieces = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        LIST_PUSH(arena, &pieces, arena_strndup(arena, text, length));
        text += length;
    }
    return pieces;
}
