#include "base/os.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/commands.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

static void write_help(Buf *out, const Command *command)
{
    bool is_default = command == commands[0];
    BUF_CAT(out, "Usage: sdkbind ", is_default ? "[" : "", command->name, is_default ? "] " : " ",
            command->usage, "\n\n", command->summary, "\n\nExample:\n  ", command->example, "\n");
    if (is_default)
        buf_puts(out, "\nOther commands, each with its own --help:\n");
    for (size_t i = 1; is_default && commands[i]; i++)
        buf_printf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    options_help(out, command->options);
}

// Takes the command's name off the front of the words. Returns NULL for a misspelt one.
static const Command *take_command(Strings *words, Diags *diags)
{
    const char *first = words->count ? words->items[0] : "-";
    Strings names = {0};
    for (const Command *const *command = commands; *command; command++) {
        if (text_equal(first, (*command)->name)) {
            *words = (Strings){.items = words->items + 1, .count = words->count - 1};
            return *command;
        }
        LIST_PUSH(diags->arena, &names, (*command)->name);
    }
    if (!text_is_identifier(first) || os_file_kind(first) != FILE_MISSING)
        return commands[0];
    Diag *diag = diag_usage(diags, "'%s' is neither a command nor a header", first);
    const char *nearest = text_nearest(diags->arena, first, names);
    diag_hint(diag, "%s",
              nearest ? CONCAT(diags->arena, "did you mean '", nearest, "'?")
                      : "--help lists the commands");
    return NULL;
}

static bool run_command(Run *run, Strings words)
{
    const Command *command = take_command(&words, run->diags);
    if (!command || !options_parse(&run->arguments, command->options, words, run->diags))
        return false;
    if (run->config->wants_help)
        write_help(outputs_add(&run->outputs, NULL), command);
    else if (run->config->wants_version)
        buf_puts(outputs_add(&run->outputs, NULL), "sdkbind " SDKBIND_VERSION "\n");
    else
        return command->run(run);
    return run_write_outputs(run);
}

static int run_main(int argc, char **argv)
{
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    Run run = {.arena = &arena, .diags = &diags, .outputs = {.arena = &arena}};
    run.config = &run.arguments.config;
    bool ok =
        run_command(&run, (Strings){.items = (const char **)argv + 1, .count = (size_t)argc - 1});
    diags_flush(&diags);
    if (ok)
        os_exit(EXIT_DONE);
    os_exit(diags.blames_usage ? EXIT_USAGE : EXIT_FAILED);
}

int main(int argc, char **argv)
{
    return os_start(run_main, argc, argv);
}
