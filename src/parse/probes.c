#include "parse/probes.h"

#include "base/text.h"

#include <stdlib.h>

#define PREFIX "__sdkbind_"

// Every probe has the same lines, so an error's line number says whose it is.
enum { LINE_GUARD, LINE_VALUE, LINE_DETAIL, LINE_ELSE, LINE_UNDEFINED, LINE_END, LINES_PER_PROBE };

Probe *probes_add(Arena *arena, Probes *probes, const char *expression, Macro *macro)
{
    Probe *probe = ARENA_NEW(arena, Probe);
    *probe = (Probe){.macro = macro, .expression = expression};
    LIST_PUSH(arena, probes, probe);
    return probe;
}

Probe *probes_add_batch(Arena *arena, Probes *probes, Probes literals)
{
    Buf call = buf_new(arena);
    buf_puts(&call, "((void (*)(int, ...))0)(0");
    FOR_EACH (literal, literals)
        BUF_CAT(&call, ",", literal->expression);
    buf_putc(&call, ')');
    return probes_add(arena, probes, buf_text(&call), NULL);
}

static void write_name(Buf *out, const char *role, size_t index)
{
    BUF_CAT(out, " " PREFIX, role);
    buf_number(out, index);
    buf_putc(out, ';');
}

static void write_detail(Buf *out, const char *x, Detail detail)
{
    buf_puts(out, "typedef __typeof__(");
    if (detail == DETAIL_FITS_DOUBLE)
        BUF_CAT(out, "(double)(", x, ") == (", x, ") || (", x, ") != (", x, "))");
    else if (detail == DETAIL_HIGH_BITS)
        BUF_CAT(out, "(unsigned long long)((", x, ") >> 64))");
    else
        BUF_CAT(out, "(__UINTPTR_TYPE__)(", x, "))");
}

void probes_write(Buf *out, Probes probes)
{
    FOR_EACH (probe, probes) {
        if (probe->macro)
            BUF_CAT(out, "#ifdef ", probe->macro->name);
        BUF_CAT(out, "\ntypedef __typeof__(", probe->expression, ")");
        write_name(out, "v", probe_index);
        buf_putc(out, '\n');
        if (probe->detail != DETAIL_NONE) {
            write_detail(out, probe->expression, probe->detail);
            write_name(out, "d", probe_index);
        }
        buf_puts(out, probe->macro ? "\n#else\ntypedef void" : "\n\n");
        if (probe->macro)
            write_name(out, "u", probe_index);
        buf_puts(out, probe->macro ? "\n#endif\n" : "\n\n");
    }
}

void probes_collect(Probes probes, CXCursor declaration)
{
    if (declaration.kind != CXCursor_TypedefDecl)
        return;
    CXString spelling = clang.getCursorSpelling(declaration);
    const char *name = clang.getCString(spelling);
    const char *role = text_starts_with(name, PREFIX) ? name + strlen(PREFIX) : "";
    size_t index = *role ? strtoul(role + 1, NULL, 10) : probes.count;
    Probe *probe = index < probes.count ? probes.items[index] : NULL;
    if (probe && *role == 'v') {
        probe->value_cursor = declaration;
        probe->has_value = !probe->error;
    } else if (probe && *role == 'd') {
        probe->detail_cursor = declaration;
        probe->has_detail = !probe->has_bad_detail;
    } else if (probe) {
        probe->is_undefined = true;
    }
    clang.disposeString(spelling);
}

void probes_blame(Probes probes, unsigned line, const char *error)
{
    size_t index = (line - 1) / LINES_PER_PROBE;
    if (index >= probes.count)
        return;
    Probe *probe = probes.items[index];
    if ((line - 1) % LINES_PER_PROBE == LINE_DETAIL)
        probe->has_bad_detail = true;
    else if (!probe->error)
        probe->error = error;
}

void probes_share_out(const Probe *batch, Probes literals)
{
    CXCursor call = cursor_last_child(probe_expression(batch->value_cursor), NULL);
    FOR_EACH (literal, literals) {
        CXCursor argument = clang.Cursor_getArgument(call, (unsigned)literal_index + 1);
        // The call turns a string into a pointer.
        bool has_decayed = argument.kind == CXCursor_UnexposedExpr;
        literal->argument = has_decayed ? cursor_last_child(argument, NULL) : argument;
        literal->value_cursor = batch->value_cursor;
        literal->has_value = true;
    }
}

bool probes_mark_culprit(Probes probes)
{
    Probe *suspect = NULL;
    FOR_EACH (probe, probes) {
        if (!probe->has_value && !probe->is_undefined && !probe->error) {
            // If no probe failed just before the lost one, then the lost one broke the parse
            // itself.
            (suspect ? suspect : probe)->broke_the_parse = true;
            return true;
        }
        suspect = probe->error || probe->has_bad_detail ? probe : NULL;
    }
    return false;
}

CXCursor probe_expression(CXCursor typedef_cursor)
{
    // An array type has an expression too, its length, but that is of another type.
    CXCursor child = cursor_last_child(typedef_cursor, NULL);
    bool is_expression =
        child.kind == CXCursor_ParenExpr &&
        clang.equalTypes(cursor_canonical_type(child), cursor_canonical_type(typedef_cursor));
    return is_expression ? child : clang.getNullCursor();
}
