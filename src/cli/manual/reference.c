// The reference, as a man page and as Markdown. One walk decides what it says, and a Markup how.
#include "base/text.h"
#include "base/version.h"
#include "cli/manual/parts.h"

typedef struct {
    void (*section)(Buf *out, const char *title);
    void (*paragraph)(Buf *out, const char *text);
    void (*code)(Buf *out, const char *line);
    void (*start_table)(Buf *out, const char *title, const char *first_column);
    void (*row)(Buf *out, const char *term, const char *meaning);
} Markup;

static const char introduction[] =
    "Results go to standard output, and messages to standard error. An option's value follows it "
    "as the next word or after an equals sign, which a value that starts with two dashes needs. A "
    "REGEX must match the whole name, and its option may be repeated.";

static const char *const environment[][2] = {
    {"LIBCLANG_PATH",
     "the libclang to use, or its folder; by default conda's, or else the newest installed"},
    {"BINDGEN_EXTRA_CLANG_ARGS",
     "more arguments for clang; the same name with _ and the target after it takes its place"},
    {"TARGET", "the default for --target, under Cargo only"},
    {"CC", "the C compiler for verify, and for doctor's trial build"},
    {"RUSTFMT", "the program that --formatter rustfmt runs"},
    {"NO_COLOR", "print messages without colour"},
};

static const char *const exit_statuses[][2] = {
    {"0", "done"},
    {"1", "failed, or found a difference"},
    {"2", "wrong usage"},
};

static const Command *first_to_take(Arena *arena, const OptionGroup *wanted)
{
    for (const Command *const *command = commands; *command; command++)
        for (OptionGroups group = command_groups(arena, *command); *group; group++)
            if (*group == wanted)
                return *command;
    return NULL;
}

static void write_shared_groups(Buf *out, const Markup *markup, const Command *command)
{
    for (const Command *const *earlier = commands; *earlier != command; earlier++) {
        Strings titles = {0};
        for (OptionGroups group = command_groups(out->arena, command); *group; group++)
            if (first_to_take(out->arena, *group) == *earlier &&
                offered_in_group(out->arena, *group).count)
                LIST_PUSH(out->arena, &titles, (*group)->title);
        if (titles.count)
            markup->paragraph(out, CONCAT(out->arena, "It takes these groups of options from ",
                                          (*earlier)->name, ": ",
                                          strings_join(out->arena, titles, ", "), "."));
    }
}

static void write_command(Buf *out, const Markup *markup, const Command *command)
{
    Arena *arena = out->arena;
    markup->section(out, command->name);
    markup->code(out, command_synopsis(arena, command));
    markup->paragraph(out, CONCAT(arena, command->summary, " For example:"));
    markup->code(out, command->example);
    write_shared_groups(out, markup, command);

    Options refused = {0};
    for (OptionGroups group = command_groups(out->arena, command); *group; group++) {
        if (first_to_take(out->arena, *group) != command)
            continue;
        Options options = offered_in_group(arena, *group);
        if (options.count)
            markup->start_table(out, (*group)->title, "Option");
        FOR_EACH (option, options)
            markup->row(out, option_synopsis(arena, option), option_description(arena, option));
        for (const Option *option = (*group)->options; option->name; option++)
            if (option->kind == OPTION_REFUSED)
                LIST_PUSH(arena, &refused, option);
    }
    if (refused.count)
        markup->start_table(out, "Refused, and why", "Option");
    FOR_EACH (option, refused)
        markup->row(out, option_synopsis(arena, option), option->help);
}

static void write_reference(Buf *out, const Markup *markup)
{
    markup->paragraph(out, introduction);
    for (const Command *const *command = commands; *command; command++)
        write_command(out, markup, *command);

    markup->section(out, "Environment");
    markup->paragraph(
        out, "Each SDK also has variables that name its root. 'sdkbind doctor' shows them.");
    markup->start_table(out, NULL, "Variable");
    for (size_t i = 0; i < COUNT(environment); i++)
        markup->row(out, environment[i][0], environment[i][1]);
    markup->section(out, "Exit status");
    markup->start_table(out, NULL, "Status");
    for (size_t i = 0; i < COUNT(exit_statuses); i++)
        markup->row(out, exit_statuses[i][0], exit_statuses[i][1]);
}

// Man page

static void roff_line(Buf *out, const char *before, const char *text, const char *after)
{
    BUF_CAT(out, before, *text == '.' ? "\\&" : "");
    // Otherwise these are set as typographic marks, and a copied command does not work.
    static const char marks[] = "-'`^~\\";
    static const char *const escapes[] = {"\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti", "\\e"};
    for (; *text; text++) {
        const char *mark = strchr(marks, *text);
        if (mark)
            buf_puts(out, escapes[mark - marks]);
        else
            buf_putc(out, *text);
    }
    BUF_CAT(out, after, "\n");
}

static void man_section(Buf *out, const char *title)
{
    roff_line(out, ".SH ", text_upper(out->arena, title), "");
}

static void man_paragraph(Buf *out, const char *text)
{
    roff_line(out, ".PP\n", text, "");
}

static void man_code(Buf *out, const char *line)
{
    roff_line(out, ".PP\n.RS\n\\fB", line, "\\fR\n.RE");
}

static void man_start_table(Buf *out, const char *title, const char *first_column)
{
    (void)first_column;
    if (title)
        roff_line(out, ".SS ", title, "");
}

static void man_row(Buf *out, const char *term, const char *meaning)
{
    roff_line(out, ".TP\n\\fB", term, "\\fR");
    roff_line(out, "", meaning, "");
}

void write_man_page(Buf *out)
{
    buf_puts(
        out,
        ".TH SDKBIND 1 \"\" \"sdkbind " SDKBIND_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
        ".SH NAME\nsdkbind \\- find a native SDK, and write bindings and link directives for it\n"
        ".SH SYNOPSIS\n");
    for (const Command *const *command = commands; *command; command++)
        roff_line(out, command == commands ? "" : ".br\n", command_synopsis(out->arena, *command),
                  "");
    buf_puts(out, ".SH DESCRIPTION\n");
    write_reference(out, &(Markup){man_section, man_paragraph, man_code, man_start_table, man_row});
}

// Markdown

static void markdown_section(Buf *out, const char *title)
{
    BUF_CAT(out, "\n## ", title, "\n");
}

static void markdown_paragraph(Buf *out, const char *text)
{
    BUF_CAT(out, "\n", text, "\n");
}

static void markdown_code(Buf *out, const char *line)
{
    BUF_CAT(out, "\n```\n", line, "\n```\n");
}

static void markdown_start_table(Buf *out, const char *title, const char *first_column)
{
    if (title)
        BUF_CAT(out, "\n### ", title, "\n");
    BUF_CAT(out, "\n| ", first_column, " | Meaning |\n|---|---|\n");
}

static void markdown_row(Buf *out, const char *term, const char *meaning)
{
    buf_puts(out, "| `");
    backslash_escape(out, term, "|");
    buf_puts(out, "` | ");
    backslash_escape(out, meaning, "|*<\\");
    buf_puts(out, " |\n");
}

void write_markdown(Buf *out)
{
    buf_puts(
        out,
        "# The command line\n\n<!-- `make reference` writes this page from the option tables. -->\n");
    write_reference(out, &(Markup){markdown_section, markdown_paragraph, markdown_code,
                                   markdown_start_table, markdown_row});
}
