// What the help, the manuals and the completions share.
#pragma once

#include "cli/commands.h"

typedef LIST(const Option *) Options;

// The options that the manual lists. It leaves out those that do nothing or are refused.
Options offered_in_group(Arena *arena, const OptionGroup *group);
Options offered_by_command(Arena *arena, const Command *command);

// Such as "sdkbind link --sdk NAME [OPTIONS]".
const char *command_synopsis(Arena *arena, const Command *command);
// Such as "-o, --output FILE".
const char *option_synopsis(Arena *arena, const Option *option);
// The option's help, followed by its choices.
const char *option_description(Arena *arena, const Option *option);

void write_man_page(Buf *out);
void write_markdown(Buf *out);
void write_bash_completions(Buf *out);
void write_zsh_completions(Buf *out);
