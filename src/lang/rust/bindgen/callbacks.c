#include "lang/rust/bindgen/callbacks.h"

#include "base/text.h"

#include <stdio.h>

static const char *const question_names[] = {
#define X(id, name) name,
    QUESTIONS(X)
#undef X
        NULL};

// Each character that cannot stand in a value, and the letter that follows a backslash for it.
static const char special[] = "\\\t\n\r", letters[] = "\\tnr";

Callbacks *callbacks_open(const char *names, Diags *diags)
{
    Callbacks *callbacks = ARENA_NEW(diags->arena, Callbacks);
    *callbacks = (Callbacks){.diags = diags, .line = buf_new(diags->arena)};
    Strings wanted = strings_split(diags->arena, names, ",");
    FOR_EACH (name, wanted) {
        int question = text_index(name, question_names);
        if (question < 0 && !text_equal(name, "all")) {
            diag_hint(diag_usage(diags, "--callbacks has no question '%s'", name),
                      "use 'all', or the names of bindgen's ParseCallbacks methods");
            return NULL;
        }
        for (int i = 0; i < QUESTION_COUNT; i++)
            callbacks->wants[i] |= question < 0 || i == question;
    }
    return callbacks;
}

static bool send_question(Buf *line, Question question, const char *const *arguments)
{
    line->length = 0;
    BUF_CAT(line, "?", question_names[question]);
    for (; *arguments; arguments++) {
        buf_putc(line, '\t');
        for (const char *at = *arguments; *at; at++) {
            const char *escaped = strchr(special, *at);
            if (escaped)
                buf_write(line, (char[]){'\\', letters[escaped - special]}, 2);
            else
                buf_putc(line, *at);
        }
    }
    buf_putc(line, '\n');
    return fwrite(line->bytes, 1, line->length, stdout) == line->length && fflush(stdout) == 0;
}

static bool receive_line(Buf *line)
{
    line->length = 0;
    for (int c; (c = getchar()) != '\n';) {
        if (c == EOF)
            return false;
        if (c != '\r')
            buf_putc(line, (char)c);
    }
    return true;
}

// Each value follows a tab.
static Strings decode_values(Arena *arena, const char *at)
{
    Strings values = {0};
    while (*at == '\t') {
        Buf value = buf_new(arena);
        for (at++; *at && *at != '\t'; at++) {
            if (*at == '\\' && is_one_of(at[1], letters))
                buf_putc(&value, special[strchr(letters, *++at) - letters]);
            else
                buf_putc(&value, *at);
        }
        LIST_PUSH(arena, &values, buf_text(&value));
    }
    return values;
}

Strings callbacks_ask(Callbacks *callbacks, Question question, const char *const *arguments)
{
    Buf *line = &callbacks->line;
    bool is_answered = send_question(line, question, arguments) && receive_line(line);
    const char *answer = buf_text(line);
    if (is_answered && (!*answer || *answer == '\t'))
        return decode_values(line->arena, answer);
    if (is_answered && text_equal(answer, "never")) {
        callbacks->wants[question] = false;
        return (Strings){0};
    }
    diag_hint(diag_error(callbacks->diags, NOWHERE, "the question '%s' got %s answer",
                         question_names[question], is_answered ? "a malformed" : "no"),
              "--callbacks is for programs that answer on standard input, such as the Rust crate");
    memset(callbacks->wants, 0, sizeof callbacks->wants);
    return (Strings){0};
}

const char *callbacks_field_type(const Field *field)
{
    const char *name = field->type->kind == TYPE_NAMED ? decl_c_name(field->type->named) : NULL;
    return name ? name : "";
}
