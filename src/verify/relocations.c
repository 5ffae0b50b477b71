// Reads which symbol each pointer in an object file refers to, from its relocations. It knows ELF,
// COFF and 64-bit Mach-O, and finds none in any other file.
#include "base/elf.h"
#include "verify/verify.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    Slice bytes; // followed by a terminator
    bool is_big_endian;
    Relocations found;
} Object;

// Zero past the end of the file.
static uint64_t number_at(const Object *object, uint64_t offset, unsigned width)
{
    return bytes_number((Bytes){object->bytes, object->is_big_endian}, offset, width);
}

static const char *text_at(const Object *object, uint64_t offset)
{
    return offset < object->bytes.length ? object->bytes.start + offset : "";
}

static ElfSection section_at(const Object *object, const ElfHeader *elf, uint64_t index)
{
    return elf_section(elf, object->bytes, elf->sections_at + index * elf->section_size);
}

static void read_elf_relocations(Object *object, const ElfHeader *elf, ElfSection section)
{
    enum { MIPS = 8 };
    ElfSection symbols = section_at(object, elf, section.link);
    uint64_t names = section_at(object, elf, symbols.link).offset;
    uint64_t base = section_at(object, elf, section.info).offset;
    bool has_symbol_first = object->is_big_endian || elf->machine == MIPS;
    uint64_t end = section.offset + section.size;
    for (uint64_t at = section.offset; at < end && at < object->bytes.length;
         at += section.entry_size) {
        uint64_t index = elf->word == 4 ? number_at(object, at + 4, 4) >> 8
                                        : number_at(object, at + (has_symbol_first ? 8 : 12), 4);
        ElfSymbol symbol =
            elf_symbol(elf, object->bytes, symbols.offset + index * elf->symbol_size);
        Relocation relocation = {.offset = base + number_at(object, at, elf->word),
                                 .symbol = text_at(object, names + symbol.name),
                                 .is_defined = symbol.is_defined,
                                 .is_static = symbol.is_local,
                                 .is_weak = symbol.is_weak};
        LIST_PUSH(object->arena, &object->found, relocation);
    }
}

static void read_elf_object(Object *object, const ElfHeader *elf)
{
    enum { WITH_ADDENDS = 4, WITHOUT_ADDENDS = 9 };
    for (uint64_t i = 0; i < elf->section_count; i++) {
        ElfSection section = section_at(object, elf, i);
        if ((section.type == WITH_ADDENDS || section.type == WITHOUT_ADDENDS) && section.entry_size)
            read_elf_relocations(object, elf, section);
    }
}

// The other two refer to what the file defines by its section, so they tell only of what it lacks.

static void read_coff_object(Object *object)
{
    enum { HEADER = 20, SECTION = 40, RELOCATION = 10, SYMBOL = 18, SHORT_NAME = 8 };
    uint64_t symbols = number_at(object, 8, 4), names = symbols + number_at(object, 12, 4) * SYMBOL;
    for (uint64_t i = 0; i < number_at(object, 2, 2); i++) {
        uint64_t section = HEADER + i * SECTION;
        for (uint64_t j = 0; j < number_at(object, section + 32, 2); j++) {
            uint64_t at = number_at(object, section + 24, 4) + j * RELOCATION;
            uint64_t symbol = symbols + number_at(object, at + 4, 4) * SYMBOL;
            const char *name = text_at(object, symbol);
            if (!*name)
                name = text_at(object, names + number_at(object, symbol + 4, 4));
            else if (strlen(name) > SHORT_NAME)
                name = arena_strndup(object->arena, name, SHORT_NAME);
            Relocation relocation = {number_at(object, section + 20, 4) + number_at(object, at, 4),
                                     .symbol = name};
            if (!number_at(object, symbol + 12, 2))
                LIST_PUSH(object->arena, &object->found, relocation);
        }
    }
}

static void read_mach_o_segment(Object *object, uint64_t segment, uint64_t table)
{
    enum { SEGMENT = 72, SECTION = 80, RELOCATION = 8, SYMBOL = 16, EXTERNAL = 1 << 27 };
    uint64_t count = number_at(object, segment + 64, 4);
    for (uint64_t i = 0; i < count && i < object->bytes.length / SECTION; i++) {
        uint64_t section = segment + SEGMENT + i * SECTION, at = number_at(object, section + 56, 4);
        uint64_t end = at + number_at(object, section + 60, 4) * RELOCATION;
        for (; at < end && at < object->bytes.length; at += RELOCATION) {
            uint64_t details = number_at(object, at + 4, 4);
            uint64_t symbol = number_at(object, table + 8, 4) + (details & 0xffffff) * SYMBOL;
            uint64_t name = number_at(object, table + 16, 4) + number_at(object, symbol, 4);
            Relocation relocation = {number_at(object, section + 48, 4) + number_at(object, at, 4),
                                     .symbol = text_at(object, name)};
            if (details & EXTERNAL && !number_at(object, symbol + 5, 1))
                LIST_PUSH(object->arena, &object->found, relocation);
        }
    }
}

static void read_mach_o_object(Object *object)
{
    enum { HEADER = 32, SYMBOL_TABLE = 2, SEGMENT = 0x19 };
    uint64_t segment = 0, table = 0, end = HEADER + number_at(object, 20, 4);
    for (uint64_t at = HEADER, size; at < end && (size = number_at(object, at + 4, 4));
         at += size) {
        if (number_at(object, at, 4) == SEGMENT) // an object file has only one
            segment = at;
        else if (number_at(object, at, 4) == SYMBOL_TABLE)
            table = at;
    }
    if (segment && table)
        read_mach_o_segment(object, segment, table);
}

static int compare_offsets(const void *a, const void *b)
{
    uint64_t first = ((const Relocation *)a)->offset, second = ((const Relocation *)b)->offset;
    return (first > second) - (first < second);
}

Relocations relocations_read(Buf *file, const Target *target)
{
    Object object = {file->arena, {buf_text(file), file->length}, target->is_big_endian, {0}};
    ElfHeader elf = elf_header(object.bytes);
    if (elf.word)
        read_elf_object(&object, &elf);
    else if (number_at(&object, 0, 4) == 0xfeedfacf)
        read_mach_o_object(&object);
    else if (target->os == OS_WINDOWS)
        read_coff_object(&object);
    if (object.found.count)
        qsort(object.found.items, object.found.count, sizeof(Relocation), compare_offsets);
    return object.found;
}

const Relocation *relocations_at(Relocations relocations, uint64_t offset)
{
    Relocation key = {.offset = offset};
    return relocations.count
               ? bsearch(&key, relocations.items, relocations.count, sizeof key, compare_offsets)
               : NULL;
}
