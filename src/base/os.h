// Every call to the operating system. A call that fails leaves its reason in os_error().
#pragma once

#include "base/buf.h"
#include "base/list.h"

#include <stdio.h>

const char *os_error(void);

// Process

// Runs the program's real main on a stack deep enough for the longest chains of types.
int os_start(int (*run)(int argc, char **argv), int argc, char **argv);
// Prepares for the tens of megabytes that clang or a large model allocates.
void os_expect_large_heap(void);
// Gives the pages of what has been freed back to the system, which takes milliseconds.
void os_trim_heap(void);
// From now on a crash prints this and exits with 1. NULL goes back to an ordinary crash.
void os_explain_crashes(const char *message);
// Exits without running libclang's destructors, which take milliseconds and free nothing useful.
_Noreturn void os_exit(int status);

typedef struct OsThread OsThread;
// Its stack is as deep as main's. Returns NULL, having run nothing, if no thread can be had.
OsThread *os_start_thread(Arena *arena, void (*work)(void *), void *data);
void os_join_thread(OsThread *thread);

// NULL if the variable is unset or empty.
const char *os_getenv(const char *name);
void os_setenv(const char *name, const char *value);
bool os_wants_colour(FILE *stream);

// Runs a program with no shell, and collects all that it prints. Returns its exit status, or -1
// if it could not be started or was killed.
int os_run(Strings arguments, Buf *output);

// Files

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_DIRECTORY, FILE_SPECIAL } FileKind;

FileKind os_file_kind(const char *path);
bool os_is_executable(const char *path);
bool os_is_link(const char *path);
// 0 if there is no such file.
uint64_t os_file_size(const char *path);
// Whether both exist, and `a` was modified after `b`.
bool os_is_newer(const char *a, const char *b);
bool os_same_file(const char *a, const char *b);
// Absolute and free of symbolic links, or NULL if there is no such file.
const char *os_real_path(Arena *arena, const char *path);
Strings os_list_directory(Arena *arena, const char *path);
bool os_make_directory(const char *path);

// Appends at most `limit` bytes from the start of the file.
bool os_read_file(const char *path, size_t limit, Buf *into);
// Fails unless the file has all of those bytes.
bool os_read_at(const char *path, uint64_t offset, void *into, size_t size);
bool os_write_file(const char *path, const Buf *contents);
// Makes a new file, in memory that does not depend on its size.
bool os_copy_file(const char *from, const char *to);
bool os_make_executable(const char *path);
bool os_copy_permissions(const char *from, const char *to);
// Replaces whatever is at `to`. A link is itself moved or replaced, never followed.
bool os_rename(const char *from, const char *to);
// Removes a file or an empty folder. It may be called from a signal handler.
bool os_remove(const char *path);

// Temporary files are private, empty, and removed if the process is interrupted. One that is made
// in `directory` (NULL for the system's) lasts until it is removed or takes a file's place.
const char *os_temporary_file(Arena *arena, const char *directory, const char *suffix);
const char *os_temporary_folder(Arena *arena, const char *directory);
// Whether it is the name of a temporary whose process has ended. Call it before making any there.
bool os_is_abandoned_temporary(const char *name);
// Makes a file or folder temporary, whether or not it exists yet. The newest is removed first, and
// a folder only if it is empty.
void os_mark_temporary(Arena *arena, const char *path);
void os_remove_temporary(const char *path);
// While this is on, an interruption waits, so that several renames happen together. Calls nest.
void os_defer_interruptions(bool defers);
// Atomically puts a temporary file in the place of `path`, with that file's permissions.
bool os_replace_with_temporary(const char *path, const char *temporary);

// Shared libraries

void *os_load_library(const char *path);
void *os_library_symbol(void *library, const char *name);
// The file of the loaded library that holds `symbol`.
const char *os_library_path(Arena *arena, const void *symbol);
const char *os_library_error(void);
