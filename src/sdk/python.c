#include "sdk/python.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

enum { LARGEST_SETTINGS = 64 << 10 };

const char *const python_environment_variables[] = {"VIRTUAL_ENV", "CONDA_PREFIX", NULL};

// `python` is the name of the folder under lib, which may hold `*`.
static Strings site_folders(Arena *arena, const char *prefix, const char *python)
{
    const char *const patterns[] = {
        CONCAT(arena, "lib/", python, "/site-packages"),
        CONCAT(arena, "lib64/", python, "/site-packages"),
        "Lib/site-packages",
        CONCAT(arena, "local/lib/", python, "/dist-packages"),
        "lib/python3/dist-packages",
    };
    Strings folders = {0};
    for (size_t i = 0; i < COUNT(patterns); i++) {
        Strings found = path_expand(arena, prefix, patterns[i]);
        FOR_EACH (folder, found)
            if (!path_is_among(folder, folders))
                LIST_PUSH(arena, &folders, folder);
    }
    return folders;
}

Strings python_site_folders(Arena *arena, const char *prefix)
{
    return site_folders(arena, prefix, "python3*");
}

// The value of a line such as `key = value`, `key = 'value'` or `key: type = 'value'`.
static const char *assigned(Arena *arena, const char *text, const char *key)
{
    Strings lines = strings_split(arena, text, "\r\n");
    FOR_EACH (line, lines) {
        if (!text_starts_with(line, key) || !is_one_of(line[strlen(key)], " :=") ||
            !strchr(line, '='))
            continue;
        const char *value = strchr(line, '=') + 1;
        value += strspn(value, " '\"");
        value = arena_strndup(arena, value, strcspn(value, "'\""));
        return text_equal(value, "None") ? NULL : value;
    }
    return NULL;
}

static const char *read_text(Arena *arena, const char *path)
{
    Buf text = buf_new(arena);
    return os_read_file(path, LARGEST_SETTINGS, &text) ? buf_text(&text) : NULL;
}

static const Torch *find_in(Arena *arena, Strings sites, const char *prefix, Strings *tried)
{
    FOR_EACH (site, sites) {
        Torch *torch = ARENA_NEW(arena, Torch);
        *torch = (Torch){.site = path_absolute(arena, site), .prefix = prefix};
        torch->is_conda =
            prefix && os_file_kind(path_join(arena, prefix, "conda-meta")) == FILE_DIRECTORY;
        torch->version_file = path_join(arena, torch->site, "torch/version.py");
        torch->version_text = read_text(arena, torch->version_file);
        if (torch->version_text)
            return torch;
        LIST_PUSH(arena, tried, site);
    }
    return NULL;
}

// The active environment, or else the one of the Python on PATH.
static const char *find_prefix(Arena *arena, Strings *variables)
{
    for (const char *const *name = python_environment_variables; *name; name++) {
        strings_add_once(arena, variables, *name);
        if (os_getenv(*name))
            return path_absolute(arena, os_getenv(*name));
    }
    strings_add_once(arena, variables, "PATH");
    const char *python = path_find_program(arena, "python3");
    python = python ? python : path_find_program(arena, "python");
    if (!python)
        return NULL;
    // On Windows, python.exe stands in the prefix itself.
    const char *folder = path_absolute(arena, path_parent(arena, python));
    bool is_below =
        text_equal(path_name(folder), "bin") || text_equal(path_name(folder), "Scripts");
    return is_below ? path_parent(arena, folder) : folder;
}

// In Python's own order. A system can have several Pythons, so the program's real name decides.
static const Torch *find_in_base(Arena *arena, const char *prefix, Strings *tried)
{
    const char *program = os_real_path(arena, path_join(arena, prefix, "bin/python3"));
    bool is_numbered = program && text_starts_with(path_name(program), "python3.");
    const char *python = is_numbered ? path_name(program) : "python3*";
    const Torch *torch = NULL;
    if (is_numbered && os_getenv("HOME") && !os_getenv("PYTHONNOUSERSITE")) {
        const char *user = path_join(arena, os_getenv("HOME"), ".local");
        torch = find_in(arena, site_folders(arena, user, python), NULL, tried);
    }
    return torch ? torch : find_in(arena, site_folders(arena, prefix, python), prefix, tried);
}

const Torch *torch_find(Arena *arena, Strings *tried, Strings *variables)
{
    strings_add_once(arena, variables, "PYTHONPATH");
    const Torch *torch = find_in(arena, path_list_from(arena, "PYTHONPATH"), NULL, tried);
    const char *prefix = torch ? NULL : find_prefix(arena, variables);
    if (!prefix)
        return torch;
    const char *settings = read_text(arena, path_join(arena, prefix, "pyvenv.cfg"));
    if (!settings)
        return find_in_base(arena, prefix, tried);

    torch = find_in(arena, python_site_folders(arena, prefix), prefix, tried);
    const char *home = assigned(arena, settings, "home");
    const char *sees_base = assigned(arena, settings, "include-system-site-packages");
    if (torch || !home || !sees_base || !text_equal(sees_base, "true"))
        return torch;
    return find_in_base(arena, text_equal(path_name(home), "bin") ? path_parent(arena, home) : home,
                        tried);
}

const char *torch_value(Arena *arena, const Torch *torch, const char *key)
{
    return assigned(arena, torch->version_text, key);
}
