#include "sdk/binaries.h"

#include "base/elf.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

#define MAJOR_MARK "{major}"

Strings binaries_system_folders(Arena *arena, const Target *target)
{
    Strings patterns = {0};
    if (target->os != OS_WINDOWS)
        patterns =
            strings_split(arena, "/usr/lib/{multiarch} /lib/{multiarch} /usr/lib64 /usr/lib", " ");
    return expand_folders(arena, NULL, patterns, target, NULL);
}

Strings binaries_driver_folders(Arena *arena, const Profile *profile, const Target *target)
{
    Strings folders = binaries_system_folders(arena, target);
    strings_extend(arena, &folders,
                   expand_folders(arena, NULL, profile->driver_folders, target, NULL));
    return folders;
}

const char *binaries_link_name(Arena *arena, const char *name, bool is_archive,
                               const Target *target)
{
    if (target->os == OS_WINDOWS)
        return CONCAT(arena, name, ".lib");
    const char *shared = target->os == OS_MACOS ? ".dylib" : ".so";
    return CONCAT(arena, "lib", name, is_archive ? ".a" : shared);
}

// A folder for one processor may hold another's libraries, as lib64 does in a cross toolkit.
static bool is_for_target(Arena *arena, const char *path, const Target *target)
{
    Buf start = buf_new(arena);
    if (!os_read_file(path, ELF_HEADER_SIZE, &start))
        return false;
    ElfHeader elf = elf_header((Slice){start.bytes, start.length});
    if (!elf.word)
        return true; // an archive, a linker script, or another system's format
    const char *arch = target_arch_of_elf(elf.machine, elf.word == 8, elf.is_big_endian);
    return !target_has_elf_machine(target) || (arch && target_is(target, arch));
}

// The matches of a file's pattern in the folders, and in each the newest first.
static Strings find_files(Arena *arena, Strings folders, const char *pattern, const Target *target)
{
    Strings files = {0};
    FOR_EACH (folder, folders) {
        Strings matches = path_expand(arena, folder, pattern);
        FOR_EACH (path, matches)
            if (is_for_target(arena, path, target))
                LIST_PUSH(arena, &files, path);
    }
    return files;
}

static const char *first_of(Strings strings)
{
    return strings.count ? strings.items[0] : NULL;
}

Strings binaries_run_folders(const Installation *installation, const Target *target)
{
    return target->os == OS_WINDOWS ? installation->bin : installation->lib;
}

static Strings profile_names(Arena *arena, const FoundLibrary *library, const Target *target)
{
    Strings names = {0};
    Strings folders = binaries_run_folders(library->installation, target);
    FOR_EACH (pattern, library->spec->file_names.on[target->os]) {
        if (!library->version.text && strstr(pattern, MAJOR_MARK))
            continue;
        const char *name = pattern_fill(arena, pattern, target, &library->version);
        // A star stands for a number that no header gives, so the installed file is asked.
        if (strchr(name, '*')) {
            const char *installed = first_of(find_files(arena, folders, name, target));
            name = installed ? path_name(installed) : NULL;
        }
        if (name)
            LIST_PUSH(arena, &names, name);
    }
    return names;
}

// What stands before the major version in the library's file name. NULL if either has none.
static const char *version_prefix(Arena *arena, const FoundLibrary *library, const Target *target)
{
    const char *pattern = first_of(library->spec->file_names.on[target->os]);
    const char *mark = pattern && library->version.text ? strstr(pattern, MAJOR_MARK) : NULL;
    return mark ? arena_strndup(arena, pattern, (size_t)(mark - pattern)) : NULL;
}

static bool has_other_major(Arena *arena, const FoundLibrary *library, const Target *target,
                            const char *path)
{
    const char *prefix = version_prefix(arena, library, target), *name = path_name(path);
    if (!prefix || !text_starts_with(name, prefix) || !is_digit(name[strlen(prefix)]))
        return false;
    // A DLL's name runs the major and the minor version together.
    const char *same = arena_printf(arena, "%s%u", prefix, library->version.parts[VERSION_MAJOR]);
    return !text_starts_with(name, same) ||
           (target->os != OS_WINDOWS && is_digit(name[strlen(same)]));
}

bool binaries_check_version(const FoundLibrary *library, const Target *target, Diags *diags)
{
    Arena *arena = diags->arena;
    const char *prefix = version_prefix(arena, library, target);
    if (!prefix)
        return true;
    const char *pattern = library->spec->file_names.on[target->os].items[0], *stray = NULL;
    const char *expected = pattern_fill(arena, pattern, target, &library->version);
    Strings folders = binaries_run_folders(library->installation, target);
    if (find_files(arena, folders, expected, target).count)
        return true;
    Strings files = find_files(arena, folders, CONCAT(arena, prefix, "*"), target);
    FOR_EACH (path, files) {
        if (has_other_major(arena, library, target, path))
            stray = path;
        else if (is_digit(path_name(path)[strlen(prefix)]))
            return true;
    }
    if (!stray)
        return true;
    Diag *diag =
        diag_error(diags, NOWHERE,
                   "the '%s' headers in '%s' (from %s) are version %s, but the library is '%s'",
                   library->spec->name, library->installation->root, library->installation->source,
                   library->version.text, stray);
    diag_hint(diag, "these headers need %s; install both from one release", expected);
    return false;
}

