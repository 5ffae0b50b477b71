// What a program or shared library says about loading: its name, its needs and where it looks for
// them. Only headers are read, and nothing in them is trusted.
#pragma once

#include "base/list.h"

#include <stdint.h>

typedef enum { FORMAT_ELF, FORMAT_MACH_O, FORMAT_PE } BinaryFormat;

typedef struct {
    uint64_t offset, size;
} FileRange;

typedef struct {
    const char *library, *version;
} NeededVersion;

// The code for one processor. Only a fat Mach-O file has several.
typedef struct {
    uint32_t processor;   // comparable within one format
    const char *arch;     // as a target triple starts; NULL for a rare processor
    const char *own_name; // the soname or install name, or NULL
    const char *build_id; // the linker's mark, which survives editing and stripping; or NULL
    Strings needs;        // as written, so some are paths
    Strings weak_needs;   // those of `needs` that it can start without
    Strings rpaths;
    union {
        struct {
            bool has_rpath, has_runpath; // DT_RUNPATH makes the loader ignore DT_RPATH
            bool shares_rpath_text;      // linkers store a name that ends another only once
            bool is_misaligned;
            bool has_executable_stack;
            Strings filtees;  // those of `needs` that it takes its own symbols from
            Strings versions; // of the symbols that it defines
            LIST(NeededVersion) needed_versions;
            LIST(FileRange) data; // all that is loaded, except the dynamic linker's strings
        } elf;
        struct {
            uint64_t free_room; // after the load commands
            bool is_signed, needs_signature;
        } mach_o;
    };
} Image;

typedef struct {
    BinaryFormat format;
    bool is_library;
    bool is_program;      // of ELF, where a position-independent one counts as a library too
    LIST(Image *) images; // at least one
    // The next members sum up all the images, without repeats.
    const char *own_name;
    Strings needs, rpaths;
} Binary;

// Returns NULL, and says why in `fault`, which completes the sentence "cannot read FILE: ".
const Binary *binary_read(Arena *arena, const char *path, const char **fault);

// The strings such as "libx.so.1" that its code has, and so may give to dlopen.
Strings elf_library_names_in_data(Arena *arena, const char *path, const Binary *binary);

// NULL if it has no code for that processor.
const Image *binary_image(const Binary *binary, uint32_t processor);
// Whether `library` has code for each image of `binary` that has this need.
bool binary_can_load(const Binary *binary, const char *need, const Binary *library);
bool binary_needs_weakly(const Binary *binary, const char *need);
// Whether both came from one run of a linker. False if either does not say.
bool binary_is_same_build(const Binary *a, const Binary *b);
// Such as "x86_64 and aarch64".
const char *binary_processors(Arena *arena, const Binary *binary);
