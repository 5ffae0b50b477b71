#include "base/diag.h"

#include "base/os.h"

#include <stdio.h>

// Formats the variadic arguments of the enclosing function, whose last named one is `format`.
#define FORMAT_INTO(text, arena)                                                                   \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    const char *(text) = arena_vprintf(arena, format, args);                                       \
    va_end(args)

static Diag *add(Diags *diags, Severity severity, Location loc, const char *message)
{
    Diag *diag = ARENA_NEW(diags->arena, Diag);
    *diag = (Diag){.arena = diags->arena, .severity = severity, .loc = loc, .message = message};
    LIST_PUSH(diags->arena, &diags->all, diag);
    diags->error_count += severity == SEVERITY_ERROR;
    return diag;
}

Diag *diag_error(Diags *diags, Location loc, const char *format, ...)
{
    FORMAT_INTO(message, diags->arena);
    return add(diags, SEVERITY_ERROR, loc, message);
}

Diag *diag_usage(Diags *diags, const char *format, ...)
{
    FORMAT_INTO(message, diags->arena);
    diags->blames_usage = true;
    return add(diags, SEVERITY_ERROR, NOWHERE, message);
}

Diag *diag_warn(Diags *diags, Location loc, const char *format, ...)
{
    FORMAT_INTO(message, diags->arena);
    return add(diags, SEVERITY_WARNING, loc, message);
}

Diag *diag_note(Diags *diags, Location loc, const char *format, ...)
{
    FORMAT_INTO(message, diags->arena);
    return add(diags, SEVERITY_NOTE, loc, message);
}

void diag_detail(Diag *diag, const char *format, ...)
{
    FORMAT_INTO(detail, diag->arena);
    LIST_PUSH(diag->arena, &diag->lines, detail);
}

void diag_hint(Diag *diag, const char *format, ...)
{
    FORMAT_INTO(hint, diag->arena);
    diag_detail(diag, "hint: %s", hint);
}

void diags_blame_file(Diags *diags, size_t first, Location loc)
{
    for (size_t i = first; i < diags->all.count; i++)
        diags->all.items[i]->loc = loc;
    diags->blames_usage = false;
}

void diag_render(Buf *out, const Diag *diag, bool in_colour)
{
    static const char *const labels[] = {"note:", "warning:", "error:"};
    static const char *const colours[] = {"\033[1;36m", "\033[1;33m", "\033[1;31m"};

    buf_puts(out, diag->loc.file ? diag->loc.file : "sdkbind");
    if (diag->loc.file && diag->loc.line)
        buf_printf(out, ":%u", diag->loc.line);
    if (diag->loc.file && diag->loc.column)
        buf_printf(out, ":%u", diag->loc.column);
    BUF_CAT(out, ": ", in_colour ? colours[diag->severity] : "", labels[diag->severity],
            in_colour ? "\033[0m " : " ", diag->message, "\n");
    FOR_EACH (line, diag->lines)
        BUF_CAT(out, "  ", line, "\n");
}

void diags_flush(Diags *diags)
{
    Buf out = buf_new(diags->arena);
    bool in_colour = os_wants_colour(stderr);
    FOR_EACH (diag, diags->all)
        diag_render(&out, diag, in_colour);
    fputs(buf_text(&out), stderr);
    diags->all.count = 0;
}
