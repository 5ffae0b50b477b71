#include "cli/manual/parts.h"

static void add_offered(Arena *arena, Options *into, const OptionGroup *group)
{
    for (const Option *option = group->options; option->name; option++)
        if (option->kind != OPTION_REFUSED)
            LIST_PUSH(arena, into, option);
}

Options offered_in_group(Arena *arena, const OptionGroup *group)
{
    Options options = {0};
    add_offered(arena, &options, group);
    return options;
}

Options offered_by_command(Arena *arena, const Command *command)
{
    Options options = {0};
    for (OptionGroups group = command_groups(arena, command); *group; group++)
        add_offered(arena, &options, *group);
    return options;
}

const char *command_synopsis(Arena *arena, const Command *command)
{
    return arena_printf(arena, command == default_command ? "sdkbind [%s] %s" : "sdkbind %s %s",
                        command->name, command->usage);
}

const char *option_synopsis(Arena *arena, const Option *option)
{
    return CONCAT(arena, option->letter ? arena_printf(arena, "-%c, ", option->letter) : "", "--",
                  option->name, option->value ? " " : "", option->value ? option->value : "");
}

const char *option_description(Arena *arena, const Option *option)
{
    if (!option->choices)
        return option->help;
    return CONCAT(arena, option->help, ": ", option_choices(arena, option, ", "));
}
