/* What the loader needs from the system. The system's headers would bring thousands of names that
   the library's may clash with, so each function is declared here under a name of the loader's. */
#ifndef SDKBIND_SYSTEM_2
#define SDKBIND_SYSTEM_2

#if defined __GNUC__ || defined __clang__
typedef __SIZE_TYPE__ sdkbind_word;
#define SDKBIND_QUOTE_AS_IS(text) #text
#define SDKBIND_QUOTE(text) SDKBIND_QUOTE_AS_IS(text)
#define SDKBIND_IMPORT(result, name, symbol, params) \
    extern __attribute__((__nothrow__)) result name params \
        __asm__(SDKBIND_QUOTE(__USER_LABEL_PREFIX__) symbol)
#define SDKBIND_IMPORT_C(result, name, params) \
    SDKBIND_IMPORT(result, sdkbind_c_##name, #name, params)
#ifdef __i386__
#define SDKBIND_IMPORT_WIN32(result, name, bytes, params) \
    SDKBIND_IMPORT(result __stdcall, sdkbind_c_##name, #name "@" #bytes, params)
#else
#define SDKBIND_IMPORT_WIN32(result, name, bytes, params) \
    SDKBIND_IMPORT(result, sdkbind_c_##name, #name, params)
#endif

static inline sdkbind_word sdkbind_read(sdkbind_word *place)
{
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
}

static inline int sdkbind_swap(sdkbind_word *place, sdkbind_word from, sdkbind_word to)
{
    return __atomic_compare_exchange_n(place, &from, to, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
/* MSVC cannot give a function another symbol, so it takes the real declarations. */
#include <io.h>
#include <stdlib.h>
#include <string.h>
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
__declspec(dllimport) void __stdcall SetLastError(unsigned long);
void *_InterlockedCompareExchangePointer(void *volatile *, void *, void *);

typedef size_t sdkbind_word;
#define SDKBIND_IMPORT_C(result, name, params) \
    static result(*const sdkbind_c_##name) params = (result(*) params)name
#define SDKBIND_IMPORT_WIN32(result, name, bytes, params) \
    static result(__stdcall *const sdkbind_c_##name) params = (result(__stdcall *) params)name

static inline sdkbind_word sdkbind_read(sdkbind_word *place)
{
    return *(volatile sdkbind_word *)place;
}

static inline int sdkbind_swap(sdkbind_word *place, sdkbind_word from, sdkbind_word to)
{
    void *before = (void *)from;
    return _InterlockedCompareExchangePointer((void **)place, (void *)to, before) == before;
}
#endif

SDKBIND_IMPORT_C(void, abort, (void));
SDKBIND_IMPORT_C(void, free, (void *));
SDKBIND_IMPORT_C(char *, getenv, (const char *));
SDKBIND_IMPORT_C(void *, memcpy, (void *, const void *, sdkbind_word));
SDKBIND_IMPORT_C(void *, realloc, (void *, sdkbind_word));
SDKBIND_IMPORT_C(int, strcmp, (const char *, const char *));
SDKBIND_IMPORT_C(sdkbind_word, strcspn, (const char *, const char *));
SDKBIND_IMPORT_C(sdkbind_word, strlen, (const char *));
SDKBIND_IMPORT_C(int, strncmp, (const char *, const char *, sdkbind_word));
SDKBIND_IMPORT_C(sdkbind_word, strspn, (const char *, const char *));
SDKBIND_IMPORT_C(char *, strstr, (const char *, const char *));

static SDKBIND_COLD SDKBIND_NORETURN void sdkbind_abort(void)
{
    for (;;)
        sdkbind_c_abort();
}

static inline void *sdkbind_resize(void *memory, sdkbind_word size)
{
    memory = sdkbind_c_realloc(memory, size);
    if (!memory)
        sdkbind_abort();
    return memory;
}

/* Adds bytes to a string on the heap, which may be null to start one. */
static inline char *sdkbind_extend(char *text, const char *more, sdkbind_word count)
{
    sdkbind_word length = text ? sdkbind_c_strlen(text) : 0;
    text = (char *)sdkbind_resize(text, length + count + 1);
    sdkbind_c_memcpy(text + length, more, count);
    text[length + count] = '\0';
    return text;
}

static inline char *sdkbind_append(char *text, const char *a, const char *b, const char *c)
{
    text = sdkbind_extend(text, a, sdkbind_c_strlen(a));
    text = sdkbind_extend(text, b, sdkbind_c_strlen(b));
    return sdkbind_extend(text, c, sdkbind_c_strlen(c));
}

static inline int sdkbind_starts_with(const char *text, const char *start)
{
    return sdkbind_c_strncmp(text, start, sdkbind_c_strlen(start)) == 0;
}

/* Returns a copy of the next word and moves past it, or returns null at the end. */
static inline char *sdkbind_next_word(const char **at, const char *separators)
{
    const char *start = *at + sdkbind_c_strspn(*at, separators);
    *at = start + sdkbind_c_strcspn(start, separators);
    return *start ? sdkbind_extend(SDKBIND_NULL, start, (sdkbind_word)(*at - start)) : SDKBIND_NULL;
}

/* The thread's error codes, which the loader puts back as it found them. */
typedef struct {
    int number;
    unsigned long last;
} sdkbind_errors;

#ifdef _WIN32
SDKBIND_IMPORT_C(int, _access, (const char *, int));
SDKBIND_IMPORT_C(int *, _errno, (void));
SDKBIND_IMPORT_C(char *, _fullpath, (char *, const char *, sdkbind_word));
SDKBIND_IMPORT_C(char *, _ultoa, (unsigned long, char *, int));
SDKBIND_IMPORT_C(int, _write, (int, const void *, unsigned));
SDKBIND_IMPORT_WIN32(unsigned long, GetLastError, 0, (void));
SDKBIND_IMPORT_WIN32(void *, GetModuleHandleA, 4, (const char *));
SDKBIND_IMPORT_WIN32(void *, GetProcAddress, 8, (void *, const char *));
SDKBIND_IMPORT_WIN32(void *, LoadLibraryExA, 12, (const char *, void *, unsigned long));
SDKBIND_IMPORT_WIN32(void, SetLastError, 4, (unsigned long));

static inline sdkbind_errors sdkbind_save_errors(void)
{
    sdkbind_errors errors;
    errors.last = sdkbind_c_GetLastError();
    errors.number = *sdkbind_c__errno();
    return errors;
}

static inline void sdkbind_restore_errors(sdkbind_errors errors)
{
    *sdkbind_c__errno() = errors.number;
    sdkbind_c_SetLastError(errors.last);
}

static inline void *sdkbind_os_open(const char *file, int is_driver, char **reason)
{
    const unsigned long own_folder = 0x100, system_folder = 0x800, default_folders = 0x1000;
    int is_path = file[sdkbind_c_strcspn(file, "/\\")];
    char *whole = is_path ? sdkbind_c__fullpath(SDKBIND_NULL, file, 0) : SDKBIND_NULL, number[16];
    unsigned long flags = is_driver ? system_folder : default_folders;
    void *handle = sdkbind_c_LoadLibraryExA(whole ? whole : file, SDKBIND_NULL,
                                            whole ? default_folders | own_folder : flags);
    if (!handle)
        *reason = sdkbind_append(SDKBIND_NULL, "Windows error ",
                                 sdkbind_c__ultoa(sdkbind_c_GetLastError(), number, 10), "");
    sdkbind_c_free(whole);
    return handle;
}

static inline void *sdkbind_os_program(void)
{
    return sdkbind_c_GetModuleHandleA(SDKBIND_NULL);
}

static inline void *sdkbind_os_symbol(void *handle, const char *name, const char *version)
{
    return sdkbind_c_GetProcAddress(handle, name);
}

static inline int sdkbind_is_absolute(const char *path)
{
    return sdkbind_c_strspn(path, "/\\") == 2 ||
           (path[0] && path[1] == ':' && sdkbind_c_strspn(path + 2, "/\\"));
}

static inline int sdkbind_exists(const char *path)
{
    return sdkbind_c__access(path, 0) == 0;
}

static inline void sdkbind_complain(const char *text)
{
    sdkbind_c__write(2, text, (unsigned)sdkbind_c_strlen(text));
}
#else
#if defined __APPLE__ || defined __FreeBSD__
SDKBIND_IMPORT(int *, sdkbind_c_errno, "__error", (void));
#elif defined __ANDROID__ || defined __NetBSD__ || defined __OpenBSD__ || defined __CYGWIN__
SDKBIND_IMPORT(int *, sdkbind_c_errno, "__errno", (void));
#elif defined __sun
SDKBIND_IMPORT(int *, sdkbind_c_errno, "___errno", (void));
#else
SDKBIND_IMPORT(int *, sdkbind_c_errno, "__errno_location", (void));
#endif
SDKBIND_IMPORT_C(int, access, (const char *, int));
SDKBIND_IMPORT_C(char *, dlerror, (void));
SDKBIND_IMPORT_C(void *, dlopen, (const char *, int));
SDKBIND_IMPORT_C(void *, dlsym, (void *, const char *));
SDKBIND_IMPORT_C(long, write, (int, const void *, sdkbind_word));
#ifdef __ELF__
/* musl has none, because its dynamic linker ignores versions. */
SDKBIND_IMPORT_C(void *, dlvsym, (void *, const char *, const char *)) __attribute__((__weak__));
#endif

#ifdef __APPLE__
#define SDKBIND_NOW_AND_LOCAL 6
#elif defined __ANDROID__ && !defined __LP64__
#define SDKBIND_NOW_AND_LOCAL 0
#else
#define SDKBIND_NOW_AND_LOCAL 2
#endif

static inline sdkbind_errors sdkbind_save_errors(void)
{
    sdkbind_errors errors = {*sdkbind_c_errno(), 0};
    return errors;
}

static inline void sdkbind_restore_errors(sdkbind_errors errors)
{
    *sdkbind_c_errno() = errors.number;
}

static inline void *sdkbind_os_open(const char *file, int is_driver, char **reason)
{
    /* dlopen takes an empty name for the running program. */
    void *handle = *file ? sdkbind_c_dlopen(file, SDKBIND_NOW_AND_LOCAL) : SDKBIND_NULL;
    if (!handle) {
        const char *error = *file ? sdkbind_c_dlerror() : "it is not a file's name";
        sdkbind_word length = sdkbind_c_strlen(file);
        if (sdkbind_starts_with(error, file) && sdkbind_starts_with(error + length, ": "))
            error += length + 2;
        *reason = sdkbind_append(SDKBIND_NULL, error, "", "");
    }
    return handle;
}

static inline void *sdkbind_os_program(void)
{
    return sdkbind_c_dlopen(SDKBIND_NULL, SDKBIND_NOW_AND_LOCAL);
}

static inline void *sdkbind_os_symbol(void *handle, const char *name, const char *version)
{
#ifdef __ELF__
    if (version && sdkbind_c_dlvsym)
        return sdkbind_c_dlvsym(handle, name, version);
#endif
    return sdkbind_c_dlsym(handle, name);
}

static inline int sdkbind_is_absolute(const char *path)
{
    return path[0] == '/';
}

static inline int sdkbind_exists(const char *path)
{
    return sdkbind_c_access(path, 0) == 0;
}

static inline void sdkbind_complain(const char *text)
{
    sdkbind_c_write(2, text, sdkbind_c_strlen(text));
}
#endif

#endif
