/* Opens libraries and finds symbols. It takes no lock, because a library's constructors may call
   back into it: threads that race each do the work, and the first to finish is kept. */
#ifndef SDKBIND_LOADER_2
#define SDKBIND_LOADER_2

/* An attempt to load a library. It is never freed, so its text can be handed out. */
typedef struct sdkbind_outcome {
    const struct sdkbind_outcome *earlier;
    sdkbind_files files; /* none if it failed */
    char *text; /* the file that was opened, or why none was */
} sdkbind_outcome;

/* Each list is strings one after another, and ends with an empty one. */
typedef struct {
    const char *variables, *roots, *folders;
} sdkbind_places;

typedef struct sdkbind_library {
    const char *name;
    const char *system_names; /* with none, the running program stands for the library */
    const char *file_names;
    int is_driver;
    int falls_through; /* a symbol that it lacks is sought in the next library */
    const char *advice;
    const sdkbind_places *places; /* null, as `search` is, if there are none */
    int (*search)(const struct sdkbind_library *, sdkbind_outcome *);
    const char *opens; /* the files that it opens by name; with none, `preload` is null */
    void (*preload)(const struct sdkbind_library *, const char *file, void *handle);
    sdkbind_word *outcome;
} sdkbind_library;

typedef struct {
    const char *name, *symbol;
    unsigned library;
} sdkbind_symbol;

#define SDKBIND_EACH(item, list) \
    for (item = list; *item; item += sdkbind_c_strlen(item) + 1)

static inline int sdkbind_try_file(const sdkbind_library *library, sdkbind_outcome *outcome,
                                   const char *file)
{
    /* The library may need the others to load, but only a path says where they are. */
    int is_path = file[sdkbind_c_strcspn(file, "/\\")];
    char *reason;
    if (library->preload && is_path && sdkbind_exists(file))
        library->preload(library, file, SDKBIND_NULL);
    reason = sdkbind_open(&outcome->files, file, library->is_driver, 0);
    if (library->preload && !is_path && !reason)
        library->preload(library, file, outcome->files.handles[0]);
    if (!reason)
        *outcome->text = '\0';
    outcome->text = sdkbind_append(outcome->text, reason ? "  " : "", file, "");
    if (reason)
        outcome->text = sdkbind_append(outcome->text, ": ", reason, "\n");
    sdkbind_c_free(reason);
    return outcome->files.count != 0;
}

static inline int sdkbind_try_folder(const sdkbind_library *library, sdkbind_outcome *outcome,
                                     const char *folder)
{
    const char *name;
    SDKBIND_EACH(name, library->file_names) {
        char *file = sdkbind_append(SDKBIND_NULL, folder, "/", name);
        if (sdkbind_is_absolute(folder) && sdkbind_exists(file))
            sdkbind_try_file(library, outcome, file);
        sdkbind_c_free(file);
        if (outcome->files.count)
            return 1;
    }
    return 0;
}

static inline int sdkbind_try_everywhere(const sdkbind_library *library, sdkbind_outcome *outcome)
{
    const char *name;
    SDKBIND_EACH(name, library->system_names)
        if (sdkbind_try_file(library, outcome, name))
            return 1;
#ifdef _WIN32
    /* A search starts with these folders too. */
    const char *at = library->search ? SDKBIND_NULL : sdkbind_c_getenv("PATH");
    char *folder;
    while (at && !outcome->files.count && (folder = sdkbind_next_word(&at, ";"))) {
        sdkbind_try_folder(library, outcome, folder);
        sdkbind_c_free(folder);
    }
#endif
    return outcome->files.count || (library->search && library->search(library, outcome));
}

static inline sdkbind_outcome *sdkbind_attempt(const sdkbind_library *library, const char *path)
{
    sdkbind_errors errors = sdkbind_save_errors();
    sdkbind_outcome *outcome = (sdkbind_outcome *)sdkbind_resize(SDKBIND_NULL, sizeof *outcome);
    outcome->files.handles = SDKBIND_NULL;
    outcome->files.count = 0;
    if (!path && !*library->system_names) {
        sdkbind_add_file(&outcome->files, sdkbind_os_program());
        outcome->text = sdkbind_append(SDKBIND_NULL, "the running program", "", "");
    } else {
        outcome->text =
            sdkbind_append(SDKBIND_NULL, "cannot load the library '", library->name, "'; tried:\n");
        if (!(path ? sdkbind_try_file(library, outcome, path)
                   : sdkbind_try_everywhere(library, outcome)))
            outcome->text = sdkbind_append(outcome->text, library->advice, "", "");
    }
    sdkbind_restore_errors(errors);
    return outcome;
}

static inline const sdkbind_outcome *sdkbind_load(const sdkbind_library *library, const char *path,
                                                  int tries_again)
{
    sdkbind_outcome *mine = SDKBIND_NULL;
    for (;;) {
        const sdkbind_outcome *known = (const sdkbind_outcome *)sdkbind_read(library->outcome);
        if (known && (known->files.count || !tries_again)) {
            sdkbind_c_free(mine ? mine->text : SDKBIND_NULL);
            sdkbind_c_free(mine ? mine->files.handles : SDKBIND_NULL);
            sdkbind_c_free(mine);
            return known;
        }
        mine = mine ? mine : sdkbind_attempt(library, path);
        mine->earlier = known;
        if (sdkbind_swap(library->outcome, (sdkbind_word)known, (sdkbind_word)mine))
            return mine;
    }
}

