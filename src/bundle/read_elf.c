// Reads ELF as the loader does: through the program headers, since sections may be stripped.
#include "base/elf.h"
#include "bundle/reader.h"
#include "model/target.h"

enum { ET_EXEC = 2, ET_DYN = 3 };
enum { EM_386 = 3, EM_X86_64 = 62, PT_GNU_STACK = 0x6474e551, PF_X = 1 };
enum {
    DT_FLAGS_1 = 0x6ffffffb,
    DF_1_PIE = 0x8000000,
    DT_VERDEF = 0x6ffffffc,
    DT_VERNEED = 0x6ffffffe
};
enum {
    PT_LOAD = 1,
    PT_DYNAMIC = 2,
    PT_INTERP = 3,
    PT_NOTE = 4,
    NT_GNU_BUILD_ID = 3,
    NOTE_HEADER_SIZE = 12
};
enum { DT_NULL = 0, DT_NEEDED = 1, DT_STRTAB = 5, DT_STRSZ = 10, DT_SONAME = 14 };
enum { DT_RPATH = 15, DT_RUNPATH = 29, DT_AUXILIARY = 0x7ffffffd, DT_FILTER = 0x7fffffff };
enum { SHT_GNU_VERDEF = 0x6ffffffd, SHT_GNU_VERNEED = 0x6ffffffe };

typedef struct {
    uint64_t type, offset, address, size, align;
} Segment;

typedef struct {
    Reader *reader;
    ElfHeader header;
    LIST(Segment) segments;
    bool describes_stack, has_executable_stack;
} Elf;

static uint64_t word_at(const Elf *elf, uint64_t base, uint64_t index)
{
    return reader_number(elf->reader, base + index * elf->header.word, elf->header.word);
}

static void read_segments(Elf *elf)
{
    Reader *reader = elf->reader;
    bool is_64 = elf->header.word == 8;
    uint64_t table = word_at(elf, 24, 1);
    uint64_t entry_size = reader_number(reader, is_64 ? 54 : 42, 2);
    uint64_t count = reader_number(reader, is_64 ? 56 : 44, 2);
    if (entry_size != (is_64 ? 56 : 32))
        reader_fail(reader, "its program headers are damaged");
    for (uint64_t i = 0; i < count && reader_require(reader, table, count * entry_size); i++) {
        uint64_t at = table + i * entry_size;
        Segment segment = {.type = reader_number(reader, at, 4),
                           .offset = word_at(elf, at, 1),
                           .address = word_at(elf, at, 2),
                           .size = word_at(elf, at, 4),
                           .align = word_at(elf, at, is_64 ? 6 : 7)};
        if (segment.type == PT_GNU_STACK) {
            elf->describes_stack = true;
            elf->has_executable_stack = reader_number(reader, at + (is_64 ? 4 : 24), 4) & PF_X;
        }
        if (segment.size && reader_require(reader, segment.offset, segment.size))
            LIST_PUSH(reader->arena, &elf->segments, segment);
    }
}

static const Segment *find_segment(const Elf *elf, uint64_t type)
{
    FOR_EACH (segment, elf->segments)
        if (segment.type == type)
            return &elf->segments.items[segment_index];
    return NULL;
}

static uint64_t offset_of_address(const Elf *elf, uint64_t address)
{
    FOR_EACH (segment, elf->segments)
        if (segment.type == PT_LOAD && address >= segment.address &&
            address - segment.address < segment.size)
            return segment.offset + (address - segment.address);
    reader_fail(elf->reader, "a table of its names is outside its segments");
    return 0;
}

static const char *find_build_id(const Elf *elf, Segment notes)
{
    enum { MOST_NOTES = 64, OWNER_SIZE = sizeof "GNU" };
    Reader *reader = elf->reader;
    uint64_t padding = notes.align == 8 ? 7 : 3, at = 0;
    for (int i = 0; i < MOST_NOTES && at + NOTE_HEADER_SIZE <= notes.size; i++) {
        uint64_t owner_size = reader_number(reader, notes.offset + at, 4);
        uint64_t size = reader_number(reader, notes.offset + at + 4, 4);
        uint64_t type = reader_number(reader, notes.offset + at + 8, 4);
        uint64_t contents = (at + NOTE_HEADER_SIZE + owner_size + padding) & ~padding;
        if (type == NT_GNU_BUILD_ID && owner_size == OWNER_SIZE && size &&
            contents + size <= notes.size)
            return reader_hex(reader, notes.offset + contents, size);
        at = (contents + size + padding) & ~padding;
    }
    return NULL;
}

// Gives each entry in turn, until the one that ends the table.
static bool next_entry(const Elf *elf, Segment *rest, uint64_t *tag, uint64_t *value)
{
    uint64_t entry_size = 2 * (uint64_t)elf->header.word;
    if (rest->size < entry_size)
        return false;
    *tag = word_at(elf, rest->offset, 0);
    *value = word_at(elf, rest->offset, 1);
    rest->offset += entry_size;
    rest->size -= entry_size;
    return *tag != DT_NULL;
}

