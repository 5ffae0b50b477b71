// Keeps the list of temporary files that an interruption or a crash must remove.
#include "base/os/system.h"
#include "base/text.h"

#include <stdlib.h>

#define PREFIX ".sdkbind-"
#define RANDOM_PART "XXXXXX"

typedef struct Temporary {
    const char *path;
    struct Temporary *next;
} Temporary;

// Global because a signal handler reads it.
static Temporary *volatile temporaries;

void temporaries_remove_all(void)
{
    for (const Temporary *file = temporaries; file; file = file->next)
        os_remove(file->path);
}

void os_mark_temporary(Arena *arena, const char *path)
{
    Temporary *file = ARENA_NEW(arena, Temporary);
    *file = (Temporary){path, temporaries};
    temporaries = file;
}

static const char *make_temporary(Arena *arena, const char *directory, const char *suffix,
                                  bool is_folder)
{
    directory = directory ? directory : system_temporary_root(arena);
    if (!directory)
        return NULL;
    char *path = arena_printf(arena, "%s/" PREFIX "%lu-" RANDOM_PART "%s", directory,
                              system_process_id(), suffix);
    // Otherwise an interruption between the two steps would leave it behind.
    os_defer_interruptions(true);
    bool is_made = system_make_private(path, strlen(suffix), is_folder);
    if (is_made)
        os_mark_temporary(arena, path);
    os_defer_interruptions(false);
    return is_made ? path : NULL;
}

const char *os_temporary_file(Arena *arena, const char *directory, const char *suffix)
{
    return make_temporary(arena, directory, suffix, false);
}

const char *os_temporary_folder(Arena *arena, const char *directory)
{
    return make_temporary(arena, directory, "", true);
}

bool os_is_abandoned_temporary(const char *name)
{
    if (!text_starts_with(name, PREFIX))
        return false;
    const char *rest = name + strlen(PREFIX);
    char *end;
    unsigned long process_id = strtoul(rest, &end, 10);
    // Version 0.1.0 wrote only the random part. A plain word, as in .sdkbind-config, is the user's.
    if (!is_digit(*rest) || *end != '-')
        return strlen(rest) == strlen(RANDOM_PART) &&
               rest[strspn(rest, "abcdefghijklmnopqrstuvwxyz_-.")];
    // In a new container, a run may well have the same ID as the last.
    return process_id == system_process_id() || !system_is_running(process_id);
}

static void forget_temporary(const char *path)
{
    Temporary *volatile *link = &temporaries;
    while (*link && (*link)->path != path)
        link = &(*link)->next;
    if (*link)
        *link = (*link)->next;
}

void os_remove_temporary(const char *path)
{
    os_remove(path);
    forget_temporary(path);
}

bool os_replace_with_temporary(const char *path, const char *temporary)
{
    if (!system_make_public(temporary, path) || !os_rename(temporary, path))
        return false;
    forget_temporary(temporary);
    return true;
}
