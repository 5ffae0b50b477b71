// Reads the load commands of a Mach-O file, or of each image in a fat one.
#include "bundle/reader.h"

#define MAGIC_32 0xfeedfaceU
#define MAGIC_64 0xfeedfacfU
#define FAT_MAGIC_32 0xcafebabeU
#define FAT_MAGIC_64 0xcafebabfU
#define LC_REQ_DYLD 0x80000000U

enum { MH_EXECUTE = 2, MH_DYLIB = 6, MH_BUNDLE = 8 };
enum { CPU_I386 = 7, CPU_X86_64 = 0x1000007, CPU_ARM64 = 0x100000c };
// Java's class files have the fat magic too, followed by a version that is at least this.
enum { FIRST_JAVA_VERSION = 43 };

enum {
    LC_SEGMENT = 0x1,
    LC_LOAD_DYLIB = 0xc,
    LC_ID_DYLIB = 0xd,
    LC_LOAD_WEAK_DYLIB = 0x18,
    LC_SEGMENT_64 = 0x19,
    LC_UUID = 0x1b,
    LC_RPATH = 0x1c,
    LC_CODE_SIGNATURE = 0x1d,
    LC_REEXPORT_DYLIB = 0x1f,
    LC_LAZY_LOAD_DYLIB = 0x20,
    LC_LOAD_UPWARD_DYLIB = 0x23,
};

typedef struct {
    uint64_t kind, start, end;
} LoadCommand;

static const char *arch_name(uint32_t processor)
{
    if (processor == CPU_ARM64)
        return "aarch64";
    if (processor == CPU_X86_64)
        return "x86_64";
    return processor == CPU_I386 ? "i386" : NULL;
}

static uint64_t field(Reader *reader, LoadCommand command, uint64_t at, unsigned width)
{
    if (at + width > command.end - command.start)
        reader_fail(reader, "its load commands are damaged");
    return reader_number(reader, command.start + at, width);
}

static const char *name_in(Reader *reader, LoadCommand command)
{
    return reader_name(reader, command.start + field(reader, command, 8, 4), command.end);
}

// Lowers `lowest` to where the segment's first contents lie in the file.
static void read_segment(Reader *reader, LoadCommand command, uint64_t *lowest)
{
    uint64_t word = command.kind == LC_SEGMENT_64 ? 8 : 4;
    uint64_t offset = field(reader, command, 24 + 2 * word, (unsigned)word);
    uint64_t size = field(reader, command, 24 + 3 * word, (unsigned)word);
    if (size && reader_require(reader, offset, size) && offset && offset < *lowest)
        *lowest = offset;
    uint64_t count = field(reader, command, 32 + 4 * word, 4);
    for (uint64_t i = 0; i < count && !reader->fault; i++) {
        uint64_t section = 40 + 4 * word + i * (word == 8 ? 80 : 68);
        offset = field(reader, command, section + 32 + 2 * word, 4);
        if (offset && offset < *lowest)
            *lowest = offset;
    }
}

static void read_command(Reader *reader, LoadCommand command, Image *image, uint64_t *lowest)
{
    Arena *arena = reader->arena;
    switch (command.kind) {
    case LC_SEGMENT:
    case LC_SEGMENT_64:
        read_segment(reader, command, lowest);
        break;
    case LC_ID_DYLIB:
        image->own_name = name_in(reader, command);
        break;
    case LC_LOAD_DYLIB:
    case LC_LOAD_WEAK_DYLIB:
    case LC_REEXPORT_DYLIB:
    case LC_LAZY_LOAD_DYLIB:
    case LC_LOAD_UPWARD_DYLIB:
        LIST_PUSH(arena, &image->needs, name_in(reader, command));
        if (command.kind == LC_LOAD_WEAK_DYLIB)
            LIST_PUSH(arena, &image->weak_needs, image->needs.items[image->needs.count - 1]);
        break;
    case LC_RPATH:
        LIST_PUSH(arena, &image->rpaths, name_in(reader, command));
        break;
    case LC_UUID:
        if (!image->build_id)
            image->build_id = reader_hex(reader, command.start + 8, 16);
        break;
    case LC_CODE_SIGNATURE:
        image->mach_o.is_signed =
            reader_require(reader, field(reader, command, 8, 4), field(reader, command, 12, 4));
        break;
    default:
        break;
    }
}

static bool read_image(Reader *reader, Binary *binary)
{
    reader->is_big_endian = false;
    uint64_t magic = reader_number(reader, 0, 4);
    if (magic != MAGIC_32 && magic != MAGIC_64)
        return false;
    uint64_t type = reader_number(reader, 12, 4);
    if (type != MH_EXECUTE && type != MH_DYLIB && type != MH_BUNDLE)
        reader_fail(reader, "it is neither a program nor a shared library");
    binary->format = FORMAT_MACH_O;
    binary->is_library = type != MH_EXECUTE;

    Image *image = reader_add_image(reader, binary);
    image->processor = (uint32_t)reader_number(reader, 4, 4);
    image->arch = arch_name(image->processor);
    image->mach_o.needs_signature = image->processor == CPU_ARM64;

    uint64_t at = magic == MAGIC_64 ? 32 : 28, lowest = reader->size;
    uint64_t count = reader_number(reader, 16, 4), end = at + reader_number(reader, 20, 4);
    for (uint64_t i = 0; i < count && !reader->fault; i++) {
        LoadCommand command = {.kind = reader_number(reader, at, 4) & ~LC_REQ_DYLD,
                               .start = at,
                               .end = at + reader_number(reader, at + 4, 4)};
        if (command.end < at + 8 || command.end > end)
            reader_fail(reader, "its load commands are damaged");
        read_command(reader, command, image, &lowest);
        at = command.end;
    }
    if (end > lowest)
        reader_fail(reader, "its load commands run over its code");
    image->mach_o.free_room = lowest - end;
    return true;
}

bool read_mach_o(Reader *reader, Binary *binary)
{
    if (read_image(reader, binary))
        return true;
    reader->is_big_endian = true;
    uint64_t magic = reader_number(reader, 0, 4), count = reader_number(reader, 4, 4);
    if ((magic != FAT_MAGIC_32 && magic != FAT_MAGIC_64) || !count || count >= FIRST_JAVA_VERSION)
        return false;

    unsigned word = magic == FAT_MAGIC_64 ? 8 : 4;
    uint64_t file_size = reader->size;
    for (uint64_t i = 0; i < count && !reader->fault; i++) {
        uint64_t entry = 8 + i * (word == 8 ? 32 : 20);
        uint64_t start = reader_number(reader, entry + 8, word);
        uint64_t size = reader_number(reader, entry + 8 + word, word);
        reader_require(reader, start, size);
        reader->start = start, reader->size = size;
        if (!read_image(reader, binary))
            reader_fail(reader, "it is neither a program nor a shared library");
        reader->start = 0, reader->size = file_size, reader->is_big_endian = true;
    }
    return true;
}
