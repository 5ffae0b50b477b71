#include "bundle/reader.h"

#include "base/os.h"

// These bound the memory that any file can take.
enum { MOST_NAMES = 4096, MOST_NAME_BYTES = 1 << 20, LONGEST_HEX = 64 };

void reader_fail(Reader *reader, const char *fault)
{
    if (!reader->fault)
        reader->fault = fault;
}

bool reader_require(Reader *reader, uint64_t offset, uint64_t size)
{
    if (offset > reader->size || size > reader->size - offset)
        reader_fail(reader, "it is cut short or damaged");
    return !reader->fault;
}

static unsigned char byte_at(Reader *reader, uint64_t offset)
{
    if (!reader_require(reader, offset, 1))
        return 0;
    uint64_t at = reader->start + offset, left = reader->size - offset;
    if (at < reader->window_start || at - reader->window_start >= reader->window_size) {
        reader->window_start = at;
        reader->window_size = left < sizeof reader->window ? left : sizeof reader->window;
        if (!os_read_at(reader->path, at, reader->window, (size_t)reader->window_size)) {
            reader_fail(reader, os_error());
            return 0;
        }
    }
    return reader->window[at - reader->window_start];
}

uint64_t reader_number(Reader *reader, uint64_t offset, unsigned width)
{
    if (!reader_require(reader, offset, width))
        return 0;
    uint64_t number = 0;
    for (unsigned i = 0; i < width; i++)
        number |= (uint64_t)byte_at(reader, offset + i)
                  << 8 * (reader->is_big_endian ? width - 1 - i : i);
    return number;
}

Slice reader_copy(Reader *reader, uint64_t offset, char *into, size_t size)
{
    for (size_t i = 0; i < size; i++)
        into[i] = (char)byte_at(reader, offset + i);
    return (Slice){into, size};
}

bool reader_count_name(Reader *reader)
{
    if (++reader->name_count > MOST_NAMES)
        reader_fail(reader, "its headers hold more than 4096 names");
    return !reader->fault;
}

const char *reader_name(Reader *reader, uint64_t offset, uint64_t end)
{
    Buf name = buf_new(reader->arena);
    for (; !reader->fault; offset++) {
        if (offset >= end)
            reader_fail(reader, "a name in its headers has no end");
        if (++reader->name_bytes > MOST_NAME_BYTES)
            reader_fail(reader, "the names in its headers take more than 1 MB");
        char byte = (char)byte_at(reader, offset);
        if (!byte)
            break;
        buf_putc(&name, byte);
    }
    return reader_count_name(reader) ? buf_text(&name) : "";
}

const char *reader_hex(Reader *reader, uint64_t offset, uint64_t size)
{
    Buf hex = buf_new(reader->arena);
    for (uint64_t i = 0; i < size && i < LONGEST_HEX; i++)
        buf_printf(&hex, "%02x", byte_at(reader, offset + i));
    return buf_text(&hex);
}

Image *reader_add_image(Reader *reader, Binary *binary)
{
    Image *image = ARENA_NEW(reader->arena, Image);
    LIST_PUSH(reader->arena, &binary->images, image);
    return image;
}
