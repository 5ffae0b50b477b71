/* Looks for a library in the folders where its SDK is installed. */
#ifndef SDKBIND_SEARCH_2
#define SDKBIND_SEARCH_2

SDKBIND_IMPORT_C(void, qsort,
                 (void *, sdkbind_word, sdkbind_word, int (*)(const void *, const void *)));
SDKBIND_IMPORT_C(unsigned long, strtoul, (const char *, char **, int));

typedef struct {
    char **items;
    sdkbind_word count;
} sdkbind_paths;

static inline void sdkbind_add_path(sdkbind_paths *paths, char *path)
{
    paths->items =
        (char **)sdkbind_resize(paths->items, (paths->count + 1) * sizeof(char *));
    paths->items[paths->count++] = path;
}

static inline void sdkbind_free_paths(sdkbind_paths paths)
{
    while (paths.count)
        sdkbind_c_free(paths.items[--paths.count]);
    sdkbind_c_free(paths.items);
}

/* `folder` ends with a slash. */
static inline sdkbind_paths sdkbind_list_folder(const char *folder)
{
    sdkbind_paths names = {SDKBIND_NULL, 0};
#ifdef _WIN32
    struct _finddata_t entry;
    char *pattern = sdkbind_append(SDKBIND_NULL, folder, "*", "");
    intptr_t listing = _findfirst(pattern, &entry);
    sdkbind_c_free(pattern);
    if (listing == -1)
        return names;
    do
        sdkbind_add_path(&names, sdkbind_append(SDKBIND_NULL, entry.name, "", ""));
    while (_findnext(listing, &entry) == 0);
    _findclose(listing);
#else
    struct dirent *entry;
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    while ((entry = readdir(listing)))
        sdkbind_add_path(&names, sdkbind_append(SDKBIND_NULL, entry->d_name, "", ""));
    closedir(listing);
#endif
    return names;
}

/* Compares the numbers in two names, in turn. */
static inline int sdkbind_newest_first(const void *first, const void *second)
{
    char *a = *(char *const *)first, *b = *(char *const *)second;
    int by_text = sdkbind_c_strcmp(b, a);
    for (;;) {
        a += sdkbind_c_strcspn(a, "0123456789");
        b += sdkbind_c_strcspn(b, "0123456789");
        if (!*a || !*b)
            return *a ? -1 : *b ? 1 : by_text;
        unsigned long in_a = sdkbind_c_strtoul(a, &a, 10), in_b = sdkbind_c_strtoul(b, &b, 10);
        if (in_a != in_b)
            return in_a > in_b ? -1 : 1;
    }
}

/* Adds `start` followed by `pattern`, for each name that a `*` in the pattern can stand for. */
static inline void sdkbind_expand(const char *start, const char *pattern, sdkbind_paths *into)
{
    char *folder = sdkbind_append(SDKBIND_NULL, start, pattern, "");
    const char *star = sdkbind_c_strstr(pattern, "*"), *part = star;
    if (!star) {
        sdkbind_add_path(into, folder);
        return;
    }
    while (part > pattern && part[-1] != '/')
        part--;
    folder[sdkbind_c_strlen(start) + (sdkbind_word)(part - pattern)] = '\0';
    sdkbind_word before = (sdkbind_word)(star - part), after = sdkbind_c_strcspn(star + 1, "/"), i;
    sdkbind_paths names = sdkbind_list_folder(folder);
    if (names.count)
        sdkbind_c_qsort(names.items, names.count, sizeof(char *), sdkbind_newest_first);
    for (i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        sdkbind_word length = sdkbind_c_strlen(name);
        if (*name == '.' || length < before + after ||
            sdkbind_c_strncmp(name, part, before) != 0 ||
            sdkbind_c_strncmp(name + length - after, star + 1, after) != 0)
            continue;
        char *match = sdkbind_append(SDKBIND_NULL, folder, name, "");
        sdkbind_expand(match, star + 1 + after, into);
        sdkbind_c_free(match);
    }
    sdkbind_free_paths(names);
    sdkbind_c_free(folder);
}

static inline sdkbind_paths sdkbind_folders_to_search(const sdkbind_places *places)
{
    sdkbind_paths bases = {SDKBIND_NULL, 0}, folders = {SDKBIND_NULL, 0};
    const char *variable, *root, *folder;
    sdkbind_word i;
#ifdef _WIN32
    const char *at = sdkbind_c_getenv("PATH");
    char *listed;
    while (at && (listed = sdkbind_next_word(&at, ";")))
        sdkbind_add_path(&folders, listed);
#endif
    SDKBIND_EACH(variable, places->variables) {
        const char *value = sdkbind_c_getenv(variable);
        if (value && *value)
            sdkbind_add_path(&bases, sdkbind_append(SDKBIND_NULL, value, "", ""));
    }
    SDKBIND_EACH(root, places->roots)
        sdkbind_expand("", root, &bases);
    for (i = 0; i < bases.count; i++) {
        bases.items[i] = sdkbind_append(bases.items[i], "/", "", "");
        SDKBIND_EACH(folder, places->folders)
            sdkbind_expand(bases.items[i], folder, &folders);
    }
    sdkbind_free_paths(bases);
    return folders;
}

static inline int sdkbind_search(const sdkbind_library *library, sdkbind_outcome *outcome)
{
    sdkbind_paths folders = sdkbind_folders_to_search(library->places);
    sdkbind_word i;
    for (i = 0; i < folders.count && !outcome->files.count; i++)
        sdkbind_try_folder(library, outcome, folders.items[i]);
    sdkbind_free_paths(folders);
    return outcome->files.count != 0;
}

#endif
