// Refuses, before clang sees it, a path that cannot be a header.
#include "parse/steps.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

static bool is_binary(Arena *arena, const char *path)
{
    // ELF, an archive, PE, and thin and fat Mach-O.
    static const char *const marks[] = {
        "\177ELF", "!<ar", "MZ\x90", "MZx", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", NULL};
    Buf start = buf_new(arena);
    return os_read_file(path, 4, &start) && start.length == 4 &&
           text_index(buf_text(&start), marks) >= 0;
}

void header_check(const char *path, Diags *diags)
{
    FileKind kind = os_file_kind(path);
    // Clang looks for a relative path that is not here in the include folders.
    if (kind == FILE_MISSING && (path_is_absolute(path) || *path == '.' || strchr(path, '"')))
        diag_error(diags, NOWHERE, "cannot read '%s': %s", path, os_error());
    else if (kind == FILE_DIRECTORY)
        diag_error(diags, NOWHERE, "cannot read '%s': it is a folder, not a header", path);
    else if (strpbrk(path, "\r\n") || (strchr(path, '"') && strchr(path, '>')))
        diag_error(diags, NOWHERE, "cannot read '%s': C cannot #include such a name", path);
    else if (kind == FILE_REGULAR && is_binary(diags->arena, path))
        diag_hint(diag_error(diags, NOWHERE,
                             "cannot read '%s': it is a library or a program, not a header", path),
                  "name the header that declares its functions, and give this to --library");
}
