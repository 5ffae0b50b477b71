#include "cli/libraries.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/library_names.h"
#include "emit/languages.h"

static const char *list_libraries(const Run *run)
{
    Strings names = {0};
    FOR_EACH (library, run->model->origin.libraries)
        LIST_PUSH(run->arena, &names, library.name);
    return strings_join(run->arena, names, ", ");
}

static bool read_choice(const Run *run, const char *value, LibraryChoice *into)
{
    const Origin *origin = &run->model->origin;
    Slice name = {value, strcspn(value, "=/\\")};
    *into = (LibraryChoice){.file = value};
    if (!origin->libraries.count || value[name.length] != '=')
        return true;
    into->file = value + name.length + 1;
    FOR_EACH (library, origin->libraries) {
        if (*into->file && slice_equal(name, library.name)) {
            into->replaced = &origin->libraries.items[library_index];
            return true;
        }
    }
    diag_hint(diag_usage(run->diags, "--library %s replaces no library", value),
              "write NAME=FILE, where NAME is one of: %s", list_libraries(run));
    return false;
}

bool library_choice_read(const Run *run, const char *value, LibraryChoice *into)
{
    if (!read_choice(run, value, into))
        return false;
    const char *file = into->file;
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
static bool assign_own_symbols(Run *run)
{
    Strings headers = {0};
    FOR_EACH (header, run->config->operands)
        if (!is_sdks_header(run, header))
            LIST_PUSH(run->arena, &headers, path_name(header));
    bool has_any = false;
    FOR_EACH (decl, run->model->decls) {
        if ((decl->kind == DECL_FUNCTION || decl->kind == DECL_VARIABLE) &&
            decl_is_selected(decl) && decl->loc.file &&
            strings_contain(headers, path_name(decl->loc.file))) {
            decl->linkage.library = (unsigned)run->model->origin.libraries.count;
            has_any = true;
        }
    }
    return has_any;
}

static bool apply_plain(Run *run, LibraryChoice *choice)
{
    const char *value = choice->file;
    Origin *origin = &run->model->origin;
    Loadable library = {.name = library_short_name(run->arena, value),
                        .file_names = library_file_names(run->arena, &run->model->target, value)};
    if (!origin->libraries.count || assign_own_symbols(run)) {
        LIST_PUSH(run->arena, &origin->libraries, library);
    } else if (origin->libraries.count == 1) {
        choice->replaced = &origin->libraries.items[0];
        choice->replaced->file_names = library.file_names;
    } else {
        diag_hint(diag_usage(run->diags, "--library %s could replace any of: %s", value,
                             list_libraries(run)),
                  "say which, as in --library %s=%s", origin->libraries.items[0].name, value);
        return false;
    }
    return true;
}

bool libraries_apply(Run *run, Strings values)
{
    bool has_plain = false;
    FOR_EACH (value, values) {
        LibraryChoice choice;
        if (!library_choice_read(run, value, &choice))
            return false;
        if (choice.replaced) {
            choice.replaced->file_names =
                library_file_names(run->arena, &run->model->target, choice.file);
        } else if (has_plain) {
            diag_hint(diag_usage(run->diags, "--library names more than one library"),
                      "name the one that links to the others, or list them in a profile");
            return false;
        } else if (!(has_plain = apply_plain(run, &choice))) {
            return false;
        }
        LIST_PUSH(run->arena, &run->library_choices, choice);
    }
    return true;
}

void libraries_warn_if_unused(const Run *run, Destinations destinations)
{
    const Config *config = run->config;
    if (!config->libraries.count || config->link_format || config->settings.is_dynamic ||
        config->settings.library_struct)
        return;
    FOR_EACH (destination, destinations)
        if (destination.language != &rust_language)
            return;
    diag_hint(diag_warn(run->diags, NOWHERE, "--library has no effect on linked Rust by itself"),
              "pass %s--dynamic to load it at run time",
              config->models.count ? "" : "--link cargo to link it, or ");
}

void libraries_note_none(Report *report, const Plan *plan)
{
    static const char message[] =
        "no library is named, so functions are looked up in the running program";
    bool loads = plan->language->always_loads || plan->settings->is_dynamic;
    if (!loads || plan->model->origin.libraries.count || map_get(&report->said, message))
        return;
    FOR_EACH (decl, plan->model->decls) {
        if (decl->kind == DECL_FUNCTION && !decl->standard_header && plan_declares(plan, decl)) {
            map_put(plan->arena, &report->said, message, message);
            diag_hint(diag_note(report->diags, NOWHERE, "%s", message),
                      "pass --library, or call load_library with a path");
            return;
        }
    }
}
