// The arguments for clang, which follow "--". They are first turned into plain words: each @file is
// read, and a flag is parted from its value.
#include "base/os.h"
#include "driver/steps.h"

enum { DEEPEST_FILE = 16, LARGEST_FILE = 1 << 20, MOST_FILES = 256 };

typedef struct {
    Run *run;
    Strings words;
    unsigned files_read;
} Expansion;

static bool add_word(Expansion *expansion, const char *word, unsigned depth);

static bool add_file(Expansion *expansion, const char *path, unsigned depth)
{
    Run *run = expansion->run;
    Buf text = buf_new(run->arena);
    Strings words = {0};
    const char *trouble = NULL;
    if (depth == DEEPEST_FILE || ++expansion->files_read > MOST_FILES)
        trouble = "such files name each other without end";
    else if (!os_read_file(path, LARGEST_FILE + 1, &text))
        trouble = os_error();
    else if (text.length > LARGEST_FILE)
        trouble = "it is larger than 1 MiB";
    else if (strlen(buf_text(&text)) != text.length)
        trouble = "it is not UTF-8 text";
    else if (!shell_split(run->arena, text_after_byte_order_mark(buf_text(&text)), &words))
        trouble = "it has a quote that is never closed";
    if (trouble) {
        diag_error(run->diags, NOWHERE, "cannot read arguments from '@%s': %s", path, trouble);
        return false;
    }
    strings_add_once(run->arena, &run->read.files, path);
    FOR_EACH (word, words)
        if (!add_word(expansion, word, depth + 1))
            return false;
    return true;
}

// The words of an argument such as "-isystem DIR" or "-DA -DB", or none if it is one word.
static Strings words_run_together(Arena *arena, const char *argument)
{
    static const char *const with_value[] = {"-I",         "-F",        "-isystem", "-iquote",
                                             "-idirafter", "-isysroot", "-include", "-imacros",
                                             "--sysroot",  "-target",   "--target", "-arch",
                                             "-x",         "-Xclang",   NULL};
    Strings words = {0};
    size_t length = strcspn(argument, " \t");
    if (*argument != '-' || !argument[length])
        return words;
    const char *flag = arena_strndup(arena, argument, length);
    const char *rest = argument + length + strspn(argument + length, " \t");
    // A macro's value and a folder's name may hold anything.
    bool has_next_flag = *rest == '-' && is_letter(rest[1]) &&
                         !(text_starts_with(flag, "-D") && strchr(flag, '=')) &&
                         os_file_kind(argument + 2) == FILE_MISSING;
    bool takes_rest = text_index(flag, with_value) >= 0 && *rest;
    if (takes_rest && (os_file_kind(rest) != FILE_MISSING || !strstr(rest, " -"))) {
        LIST_PUSH(arena, &words, text_equal(flag, "--target") ? "-target" : flag);
        LIST_PUSH(arena, &words, rest);
    } else if ((takes_rest || has_next_flag) && !shell_split(arena, argument, &words)) {
        words.count = 0;
    }
    return words;
}

static bool add_word(Expansion *expansion, const char *word, unsigned depth)
{
    Run *run = expansion->run;
    if (word[0] == '@' && word[1])
        return add_file(expansion, word + 1, depth);
    Strings parts = words_run_together(run->arena, word);
    if (!parts.count) {
        LIST_PUSH(run->arena, &expansion->words, word);
        return true;
    }
    diag_hint(diag_warn(run->diags, NOWHERE,
                        "'%s' has a flag and what follows it in one argument, so it is read as %zu",
                        word, parts.count),
              "pass each as an argument of its own");
    strings_extend(run->arena, &expansion->words, parts);
    return true;
}

bool expand_compiler_flags(Run *run)
{
    Expansion expansion = {.run = run};
    FOR_EACH (word, run->request->clang_arguments)
        if (!add_word(&expansion, word, 0))
            return false;
    run->request->clang_arguments = expansion.words;
    return true;
}

const char *compiler_flag_value(Strings arguments, size_t position, const char *flag)
{
    const char *argument = arguments.items[position];
    if (!text_starts_with(argument, flag))
        return NULL;
    if (argument[strlen(flag)])
        return argument + strlen(flag);
    return position + 1 < arguments.count ? arguments.items[position + 1] : NULL;
}

static void drop_define(Strings *defines, const char *name)
{
    size_t kept = 0, length = strcspn(name, "=(");
    FOR_EACH (define, *defines)
        if (strcspn(define, "=(") != length || strncmp(define, name, length) != 0)
            defines->items[kept++] = define;
    defines->count = kept;
}

Strings compiler_defines(const Run *run)
{
    Strings defines = run->sdk ? sdk_defines(run->arena, run->sdk) : (Strings){0};
    Strings arguments = run->request->clang_arguments;
    FOR_EACH (argument, arguments) {
        bool adds = text_starts_with(argument, "-D");
        const char *value = compiler_flag_value(arguments, argument_index, adds ? "-D" : "-U");
        if (value)
            drop_define(&defines, value);
        // A compiler, too, takes only the first line.
        if (value && adds)
            LIST_PUSH(run->arena, &defines,
                      arena_strndup(run->arena, value, strcspn(value, "\r\n")));
    }
    return defines;
}
