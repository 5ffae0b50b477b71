// Decodes the parts of ELF that several readers need, for either word size and byte order. It reads
// no files: one reader has a whole object in memory, and another only the parts of a huge library.
#pragma once

#include "base/text.h"

// Some of a binary file. Each number past the end reads as zero.
typedef struct {
    Slice slice;
    bool is_big_endian;
} Bytes;

uint64_t bytes_number(Bytes bytes, uint64_t offset, unsigned width);

enum { ELF_HEADER_SIZE = 64, ELF_DYNAMIC_SYMBOLS = 11 };

typedef struct {
    unsigned word; // the size of an address; zero if this is no ELF file
    bool is_big_endian;
    unsigned type, machine;
    uint64_t sections_at, section_count;
    unsigned section_size, symbol_size; // of one entry in each table
} ElfHeader;

typedef struct {
    uint64_t type, offset, size, link, info, entry_size;
} ElfSection;

typedef struct {
    uint64_t name; // its offset in the table of strings
    bool is_defined, is_local, is_weak;
} ElfSymbol;

ElfHeader elf_header(Slice start);
// Each decodes the entry at that offset in `data`.
ElfSection elf_section(const ElfHeader *elf, Slice data, uint64_t at);
ElfSymbol elf_symbol(const ElfHeader *elf, Slice data, uint64_t at);
