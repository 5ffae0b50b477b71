/* Opens libraries and finds symbols. It takes no lock, because a library's constructors may call
   back into it: threads that race each do the work, and the first to finish is kept. */
#ifndef SDKBIND_LOADER_1
#define SDKBIND_LOADER_1

/* An attempt to load a library. It is never freed, so its text can be handed out. */
typedef struct sdkbind_outcome {
    const struct sdkbind_outcome *earlier;
    void *handle;
    char *text; /* the file that was opened, or why none was */
} sdkbind_outcome;

/* Each list is strings one after another, and ends with an empty one. */
typedef struct sdkbind_library {
    const char *name;
    const char *system_names; /* with none, the running program stands for the library */
    const char *file_names;
    int is_driver;
    const char *advice;
    int (*search)(const struct sdkbind_library *, sdkbind_outcome *); /* may be null */
    uintptr_t *outcome;
} sdkbind_library;

typedef struct {
    const char *name, *symbol;
    unsigned library;
} sdkbind_symbol;

#define SDKBIND_EACH(item, list) for (const char *item = list; *item; item += strlen(item) + 1)

#if defined __GNUC__ || defined __clang__
static inline uintptr_t sdkbind_read(uintptr_t *place)
{
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
}

static inline int sdkbind_swap(uintptr_t *place, uintptr_t from, uintptr_t to)
{
    return __atomic_compare_exchange_n(place, &from, to, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
void *_InterlockedCompareExchangePointer(void *volatile *, void *, void *);

static inline uintptr_t sdkbind_read(uintptr_t *place)
{
    return *(volatile uintptr_t *)place;
}

static inline int sdkbind_swap(uintptr_t *place, uintptr_t from, uintptr_t to)
{
    void *before = (void *)from;
    return _InterlockedCompareExchangePointer((void **)place, (void *)to, before) == before;
}
#endif

static inline void *sdkbind_resize(void *memory, size_t size)
{
    memory = realloc(memory, size);
    if (!memory)
        abort();
    return memory;
}

/* Adds three pieces to a string on the heap, which may be null to start one. */
static inline char *sdkbind_append(char *text, const char *a, const char *b, const char *c)
{
    size_t length = text ? strlen(text) : 0, more = strlen(a) + strlen(b) + strlen(c) + 1;
    text = (char *)sdkbind_resize(text, length + more);
    snprintf(text + length, more, "%s%s%s", a, b, c);
    return text;
}

#ifdef _WIN32
/* As <windows.h> declares them, without its thousands of other names. */
struct HINSTANCE__;
#ifdef _WIN64
typedef long long(__stdcall *sdkbind_procedure)();
#else
typedef int(__stdcall *sdkbind_procedure)();
#endif
__declspec(dllimport) struct HINSTANCE__ *__stdcall LoadLibraryExA(const char *, void *,
                                                                   unsigned long);
__declspec(dllimport) struct HINSTANCE__ *__stdcall GetModuleHandleA(const char *);
__declspec(dllimport) sdkbind_procedure __stdcall GetProcAddress(struct HINSTANCE__ *,
                                                                 const char *);
__declspec(dllimport) unsigned long __stdcall GetLastError(void);

static inline void *sdkbind_os_open(const char *file, int is_driver, char **reason)
{
    enum { OWN_FOLDER = 0x100, SYSTEM_FOLDER = 0x800, DEFAULT_FOLDERS = 0x1000 };
    char *whole = strpbrk(file, "/\\") ? _fullpath(NULL, file, 0) : NULL, number[16];
    void *handle = whole ? LoadLibraryExA(whole, NULL, DEFAULT_FOLDERS | OWN_FOLDER)
                         : LoadLibraryExA(file, NULL, is_driver ? SYSTEM_FOLDER : DEFAULT_FOLDERS);
    snprintf(number, sizeof number, "%lu", GetLastError());
    if (!handle)
        *reason = sdkbind_append(NULL, "Windows error ", number, "");
    free(whole);
    return handle;
}

static inline void *sdkbind_os_program(void)
{
    return GetModuleHandleA(NULL);
}

static inline uintptr_t sdkbind_os_symbol(void *handle, const char *name)
{
    return (uintptr_t)GetProcAddress((struct HINSTANCE__ *)handle, name);
}

static inline int sdkbind_is_absolute(const char *path)
{
    return strspn(path, "/\\") == 2 || (path[0] && path[1] == ':' && strspn(path + 2, "/\\"));
}
#else
static inline void *sdkbind_os_open(const char *file, int is_driver, char **reason)
{
    /* dlopen takes an empty name for the running program. */
    void *handle = *file ? dlopen(file, RTLD_NOW | RTLD_LOCAL) : NULL;
    (void)is_driver;
    if (!handle) {
        const char *error = *file ? dlerror() : "it is not a file's name";
        size_t length = strlen(file);
        if (strncmp(error, file, length) == 0 && strncmp(error + length, ": ", 2) == 0)
            error += length + 2;
        *reason = sdkbind_append(NULL, error, "", "");
    }
    return handle;
}

static inline void *sdkbind_os_program(void)
{
    return dlopen(NULL, RTLD_NOW);
}

static inline uintptr_t sdkbind_os_symbol(void *handle, const char *name)
{
    return (uintptr_t)dlsym(handle, name);
}

static inline int sdkbind_is_absolute(const char *path)
{
    return path[0] == '/';
}
#endif

static inline int sdkbind_try_file(const sdkbind_library *library, sdkbind_outcome *outcome,
                                   const char *file)
{
    char *reason = NULL;
    outcome->handle = sdkbind_os_open(file, library->is_driver, &reason);
    if (outcome->handle)
        *outcome->text = '\0';
    outcome->text = sdkbind_append(outcome->text, reason ? "  " : "", file, "");
    if (reason)
        outcome->text = sdkbind_append(outcome->text, ": ", reason, "\n");
    free(reason);
    return outcome->handle != NULL;
}

static inline int sdkbind_try_folder(const sdkbind_library *library, sdkbind_outcome *outcome,
                                     const char *folder)
{
    SDKBIND_EACH(name, library->file_names) {
        char *file = sdkbind_append(NULL, folder, "/", name);
        FILE *found = sdkbind_is_absolute(folder) ? fopen(file, "rb") : NULL;
        if (found) {
            fclose(found);
            sdkbind_try_file(library, outcome, file);
        }
        free(file);
        if (outcome->handle)
            return 1;
    }
    return 0;
}

static inline int sdkbind_try_everywhere(const sdkbind_library *library, sdkbind_outcome *outcome)
{
    SDKBIND_EACH(name, library->system_names)
        if (sdkbind_try_file(library, outcome, name))
            return 1;
#ifdef _WIN32
    for (const char *at = getenv("PATH"); at && *at && !outcome->handle; at += *at == ';') {
        char *folder = sdkbind_append(NULL, at, "", "");
        folder[strcspn(folder, ";")] = '\0';
        sdkbind_try_folder(library, outcome, folder);
        at += strlen(folder);
        free(folder);
    }
#endif
    return outcome->handle || (library->search && library->search(library, outcome));
}

static inline sdkbind_outcome *sdkbind_attempt(const sdkbind_library *library, const char *path)
{
    sdkbind_outcome *outcome = (sdkbind_outcome *)sdkbind_resize(NULL, sizeof *outcome);
    if (!path && !*library->system_names) {
        outcome->handle = sdkbind_os_program();
        outcome->text = sdkbind_append(NULL, "the running program", "", "");
        return outcome;
    }
    outcome->handle = NULL;
    outcome->text = sdkbind_append(NULL, "cannot load the library '", library->name, "'; tried:\n");
    if (!(path ? sdkbind_try_file(library, outcome, path)
               : sdkbind_try_everywhere(library, outcome)))
        outcome->text = sdkbind_append(outcome->text, library->advice, "", "");
    return outcome;
}

static inline const sdkbind_outcome *sdkbind_load(const sdkbind_library *library, const char *path,
                                                  int tries_again)
{
    sdkbind_outcome *mine = NULL;
    for (;;) {
        const sdkbind_outcome *known = (const sdkbind_outcome *)sdkbind_read(library->outcome);
        if (known && (known->handle || !tries_again)) {
            free(mine ? mine->text : NULL);
            free(mine);
            return known;
        }
        mine = mine ? mine : sdkbind_attempt(library, path);
        mine->earlier = known;
        if (sdkbind_swap(library->outcome, (uintptr_t)known, (uintptr_t)mine))
            return mine;
    }
}

/* Keeps one copy of each message for good, as libraries do with the texts of their statuses. */
static inline const char *sdkbind_keep(char *text)
{
    static uintptr_t newest;
    const sdkbind_outcome *said = (const sdkbind_outcome *)sdkbind_read(&newest);
    for (; said; said = said->earlier) {
        if (strcmp(said->text, text) == 0) {
            free(text);
            return said->text;
        }
    }
    sdkbind_outcome *entry = (sdkbind_outcome *)sdkbind_resize(NULL, sizeof *entry);
    entry->text = text;
    do
        entry->earlier = (const sdkbind_outcome *)sdkbind_read(&newest);
    while (!sdkbind_swap(&newest, (uintptr_t)entry->earlier, (uintptr_t)entry));
    return text;
}

static SDKBIND_COLD uintptr_t sdkbind_look_up(const sdkbind_library *library, const char *symbol)
{
    void *handle = sdkbind_load(library, NULL, 0)->handle;
    return handle ? sdkbind_os_symbol(handle, symbol) : 0;
}

/* Once this has returned true, `*place` holds the address and is never written again. */
static inline int sdkbind_find(uintptr_t *place, const sdkbind_library *library, const char *symbol)
{
    if (sdkbind_read(place))
        return 1;
    uintptr_t address = sdkbind_look_up(library, symbol);
    if (address)
        sdkbind_swap(place, 0, address);
    return address != 0;
}

static SDKBIND_COLD const char *sdkbind_message(const sdkbind_library *library, const char *symbol)
{
    const sdkbind_outcome *outcome = sdkbind_load(library, NULL, 0);
    char *text = sdkbind_append(NULL, "cannot find '", symbol, outcome->handle ? "' in " : "': ");
    return sdkbind_keep(sdkbind_append(text, outcome->text, "", ""));
}

static SDKBIND_COLD SDKBIND_NORETURN void sdkbind_fail(const sdkbind_library *library,
                                                       const char *symbol)
{
    fprintf(stderr, "%s\n", sdkbind_message(library, symbol));
    abort();
}

/* These take arrays that end with a null name. */

static inline const sdkbind_library *sdkbind_named(const sdkbind_library *library, const char *name)
{
    while (library->name && strcmp(library->name, name) != 0)
        library++;
    return library->name ? library : NULL;
}

static inline int sdkbind_has_library(const sdkbind_library *libraries, const char *name)
{
    const sdkbind_library *library = sdkbind_named(libraries, name);
    return library && sdkbind_load(library, NULL, 0)->handle;
}

static inline int sdkbind_has_function(const sdkbind_library *libraries,
                                       const sdkbind_symbol *symbol, const char *name)
{
    while (symbol->name && strcmp(symbol->name, name) != 0)
        symbol++;
    return symbol->name && sdkbind_look_up(&libraries[symbol->library], symbol->symbol);
}

static inline const char *sdkbind_load_library(const sdkbind_library *libraries, const char *name,
                                               const char *path)
{
    const sdkbind_library *library = sdkbind_named(libraries, name);
    if (!library)
        return sdkbind_keep(sdkbind_append(NULL, "there is no library '", name, "'"));
    const sdkbind_outcome *outcome = sdkbind_load(library, path, 1);
    if (!outcome->handle)
        return outcome->text;
    if (!path || strcmp(path, outcome->text) == 0)
        return NULL;
    char *text = sdkbind_append(NULL, "the library '", name, "' is already loaded from ");
    return sdkbind_keep(sdkbind_append(text, outcome->text, "", ""));
}

#endif
