// Finds the names of libraries among the strings that an ELF file's own code can use.
#include "bundle/binary.h"

#include "base/os.h"
#include "base/text.h"

enum { STEP = 128 << 10, LONGEST_NAME = 255, MOST_NAMES = 4096 };

static bool is_name_char(char c)
{
    return is_word_char(c) || is_one_of(c, "+-.");
}

// The last part of the string that has ".so" at `dot`, if it looks like a file's name.
static Slice name_around(const char *dot, const char *start, const char *end)
{
    const char *first = dot, *last = dot;
    while (first > start && dot - first < LONGEST_NAME && is_name_char(first[-1]))
        first--;
    while (last < end && last - dot < LONGEST_NAME && is_name_char(*last))
        last++;
    return last < end && !*last ? (Slice){first, (size_t)(last - first)} : (Slice){0};
}

// Each step reads a name's length more on either side, so that it sees whole names.
static void scan_step(Arena *arena, const char *path, FileRange range, uint64_t at, Strings *names)
{
    char bytes[LONGEST_NAME + STEP + LONGEST_NAME];
    size_t before = at ? LONGEST_NAME : 0;
    uint64_t left = range.size - at;
    size_t own = left < STEP ? (size_t)left : STEP;
    size_t size = before + (left < STEP + LONGEST_NAME ? (size_t)left : STEP + LONGEST_NAME);
    if (!os_read_at(path, range.offset + at - before, bytes, size))
        return;
    const char *own_end = bytes + before + own, *end = bytes + size;
    for (const char *dot = bytes + before; (dot = memchr(dot, '.', (size_t)(own_end - dot)));
         dot++) {
        bool is_extension = end - dot > 3 && dot[1] == 's' && dot[2] == 'o';
        Slice name = is_extension ? name_around(dot, bytes, end) : (Slice){0};
        if (name.length && names->count < MOST_NAMES)
            LIST_PUSH(arena, names, arena_strndup(arena, name.start, name.length));
    }
}

Strings elf_library_names_in_data(Arena *arena, const char *path, const Binary *binary)
{
    Strings names = {0};
    FOR_EACH (range, binary->images.items[0]->elf.data)
        for (uint64_t at = 0; at < range.size; at += STEP)
            scan_step(arena, path, range, at, &names);
    return names;
}
