#include "parse/virtual_files.h"

#include "base/os.h"

VirtualFile virtual_file(const char *name, const char *text)
{
    return (VirtualFile){.name = name, .text = {text, strlen(text)}};
}

bool virtual_files_offer(Arena *arena, VirtualFiles files, Strings *arguments)
{
    for (size_t i = 0; i < files.count; i++) {
        VirtualFile *file = &files.items[i];
        Buf text = buf_new(arena);
        buf_write(&text, file->text.start, file->text.length);
        file->temporary = os_temporary_file(arena, NULL, ".h");
        if (!file->temporary || (text.length && !os_write_file(file->temporary, &text)))
            return false;
        strings_extend(arena, arguments, strings_split(arena, "-Xclang -remap-file -Xclang", " "));
        LIST_PUSH(arena, arguments, CONCAT(arena, file->name, ";", file->temporary));
    }
    return true;
}

void virtual_files_remove(VirtualFiles files)
{
    FOR_EACH (file, files)
        if (file.temporary)
            os_remove_temporary(file.temporary);
}
