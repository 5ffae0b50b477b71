// A small record in the folder says which package it is, and which files are sdkbind's. That tells
// a project that may be updated from a stranger's folder, and shows what a new run no longer
// writes.
#include "driver/project_folder.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

#define RECORD ".sdkbind-package"

enum { LARGEST_FILE = 1 << 20 };

static bool read_text(const Run *run, const char *path, Buf *into)
{
    if (os_file_kind(path) != FILE_REGULAR || os_file_size(path) > LARGEST_FILE)
        diag_error(run->diags, NOWHERE, "cannot read '%s': it is not a file of at most 1 MiB",
                   path);
    else if (!os_read_file(path, LARGEST_FILE, into))
        diag_error(run->diags, NOWHERE, "cannot read '%s': %s", path, os_error());
    else
        return true;
    return false;
}

static bool holds_input(const Run *run, const char *path)
{
    Strings inputs = {0};
    strings_extend(run->arena, &inputs, run->request->models);
    strings_extend(run->arena, &inputs, run->request->headers);
    if (run->request->sdk.name)
        LIST_PUSH(run->arena, &inputs, run->request->sdk.name);
    const char *real = os_real_path(run->arena, path);
    FOR_EACH (input, inputs) {
        const char *file = real ? os_real_path(run->arena, input) : NULL;
        if (file && path_holds(real, file))
            return true;
    }
    return false;
}

// A new repository may already have hidden files, a licence, and what the package is made from.
static bool check_is_vacant(const Run *run, const char *folder)
{
    Strings names = os_list_directory(run->arena, folder);
    FOR_EACH (name, names) {
        if (*name == '.' || text_starts_with(name, "LICEN") ||
            holds_input(run, path_join(run->arena, folder, name)))
            continue;
        diag_hint(diag_error(run->diags, NOWHERE,
                             "'%s' holds '%s', and is not a package that sdkbind wrote", folder,
                             name),
                  "give --into a new or empty folder");
        return false;
    }
    return true;
}

static bool stays_inside(const char *path)
{
    return !path_is_absolute(path) && !strstr(path, "..") && !strpbrk(path, "\\:");
}

bool project_folder_open(const Run *run, ProjectFolder *folder)
{
    FileKind kind = os_file_kind(folder->path);
    if (kind == FILE_MISSING)
        return true;
    if (kind != FILE_DIRECTORY) {
        diag_error(run->diags, NOWHERE, "'%s' is not a folder", folder->path);
        return false;
    }
    const char *path = path_join(run->arena, folder->path, RECORD);
    if (os_file_kind(path) == FILE_MISSING)
        return check_is_vacant(run, folder->path);
    Buf record = buf_new(run->arena);
    if (!read_text(run, path, &record))
        return false;
    Strings lines = strings_split(run->arena, buf_text(&record), "\r\n");
    if (lines.count < 2 || !text_equal(lines.items[1], folder->identity)) {
        diag_hint(diag_error(run->diags, NOWHERE, "'%s' holds another package (%s)", folder->path,
                             lines.count < 2 ? "its record is damaged"
                                             : text_printable(run->arena, lines.items[1])),
                  "pass the same --lang and --name as before, or give --into a new folder");
        return false;
    }
    FOR_EACH (line, lines)
        if (line_index >= 2 && stays_inside(line))
            LIST_PUSH(run->arena, &folder->generated, line);
    return true;
}

// Writes the user's file again, with new lines between its marks.
static bool add_shared_file(Run *run, const char *path, const char *section)
{
    Buf old = buf_new(run->arena);
    if (!read_text(run, path, &old))
        return false;
    const char *text = buf_text(&old), *start = strstr(text, SECTION_START);
    start = start ? strchr(start, '\n') : NULL;
    const char *end = start ? strstr(start, SECTION_END) : NULL;
    if (!end) {
        diag_hint(
            diag_error(run->diags, NOWHERE, "'%s' has lost the marks around sdkbind's lines", path),
            "put back the comments '" SECTION_START "' and '" SECTION_END "', or remove the file");
        return false;
    }
    while (end[-1] != '\n')
        end--;
    Buf *out = outputs_add(&run->outputs, path);
    buf_write(out, text, (size_t)(start + 1 - text));
    for (const char *at = section; *at; at++) {
        if (*at == '\n' && start[-1] == '\r')
            buf_putc(out, '\r');
        buf_putc(out, *at);
    }
    buf_write(out, end, old.length - (size_t)(end - text));
    return true;
}

// Returns the paths, within the folder, of the files that are wholly sdkbind's.
static Strings add_files(Run *run, const ProjectFolder *folder, const Project *project)
{
    Strings generated = {0};
    size_t prefix = strlen(project_path(project, "x")) - 1;
    FOR_EACH (output, project->bindings->all) {
        LIST_PUSH(run->arena, &generated, output->path + prefix);
        output->is_unnamed = !strings_contain(folder->generated, output->path + prefix);
        LIST_PUSH(run->arena, &run->outputs.all, output);
    }
    FOR_EACH (file, project->files) {
        const char *path = project_path(project, file->path);
        if (file->owner == OWNER_SDKBIND) {
            LIST_PUSH(run->arena, &generated, file->path);
            *outputs_add_unnamed(&run->outputs, path) = file->text;
        } else if (os_file_kind(path) == FILE_MISSING && !os_is_link(path)) {
            *outputs_add(&run->outputs, path) = file->text;
        } else if (file->owner == OWNER_BOTH) {
            add_shared_file(run, path, file->section);
        }
    }
    return generated;
}

// One that no longer carries our mark has become the user's, and stays.
static Strings left_over(const Run *run, const ProjectFolder *folder, Strings generated)
{
    Strings paths = {0};
    const char *root = os_real_path(run->arena, folder->path);
    FOR_EACH (old, folder->generated) {
        const char *path = path_join(run->arena, folder->path, old);
        const char *real = os_real_path(run->arena, path);
        if (!strings_contain(generated, old) && real && path_holds(root, real) &&
            os_file_size(path) && outputs_is_ours_or_empty(run->arena, path))
            LIST_PUSH(run->arena, &paths, path);
    }
    return paths;
}

bool project_folder_update(Run *run, const ProjectFolder *folder, const Project *project)
{
    Strings generated = add_files(run, folder, project);
    if (run->diags->error_count)
        return false;
    BUF_CAT(
        outputs_add(&run->outputs, project_path(project, RECORD)),
        "# The package in this folder, and the files that 'sdkbind package' replaces. Commit this.\n",
        folder->identity, "\n", strings_join(run->arena, generated, "\n"), "\n");
    Strings unwanted = left_over(run, folder, generated);
    if (run->request->only_checks) {
        FOR_EACH (path, unwanted)
            diag_error(run->diags, NOWHERE, "'%s' is no longer part of the package", path);
        return outputs_check(&run->outputs, run->diags) && !unwanted.count;
    }
    if (!run_write_outputs(run))
        return false;
    FOR_EACH (path, unwanted)
        if (!os_remove(path))
            diag_error(run->diags, NOWHERE,
                       "cannot remove '%s', which is no longer part of the package: %s", path,
                       os_error());
    return !run->diags->error_count;
}
