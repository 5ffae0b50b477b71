/* What the linker and the dynamic linker would do for a linked program: read a library that is a
   script, and let the program or a preloaded file stand in for one of its symbols. */
#ifndef SDKBIND_LINKER_2
#define SDKBIND_LINKER_2

/* The open files of a library. Only a linker script gives more than one. */
typedef struct {
    void **handles;
    sdkbind_word count;
} sdkbind_files;

static inline void sdkbind_add_file(sdkbind_files *files, void *handle)
{
    files->handles = (void **)sdkbind_resize(files->handles, (files->count + 1) * sizeof handle);
    files->handles[files->count++] = handle;
}

static inline char *sdkbind_open(sdkbind_files *files, const char *file, int is_driver, int depth);

#ifdef __ELF__
SDKBIND_IMPORT_C(int, fclose, (void *));
SDKBIND_IMPORT_C(void *, fopen, (const char *, const char *));
SDKBIND_IMPORT_C(sdkbind_word, fread, (void *, sdkbind_word, sdkbind_word, void *));

static inline const char *sdkbind_file_name(const char *path)
{
    const char *slash = sdkbind_c_strstr(path, "/");
    return slash ? sdkbind_file_name(slash + 1) : path;
}

/* Returns the start of a file, which is empty if the file cannot be read. */
static inline char *sdkbind_read_text(const char *path)
{
    const sdkbind_word most = 4096;
    char *text = (char *)sdkbind_resize(SDKBIND_NULL, most + 1);
    void *file = sdkbind_c_fopen(path, "re");
    text[file ? sdkbind_c_fread(text, 1, most, file) : 0] = '\0';
    if (file)
        sdkbind_c_fclose(file);
    return text;
}

static inline void sdkbind_blank_comments(char *text)
{
    while ((text = sdkbind_c_strstr(text, "/*"))) {
        const char *end = sdkbind_c_strstr(text + 2, "*/");
        while (*text && (!end || text < end + 2))
            *text++ = ' ';
    }
}

static inline void sdkbind_open_member(sdkbind_files *files, const char *script, const char *word,
                                       int depth)
{
    sdkbind_word count = files->count, folder = (sdkbind_word)(sdkbind_file_name(script) - script);
    char *name = sdkbind_starts_with(word, "-l")
                     ? sdkbind_append(SDKBIND_NULL, "lib", word + 2, ".so")
                     : sdkbind_append(SDKBIND_NULL, word, "", "");
    char *beside = sdkbind_append(sdkbind_extend(SDKBIND_NULL, script, folder), name, "", "");
    if (sdkbind_c_strstr(name, ".so")) {
        if (*name != '/')
            sdkbind_c_free(sdkbind_open(files, beside, 0, depth));
        if (files->count == count)
            sdkbind_c_free(sdkbind_open(files, name, 0, depth));
    }
    sdkbind_c_free(beside);
    sdkbind_c_free(name);
}

/* Given `GROUP ( libm.so.6 AS_NEEDED ( -lmvec ) )`, this opens libm.so.6 and libmvec.so. */
static inline void sdkbind_open_script(sdkbind_files *files, const char *script, int depth)
{
    char *text = sdkbind_read_text(script), *word;
    const char *at = text;
    int has_begun = 0;
    sdkbind_blank_comments(text);
    while ((word = sdkbind_next_word(&at, " \t\r\n,\"()"))) {
        if (has_begun)
            sdkbind_open_member(files, script, word, depth);
        has_begun |= !sdkbind_c_strcmp(word, "INPUT") || !sdkbind_c_strcmp(word, "GROUP");
        sdkbind_c_free(word);
    }
    sdkbind_c_free(text);
}

/* The reason that a bare name failed for starts with the file that was found, if one was. */
static inline void sdkbind_open_as_script(sdkbind_files *files, const char *file,
                                          const char *reason, int depth)
{
    char *found = sdkbind_append(SDKBIND_NULL, "/", file, ": ");
    const char *at = sdkbind_c_strstr(reason, found);
    if (sdkbind_file_name(file) != file) {
        sdkbind_open_script(files, file, depth);
    } else if (at) {
        *found = '\0';
        found = sdkbind_extend(found, reason, (sdkbind_word)(at - reason));
        found = sdkbind_append(found, "/", file, "");
        sdkbind_open_script(files, found, depth);
    }
    sdkbind_c_free(found);
}
#endif

/* Returns null, or why the file cannot be opened. `depth` counts the scripts that led to it. */
static inline char *sdkbind_open(sdkbind_files *files, const char *file, int is_driver, int depth)
{
    sdkbind_word count = files->count;
    char *reason = SDKBIND_NULL;
    void *handle = sdkbind_os_open(file, is_driver, &reason);
    if (handle)
        sdkbind_add_file(files, handle);
#ifdef __ELF__
    else if (depth < 4)
        sdkbind_open_as_script(files, file, reason, depth + 1);
#endif
    if (files->count == count)
        return reason;
    sdkbind_c_free(reason);
    return SDKBIND_NULL;
}

#if defined __linux__ && !defined __ANDROID__
/* These are Dl_info and the start of struct link_map. */
typedef struct {
    const char *path;
    void *base;
    const char *symbol;
    void *address;
} sdkbind_place;

