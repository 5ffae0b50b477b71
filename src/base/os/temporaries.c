// Keeps the list of temporary files that an interruption or a crash must remove.
#include "base/os/system.h"

typedef struct Temporary {
    const char *path;
    struct Temporary *next;
} Temporary;

// Global because a signal handler reads it.
static Temporary *volatile temporaries;

void temporaries_remove_all(void)
{
    for (const Temporary *file = temporaries; file; file = file->next)
        system_remove(file->path);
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
    char *path = CONCAT(arena, directory, "/.sdkbind-XXXXXX", suffix);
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
    system_remove(path);
    forget_temporary(path);
}

bool os_replace_with_temporary(const char *path, const char *temporary)
{
    if (!system_make_public(temporary, path) || !os_rename(temporary, path))
        return false;
    forget_temporary(temporary);
    return true;
}
