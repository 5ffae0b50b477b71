#include "sdk/exports.h"

#include "base/os.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const char *path;
    uint64_t size;
    bool is_big_endian;
} File;

// The bytes are followed by a terminator. NULL if the file does not have them all.
static const unsigned char *read_part(const File *file, uint64_t offset, uint64_t size)
{
    if (offset > file->size || size > file->size - offset)
        return NULL;
    unsigned char *bytes = arena_alloc(file->arena, (size_t)size + 1);
    return os_read_at(file->path, offset, bytes, (size_t)size) ? bytes : NULL;
}

static uint64_t number_at(const File *file, const unsigned char *at, unsigned width)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < width; i++)
        number |= (uint64_t)at[i] << 8 * (file->is_big_endian ? width - 1 - i : i);
    return number;
}

typedef struct {
    const unsigned char *bytes;
    uint64_t size;
} Section;

static Section read_section(const File *file, const unsigned char *header, unsigned word)
{
    uint64_t size = number_at(file, header + 8 + 3 * (size_t)word, word);
    return (Section){read_part(file, number_at(file, header + 8 + 2 * (size_t)word, word), size),
                     size};
}

static bool read_elf(File *file, const unsigned char *header, Map *symbols)
{
    enum { SHT_DYNSYM = 11 };
    bool is_64 = header[4] == 2;
    unsigned word = is_64 ? 8 : 4;
    file->is_big_endian = header[5] == 2;
    uint64_t count = number_at(file, header + (is_64 ? 60 : 48), 2), each = is_64 ? 64 : 40;
    const unsigned char *table =
        read_part(file, number_at(file, header + (is_64 ? 40 : 32), word), count * each);
    for (uint64_t i = 0; table && i < count; i++) {
        const unsigned char *section = table + i * each;
        uint64_t link = number_at(file, section + 8 + 4 * (size_t)word, 4);
        if (number_at(file, section + 4, 4) != SHT_DYNSYM || link >= count)
            continue;
        Section entries = read_section(file, section, word);
        Section names = read_section(file, table + link * each, word);
        uint64_t step = is_64 ? 24 : 16;
        for (uint64_t at = 0; entries.bytes && names.bytes && at + step <= entries.size;
             at += step) {
            uint64_t name = number_at(file, entries.bytes + at, 4);
            bool is_defined = number_at(file, entries.bytes + at + (is_64 ? 6 : 14), 2);
            if (is_defined && name < names.size)
                map_put(file->arena, symbols, (const char *)names.bytes + name, file);
        }
        return entries.bytes && names.bytes;
    }
    return false;
}

// The first member is the index: a count, as many offsets, and then the names.
static bool read_archive(File *file, const unsigned char *header, Map *symbols)
{
    enum { SIZE_AT = 56, INDEX_AT = 68 };
    uint64_t size = strtoull((const char *)header + SIZE_AT, NULL, 10);
    const unsigned char *index = size >= 4 ? read_part(file, INDEX_AT, size) : NULL;
    file->is_big_endian = true;
    for (uint64_t at = index ? 4 + 4 * number_at(file, index, 4) : size; at < size;
         at += strlen((const char *)index + at) + 1)
        map_put(file->arena, symbols, (const char *)index + at, file);
    return index != NULL;
}

bool exports_read(Arena *arena, const char *path, Map *symbols)
{
    enum { HEADER_SIZE = 68 };
    File *file = ARENA_NEW(arena, File);
    *file = (File){arena, path, .size = os_file_size(path)};
    const unsigned char *header = read_part(file, 0, HEADER_SIZE);
    if (header && memcmp(header, "\177ELF", 4) == 0)
        return read_elf(file, header, symbols);
    return header && memcmp(header, "!<arch>\n/ ", 10) == 0 && read_archive(file, header, symbols);
}
