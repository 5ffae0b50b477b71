// Completions for bash and zsh.
#include "base/text.h"
#include "cli/manual/parts.h"

// What may follow an option.
typedef struct {
    const char *words; // separated by spaces; NULL if there are none
    bool takes_files, takes_folders;
} Candidates;

// The name of an option's value says what kind it is.
static Candidates candidates_for(Arena *arena, const Option *option)
{
    if (option->choices)
        return (Candidates){.words = option_choices(arena, option, " ")};
    if (text_equal(option->name, "sdk"))
        return (Candidates){.words = strings_join(arena, profile_built_in_names(arena), " "),
                            .takes_files = true};
    const char *value = option->value;
    return (Candidates){.takes_files =
                            strstr(value, "FILE") || strstr(value, "PATH") || strchr(value, '.'),
                        .takes_folders = text_equal(value, "DIR")};
}

static const char *command_names(Arena *arena, const char *separator)
{
    Strings names = {0};
    for (const Command *const *command = commands; *command; command++)
        LIST_PUSH(arena, &names, (*command)->name);
    return strings_join(arena, names, separator);
}

// Bash

static void bash_command(Buf *out, const Command *command)
{
    Options options = offered_by_command(out->arena, command);
    BUF_CAT(out, "    ", command->name, ")\n        options='");
    FOR_EACH (option, options)
        BUF_CAT(out, option_index ? " --" : "--", option->name);
    buf_puts(out, "'\n        case $previous in\n");
    FOR_EACH (option, options) {
        if (!option->value)
            continue;
        Candidates candidates = candidates_for(out->arena, option);
        BUF_CAT(out, "        --", option->name);
        if (option->letter)
            buf_printf(out, " | -%c", option->letter);
        BUF_CAT(out, ") words='", candidates.words ? candidates.words : "", "' paths=",
                candidates.takes_files     ? "default"
                : candidates.takes_folders ? "dirnames"
                                           : "''",
                " ;;\n");
    }
    buf_puts(out, "        esac ;;\n");
}

void write_bash_completions(Buf *out)
{
    BUF_CAT(out,
            "# bash completion for sdkbind\n"
            "_sdkbind() {\n"
            "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
            "    local command=",
            default_command->name,
            " options='' words='' paths=default word\n"
            "    # bash splits --name=value into three words.\n"
            "    [[ $current == = ]] && current=\n"
            "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
            "    if ((COMP_CWORD == 1)); then\n"
            "        words='",
            command_names(out->arena, " "),
            "'\n"
            "    else\n"
            "        case ${COMP_WORDS[1]} in ",
            command_names(out->arena, " | "),
            ") command=${COMP_WORDS[1]} ;; esac\n"
            "    fi\n"
            "    for word in \"${COMP_WORDS[@]:0:COMP_CWORD}\"; do\n"
            "        [[ $word == -- ]] && command= # the rest is clang's\n"
            "    done\n"
            "    case $command in\n");
    for (const Command *const *command = commands; *command; command++)
        bash_command(out, *command);
    buf_puts(out, "    esac\n"
                  "    [[ $current == -* ]] && words=$options paths=\n"
                  "    COMPREPLY=()\n"
                  "    for word in $words; do\n"
                  "        [[ $word == \"$current\"* ]] && COMPREPLY+=(\"$word\")\n"
                  "    done\n"
                  "    # Where no word fits, bash completes paths itself, and quotes them.\n"
                  "    if [[ $paths ]]; then compopt -o \"$paths\"; fi\n"
                  "}\n"
                  "complete -F _sdkbind sdkbind\n");
}

// Zsh

static const char *zsh_escape(Arena *arena, const char *text)
{
    Buf out = buf_new(arena);
    backslash_escape(&out, text, "[]:\\");
    return buf_text(&out);
}

static const char *zsh_action(Arena *arena, Candidates candidates)
{
    if (candidates.words && candidates.takes_files)
        return CONCAT(arena, "{compadd ", candidates.words, " || _files}");
    if (candidates.words)
        return CONCAT(arena, "(", candidates.words, ")");
    if (candidates.takes_folders)
        return "_files -/";
    return candidates.takes_files ? "_files" : " ";
}

static void zsh_option(Buf *out, const Option *option, const char *spelling, const char *joiner)
{
    Arena *arena = out->arena;
    Buf spec = buf_new(arena);
    BUF_CAT(&spec, option_is_repeatable(option) ? "*" : "", spelling, option->value ? joiner : "",
            "[", zsh_escape(arena, option->help), "]");
    int value_count = option->kind == OPTION_PAIRS ? 2 : 1;
    for (int i = 0; option->value && i < value_count; i++)
        BUF_CAT(&spec, ":", zsh_escape(arena, option->value), ":",
                zsh_action(arena, candidates_for(arena, option)));
    buf_puts(out, "        ");
    shell_quote(out, buf_text(&spec));
    buf_putc(out, '\n');
}

static void zsh_command(Buf *out, const Command *command)
{
    BUF_CAT(out, "    ", command->name, ") specs=(\n");
    Options options = offered_by_command(out->arena, command);
    FOR_EACH (option, options) {
        zsh_option(out, option, CONCAT(out->arena, "--", option->name), "=");
        if (option->letter)
            zsh_option(out, option, arena_printf(out->arena, "-%c", option->letter), "+");
    }
    buf_puts(out, "    ) ;;\n");
}

void write_zsh_completions(Buf *out)
{
    buf_puts(out, "#compdef sdkbind\n\n_sdkbind() {\n    local -a specs summaries=(\n");
    for (const Command *const *command = commands; *command; command++) {
        buf_puts(out, "        ");
        shell_quote(out, CONCAT(out->arena, (*command)->name, ":", (*command)->summary));
        buf_putc(out, '\n');
    }
    BUF_CAT(out,
            "    )\n"
            "    local command=",
            default_command->name,
            " result=1\n"
            "    if ((CURRENT == 2)); then\n"
            "        _describe command summaries && result=0\n"
            "    elif [[ $words[2] == (",
            command_names(out->arena, "|"),
            ") ]]; then\n"
            "        command=$words[2]\n"
            "        shift words\n"
            "        ((CURRENT--))\n"
            "    fi\n"
            "    case $command in\n");
    for (const Command *const *command = commands; *command; command++)
        zsh_command(out, *command);
    buf_puts(
        out,
        "    esac\n"
        "    _arguments -S $specs '*:file:_files' || return result\n"
        "}\n\n"
        "# The file works both on fpath and when it is sourced.\n"
        "if [[ $funcstack[1] == _sdkbind ]]; then _sdkbind \"$@\"; else compdef _sdkbind sdkbind; fi\n");
}
