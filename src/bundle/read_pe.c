// Reads the names of the DLLs that a PE file imports, at its start or at the first call.
#include "bundle/reader.h"

enum { DOS_MAGIC = 0x5a4d, PE_OFFSET_AT = 0x3c, PE_MAGIC = 0x4550, OPTIONAL_HEADER_AT = 24 };
enum { PE32_PLUS = 0x20b, IMAGE_FILE_DLL = 0x2000, SECTION_SIZE = 40 };
enum { MACHINE_I386 = 0x14c, MACHINE_AMD64 = 0x8664, MACHINE_ARM64 = 0xaa64 };

typedef struct {
    uint64_t address, offset, size;
} Section;

typedef struct {
    Reader *reader;
    uint64_t directories, directory_count;
    LIST(Section) sections;
} Pe;

typedef struct {
    unsigned directory, entry_size, name_at;
} ImportTable;

static const ImportTable imports = {1, 20, 12}, delayed_imports = {13, 32, 4};

static const char *arch_name(uint32_t processor)
{
    if (processor == MACHINE_ARM64)
        return "aarch64";
    if (processor == MACHINE_AMD64)
        return "x86_64";
    return processor == MACHINE_I386 ? "i386" : NULL;
}

static void read_sections(Pe *pe, uint64_t table, uint64_t count)
{
    Reader *reader = pe->reader;
    for (uint64_t at = table; at < table + count * SECTION_SIZE && !reader->fault;
         at += SECTION_SIZE) {
        Section section = {.address = reader_number(reader, at + 12, 4),
                           .size = reader_number(reader, at + 16, 4),
                           .offset = reader_number(reader, at + 20, 4)};
        if (section.size && reader_require(reader, section.offset, section.size))
            LIST_PUSH(reader->arena, &pe->sections, section);
    }
}

static uint64_t offset_of_address(const Pe *pe, uint64_t address)
{
    FOR_EACH (section, pe->sections)
        if (address >= section.address && address - section.address < section.size)
            return section.offset + (address - section.address);
    reader_fail(pe->reader, "its imports are outside its sections");
    return 0;
}

static void read_imports(const Pe *pe, ImportTable table, Image *image)
{
    Reader *reader = pe->reader;
    if (table.directory >= pe->directory_count)
        return;
    uint64_t address = reader_number(reader, pe->directories + 8 * (uint64_t)table.directory, 4);
    if (!address)
        return;
    uint64_t name;
    for (uint64_t at = offset_of_address(pe, address);
         (name = reader_number(reader, at + table.name_at, 4)); at += table.entry_size)
        LIST_PUSH(reader->arena, &image->needs,
                  reader_name(reader, offset_of_address(pe, name), reader->size));
}

bool read_pe(Reader *reader, Binary *binary)
{
    reader->is_big_endian = false;
    if (reader_number(reader, 0, 2) != DOS_MAGIC)
        return false;
    uint64_t header = reader_number(reader, PE_OFFSET_AT, 4);
    if (reader_number(reader, header, 4) != PE_MAGIC)
        return false;
    binary->format = FORMAT_PE;
    binary->is_library = reader_number(reader, header + 22, 2) & IMAGE_FILE_DLL;

    Image *image = reader_add_image(reader, binary);
    image->processor = (uint32_t)reader_number(reader, header + 4, 2);
    image->arch = arch_name(image->processor);

    uint64_t optional = header + OPTIONAL_HEADER_AT;
    Pe pe = {.reader = reader};
    pe.directories = optional + (reader_number(reader, optional, 2) == PE32_PLUS ? 112 : 96);
    pe.directory_count = reader_number(reader, pe.directories - 4, 4);
    read_sections(&pe, optional + reader_number(reader, header + 20, 2),
                  reader_number(reader, header + 6, 2));
    read_imports(&pe, imports, image);
    read_imports(&pe, delayed_imports, image);
    return true;
}