typedef struct sdkbind_link {
    sdkbind_word offset;
    const char *path;
    void *dynamic_section;
    const struct sdkbind_link *next;
} sdkbind_link;

SDKBIND_IMPORT_C(int, dladdr, (const void *, sdkbind_place *));
SDKBIND_IMPORT_C(int, dlclose, (void *));
SDKBIND_IMPORT_C(int, dlinfo, (void *, int, void *));

static inline sdkbind_place sdkbind_place_of(const void *address)
{
    sdkbind_place place = {"", SDKBIND_NULL, SDKBIND_NULL, SDKBIND_NULL};
    sdkbind_c_dladdr(address, &place);
    return place;
}

static inline const sdkbind_link *sdkbind_link_of(void *handle)
{
    const int link_map = 2;
    const sdkbind_link *link = SDKBIND_NULL;
    sdkbind_c_dlinfo(handle, link_map, &link);
    return link;
}

static inline int sdkbind_is_in(void *handle, const void *address)
{
    const void *inside = sdkbind_link_of(handle)->dynamic_section;
    return address && sdkbind_place_of(address).base == sdkbind_place_of(inside).base;
}

/* The definition in a file that is already loaded, but not one in a file that it depends on. */
static inline void *sdkbind_definition_in(const char *file, const char *name, const char *version)
{
#ifdef __mips__
    const int lazy_and_no_load = 9;
#else
    const int lazy_and_no_load = 5;
#endif
    void *handle = sdkbind_c_dlopen(file, lazy_and_no_load), *address;
    if (!handle)
        return SDKBIND_NULL;
    address = sdkbind_os_symbol(handle, name, version);
    if (!sdkbind_is_in(handle, address))
        address = sdkbind_c_dlsym(handle, name);
    if (!sdkbind_is_in(handle, address))
        address = SDKBIND_NULL;
    sdkbind_c_dlclose(handle);
    return address;
}

/* The stem of libfoo-2.1.so and of libfoo.so.3 is "libfoo". */
static inline sdkbind_word sdkbind_stem_length(const char *name)
{
    sdkbind_word length = sdkbind_c_strcspn(name, ".");
    while (length && sdkbind_c_strspn(name + length - 1, "0123456789-_"))
        length--;
    return length;
}

static inline int sdkbind_have_one_stem(const char *first, const char *second)
{
    const char *a = sdkbind_file_name(first), *b = sdkbind_file_name(second);
    sdkbind_word length = sdkbind_stem_length(a);
    return length == sdkbind_stem_length(b) && sdkbind_c_strncmp(a, b, length) == 0;
}

/* An interposer that calls through this header must not be led back to itself. */
static inline int sdkbind_is_beside_us(const void *address)
{
    static const char here = 0;
    return sdkbind_place_of(address).base == sdkbind_place_of(&here).base;
}

static inline void *sdkbind_preloaded(const char *library, const char *name, const char *version)
{
    const char *variable = sdkbind_c_getenv("LD_PRELOAD");
    char *for_all = sdkbind_read_text("/etc/ld.so.preload"), *file;
    char *files = sdkbind_append(SDKBIND_NULL, variable ? variable : "", " ", for_all);
    const char *at = files;
    void *address = SDKBIND_NULL;
    while (!address && (file = sdkbind_next_word(&at, " :\t\n"))) {
        if (!sdkbind_have_one_stem(file, library))
            address = sdkbind_definition_in(file, name, version);
        if (address && sdkbind_is_beside_us(address))
            address = SDKBIND_NULL;
        sdkbind_c_free(file);
    }
    sdkbind_c_free(files);
    sdkbind_c_free(for_all);
    return address;
}

/* What a stub in the program leads to, and what a copy in the program was made from. */
static inline void *sdkbind_after_program(void *program, const char *name)
{
    const sdkbind_link *link = sdkbind_link_of(program);
    void *address = SDKBIND_NULL;
    while (!address && (link = link->next))
        if (sdkbind_c_strstr(link->path, "/")) /* the kernel's own library has no folder */
            address = sdkbind_definition_in(link->path, name, SDKBIND_NULL);
    return address;
}

/* `own` is the library's definition, or null. */
static inline void *sdkbind_choose(void *library, void *own, const char *name, const char *version)
{
    void *program = sdkbind_os_program(), *first = sdkbind_c_dlsym(program, name), *best, *source;
    const char *file;
    int is_programs;
    if (!first || first == own)
        return own;
    file = own ? sdkbind_place_of(own).path : sdkbind_link_of(library)->path;
    is_programs = sdkbind_is_in(program, first);
    if (own && !version && sdkbind_starts_with(sdkbind_file_name(file), "libc.so"))
        return is_programs || !sdkbind_is_beside_us(first) ? first : own;
    best = sdkbind_preloaded(file, name, version);
    best = best ? best : own;
    if (!is_programs)
        return best;
    source = sdkbind_after_program(program, name);
    return !source || source == best ? first : best;
}
#else
static inline void *sdkbind_choose(void *library, void *own, const char *name, const char *version)
{
    return own;
}
#endif

#endif