/* Keeps one copy of each message for good, as libraries do with the texts of their statuses. */
static inline const char *sdkbind_keep(char *text)
{
    static sdkbind_word newest;
    const sdkbind_outcome *said = (const sdkbind_outcome *)sdkbind_read(&newest);
    for (; said; said = said->earlier) {
        if (sdkbind_c_strcmp(said->text, text) == 0) {
            sdkbind_c_free(text);
            return said->text;
        }
    }
    sdkbind_outcome *entry = (sdkbind_outcome *)sdkbind_resize(SDKBIND_NULL, sizeof *entry);
    entry->text = text;
    do
        entry->earlier = (const sdkbind_outcome *)sdkbind_read(&newest);
    while (!sdkbind_swap(&newest, (sdkbind_word)entry->earlier, (sdkbind_word)entry));
    return text;
}

static inline void *sdkbind_definition(const sdkbind_library *library, const char *name,
                                       const char *version)
{
    void *handle = SDKBIND_NULL, *own = SDKBIND_NULL;
    do {
        sdkbind_files files = sdkbind_load(library, SDKBIND_NULL, 0)->files;
        sdkbind_word i;
        for (i = 0; i < files.count && !own; i++)
            own = sdkbind_os_symbol(handle = files.handles[i], name, version);
    } while (!own && library++->falls_through);
    return handle ? sdkbind_choose(handle, own, name, version) : SDKBIND_NULL;
}

/* On ELF, `symbol` may end in a version, as in "scale@METER_1.0". */
static SDKBIND_COLD sdkbind_word sdkbind_look_up(const sdkbind_library *library, const char *symbol)
{
    sdkbind_errors errors = sdkbind_save_errors();
#ifdef __ELF__
    sdkbind_word length = sdkbind_c_strcspn(symbol, "@");
#else
    sdkbind_word length = sdkbind_c_strlen(symbol);
#endif
    char *name = sdkbind_extend(SDKBIND_NULL, symbol, length);
    void *address =
        sdkbind_definition(library, name, symbol[length] ? symbol + length + 1 : SDKBIND_NULL);
    sdkbind_c_free(name);
    sdkbind_restore_errors(errors);
    return (sdkbind_word)address;
}

/* Once this has returned true, `*place` holds the address and is never written again. */
static inline int sdkbind_find(sdkbind_word *place, const sdkbind_library *library,
                               const char *symbol)
{
    if (sdkbind_read(place))
        return 1;
    sdkbind_word address = sdkbind_look_up(library, symbol);
    if (address)
        sdkbind_swap(place, 0, address);
    return address != 0;
}

static SDKBIND_COLD const char *sdkbind_message(const sdkbind_library *library, const char *symbol)
{
    const char *separator = "' in ";
    char *text = sdkbind_append(SDKBIND_NULL, "cannot find '", symbol, "");
    do {
        const sdkbind_outcome *outcome = sdkbind_load(library, SDKBIND_NULL, 0);
        if (!outcome->files.count) {
            text[0] = '\0';
            text = sdkbind_append(text, outcome->text, "\n'", symbol);
            return sdkbind_keep(sdkbind_append(text, "' needs that library", "", ""));
        }
        text = sdkbind_append(text, separator, outcome->text, "");
        separator = ", ";
    } while (library++->falls_through);
    return sdkbind_keep(text);
}

static SDKBIND_COLD SDKBIND_NORETURN void sdkbind_fail(const sdkbind_library *library,
                                                       const char *symbol)
{
    sdkbind_complain(sdkbind_message(library, symbol));
    sdkbind_complain("\n");
    sdkbind_abort();
}

/* These take arrays that end with a null name. */

static inline const sdkbind_library *sdkbind_named(const sdkbind_library *library, const char *name)
{
    while (library->name && sdkbind_c_strcmp(library->name, name) != 0)
        library++;
    return library->name ? library : SDKBIND_NULL;
}

static inline int sdkbind_has_library(const sdkbind_library *libraries, const char *name)
{
    const sdkbind_library *library = sdkbind_named(libraries, name);
    return library && sdkbind_load(library, SDKBIND_NULL, 0)->files.count;
}

static inline int sdkbind_has_function(const sdkbind_library *libraries,
                                       const sdkbind_symbol *symbol, const char *name)
{
    while (symbol->name && sdkbind_c_strcmp(symbol->name, name) != 0)
        symbol++;
    return symbol->name && sdkbind_look_up(&libraries[symbol->library], symbol->symbol);
}

static inline const char *sdkbind_load_library(const sdkbind_library *libraries, const char *name,
                                               const char *path)
{
    const sdkbind_library *library = sdkbind_named(libraries, name);
    if (!library)
        return sdkbind_keep(sdkbind_append(SDKBIND_NULL, "there is no library '", name, "'"));
    const sdkbind_outcome *outcome = sdkbind_load(library, path, 1);
    if (!outcome->files.count)
        return outcome->text;
    if (!path || sdkbind_c_strcmp(path, outcome->text) == 0)
        return SDKBIND_NULL;
    char *text = sdkbind_append(SDKBIND_NULL, "the library '", name, "' is already loaded from ");
    return sdkbind_keep(sdkbind_append(text, outcome->text, "", ""));
}

#endif
