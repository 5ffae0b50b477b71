#include "driver/preamble.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"
#include "model/saved.h"

static const char *wrapper_text(Arena *arena, const char *line)
{
    return embedded_text(CONCAT(arena, "headers/", line));
}

// Whether it could end a declaration or a line, open a block or a comment, or spell one of those as
// a digraph or a trigraph.
static bool could_hold_code(const char *define)
{
    static const char *const marks[] = {";", "{", "}", "\\", "/*", "<%", "%>", "%:", "??"};
    for (size_t i = 0; i < COUNT(marks); i++)
        if (strstr(define, marks[i]))
            return true;
    return false;
}

Strings preamble_defines_to_save(Strings defines, Diags *diags)
{
    Strings kept = {0};
    FOR_EACH (define, defines) {
        // Saving would change a control character, and so the macro's value.
        if (could_hold_code(define) || !text_equal(define, text_printable(diags->arena, define)))
            diag_hint(diag_warn(diags, NOWHERE,
                                "the define '%s' is not saved, because it could hold code", define),
                      "pass it to the compiler when you verify a model or build wrappers");
        else
            LIST_PUSH(diags->arena, &kept, define);
    }
    return kept;
}

Strings preamble_make(Arena *arena, Strings defines, const ParseRequest *request, bool is_portable)
{
    Buf out = buf_new(arena);
    FOR_EACH (define, defines) {
        int name = (int)strcspn(define, "=("), head = (int)strcspn(define, "=");
        buf_printf(&out, "#ifndef %.*s\n#define %.*s %s\n#endif\n", name, define, head, define,
                   define[head] ? define + head + 1 : "1");
    }
    if (request->wrapper_text)
        BUF_CAT(&out, request->wrapper_name, "\n");
    FOR_EACH (header, request->headers) {
        const char *name =
            is_portable && path_is_absolute(header) ? model_portable_path(header) : header;
        if (is_portable && strchr(name, '"'))
            BUF_CAT(&out, "#include <", name, ">\n");
        else
            parse_write_include(&out, name);
    }
    return strings_split(arena, buf_text(&out), "\n");
}

static bool is_harmless(Arena *arena, const char *line)
{
    if (text_starts_with(line, "#include \"") || text_starts_with(line, "#include <")) {
        const char *opening = strchr(line, ' ') + 1;
        const char *closing = strchr(opening + 1, *opening == '<' ? '>' : '"');
        return closing && !closing[1];
    }
    if (text_starts_with(line, "#ifndef ") || text_starts_with(line, "#define "))
        return !could_hold_code(line);
    return text_equal(line, "#endif") || wrapper_text(arena, line);
}

bool preamble_check(Strings lines, const char *path, Diags *diags)
{
    FOR_EACH (line, lines) {
        if (!is_harmless(diags->arena, line)) {
            diag_hint(diag_error(diags, (Location){.file = path},
                                 "the preamble may only define and include, not '%s'", line),
                      "restore the model, or save it again from the headers");
            return false;
        }
    }
    return true;
}

const char *preamble_text(Arena *arena, Strings lines)
{
    Buf out = buf_new(arena);
    FOR_EACH (line, lines) {
        const char *wrapper = wrapper_text(arena, line);
        BUF_CAT(&out, wrapper ? wrapper : line, wrapper ? "" : "\n");
    }
    return buf_text(&out);
}
