// --library and --pkg-config name the libraries to load or link, where no profile does.
#include "base/os.h"
#include "base/path.h"
#include "driver/library_names.h"
#include "driver/steps.h"

static const char *list_libraries(Arena *arena, const Origin *origin)
{
    Strings names = {0};
    FOR_EACH (library, origin->libraries)
        LIST_PUSH(arena, &names, library.name);
    return strings_join(arena, names, ", ");
}

static void replace(const Run *run, Loadable *library, LibraryChoice *choice)
{
    choice->replaces = library->name;
    library->file_names = library_file_names(run->arena, &run->target, choice->file);
}

// Takes NAME=FILE.
static bool replace_by_name(const Run *run, Origin *origin, Slice name, LibraryChoice *choice)
{
    FOR_EACH (library, origin->libraries) {
        if (*choice->file && slice_equal(name, library.name)) {
            replace(run, &origin->libraries.items[library_index], choice);
            return true;
        }
    }
    diag_hint(diag_usage(run->diags, "--library %s replaces no library", name.start),
              "write NAME=FILE, where NAME is one of: %s", list_libraries(run->arena, origin));
    return false;
}

static bool check_file(const Run *run, const char *file)
{
    if (*file == '-')
        diag_hint(
            diag_usage(run->diags, "--library takes a name or a path, not the flag '%s'", file),
            "write '%s' in its place", file[1] == 'l' && file[2] ? file + 2 : "FOLDER/libNAME.so");
    else if (library_is_path(file) && os_file_kind(file) == FILE_DIRECTORY)
        diag_hint(diag_usage(run->diags, "--library takes a library, but '%s' is a folder", file),
                  "give the path of the library in it");
    else
        return true;
    return false;
}

static bool is_sdks_header(const Run *run, const char *path)
{
    if (run->sdk)
        FOR_EACH (library, run->sdk->libraries)
            if (library->header && text_equal(path_name(library->header), path_name(path)))
                return true;
    return false;
}

// Gives the next library what the user's own headers declare. Returns whether there is any.
static bool assign_own_symbols(const Run *run, Model *model)
{
    Strings headers = {0};
    FOR_EACH (header, run->request->headers)
        if (!is_sdks_header(run, header))
            LIST_PUSH(run->arena, &headers, path_name(header));
    bool has_any = false;
    FOR_EACH (decl, model->decls) {
        if (decl_linkage(decl) && decl_is_selected(decl) && decl->loc.file &&
            strings_contain(headers, path_name(decl->loc.file))) {
            decl_linkage(decl)->library = (unsigned)model->origin.libraries.count;
            has_any = true;
        }
    }
    return has_any;
}

// Gives the next library what `file` names. A symbol that it lacks is sought in the one after it.
static void add_to_chain(const Run *run, Origin *origin, const char *file, Strings file_names)
{
    Loadable library = {library_short_name(run->arena, file), .file_names = file_names,
                        .falls_through = true};
    LIST_PUSH(run->arena, &origin->libraries, library);
}

static bool is_loadable(const char *file)
{
    return !text_ends_with(file, ".a") || text_ends_with(file, ".dll.a");
}

// Adds the user's libraries from position `first` on, and then the packages'.
static void add_chain(const Run *run, Source *source, size_t first, bool takes_packages)
{
    Origin *origin = &source->model->origin;
    FOR_EACH (choice, source->libraries)
        if (choice_index >= first)
            add_to_chain(run, origin, choice.file,
                         library_file_names(run->arena, &run->target, choice.file));
    Strings files = takes_packages ? linking_package_libraries(run, source) : (Strings){0};
    Strings added = {0};
    FOR_EACH (file, files) {
        if (is_loadable(file) && !strings_contain(added, file))
            add_to_chain(run, origin, file, library_portable_names(run->arena, &run->target, file));
        LIST_PUSH(run->arena, &added, file);
    }
    if (origin->libraries.count)
        origin->libraries.items[origin->libraries.count - 1].falls_through = false;
}

static bool has_loadable_package(const Run *run, const Source *source)
{
    Strings files = linking_package_libraries(run, source);
    FOR_EACH (file, files)
        if (is_loadable(file))
            return true;
    return false;
}

// Takes each plain FILE, and the packages' libraries. A loader must know which symbols they hold,
// so generating refuses one that it cannot place. The other commands only search the libraries.
static bool place_libraries(const Run *run, Source *source)
{
    Origin *origin = &source->model->origin;
    bool has_plain = source->libraries.count > 0;
    if (!has_plain && !has_loadable_package(run, source))
        return true;
    if (!origin->libraries.count || assign_own_symbols(run, source->model)) {
        add_chain(run, source, 0, true);
    } else if (has_plain && origin->libraries.count == 1) {
        replace(run, &origin->libraries.items[0], &source->libraries.items[0]);
        origin->libraries.items[0].falls_through = true;
        add_chain(run, source, 1, false);
    } else if (has_plain && run->purpose == PURPOSE_GENERATE) {
        const char *file = source->libraries.items[0].file;
        diag_hint(diag_usage(run->diags, "--library %s could replace any of: %s", file,
                             list_libraries(run->arena, origin)),
                  "say which, as in --library %s=%s", origin->libraries.items[0].name, file);
        return false;
    }
    return true;
}

// The NAME of a value that is NAME=FILE. Its `start` is NULL for a plain FILE.
static Slice replaced_name(const char *value, bool has_libraries)
{
    size_t length = strcspn(value, "=/\\");
    return has_libraries && value[length] == '=' ? (Slice){value, length} : (Slice){0};
}

static bool apply_to_source(const Run *run, Source *source)
{
    Origin *origin = &source->model->origin;
    bool has_libraries = origin->libraries.count || run->packages.libraries.count;
    FOR_EACH (value, run->request->libraries) {
        Slice name = replaced_name(value, has_libraries);
        if (!check_file(run, name.start ? value + name.length + 1 : value))
            return false;
        if (!name.start)
            LIST_PUSH(run->arena, &source->libraries, (LibraryChoice){.file = value});
    }
    // The bindings of a shim load only that, which is linked to the libraries.
    if (source->model->api && !run->request->package_name)
        return true;
    if (!place_libraries(run, source))
        return false;
    FOR_EACH (value, run->request->libraries) {
        Slice name = replaced_name(value, has_libraries);
        if (!name.start)
            continue;
        LibraryChoice choice = {.file = value + name.length + 1};
        if (!replace_by_name(run, origin, name, &choice))
            return false;
        LIST_PUSH(run->arena, &source->libraries, choice);
    }
    return true;
}

bool apply_libraries(Run *run)
{
    FOR_EACH (source, run->sources) {
        // A library's file is named as the model's own target names it.
        Run on_target = *run;
        if (run->sources.count > 1)
            on_target.target = source->model->target;
        if (!apply_to_source(&on_target, source))
            return false;
    }
    return true;
}
