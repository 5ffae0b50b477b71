#include "cli/manual/manual.h"

#include "base/text.h"
#include "cli/manual/parts.h"

enum { HELP_COLUMN = 34, HELP_WIDTH = 100 };

const char *const manual_shell_names[] = {"bash", "zsh", NULL};
const char *const manual_format_names[] = {"man", "markdown", NULL};

void manual_write(Buf *out, const char *name)
{
    static void (*const shells[])(Buf *) = {write_bash_completions, write_zsh_completions};
    static void (*const formats[])(Buf *) = {write_man_page, write_markdown};
    int shell = text_index(name, manual_shell_names);
    (shell >= 0 ? shells[shell] : formats[text_index(name, manual_format_names)])(out);
}

static void write_wrapped(Buf *out, const char *text)
{
    size_t column = HELP_COLUMN;
    Strings words = strings_split(out->arena, text, " ");
    FOR_EACH (word, words) {
        if (column + 1 + strlen(word) > HELP_WIDTH) {
            buf_putc(out, '\n');
            buf_repeat(out, ' ', column = HELP_COLUMN);
        }
        BUF_CAT(out, " ", word);
        column += 1 + strlen(word);
    }
    buf_putc(out, '\n');
}

static void write_option(Buf *out, const Option *option)
{
    size_t start = out->length;
    BUF_CAT(out, "  ", option_synopsis(out->arena, option));
    if (out->length - start >= HELP_COLUMN) {
        buf_putc(out, '\n');
        start = out->length;
    }
    buf_repeat(out, ' ', HELP_COLUMN - (out->length - start));
    write_wrapped(out, option_description(out->arena, option));
}

void manual_write_help(Buf *out, const Command *command)
{
    BUF_CAT(out, "Usage: ", command_synopsis(out->arena, command), "\n\n", command->summary,
            "\n\nExample:\n  ", command->example, "\n");
    if (command == default_command) {
        buf_puts(out, "\nOther commands, each with its own --help:\n");
        for (size_t i = 1; commands[i]; i++)
            buf_printf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    }
    for (OptionGroups group = command_groups(out->arena, command); *group; group++) {
        Options options = offered_in_group(out->arena, *group);
        if (options.count)
            BUF_CAT(out, "\n", (*group)->title, ":\n");
        FOR_EACH (option, options)
            write_option(out, option);
    }
}
