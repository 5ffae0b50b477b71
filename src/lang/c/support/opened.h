/* Loads the files that a library opens by name while it runs. The system's loader would not look
   for them beside the library, but it does take a file of that name that is loaded already. */
#ifndef SDKBIND_OPENED_2
#define SDKBIND_OPENED_2

#ifdef _WIN32
#if !defined __GNUC__ && !defined __clang__
__declspec(dllimport) unsigned long __stdcall GetModuleFileNameA(struct HINSTANCE__ *, char *,
                                                                 unsigned long);
#endif
SDKBIND_IMPORT_WIN32(unsigned long, GetModuleFileNameA, 12, (void *, char *, unsigned long));
#endif

/* The folder, with its slash, of a file that is about to be opened or else of one that has been. */
static inline char *sdkbind_folder_of(const char *file, void *handle)
{
    const char *at, *end;
#ifdef _WIN32
    char path[4096] = "";
    if (handle && sdkbind_c_GetModuleFileNameA(handle, path, sizeof path - 1))
        file = path;
#elif defined __linux__ && !defined __ANDROID__
    if (handle)
        file = sdkbind_link_of(handle)->path;
#endif
    for (at = end = file; *at; at++)
        if (*at == '/' || *at == '\\')
            end = at + 1;
    return sdkbind_extend(SDKBIND_NULL, file, (sdkbind_word)(end - file));
}

/* Returns whether it loaded any file of that pattern. */
static inline int sdkbind_preload_from(const char *folder, const char *pattern)
{
    sdkbind_paths files = {SDKBIND_NULL, 0};
    sdkbind_word i;
    int has_any = 0;
    sdkbind_expand(folder, pattern, &files);
    for (i = 0; i < files.count; i++) {
        char *reason = SDKBIND_NULL;
        if (sdkbind_exists(files.items[i]) && sdkbind_os_open(files.items[i], 0, &reason))
            has_any = 1;
        sdkbind_c_free(reason);
    }
    sdkbind_free_paths(files);
    return has_any;
}

static inline void sdkbind_preload(const sdkbind_library *library, const char *file, void *handle)
{
    char *own = sdkbind_folder_of(file, handle);
    sdkbind_paths folders = sdkbind_folders_to_search(library->places);
    const char *pattern;
    SDKBIND_EACH(pattern, library->opens) {
        int is_found = *own && sdkbind_preload_from(own, pattern);
        sdkbind_word i;
        for (i = 0; i < folders.count && !is_found; i++) {
            char *folder = sdkbind_append(SDKBIND_NULL, folders.items[i], "/", "");
            is_found = sdkbind_is_absolute(folder) && sdkbind_preload_from(folder, pattern);
            sdkbind_c_free(folder);
        }
    }
    sdkbind_free_paths(folders);
    sdkbind_c_free(own);
}

#endif
