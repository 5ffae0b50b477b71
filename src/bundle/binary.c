#include "bundle/binary.h"

#include "base/os.h"
#include "base/text.h"
#include "bundle/reader.h"

static const char *fault_of_kind(const char *path)
{
    switch (os_file_kind(path)) {
    case FILE_MISSING:
        return os_error();
    case FILE_DIRECTORY:
        return "it is a folder";
    case FILE_SPECIAL:
        return "it is not a regular file";
    case FILE_REGULAR:
        break;
    }
    return NULL;
}

const Binary *binary_read(Arena *arena, const char *path, const char **fault)
{
    Reader reader = {.arena = arena, .path = path, .fault = fault_of_kind(path)};
    reader.size = os_file_size(path);
    Binary *binary = ARENA_NEW(arena, Binary);
    if (reader.size < sizeof(uint64_t) ||
        !(read_elf(&reader, binary) || read_mach_o(&reader, binary) || read_pe(&reader, binary)))
        reader_fail(&reader, "it is not an ELF, Mach-O or PE file");
    *fault = reader.fault;
    if (reader.fault)
        return NULL;

    binary->own_name = binary->images.items[0]->own_name;
    FOR_EACH (image, binary->images) {
        FOR_EACH (need, image->needs)
            strings_add_once(arena, &binary->needs, need);
        FOR_EACH (rpath, image->rpaths)
            strings_add_once(arena, &binary->rpaths, rpath);
    }
    return binary;
}

const Image *binary_image(const Binary *binary, uint32_t processor)
{
    FOR_EACH (image, binary->images)
        if (image->processor == processor)
            return image;
    return NULL;
}

bool binary_can_load(const Binary *binary, const char *need, const Binary *library)
{
    if (library->format != binary->format)
        return false;
    bool is_opened_later = !strings_contain(binary->needs, need);
    FOR_EACH (image, binary->images)
        if ((is_opened_later || strings_contain(image->needs, need)) &&
            !binary_image(library, image->processor))
            return false;
    return true;
}

bool binary_needs_weakly(const Binary *binary, const char *need)
{
    FOR_EACH (image, binary->images)
        if (strings_contain(image->needs, need) && !strings_contain(image->weak_needs, need))
            return false;
    return true;
}

bool binary_is_same_build(const Binary *a, const Binary *b)
{
    FOR_EACH (image, a->images) {
        const Image *other = binary_image(b, image->processor);
        if (!other || !other->build_id || !image->build_id ||
            !text_equal(other->build_id, image->build_id))
            return false;
    }
    return a->images.count == b->images.count;
}

const char *binary_processors(Arena *arena, const Binary *binary)
{
    Strings names = {0};
    FOR_EACH (image, binary->images)
        LIST_PUSH(arena, &names, image->arch ? image->arch : "an unknown processor");
    return strings_join(arena, names, " and ");
}
