// --library names the libraries to load or link, where no profile does.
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

// Takes a plain FILE. A loader must know which symbols it holds, so generating refuses one that it
// cannot place. The other commands only search the libraries, and take any number.
static bool place_library(const Run *run, Model *model, LibraryChoice *choice, bool is_first)
{
    Origin *origin = &model->origin;
    if (is_first && (!origin->libraries.count || assign_own_symbols(run, model))) {
        Loadable library = {library_short_name(run->arena, choice->file),
                            .file_names =
                                library_file_names(run->arena, &run->target, choice->file)};
        LIST_PUSH(run->arena, &origin->libraries, library);
    } else if (is_first && origin->libraries.count == 1) {
        replace(run, &origin->libraries.items[0], choice);
    } else if (run->purpose == PURPOSE_GENERATE && is_first) {
        diag_hint(diag_usage(run->diags, "--library %s could replace any of: %s", choice->file,
                             list_libraries(run->arena, origin)),
                  "say which, as in --library %s=%s", origin->libraries.items[0].name,
                  choice->file);
    } else if (run->purpose == PURPOSE_GENERATE) {
        diag_hint(diag_usage(run->diags, "--library names more than one library"),
                  "name the one that links to the others, or list them in a profile");
    }
    return !run->diags->error_count;
}

static bool apply_to_source(const Run *run, Source *source)
{
    Origin *origin = &source->model->origin;
    size_t plain_count = 0;
    FOR_EACH (value, run->request->libraries) {
        Slice name = {value, strcspn(value, "=/\\")};
        bool is_named = origin->libraries.count && value[name.length] == '=';
        LibraryChoice choice = {.file = is_named ? value + name.length + 1 : value};
        if (!check_file(run, choice.file) ||
            !(is_named ? replace_by_name(run, origin, name, &choice)
                       : place_library(run, source->model, &choice, plain_count++ == 0)))
            return false;
        LIST_PUSH(run->arena, &source->libraries, choice);
    }
    return true;
}

bool apply_libraries(Run *run)
{
    FOR_EACH (source, run->sources)
        if (!apply_to_source(run, source))
            return false;
    return true;
}
