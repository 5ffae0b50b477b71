// Bounds-checked reads from a file, through a small window. After the first fault every read gives
// zero or "", so a format's reader checks for faults only in its loops.
#pragma once

#include "base/text.h"
#include "bundle/binary.h"

typedef struct {
    Arena *arena;
    const char *path;
    uint64_t start, size; // of the part being read; offsets count from its start
    bool is_big_endian;
    const char *fault;
    unsigned name_count, name_bytes;
    uint64_t window_start, window_size;
    unsigned char window[4096];
} Reader;

// Only the first fault is kept.
void reader_fail(Reader *reader, const char *fault);
// Fails unless those bytes exist.
bool reader_require(Reader *reader, uint64_t offset, uint64_t size);

uint64_t reader_number(Reader *reader, uint64_t offset, unsigned width);
Slice reader_copy(Reader *reader, uint64_t offset, char *into, size_t size);
// Fails once the file has given too many names.
bool reader_count_name(Reader *reader);
// A string whose terminator comes before `end`.
const char *reader_name(Reader *reader, uint64_t offset, uint64_t end);
const char *reader_hex(Reader *reader, uint64_t offset, uint64_t size);

Image *reader_add_image(Reader *reader, Binary *binary);

// Each returns false if the file is of another format.
bool read_elf(Reader *reader, Binary *binary);
bool read_mach_o(Reader *reader, Binary *binary);
bool read_pe(Reader *reader, Binary *binary);