// To the loader an empty entry is the working folder.
static Strings split_rpaths(Reader *reader, const char *text)
{
    Strings rpaths = {0};
    for (bool has_more = *text; has_more && reader_count_name(reader);) {
        size_t length = strcspn(text, ":");
        LIST_PUSH(reader->arena, &rpaths,
                  length ? arena_strndup(reader->arena, text, length) : ".");
        has_more = text[length] == ':';
        text += length + 1;
    }
    return rpaths;
}

// Whether a symbol or a version has its name in that part of the string table. Every word of the
// version tables is taken for a name, since a wrong "yes" does no harm.
static bool has_name_within(const Elf *elf, uint64_t first, uint64_t end)
{
    Reader *reader = elf->reader;
    const ElfHeader *header = &elf->header;
    uint64_t bytes_left = reader->size;
    for (uint64_t i = 0; i < header->section_count && !reader->fault; i++) {
        char room[ELF_HEADER_SIZE]; // a section's header is no larger than the file's
        uint64_t entry = header->sections_at + i * header->section_size;
        ElfSection section =
            elf_section(header, reader_copy(reader, entry, room, header->section_size), 0);
        bool has_symbols = section.type == ELF_DYNAMIC_SYMBOLS;
        if (!has_symbols && section.type != SHT_GNU_VERDEF && section.type != SHT_GNU_VERNEED)
            continue;
        uint64_t offset = section.offset, size = section.size;
        uint64_t step = has_symbols ? header->symbol_size : 4;
        if (size > bytes_left)
            reader_fail(reader, "its sections are larger than the file");
        bytes_left -= size;
        for (uint64_t at = 0; at + step <= size && reader_require(reader, offset, size);
             at += step) {
            uint64_t name = reader_number(reader, offset + at, 4);
            if (name >= first && name < end)
                return true;
        }
    }
    return false;
}

// A filter takes its symbols from the library that it names, so the loader needs that one too.
static bool is_need(uint64_t tag)
{
    return tag == DT_NEEDED || tag == DT_FILTER || tag == DT_AUXILIARY;
}

static bool is_text_shared(const Elf *elf, Segment dynamic, uint64_t strings, uint64_t first,
                           size_t length)
{
    uint64_t tag, value;
    while (next_entry(elf, &dynamic, &tag, &value))
        if ((is_need(tag) || tag == DT_SONAME) && value >= first && value < first + length)
            return true;
    return (first && reader_number(elf->reader, strings + first - 1, 1)) ||
           has_name_within(elf, first, first + length);
}

static const char *string_at(const Elf *elf, FileRange strings, uint64_t place_of_index)
{
    uint64_t index = reader_number(elf->reader, place_of_index, 4);
    return reader_name(elf->reader, strings.offset + (index < strings.size ? index : strings.size),
                       strings.offset + strings.size);
}

// The version tables are chains, in which each entry says how far it is to the next. Returns 0 at
// the end.
static uint64_t follow(const Elf *elf, uint64_t entry, unsigned distance_at)
{
    uint64_t distance = reader_number(elf->reader, entry + distance_at, 4);
    return distance && !elf->reader->fault ? entry + distance : 0;
}

static void read_versions(const Elf *elf, FileRange strings, uint64_t entry, Image *image)
{
    enum { FIRST_NAME_AT = 12, NEXT_AT = 16, MOST_VERSIONS = 1024 };
    for (; entry && image->elf.versions.count < MOST_VERSIONS; entry = follow(elf, entry, NEXT_AT))
        LIST_PUSH(elf->reader->arena, &image->elf.versions,
                  string_at(elf, strings, follow(elf, entry, FIRST_NAME_AT)));
}

static void read_needed_versions(const Elf *elf, FileRange strings, uint64_t entry, Image *image)
{
    enum { FILE_AT = 4, FIRST_VERSION_AT = 8, NAME_AT = 8, NEXT_AT = 12 };
    for (; entry; entry = follow(elf, entry, NEXT_AT)) {
        const char *library = string_at(elf, strings, entry + FILE_AT);
        for (uint64_t at = follow(elf, entry, FIRST_VERSION_AT); at; at = follow(elf, at, NEXT_AT))
            LIST_PUSH(elf->reader->arena, &image->elf.needed_versions,
                      ((NeededVersion){library, string_at(elf, strings, at + NAME_AT)}));
    }
}

