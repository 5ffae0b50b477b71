// A package that compiles C carries the headers that the user named, and what they include from
// their own folders. Those of an SDK or of the system are left for whoever builds it to install.
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "driver/steps.h"
#include "model/saved.h"

// A folder of the user's, and what its files' names start with under include/.
typedef struct {
    const char *path, *prefix;
} Folder;

typedef LIST(Folder) Folders;

const char *own_header_name(const char *included)
{
    while (text_starts_with(included = path_trim(included), "../"))
        included += strlen("../");
    return included;
}

// The rest of a file's real path, or NULL if the file is not in the folder.
static const char *path_within(Arena *arena, const char *file, const char *folder)
{
    const char *real = os_real_path(arena, folder);
    if (!real || !path_holds(real, file) || text_equal(real, file))
        return NULL;
    return file + strlen(real) + !text_ends_with(real, "/");
}

static bool is_installed(const Run *run, const char *file)
{
    Arena *arena = run->arena;
    Strings folders = run->sdk ? sdk_include_folders(arena, run->sdk) : (Strings){0};
    strings_extend(arena, &folders, strings_split(arena, "/usr/include /usr/lib", " "));
    FOR_EACH (folder, folders)
        if (path_within(arena, file, folder))
            return true;

    // These also hold people's own projects, above all in containers.
    Strings shared = strings_split(arena, "/usr/local /opt", " ");
    const char *here = os_real_path(arena, ".");
    FOR_EACH (folder, shared)
        if (path_within(arena, file, folder))
            return !here || !path_holds(here, file) ||
                   path_holds(here, os_real_path(arena, folder));
    return false;
}

static Folders own_folders(const Run *run)
{
    Arena *arena = run->arena;
    Folders folders = {0};
    FOR_EACH (header, run->request->headers) {
        const char *name =
            own_header_name(path_is_absolute(header) ? model_portable_path(header) : header);
        if (os_file_kind(header) == FILE_REGULAR && !strstr(name, ".."))
            LIST_PUSH(arena, &folders,
                      ((Folder){path_parent(arena, path_absolute(arena, header)),
                                arena_strndup(arena, name, (size_t)(path_name(name) - name))}));
    }
    Strings arguments = run->request->clang_arguments;
    for (size_t i = 0; i < arguments.count; i++) {
        const char *folder = compiler_flag_value(arguments, i, "-I");
        if (folder)
            LIST_PUSH(arena, &folders, ((Folder){folder, ""}));
    }
    return folders;
}

// A file that the user has put there stays theirs.
static void add_copy(const Run *run, Project *project, const char *file, const char *name)
{
    const char *path = project_path(project, name);
    Buf text = buf_new(run->arena);
    if ((os_file_kind(path) != FILE_MISSING && !outputs_is_ours_or_empty(run->arena, path)) ||
        !os_read_file(file, SIZE_MAX, &text))
        return;
    const char *start = text_after_byte_order_mark(buf_text(&text));
    project_add_source(project, name,
                       CONCAT(run->arena, "/* A copy, generated " OUTPUT_MARK " */\n", start));
}

size_t copy_own_headers(const Run *run, Project *project)
{
    Folders folders = own_folders(run);
    Strings names = {0};
    FOR_EACH (file, run->read.files) {
        const char *real = os_real_path(run->arena, file);
        if (!real || text_ends_with(file, ".json") || text_ends_with(file, ".txt") ||
            is_installed(run, real))
            continue;
        FOR_EACH (folder, folders) {
            const char *rest = path_within(run->arena, real, folder.path);
            const char *name = rest ? CONCAT(run->arena, "include/", folder.prefix, rest) : NULL;
            if (!name || strings_contain(names, name))
                continue;
            LIST_PUSH(run->arena, &names, name);
            add_copy(run, project, real, name);
        }
    }
    return names.count;
}
