#include "base/outputs.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

typedef struct {
    const Output *output;
    const char *place;     // where a symbolic link leads, so that the link survives
    const char *temporary; // NULL for a stream or device, which cannot be replaced
} Staged;

Buf *outputs_add(Outputs *outputs, const char *path)
{
    Output *output = ARENA_NEW(outputs->arena, Output);
    *output = (Output){path, buf_new(outputs->arena)};
    LIST_PUSH(outputs->arena, &outputs->all, output);
    return &output->contents;
}

static bool fail(Diags *diags, const Output *output)
{
    if (output->path)
        diag_error(diags, NOWHERE, "cannot write '%s': %s", output->path, os_error());
    else
        diag_error(diags, NOWHERE, "cannot write to standard output: %s", os_error());
    return false;
}

static bool is_an_input(const char *path, Strings inputs)
{
    FOR_EACH (input, inputs)
        if (os_same_file(path, input))
            return true;
    return false;
}

static bool stage(Arena *arena, Staged *staged, Strings inputs, Strings *places, Diags *diags)
{
    const char *path = staged->output->path;
    FileKind kind = path ? os_file_kind(path) : FILE_SPECIAL;
    if (kind == FILE_SPECIAL)
        return true;
    if (kind == FILE_DIRECTORY || (kind == FILE_REGULAR && is_an_input(path, inputs))) {
        Diag *diag = diag_error(diags, NOWHERE, "cannot write '%s': it is %s", path,
                                kind == FILE_DIRECTORY ? "a folder" : "one of this run's inputs");
        diag_hint(diag, "give the output another name");
        return false;
    }

    const char *folder = path_parent(arena, path);
    if (!path_make_directories(arena, folder) || !(folder = os_real_path(arena, folder)))
        return fail(diags, staged->output);
    staged->place = kind == FILE_REGULAR ? os_real_path(arena, path)
                                         : path_join(arena, folder, path_name(path));
    if (strings_contain(*places, staged->place)) {
        diag_usage(diags, "'%s' would be written twice", path);
        return false;
    }
    LIST_PUSH(arena, places, staged->place);
    staged->temporary = os_temporary_file(arena, path_parent(arena, staged->place), "");
    if (!staged->temporary || !os_write_file(staged->temporary, &staged->output->contents))
        return fail(diags, staged->output);
    return true;
}

static bool write_in_place(const Output *output)
{
    const Buf *contents = &output->contents;
    if (output->path)
        return os_write_file(output->path, contents);
    return contents->length == 0 ||
           (fwrite(contents->bytes, contents->length, 1, stdout) == 1 && fflush(stdout) == 0);
}

bool outputs_write(const Outputs *outputs, Strings inputs, Diags *diags)
{
    size_t count = outputs->all.count;
    Staged *staged = ARENA_ARRAY(outputs->arena, Staged, count);
    Strings places = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        staged[i].output = outputs->all.items[i];
        ok = stage(outputs->arena, &staged[i], inputs, &places, diags);
    }
    for (size_t i = 0; ok && i < count; i++)
        if (!staged[i].temporary && !write_in_place(staged[i].output))
            ok = fail(diags, staged[i].output);
    for (size_t i = 0; i < count; i++) {
        if (!staged[i].temporary)
            continue;
        if (ok && !os_replace_with_temporary(staged[i].place, staged[i].temporary))
            ok = fail(diags, staged[i].output);
        if (!ok)
            os_remove_temporary(staged[i].temporary);
    }
    return ok;
}