static void list_data(const Elf *elf, FileRange strings, Image *image)
{
    Arena *arena = elf->reader->arena;
    FOR_EACH (segment, elf->segments) {
        uint64_t start = segment.offset, end = start + segment.size;
        if (segment.type != PT_LOAD)
            continue;
        if (strings.offset >= start && strings.offset < end) {
            LIST_PUSH(arena, &image->elf.data, ((FileRange){start, strings.offset - start}));
            start = strings.offset + strings.size;
        }
        if (start < end)
            LIST_PUSH(arena, &image->elf.data, ((FileRange){start, end - start}));
    }
}

// 0 if there is no such entry.
static uint64_t dynamic_value(const Elf *elf, Segment dynamic, uint64_t wanted)
{
    uint64_t tag, value, found = 0;
    while (next_entry(elf, &dynamic, &tag, &value))
        found = tag == wanted ? value : found;
    return found;
}

static uint64_t dynamic_table(const Elf *elf, Segment dynamic, uint64_t tag)
{
    uint64_t address = dynamic_value(elf, dynamic, tag);
    return address ? offset_of_address(elf, address) : 0;
}

static void read_dynamic(const Elf *elf, Segment dynamic, Image *image)
{
    Reader *reader = elf->reader;
    uint64_t tag, value, size = dynamic_value(elf, dynamic, DT_STRSZ);
    uint64_t strings = offset_of_address(elf, dynamic_value(elf, dynamic, DT_STRTAB));
    if (!reader_require(reader, strings, size))
        return;
    FileRange table = {strings, size};
    read_versions(elf, table, dynamic_table(elf, dynamic, DT_VERDEF), image);
    read_needed_versions(elf, table, dynamic_table(elf, dynamic, DT_VERNEED), image);
    list_data(elf, table, image);

    const char *rpaths = NULL;
    uint64_t rpaths_at = 0;
    for (Segment rest = dynamic; next_entry(elf, &rest, &tag, &value);) {
        if (!is_need(tag) && tag != DT_SONAME && tag != DT_RPATH && tag != DT_RUNPATH)
            continue;
        const char *name =
            reader_name(reader, strings + (value < size ? value : size), strings + size);
        if (is_need(tag))
            LIST_PUSH(reader->arena, &image->needs, name);
        if (is_need(tag) && tag != DT_NEEDED)
            LIST_PUSH(reader->arena, &image->elf.filtees, name);
        if (tag == DT_AUXILIARY)
            LIST_PUSH(reader->arena, &image->weak_needs, name);
        image->own_name = tag == DT_SONAME ? name : image->own_name;
        image->elf.has_rpath |= tag == DT_RPATH;
        image->elf.has_runpath |= tag == DT_RUNPATH;
        if (tag == DT_RUNPATH || (tag == DT_RPATH && !image->elf.has_runpath))
            rpaths = name, rpaths_at = value;
    }
    if (!rpaths)
        return;
    image->rpaths = split_rpaths(reader, rpaths);
    image->elf.shares_rpath_text = is_text_shared(elf, dynamic, strings, rpaths_at, strlen(rpaths));
}

bool read_elf(Reader *reader, Binary *binary)
{
    char room[ELF_HEADER_SIZE];
    size_t size = reader->size < sizeof room ? (size_t)reader->size : sizeof room;
    ElfHeader header = elf_header(reader_copy(reader, 0, room, size));
    if (!header.word)
        return false;
    // The header of a 32-bit file is shorter, and the program headers then follow it.
    reader_require(reader, 0, sizeof room);
    reader->is_big_endian = header.is_big_endian;
    Elf elf = {.reader = reader, .header = header};
    unsigned type = header.type, machine = header.machine;
    if (type != ET_EXEC && type != ET_DYN)
        reader_fail(reader, "it is neither a program nor a shared library");
    binary->format = FORMAT_ELF;
    binary->is_library = type == ET_DYN;

    Image *image = reader_add_image(reader, binary);
    image->processor = machine | header.word << 16 | (uint32_t)reader->is_big_endian << 24;
    image->arch = target_arch_of_elf(machine, header.word == 8, reader->is_big_endian);
    read_segments(&elf);
    FOR_EACH (segment, elf.segments) {
        if (segment.type == PT_NOTE && !image->build_id)
            image->build_id = find_build_id(&elf, segment);
        if (segment.type == PT_LOAD && segment.align &&
            segment.address % segment.align != segment.offset % segment.align)
            image->elf.is_misaligned = true;
    }
    const Segment *dynamic = find_segment(&elf, PT_DYNAMIC);
    if (dynamic)
        read_dynamic(&elf, *dynamic, image);
    // A library can be made to run too, as the C library is.
    binary->is_program = type == ET_EXEC ||
                         (dynamic && (dynamic_value(&elf, *dynamic, DT_FLAGS_1) & DF_1_PIE)) ||
                         (find_segment(&elf, PT_INTERP) && !image->own_name);
    // On x86 a file that does not say counts as asking for one.
    image->elf.has_executable_stack =
        elf.describes_stack ? elf.has_executable_stack : machine == EM_386 || machine == EM_X86_64;
    return true;
}
