#include "sdk/link_formats.h"

#include "base/path.h"
#include "base/text.h"

const char *const link_format_names[] = {"cargo", "flags", NULL};

typedef struct {
    Buf *out;
    const LinkPlan *plan;
    const Dependencies *read;
    Diags *diags;
} Writer;

// The compiler driver's arguments for an rpath. -Wl would split a path at its commas.
static Strings rpath_arguments(Arena *arena, const LinkPlan *plan)
{
    Strings arguments = {0};
    FOR_EACH (rpath, plan->rpaths) {
        if (strchr(rpath, ',')) {
            strings_extend(arena, &arguments,
                           strings_split(arena, "-Xlinker -rpath -Xlinker", " "));
            LIST_PUSH(arena, &arguments, rpath);
        } else {
            LIST_PUSH(arena, &arguments, CONCAT(arena, "-Wl,-rpath,", rpath));
        }
    }
    return arguments;
}

static void write_flags(const Writer *writer)
{
    Arena *arena = writer->out->arena;
    const LinkPlan *plan = writer->plan;
    Strings flags = {0};
    FOR_EACH (folder, plan->search_folders)
        LIST_PUSH(arena, &flags, CONCAT(arena, "-L", folder));
    FOR_EACH (library, plan->libraries)
        LIST_PUSH(arena, &flags,
                  library.kind == LINK_BY_FILE_NAME ? CONCAT(arena, "-l:", path_name(library.path))
                                                    : CONCAT(arena, "-l", library.name));
    strings_extend(arena, &flags, rpath_arguments(arena, plan));
    FOR_EACH (flag, flags) {
        buf_puts(writer->out, flag_index ? " " : "");
        shell_quote(writer->out, flag);
    }
    buf_putc(writer->out, '\n');
}

// Cargo has no escapes, so a line break in a value would start a directive of its own.
static void cargo_directive(const Writer *writer, const char *key, const char *value)
{
    if (strpbrk(value, "\r\n"))
        diag_error(writer->diags, NOWHERE, "Cargo cannot be given '%s': it has a line break",
                   text_printable(writer->out->arena, value));
    BUF_CAT(writer->out, "cargo:", key, value, "\n");
}

static void write_cargo(const Writer *writer)
{
    Arena *arena = writer->out->arena;
    const LinkPlan *plan = writer->plan;
    FOR_EACH (folder, plan->search_folders)
        cargo_directive(writer, "rustc-link-search=native=", folder);
    FOR_EACH (library, plan->libraries) {
        if (library.kind == LINK_BY_FILE_NAME)
            cargo_directive(writer, "rustc-link-lib=dylib:+verbatim=", path_name(library.path));
        else
            cargo_directive(writer, "rustc-link-lib=dylib=", library.name);
    }
    Strings arguments = rpath_arguments(arena, plan);
    FOR_EACH (argument, arguments)
        cargo_directive(writer, "rustc-link-arg=", argument);
    FOR_EACH (variable, writer->read->variables)
        cargo_directive(writer, "rerun-if-env-changed=", variable);
    FOR_EACH (file, writer->read->files)
        cargo_directive(writer, "rerun-if-changed=", file);

    // Cargo hides a build script's standard error unless the script fails.
    FOR_EACH (diag, writer->diags->all)
        if (diag->severity == SEVERITY_WARNING)
            cargo_directive(writer, "warning=", text_printable(arena, diag->message));
}

bool link_write(Buf *out, const char *format, const LinkPlan *plan, const Dependencies *read,
                Diags *diags)
{
    static void (*const writers[])(const Writer *) = {write_cargo, write_flags};
    size_t errors_before = diags->error_count;
    writers[text_index(format, link_format_names)](&(Writer){out, plan, read, diags});
    return diags->error_count == errors_before;
}
