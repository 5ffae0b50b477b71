#include "base/outputs.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

enum { LONGEST_SHOWN_LINE = 100 };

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

static bool stage(Arena *arena, Staged *staged, Strings inputs, Strings *places, Diags *diags)
{
    const char *path = staged->output->path;
    FileKind kind = path ? os_file_kind(path) : FILE_SPECIAL;
    if (kind == FILE_SPECIAL)
        return true;
    if (kind == FILE_DIRECTORY || (kind == FILE_REGULAR && path_is_among(path, inputs))) {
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

typedef LIST(Slice) Lines;

static Lines split_lines(Buf *text)
{
    Lines lines = {0};
    const char *at = buf_text(text);
    const char *end = at + text->length;
    at += text_starts_with(at, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    while (at < end) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        Slice line = {at, (size_t)((line_end ? line_end : end) - at)};
        at = line_end ? line_end + 1 : end;
        if (line.length && line.start[line.length - 1] == '\r')
            line.length--;
        LIST_PUSH(text->arena, &lines, line);
    }
    return lines;
}

static bool is_same_line(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static void show_line(Diag *diag, const char *label, Lines lines, size_t index)
{
    if (index == lines.count) {
        diag_detail(diag, "%s (the end of the file)", label);
        return;
    }
    Slice line = lines.items[index];
    bool is_cut = line.length > LONGEST_SHOWN_LINE;
    const char *text =
        arena_strndup(diag->arena, line.start, is_cut ? LONGEST_SHOWN_LINE : line.length);
    diag_detail(diag, "%s %s%s", label, text_printable(diag->arena, text + strspn(text, " \t")),
                is_cut ? "..." : "");
}

// Returns what is wrong with the file, or NULL if it is current.
static Diag *check_file(Output *output, Diags *diags)
{
    Buf saved = buf_new(diags->arena);
    FileKind kind = os_file_kind(output->path);
    if (kind != FILE_REGULAR)
        return diag_error(diags, NOWHERE, "'%s' is %s", output->path,
                          kind == FILE_MISSING ? "missing" : "not a file");
    if (!os_read_file(output->path, SIZE_MAX, &saved))
        return diag_error(diags, NOWHERE, "cannot read '%s': %s", output->path, os_error());

    Lines old = split_lines(&saved);
    Lines new = split_lines(&output->contents);
    size_t same = 0;
    while (same < old.count && same < new.count &&is_same_line(old.items[same], new.items[same]))
        same++;
    if (same == old.count && same == new.count)
        return NULL;
    Diag *diag = diag_error(diags, NOWHERE,
                            "'%s' is stale from line %zu (it has %zu lines, and should have %zu)",
                            output->path, same + 1, old.count, new.count);
    show_line(diag, "it has:   ", old, same);
    show_line(diag, "expected: ", new, same);
    return diag;
}

bool outputs_check(const Outputs *outputs, Diags *diags)
{
    Diag *last = NULL;
    FOR_EACH (output, outputs->all) {
        Diag *diag = output->path ? check_file(output, diags) : NULL;
        last = diag ? diag : last;
    }
    if (last) {
        diag_hint(last, "run the same command without --check to update");
        return false;
    }
    FOR_EACH (output, outputs->all)
        if (!output->path && !write_in_place(output))
            return fail(diags, output);
    return true;
}
