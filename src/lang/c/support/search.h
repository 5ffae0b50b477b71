/* Looks for a library in the folders where its SDK is installed. */
#ifndef SDKBIND_SEARCH_1
#define SDKBIND_SEARCH_1

typedef struct {
    char **items;
    size_t count;
} sdkbind_paths;

static inline void sdkbind_add_path(sdkbind_paths *paths, char *path)
{
    paths->items = (char **)sdkbind_resize(paths->items, (paths->count + 1) * sizeof(char *));
    paths->items[paths->count++] = path;
}

static inline void sdkbind_free_paths(sdkbind_paths paths)
{
    while (paths.count)
        free(paths.items[--paths.count]);
    free(paths.items);
}

/* `folder` ends with a slash. */
static inline sdkbind_paths sdkbind_list_folder(const char *folder)
{
    sdkbind_paths names = {NULL, 0};
#ifdef _WIN32
    struct _finddata_t entry;
    char *pattern = sdkbind_append(NULL, folder, "*", "");
    intptr_t listing = _findfirst(pattern, &entry);
    free(pattern);
    if (listing == -1)
        return names;
    do
        sdkbind_add_path(&names, sdkbind_append(NULL, entry.name, "", ""));
    while (_findnext(listing, &entry) == 0);
    _findclose(listing);
#else
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (struct dirent *entry; (entry = readdir(listing)) != NULL;)
        sdkbind_add_path(&names, sdkbind_append(NULL, entry->d_name, "", ""));
    closedir(listing);
#endif
    return names;
}

/* Compares the numbers in two names, in turn. */
static inline int sdkbind_newest_first(const void *first, const void *second)
{
    char *a = *(char *const *)first, *b = *(char *const *)second;
    int by_text = strcmp(b, a);
    for (;;) {
        a += strcspn(a, "0123456789");
        b += strcspn(b, "0123456789");
        if (!*a || !*b)
            return *a ? -1 : *b ? 1 : by_text;
        unsigned long long in_a = strtoull(a, &a, 10), in_b = strtoull(b, &b, 10);
        if (in_a != in_b)
            return in_a > in_b ? -1 : 1;
    }
}

/* Adds `start` followed by `pattern`, for each name that a `*` in the pattern can stand for. */
static inline void sdkbind_expand(const char *start, const char *pattern, sdkbind_paths *into)
{
    char *folder = sdkbind_append(NULL, start, pattern, "");
    const char *star = strchr(pattern, '*'), *part = star;
    if (!star) {
        sdkbind_add_path(into, folder);
        return;
    }
    while (part > pattern && part[-1] != '/')
        part--;
    folder[strlen(start) + (size_t)(part - pattern)] = '\0';
    size_t before = (size_t)(star - part), after = strcspn(star + 1, "/");
    sdkbind_paths names = sdkbind_list_folder(folder);
    if (names.count)
        qsort(names.items, names.count, sizeof(char *), sdkbind_newest_first);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        size_t length = strlen(name);
        if (*name == '.' || length < before + after || strncmp(name, part, before) != 0 ||
            strncmp(name + length - after, star + 1, after) != 0)
            continue;
        char *match = sdkbind_append(NULL, folder, name, "");
        sdkbind_expand(match, star + 1 + after, into);
        free(match);
    }
    sdkbind_free_paths(names);
    free(folder);
}

static inline int sdkbind_search(const sdkbind_library *library, sdkbind_outcome *outcome,
                                 const char *variables, const char *roots, const char *folders)
{
    sdkbind_paths bases = {NULL, 0}, places = {NULL, 0};
    SDKBIND_EACH(variable, variables) {
        const char *value = getenv(variable);
        if (value && *value)
            sdkbind_add_path(&bases, sdkbind_append(NULL, value, "", ""));
    }
    SDKBIND_EACH(root, roots)
        sdkbind_expand("", root, &bases);
    for (size_t i = 0; i < bases.count; i++) {
        bases.items[i] = sdkbind_append(bases.items[i], "/", "", "");
        SDKBIND_EACH(folder, folders)
            sdkbind_expand(bases.items[i], folder, &places);
    }
    for (size_t i = 0; i < places.count && !outcome->handle; i++)
        sdkbind_try_folder(library, outcome, places.items[i]);
    sdkbind_free_paths(bases);
    sdkbind_free_paths(places);
    return outcome->handle != NULL;
}

#endif
