// Finds and loads libclang: the one that LIBCLANG_PATH names, or else the active conda
// environment's, or else the newest installed.
#include "parse/libclang.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "parse/parse.h"

#include <stdlib.h>

enum { OLDEST_VERSION = 14 };

Libclang clang;

static const char *const folders[] = {
    "/usr/lib/llvm-*/lib",
    "/usr/lib64",
    "/usr/lib",
    "/usr/lib64/llvm*/lib64",
    "/usr/lib/llvm/*/lib64",
    "/usr/local/lib",
    "/usr/local/llvm*/lib",
    "/opt/homebrew/opt/llvm/lib",
    "/usr/local/opt/llvm/lib",
    "/Library/Developer/CommandLineTools/usr/lib",
    "/Applications/Xcode.app/Contents/Developer/Toolchains/XcodeDefault.xctoolchain/usr/lib",
    "C:/Program Files/LLVM/bin",
};

static const char *const file_names[] = {
    "libclang.so",     "libclang.so.1", "libclang.dylib", "libclang.dll",     "libclang.so.*",
    "libclang-*.so.1", "libclang-*.so", "libclang-*.dll", "libclang.*.dylib",
};

static const char *find_in(Arena *arena, const char *folder)
{
    for (size_t i = 0; i < COUNT(file_names); i++) {
        Strings found = path_expand(arena, folder, file_names[i]);
        FOR_EACH (path, found)
            if (!text_starts_with(path_name(path), "libclang-cpp")) // has no C interface
                return path;
    }
    return NULL;
}

static void hint_install(Diag *diag)
{
    diag_hint(diag,
              "install libclang %d or later (apt install libclang-dev, dnf install clang-devel, "
              "brew install llvm), or set LIBCLANG_PATH to its folder",
              OLDEST_VERSION);
}

static void *open_named(Arena *arena, const char *named, Diags *diags)
{
    const char *path = os_file_kind(named) == FILE_REGULAR ? named : find_in(arena, named);
    void *library = path ? os_load_library(path_absolute(arena, path)) : NULL;
    if (!path)
        hint_install(
            diag_error(diags, NOWHERE, "LIBCLANG_PATH is '%s', which holds no libclang", named));
    else if (!library)
        hint_install(diag_error(diags, NOWHERE, "cannot load the libclang in LIBCLANG_PATH: %s",
                                os_library_error()));
    return library;
}

// Built-in headers such as <stddef.h> only work with the version of clang that they came with.
// An empty `major` takes any.
static const char *find_resources(Arena *arena, const char *library, const char *major)
{
    const char *real = os_real_path(arena, library);
    const char *homes[] = {path_parent(arena, library), path_parent(arena, real ? real : library)};
    static const char *const places[] = {"clang", "../lib/clang", "../clang"};
    for (size_t i = 0; i < COUNT(homes) * COUNT(places); i++) {
        const char *pattern =
            arena_printf(arena, "%s/%s*/include/stddef.h", places[i % COUNT(places)], major);
        Strings found = path_expand(arena, homes[i / COUNT(places)], pattern);
        if (found.count)
            return path_parent(arena, path_parent(arena, found.items[0]));
    }
    return NULL;
}

// Some conda packages bring a libclang without its headers, which should not hide a whole one.
static Strings folders_to_search(Arena *arena)
{
    const char *prefix = os_getenv("CONDA_PREFIX");
    const char *inside = target_host(arena).os == OS_WINDOWS ? "Library/bin" : "lib";
    const char *conda = prefix ? path_absolute(arena, path_join(arena, prefix, inside)) : NULL;
    const char *library = conda ? find_in(arena, conda) : NULL;
    Strings found = {0};
    if (library && find_resources(arena, library, ""))
        LIST_PUSH(arena, &found, conda);
    for (size_t i = 0; i < COUNT(folders); i++)
        strings_extend(arena, &found, path_expand(arena, NULL, folders[i]));
    if (library)
        strings_add_once(arena, &found, conda);
    return found;
}

static void *open_installed(Arena *arena, Diags *diags)
{
    Strings failures = {0};
    Strings found = folders_to_search(arena);
    FOR_EACH (folder, found) {
        const char *path = find_in(arena, folder);
        void *library = path ? os_load_library(path) : NULL;
        if (library)
            return library;
        if (path)
            LIST_PUSH(arena, &failures, arena_strdup(arena, os_library_error()));
    }
    for (size_t i = 0; !strchr(file_names[i], '*'); i++) {
        void *library = os_load_library(file_names[i]);
        if (library)
            return library;
    }
    Diag *diag = diag_error(diags, NOWHERE, "cannot find libclang");
    FOR_EACH (failure, failures)
        diag_detail(diag, "%s", failure);
    hint_install(diag);
    return NULL;
}

// Returns the name of a function that the library lacks, or NULL.
static const char *bind_functions(void *library)
{
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define X(name) {"clang_" #name, offsetof(Libclang, name)},
        LIBCLANG_FUNCTIONS(X)
#undef X
    };
    for (size_t i = 0; i < COUNT(functions); i++) {
        void *address = os_library_symbol(library, functions[i].name);
        if (!address)
            return functions[i].name;
        memcpy((char *)&clang + functions[i].offset, (const void *)&address, sizeof address);
    }
    return NULL;
}

const LibclangInfo *libclang_load(Arena *arena, Diags *diags)
{
    os_expect_large_heap();
    // Otherwise clang parses on a thread of its own, whose stack is smaller than ours.
    os_setenv("LIBCLANG_NOTHREADS", "1");
    // Its own recovery covers only the parse, and may crash again as it cleans up.
    os_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1");
    const char *named = os_getenv("LIBCLANG_PATH");
    void *library = named ? open_named(arena, named, diags) : open_installed(arena, diags);
    if (!library)
        return NULL;
    const char *missing = bind_functions(library);
    if (missing) {
        hint_install(diag_error(diags, NOWHERE, "the libclang that was found lacks %s", missing));
        return NULL;
    }

    LibclangInfo *info = ARENA_NEW(arena, LibclangInfo);
    info->path = os_library_path(arena, os_library_symbol(library, "clang_createIndex"));
    info->version = clang_text(arena, clang.getClangVersion());
    const char *number = strstr(info->version, "version ");
    int major = number ? (int)strtol(number + strlen("version "), NULL, 10) : OLDEST_VERSION;
    if (major < OLDEST_VERSION) {
        hint_install(diag_error(diags, NOWHERE, "'%s' is too old: %s", info->path, info->version));
        return NULL;
    }
    info->resource_directory = find_resources(arena, info->path, arena_printf(arena, "%d", major));
    return info;
}
