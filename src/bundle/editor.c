// Carries out a member's edits on a copy, with the platform's own tools, and reads the result back.
#include "bundle/steps.h"

#include "base/text.h"
#include "bundle/tool.h"

bool editor_check(const Member *member, Diags *diags)
{
    Editing editing = {.arena = diags->arena, .diags = diags, .member = member};
    return member->binary->format == FORMAT_ELF ? elf_check(&editing) : mach_o_check(&editing);
}

static const char *damage_to_image(Arena *arena, const Member *member, const Image *after)
{
    const Image *before = binary_image(member->binary, after->processor);
    Strings needs = {0};
    FOR_EACH (need, after->needs)
        if (!strings_contain(member->edits->added_needs, need))
            LIST_PUSH(arena, &needs, need);
    if (!before || before->needs.count != needs.count)
        return "it no longer needs the same libraries";
    FOR_EACH (need, before->needs)
        if (!text_equal(needs.items[need_index], edits_new_need(member->edits, need)))
            return "the tool did not rename a library that it needs";
    if (member->binary->format == FORMAT_MACH_O)
        return after->mach_o.needs_signature && !after->mach_o.is_signed ? "it is not signed"
                                                                         : NULL;
    if (after->elf.is_misaligned && !before->elf.is_misaligned)
        return "its segments are misaligned, as patchelf 0.18.0 can leave them";
    return after->elf.has_runpath ? "it still has a DT_RUNPATH" : NULL;
}

// A tool may exit with 0 having done nothing, or having broken the file.
static const char *damage_to(Arena *arena, const Member *member, const Binary *after)
{
    if (after->format != member->binary->format ||
        after->images.count != member->binary->images.count)
        return "it has lost code";
    FOR_EACH (image, after->images) {
        const char *damage = damage_to_image(arena, member, image);
        if (damage)
            return damage;
    }
    return edits_are_done(member->edits, after) ? NULL : "the tool did not make the change";
}

bool editor_apply(const Member *member, const char *copy, Transaction *transaction)
{
    Diags *diags = transaction->diags;
    Editing editing = {diags->arena, diags, member, copy, transaction};
    bool has_run =
        member->binary->format == FORMAT_ELF ? elf_edit(&editing) : mach_o_edit(&editing);
    const Binary *after = has_run ? tool_read_back(&editing) : NULL;
    const char *damage = after ? damage_to(diags->arena, member, after) : NULL;
    if (damage)
        diag_hint(tool_report_damage(&editing, damage), "try another version of the tool");
    return after && !damage;
}
