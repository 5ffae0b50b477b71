#include "driver/library_names.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"

bool library_is_path(const char *value)
{
    return strpbrk(value, "/\\");
}

bool library_is_beside_program(const char *value)
{
    return library_is_path(value) && is_one_of(*value, "$@");
}

// Where the extension of a library starts, or NULL if the name has none.
static const char *find_extension(const char *name)
{
    const char *versioned = strstr(name, ".so.");
    if (versioned)
        return versioned;
    static const char *const extensions[] = {".so", ".dylib", ".dll", ".DLL", ".a", ".lib", NULL};
    return text_index(path_extension(name), extensions) < 0 ? NULL : path_extension(name);
}

bool library_is_file(const char *value)
{
    return library_is_path(value) || find_extension(value);
}

static const char *without_lib(const char *name)
{
    return text_starts_with(name, "lib") && name[3] && name[3] != '.' ? name + 3 : name;
}

const char *library_short_name(Arena *arena, const char *value)
{
    const char *name = path_name(value);
    if (!find_extension(name))
        return library_is_path(value) ? name : without_lib(name);
    name = without_lib(name);
    return arena_strndup(arena, name, strcspn(name, "."));
}

const char *library_link_name(Arena *arena, const Target *target, const char *value)
{
    const char *name = target->is_msvc ? path_name(value) : without_lib(path_name(value));
    const char *extension = find_extension(name);
    return extension ? arena_strndup(arena, name, (size_t)(extension - name)) : name;
}

// libz.so is for linking: it is missing where only programs run, and may be a linker script. The
// name to load is the shortest versioned one of the same file, the one that the script
// names, or else the newest.
static const char *versioned_name_in(Arena *arena, const char *folder, const char *plain)
{
    Strings files = path_expand(arena, folder, CONCAT(arena, plain, ".*"));
    const char *linked = os_real_path(arena, path_join(arena, folder, plain)), *best = NULL;
    bool is_link = linked && !text_equal(path_name(linked), plain);
    const char *script = linked ? path_linker_script(arena, linked) : NULL;
    FOR_EACH (file, files) {
        if (script && !strstr(script, path_name(file)))
            continue;
        const char *real = os_real_path(arena, file);
        if (!real || !is_digit(path_name(file)[strlen(plain) + 1]))
            continue;
        if (!is_link && !best)
            linked = real;
        if (text_equal(real, linked) && (!best || strlen(file) < strlen(best)))
            best = file;
    }
    return best ? path_name(best) : NULL;
}

Strings library_installed_folders(Arena *arena, const Target *target)
{
    Strings folders = {0};
    LIST_PUSH(arena, &folders, "/usr/local/lib");
    strings_extend(arena, &folders, binaries_system_folders(arena, target));
    return folders;
}

static const char *elf_name(Arena *arena, const Target *target, const char *name)
{
    const char *plain = CONCAT(arena, "lib", name, ".so");
    Strings folders = library_installed_folders(arena, target);
    FOR_EACH (folder, folders) {
        const char *versioned = versioned_name_in(arena, folder, plain);
        if (versioned)
            return versioned;
    }
    return plain;
}

Strings library_file_names(Arena *arena, const Target *target, const char *value)
{
    Strings names = {0};
    if (library_is_path(value)) {
        bool is_anchored = path_is_absolute(value) || library_is_beside_program(value);
        LIST_PUSH(arena, &names, is_anchored ? value : path_absolute(arena, value));
    } else if (find_extension(value)) {
        LIST_PUSH(arena, &names, value);
    } else if (target->os == OS_WINDOWS) {
        LIST_PUSH(arena, &names, CONCAT(arena, value, ".dll"));
        strings_add_once(arena, &names, CONCAT(arena, "lib", without_lib(value), ".dll"));
    } else if (target->os == OS_MACOS) {
        LIST_PUSH(arena, &names, CONCAT(arena, "lib", without_lib(value), ".dylib"));
    } else {
        LIST_PUSH(arena, &names, elf_name(arena, target, without_lib(value)));
    }
    return names;
}

Strings library_portable_names(Arena *arena, const Target *target, const char *value)
{
    const char *name = path_name(value);
    // An import library, such as z.lib or libz.dll.a, is named after its DLL.
    if (target->os == OS_WINDOWS)
        return library_file_names(arena, target, library_short_name(arena, name));
    const char *versioned =
        library_is_path(value) ? versioned_name_in(arena, path_parent(arena, value), name) : NULL;
    return library_file_names(arena, target, versioned ? versioned : name);
}

const char *library_linker_input(Arena *arena, const char *file)
{
    if (library_is_path(file))
        return path_absolute(arena, file);
    return find_extension(file) ? CONCAT(arena, "-l:", file)
                                : CONCAT(arena, "-l", without_lib(file));
}
