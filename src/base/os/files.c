// Reading, writing and comparing files, which is the same on every system.
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64

#include "base/os/system.h"

#include <errno.h>
#include <unistd.h>

// Windows takes a count as an int.
enum { READ_SIZE = 64 << 10, LARGEST_TRANSFER = 1 << 30 };

const char *os_error(void)
{
    return strerror(errno);
}

FileKind os_file_kind(const char *path)
{
    return system_examine(path).kind;
}

uint64_t os_file_size(const char *path)
{
    return system_examine(path).size;
}

bool os_is_newer(const char *a, const char *b)
{
    FileFacts first = system_examine(a), second = system_examine(b);
    return first.kind != FILE_MISSING && second.kind != FILE_MISSING &&
           first.modified > second.modified;
}

bool os_same_file(const char *a, const char *b)
{
    FileFacts first = system_examine(a), second = system_examine(b);
    return first.kind != FILE_MISSING && first.kind == second.kind &&
           first.device == second.device && first.number == second.number;
}

static unsigned transfer_size(size_t wanted, size_t limit)
{
    wanted = wanted < limit ? wanted : limit;
    return wanted < LARGEST_TRANSFER ? (unsigned)wanted : LARGEST_TRANSFER;
}

bool descriptor_read_all(int descriptor, size_t limit, size_t expected, Buf *into)
{
    // One byte more than is expected shows the end without a second call.
    for (size_t wanted = expected ? expected + 1 : READ_SIZE; limit > 0; wanted = READ_SIZE) {
        unsigned step = transfer_size(wanted, limit);
        ssize_t count = read(descriptor, buf_reserve(into, step), step);
        if (count < 0)
            return false;
        into->length += (size_t)count;
        limit -= (size_t)count;
        if (count == 0 || (size_t)count == expected)
            break;
        expected = 0;
    }
    return true;
}

static bool write_all(int descriptor, const char *bytes, size_t length)
{
    for (size_t written = 0; written < length;) {
        ssize_t count = write(descriptor, bytes + written, transfer_size(length - written, length));
        if (count < 0)
            return false;
        written += (size_t)count;
    }
    return true;
}

// Closes the file, and keeps the reason for an earlier failure.
static bool finish(int descriptor, bool succeeded)
{
    int reason = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded)
        errno = reason;
    return succeeded && closed;
}

bool os_read_file(const char *path, size_t limit, Buf *into)
{
    size_t expected = (size_t)os_file_size(path);
    int descriptor = system_open(path, OPEN_TO_READ);
    return descriptor >= 0 &&
           finish(descriptor, descriptor_read_all(descriptor, limit, expected, into));
}

bool os_read_at(const char *path, uint64_t offset, void *into, size_t size)
{
    int descriptor = system_open(path, OPEN_TO_READ);
    return descriptor >= 0 &&
           finish(descriptor,
                  lseek(descriptor, (off_t)offset, SEEK_SET) >= 0 &&
                      read(descriptor, into, transfer_size(size, size)) == (ssize_t)size);
}

bool os_write_file(const char *path, const Buf *contents)
{
    // Truncating an empty file makes ext4 flush it on closing, so only a used one is.
    int descriptor = system_open(path, os_file_size(path) ? OPEN_TO_OVERWRITE : OPEN_TO_WRITE);
    return descriptor >= 0 &&
           finish(descriptor, write_all(descriptor, contents->bytes, contents->length));
}

static bool copy_all(int from, int to)
{
    char bytes[4 * READ_SIZE];
    ssize_t count;
    while ((count = read(from, bytes, sizeof bytes)) > 0)
        if (!write_all(to, bytes, (size_t)count))
            return false;
    return count == 0;
}

bool os_copy_file(const char *from, const char *to)
{
    int source = system_open(from, OPEN_TO_READ);
    if (source < 0)
        return false;
    int copy = system_open(to, OPEN_NEW);
    return finish(source, copy >= 0 && finish(copy, copy_all(source, copy)));
}
