// Reads the command line, and runs the command that it names.
#include "base/os.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/manual/manual.h"
#include "cli/words.h"
#include "parse/parse.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

// Without libclang the other commands still work, so its absence is no error here.
static void write_version(Buf *out)
{
    Diags problems = {.arena = out->arena};
    const LibclangInfo *libclang = libclang_load(out->arena, &problems);
    BUF_CAT(out, "sdkbind " SDKBIND_VERSION "\nlibclang: ");
    if (libclang)
        BUF_CAT(out, libclang->version, " (", libclang->path, ")\n");
    else
        BUF_CAT(out, "none (", problems.all.items[0]->message, ")\n");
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
        return default_command;
    Diag *diag = diag_usage(diags, "'%s' is neither a command nor a header", first);
    const char *hint = operand_hint(diags->arena, &(SdkOptions){0}, first);
    const char *nearest = text_nearest(diags->arena, first, names);
    if (!hint && nearest)
        hint = CONCAT(diags->arena, "did you mean '", nearest, "'?");
    diag_hint(diag, "%s", hint ? hint : "--help lists the commands");
    return NULL;
}

// "help COMMAND" is "COMMAND --help".
static Strings with_help_as_option(Arena *arena, Strings words)
{
    if (!words.count || !text_equal(words.items[0], "help"))
        return words;
    Strings turned = {0};
    if (words.count > 1)
        LIST_PUSH(arena, &turned, words.items[1]);
    LIST_PUSH(arena, &turned, "--help");
    return turned;
}

static bool run_command(Run *run, Strings words)
{
    words = with_help_as_option(run->arena, words);
    const Command *command = take_command(&words, run->diags);
    Strings operands = {0};
    if (!command || !words_read_options(run->request, command_groups(run->arena, command), words,
                                        &operands, run->diags))
        return false;
    run->diags->is_verbose = run->request->is_verbose;
    if (run->request->wants_help)
        manual_write_help(outputs_add(&run->outputs, NULL), command);
    else if (run->request->wants_version)
        write_version(outputs_add(&run->outputs, NULL));
    else if (run->request->manual)
        manual_write(outputs_add(&run->outputs, NULL), run->request->manual);
    else
        return words_read_operands(run->request, command, operands, run->diags) &&
               command->run(run);
    return run_write_outputs(run);
}

static int run_main(int argc, char **argv)
{
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    Run run = {.arena = &arena,
               .diags = &diags,
               .request = request_new(&arena),
               .outputs = {.arena = &arena}};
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