// libx.so.13 and libx.so.13.0.96 are one file, and the shorter is the name that it is loaded by.
static const char *shortest_name_of(Strings files, const char *file)
{
    const char *shortest = NULL;
    FOR_EACH (path, files)
        if (os_same_file(path, file) && (!shortest || strlen(path) < strlen(shortest)))
            shortest = path;
    return shortest;
}

static Strings versioned_files(Arena *arena, const FoundLibrary *library, Strings folders,
                               const Target *target)
{
    const char *name = library->spec->link;
    const char *pattern = CONCAT(arena, "lib", name, target->os == OS_MACOS ? ".*.dylib" : ".so.*");
    Strings files = {0}, all = find_files(arena, folders, pattern, target);
    FOR_EACH (path, all)
        if ((target->os == OS_MACOS || is_digit(path[strlen(path) - 1])) &&
            !has_other_major(arena, library, target, path))
            LIST_PUSH(arena, &files, path);
    return files;
}

static const char *find_shared_in(Arena *arena, const FoundLibrary *library, Strings folders,
                                  const Target *target)
{
    const char *plain = binaries_link_name(arena, library->spec->link, false, target);
    Strings names = {0};
    if (target->os != OS_WINDOWS)
        names = profile_names(arena, library, target);
    else // Microsoft's linker reads an import library of this name too
        LIST_PUSH(arena, &names, CONCAT(arena, "lib", library->spec->link, ".dll.a"));
    FOR_EACH (folder, folders) {
        const char *path = path_join(arena, folder, plain);
        const char *real = is_for_target(arena, path, target) ? os_real_path(arena, path) : NULL;
        if (real && !has_other_major(arena, library, target, real))
            return path;
        FOR_EACH (name, names)
            if (is_for_target(arena, path = path_join(arena, folder, name), target))
                return path;
    }
    if (target->os == OS_WINDOWS)
        return NULL;
    Strings files = versioned_files(arena, library, folders, target);
    return files.count ? shortest_name_of(files, files.items[0]) : NULL;
}

const char *binaries_find_shared(Arena *arena, const Sdk *sdk, const FoundLibrary *library)
{
    const Target *target = sdk->target;
    Strings folders = {0};
    if (library->spec->is_driver)
        strings_extend(arena, &folders, library->installation->stubs);
    strings_extend(arena, &folders, library->installation->lib);
    if (library->spec->is_driver)
        strings_extend(arena, &folders, binaries_driver_folders(arena, sdk->profile, target));
    const char *path = find_shared_in(arena, library, folders, target);
    // An archive for Windows can have the import library's very name, and only a DLL tells them
    // apart.
    if (path && text_ends_with(path, ".lib") &&
        strings_contain(library->spec->archives, library->spec->link)) {
        Strings names = binaries_loaded_names(arena, sdk, library);
        strings_extend(arena, &folders, library->installation->bin);
        FOR_EACH (name, names)
            if (folders_find(arena, folders, name))
                return path;
        return NULL;
    }
    return path;
}

const char *binaries_find_archive(Arena *arena, const Sdk *sdk, const FoundLibrary *library,
                                  const char *name)
{
    Strings folders = {0};
    strings_extend(arena, &folders, library->installation->lib);
    strings_extend(arena, &folders, sdk->installation->lib);
    const char *file = binaries_link_name(arena, name, true, sdk->target);
    Strings files = {0};
    if (sdk->target->os == OS_WINDOWS && !sdk->target->is_msvc)
        files = find_files(arena, folders, CONCAT(arena, "lib", name, ".a"), sdk->target);
    return first_of(files.count ? files : find_files(arena, folders, file, sdk->target));
}

Strings binaries_loaded_names(Arena *arena, const Sdk *sdk, const FoundLibrary *library)
{
    const Target *target = sdk->target;
    const char *link = library->spec->link;
    Strings names = profile_names(arena, library, target);
    if (!link || (names.count && (library->spec->is_driver || target->os == OS_WINDOWS)))
        return names;
    if (target->os == OS_WINDOWS) {
        LIST_PUSH(arena, &names, CONCAT(arena, link, ".dll"));
        LIST_PUSH(arena, &names, CONCAT(arena, "lib", link, ".dll"));
        return names;
    }
    Strings folders = library->installation->lib;
    if (names.count && find_files(arena, folders, names.items[0], target).count)
        return names;
    // The profile does not know this build's name, so the installed file is asked.
    const char *linked = find_shared_in(arena, library, folders, target);
    if (linked) {
        const char *versioned =
            shortest_name_of(versioned_files(arena, library, folders, target), linked);
        strings_add_once(arena, &names, path_name(versioned ? versioned : linked));
    } else if (!names.count) {
        LIST_PUSH(arena, &names, binaries_link_name(arena, link, false, target));
    }
    return names;
}
