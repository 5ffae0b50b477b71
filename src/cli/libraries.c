#include "cli/libraries.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"

static bool is_path(const char *value)
{
    return strpbrk(value, "/\\");
}

// Where the extension of a shared library starts, or NULL if the name has none.
static const char *find_extension(const char *name)
{
    const char *versioned = strstr(name, ".so.");
    if (versioned)
        return versioned;
    static const char *const extensions[] = {".so", ".dylib", ".dll", ".DLL", NULL};
    return text_index(path_extension(name), extensions) < 0 ? NULL : path_extension(name);
}

// "z" for z, libz.so.1, libz.1.dylib and /opt/lib/libz.so.
static const char *short_name(Arena *arena, const char *value)
{
    const char *name = path_name(value);
    if (!find_extension(name))
        return name;
    if (text_starts_with(name, "lib") && name[3] != '.')
        name += 3;
    return arena_strndup(arena, name, strcspn(name, "."));
}

// libz.so is for linking: it is missing where only programs run, and may be a linker script. The
// name to load is the shortest versioned one of the same file, or else the newest.
static const char *versioned_name_in(Arena *arena, const char *folder, const char *plain)
{
    Strings files = path_expand(arena, folder, CONCAT(arena, plain, ".*"));
    const char *linked = os_real_path(arena, path_join(arena, folder, plain)), *best = NULL;
    bool is_link = linked && !text_equal(path_name(linked), plain);
    FOR_EACH (file, files) {
        const char *real = os_real_path(arena, file);
        if (!real || !is_digit(path_name(file)[strlen(plain) + 1]))
            continue;
        if (!is_link && !best)
            linked = real;
        if (text_equal(real, linked) && (!best || strlen(file) < strlen(best)))
            best = file;
    }
    return best ? path_name(best) : NULL;
}

static const char *elf_name(Arena *arena, const Target *target, const char *name)
{
    const char *plain = CONCAT(arena, "lib", name, ".so");
    Strings folders = {0};
    LIST_PUSH(arena, &folders, "/usr/local/lib");
    strings_extend(arena, &folders, binaries_system_folders(arena, target));
    FOR_EACH (folder, folders) {
        const char *versioned = versioned_name_in(arena, folder, plain);
        if (versioned)
            return versioned;
    }
    return plain;
}

static Strings file_names_of(Arena *arena, const Target *target, const char *value)
{
    Strings names = {0};
    if (is_path(value)) {
        bool is_anchored = path_is_absolute(value) || is_one_of(*value, "$@");
        LIST_PUSH(arena, &names, is_anchored ? value : path_absolute(arena, value));
    } else if (find_extension(value)) {
        LIST_PUSH(arena, &names, value);
    } else if (target->os == OS_WINDOWS) {
        LIST_PUSH(arena, &names, CONCAT(arena, value, ".dll"));
        LIST_PUSH(arena, &names, CONCAT(arena, "lib", value, ".dll"));
    } else if (target->os == OS_MACOS) {
        LIST_PUSH(arena, &names, CONCAT(arena, "lib", value, ".dylib"));
    } else {
        LIST_PUSH(arena, &names, elf_name(arena, target, value));
    }
    return names;
}

const char *library_linker_input(Arena *arena, const char *file)
{
    if (is_path(file))
        return path_absolute(arena, file);
    return CONCAT(arena, find_extension(file) || text_ends_with(file, ".a") ? "-l:" : "-l", file);
}

static const char *list_libraries(const Run *run)
{
    Strings names = {0};
    FOR_EACH (library, run->model->origin.libraries)
        LIST_PUSH(run->arena, &names, library.name);
    return strings_join(run->arena, names, ", ");
}

bool library_choice_read(const Run *run, const char *value, LibraryChoice *into)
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

static bool apply_plain(Run *run, const char *value)
{
    Origin *origin = &run->model->origin;
    Loadable library = {.name = short_name(run->arena, value),
                        .file_names = file_names_of(run->arena, &run->model->target, value)};
    if (!origin->libraries.count || assign_own_symbols(run)) {
        LIST_PUSH(run->arena, &origin->libraries, library);
    } else if (origin->libraries.count == 1) {
        origin->libraries.items[0].file_names = library.file_names;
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
                file_names_of(run->arena, &run->model->target, choice.file);
            continue;
        }
        if (has_plain) {
            diag_hint(diag_usage(run->diags, "--library names more than one library"),
                      "name the one that links to the others, or list them in a profile");
            return false;
        }
        has_plain = true;
        if (!apply_plain(run, value))
            return false;
    }
    return true;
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
