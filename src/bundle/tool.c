#include "bundle/tool.h"

#include "base/os.h"
#include "base/path.h"

void add_words(Arena *arena, Strings *command, const char *const *words)
{
    for (; *words; words++)
        LIST_PUSH(arena, command, *words);
}

bool tool_ask(const Editing *editing, Strings command, Buf *output)
{
    int status = os_run(command, output);
    if (status == 0)
        return true;
    Diag *diag =
        diag_error(editing->diags, NOWHERE, "%s %s on a copy of '%s'", path_name(command.items[0]),
                   status < 0 ? "did not finish" : "failed", editing->member->source);
    Strings lines = strings_split(editing->arena, buf_text(output), "\r\n");
    FOR_EACH (line, lines)
        diag_detail(diag, "%s", line);
    diag_hint(diag, "check that there is free disk space and memory, or try a newer version");
    return false;
}

bool tool_run(const Editing *editing, Strings command)
{
    Buf output = buf_new(editing->arena);
    return tool_ask(editing, command, &output);
}

Diag *tool_report_damage(const Editing *editing, const char *damage)
{
    return diag_error(editing->diags, NOWHERE, "editing a copy of '%s' went wrong: %s",
                      editing->member->source, damage);
}

const Binary *tool_read_back(const Editing *editing)
{
    const char *fault;
    const Binary *binary = binary_read(editing->arena, editing->path, &fault);
    if (!binary)
        diag_hint(tool_report_damage(editing, fault),
                  "check that there is free disk space, or try another version of the tool");
    return binary;
}
