// Most members lie at a fixed offset plus some words.
#include "base/elf.h"

uint64_t bytes_number(Bytes bytes, uint64_t offset, unsigned width)
{
    if (offset > bytes.slice.length || width > bytes.slice.length - offset)
        return 0;
    const uint8_t *first = (const uint8_t *)bytes.slice.start + offset;
    uint64_t number = 0;
    for (unsigned i = 0; i < width; i++)
        number = number << 8 | first[bytes.is_big_endian ? i : width - 1 - i];
    return number;
}

ElfHeader elf_header(Slice start)
{
    enum { MAGIC = 0x464c457f, CLASS_AT = 4, ORDER_AT = 5, CLASS_64 = 2, ORDER_BIG = 2 };
    Bytes bytes = {start, false};
    if (bytes_number(bytes, 0, 4) != MAGIC)
        return (ElfHeader){0};
    bytes.is_big_endian = bytes_number(bytes, ORDER_AT, 1) == ORDER_BIG;
    unsigned word = bytes_number(bytes, CLASS_AT, 1) == CLASS_64 ? 8 : 4;
    return (ElfHeader){.word = word,
                       .is_big_endian = bytes.is_big_endian,
                       .type = (unsigned)bytes_number(bytes, 16, 2),
                       .machine = (unsigned)bytes_number(bytes, 18, 2),
                       .sections_at = bytes_number(bytes, 24 + 2 * word, word),
                       .section_count = bytes_number(bytes, 36 + 3 * word, 2),
                       .section_size = 16 + 6 * word,
                       .symbol_size = 8 + 2 * word};
}

ElfSection elf_section(const ElfHeader *elf, Slice data, uint64_t at)
{
    Bytes bytes = {data, elf->is_big_endian};
    uint64_t word = elf->word;
    return (ElfSection){.type = bytes_number(bytes, at + 4, 4),
                        .offset = bytes_number(bytes, at + 8 + 2 * word, elf->word),
                        .size = bytes_number(bytes, at + 8 + 3 * word, elf->word),
                        .link = bytes_number(bytes, at + 8 + 4 * word, 4),
                        .info = bytes_number(bytes, at + 12 + 4 * word, 4),
                        .entry_size = bytes_number(bytes, at + 16 + 5 * word, elf->word)};
}

ElfSymbol elf_symbol(const ElfHeader *elf, Slice data, uint64_t at)
{
    enum { LOCAL = 0, WEAK = 2 };
    Bytes bytes = {data, elf->is_big_endian};
    uint64_t details = at + (elf->word == 4 ? 12 : 4);
    uint64_t binding = bytes_number(bytes, details, 1) >> 4;
    return (ElfSymbol){.name = bytes_number(bytes, at, 4),
                       .is_defined = bytes_number(bytes, details + 2, 2) != 0,
                       .is_local = binding == LOCAL,
                       .is_weak = binding == WEAK};
}
