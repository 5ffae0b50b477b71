// What each side of this module, posix.c and windows.c, gives the parts that they share.
#pragma once

#include "base/os.h"

// Passes recurse through types, and a chain of them can be very long.
enum { STACK_SIZE = 256 << 20 };

typedef enum { OPEN_TO_READ, OPEN_TO_WRITE, OPEN_TO_OVERWRITE, OPEN_NEW } OpenMode;

// Returns a descriptor for bytes, or -1.
int system_open(const char *path, OpenMode mode);

typedef struct {
    FileKind kind;
    uint64_t size;
    int64_t modified;        // comparable only with another file's
    uint64_t device, number; // together they identify the file
} FileFacts;

FileFacts system_examine(const char *path);

// Replaces the six X's before the last `suffix_length` characters, and makes that file or folder.
bool system_make_private(char *pattern, size_t suffix_length, bool is_folder);
const char *system_temporary_root(Arena *arena);
// Gives a private file the permissions that a file written at `path` would have.
bool system_make_public(const char *file, const char *path);

// What the shared parts give the two sides.

int call_on_deep_stack(int (*run)(int, char **), int argc, char **argv);
// Reads to the end. `expected` is the size if that is known, or 0.
bool descriptor_read_all(int descriptor, size_t limit, size_t expected, Buf *into);
// Safe in a signal handler.
void temporaries_remove_all(void);

unsigned long system_process_id(void);
bool system_is_running(unsigned long process_id);
