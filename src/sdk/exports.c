#include "sdk/exports.h"

#include "base/elf.h"
#include "base/os.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const char *path;
    uint64_t size;
} File;

// The bytes are followed by a terminator. Their start is NULL if the file does not have them all.
static Slice read_part(const File *file, uint64_t offset, uint64_t size)
{
    if (offset > file->size || size > file->size - offset)
        return (Slice){0};
    char *bytes = arena_alloc(file->arena, (size_t)size + 1);
    bool is_read = os_read_at(file->path, offset, bytes, (size_t)size);
    return is_read ? (Slice){bytes, (size_t)size} : (Slice){0};
}

static bool read_dynamic_symbols(const File *file, const ElfHeader *elf, Map *symbols)
{
    Slice table = read_part(file, elf->sections_at, elf->section_count * elf->section_size);
    for (size_t at = 0; at < table.length; at += elf->section_size) {
        ElfSection section = elf_section(elf, table, at);
        if (section.type != ELF_DYNAMIC_SYMBOLS || section.link >= elf->section_count)
            continue;
        ElfSection strings = elf_section(elf, table, section.link * elf->section_size);
        Slice entries = read_part(file, section.offset, section.size);
        Slice names = read_part(file, strings.offset, strings.size);
        for (size_t entry = 0; entry < entries.length; entry += elf->symbol_size) {
            ElfSymbol symbol = elf_symbol(elf, entries, entry);
            if (symbol.is_defined && symbol.name < names.length)
                map_put(file->arena, symbols, names.start + symbol.name, names.start);
        }
        return entries.start && names.start;
    }
    return false;
}

// The first member is the index: a count, as many offsets, and then the names.
static bool read_archive(const File *file, Slice header, Map *symbols)
{
    enum { SIZE_AT = 56 };
    Slice index = read_part(file, header.length, strtoull(header.start + SIZE_AT, NULL, 10));
    uint64_t count = bytes_number((Bytes){index, .is_big_endian = true}, 0, 4);
    for (uint64_t at = 4 + 4 * count; at < index.length; at += strlen(index.start + at) + 1)
        map_put(file->arena, symbols, index.start + at, index.start);
    return index.length >= 4;
}

bool exports_read(Arena *arena, const char *path, Map *symbols)
{
    enum { ARCHIVE_HEADER_SIZE = 68 }; // with that of its first member; ELF's is shorter
    File file = {arena, path, os_file_size(path)};
    Slice header = read_part(&file, 0, ARCHIVE_HEADER_SIZE);
    ElfHeader elf = elf_header(header);
    if (elf.word)
        return read_dynamic_symbols(&file, &elf, symbols);
    return header.start && text_starts_with(header.start, "!<arch>\n/ ") &&
           read_archive(&file, header, symbols);
}
