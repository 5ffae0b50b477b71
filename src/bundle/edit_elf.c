// Edits ELF with patchelf. It has one change made at a time, since some versions mix several up.
#include "base/path.h"
#include "bundle/tool.h"

bool elf_check(const Editing *editing)
{
    if (path_find_program(editing->arena, "patchelf"))
        return true;
    Diag *diag = diag_error(editing->diags, NOWHERE, "cannot edit '%s': patchelf is not on PATH",
                            editing->member->source);
    diag_hint(diag, "install it, with 'apt install patchelf' or 'pip install patchelf'");
    return false;
}

#define PATCHELF(editing, ...) patchelf(editing, (const char *const[]){__VA_ARGS__, NULL})

static bool patchelf(const Editing *editing, const char *const *words)
{
    Strings command = {0};
    ADD_WORDS(editing->arena, &command, path_find_program(editing->arena, "patchelf"));
    add_words(editing->arena, &command, words);
    ADD_WORDS(editing->arena, &command, editing->path);
    return tool_run(editing, command);
}

static bool set_rpaths(const Editing *editing)
{
    const Image *image = editing->member->binary->images.items[0];
    Strings rpaths = editing->member->edits->rpaths;
    // --set-rpath writes over the old text, even if a symbol's name is part of it, and it leaves a
    // DT_RUNPATH that has a DT_RPATH beside it. After --remove-rpath it adds new text instead.
    bool must_remove = !rpaths.count || image->elf.shares_rpath_text ||
                       (image->elf.has_rpath && image->elf.has_runpath);
    if (must_remove && !PATCHELF(editing, "--remove-rpath"))
        return false;
    return !rpaths.count || PATCHELF(editing, "--force-rpath", "--set-rpath",
                                     strings_join(editing->arena, rpaths, ":"));
}

static bool has_right_rpaths(const Member *member)
{
    const Image *image = member->binary->images.items[0];
    return !image->elf.has_runpath && strings_equal(image->rpaths, member->edits->rpaths);
}

// patchelf puts each new need first, and AddressSanitizer stops a program unless that place is its.
static bool add_needs(const Editing *editing)
{
    const Member *member = editing->member;
    FOR_EACH (need, member->edits->added_needs)
        if (!PATCHELF(editing, "--add-needed", need))
            return false;
    const char *first = edits_new_need(member->edits, member->binary->needs.items[0]);
    return !name_is_listed("libasan libclang_rt", first) ||
           (PATCHELF(editing, "--remove-needed", first) &&
            PATCHELF(editing, "--add-needed", first));
}

bool elf_edit(const Editing *editing)
{
    const Edits *edits = editing->member->edits;
    FOR_EACH (need, edits->old_needs)
        if (!PATCHELF(editing, "--replace-needed", need, edits->new_needs.items[need_index]))
            return false;
    if (edits->added_needs.count && !add_needs(editing))
        return false;
    if (edits->own_name && !PATCHELF(editing, "--set-soname", edits->own_name))
        return false;
    return has_right_rpaths(editing->member) || set_rpaths(editing);
}
