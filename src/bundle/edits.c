// Decides how a member's rpaths and needs change, so that the loader follows its links.
#include "bundle/steps.h"

#include "base/path.h"
#include "base/text.h"
#include "bundle/names.h"
#include "bundle/places.h"

// With --only, an rpath goes only if it led to a bundled library.
static bool drops_rpath(const BundlePlan *plan, const Member *member, const char *rpath)
{
    if (!rpath_may_go(plan, member->binary, rpath))
        return false;
    FOR_EACH (link, member->links)
        if (text_equal(rpath, path_parent(plan->arena, link.need)) ||
            folder_holds_need(plan->arena, rpath, link.need))
            return true;
    return !plan->request->options->only.all.count;
}

static const char *spelling_in(Arena *arena, Strings rpaths, const char *wanted)
{
    FOR_EACH (rpath, rpaths)
        if (rpaths_are_alike(arena, rpath, wanted))
            return rpath;
    return NULL;
}

static const char *rpath_for(const BundlePlan *plan, const Member *member, const char *folder)
{
    BinaryFormat format = member->binary->format;
    const char *rpath =
        rpath_to(plan->arena, format, path_parent(plan->arena, member->place), folder);
    if (format == FORMAT_ELF && strpbrk(rpath_after_origin(rpath), ":$"))
        diag_hint(diag_error(plan->diags, NOWHERE, "'%s' cannot be an rpath of '%s'", rpath,
                             member->source),
                  "choose a folder with no ':' or '$' in its name");
    return rpath;
}

// What a build-time rpath offered to dlopen is found again if the user ships it.
static void add_plugin_folders(const BundlePlan *plan, const Member *member, Strings *folders)
{
    Arena *arena = plan->arena;
    FOR_EACH (rpath, member->binary->rpaths) {
        if (!drops_rpath(plan, member, rpath))
            continue;
        FOR_EACH (input, plan->members)
            if (input->kind == MEMBER_INPUT && input != member && input->binary->is_library &&
                folder_holds_need(arena, rpath, input->name))
                strings_add_once(arena, folders, path_parent(arena, input->place));
    }
}

// The copies' folder comes first, so that no other rpath can offer a library of the same name.
static Strings decide_rpaths(const BundlePlan *plan, const Member *member)
{
    Arena *arena = plan->arena;
    Strings old = member->binary->rpaths, folders = {0}, rpaths = {0};
    FOR_EACH (link, member->links)
        strings_add_once(arena, &folders, link.folder);
    FOR_EACH (link, member->carried_links)
        strings_add_once(arena, &folders, link.folder);
    add_plugin_folders(plan, member, &folders);
    if (member->home && strings_contain(folders, member->home)) {
        const char *rpath = rpath_for(plan, member, member->home);
        const char *spelling = spelling_in(arena, old, rpath);
        LIST_PUSH(arena, &rpaths, spelling ? spelling : rpath);
    }
    FOR_EACH (folder, folders) {
        if (member->home && text_equal(folder, member->home))
            continue;
        const char *rpath = rpath_for(plan, member, folder);
        if (!spelling_in(arena, old, rpath))
            LIST_PUSH(arena, &rpaths, rpath);
    }
    FOR_EACH (rpath, old)
        if (!drops_rpath(plan, member, rpath))
            strings_add_once(arena, &rpaths, rpath);
    return rpaths;
}

const char *edits_new_need(const Edits *edits, const char *need)
{
    FOR_EACH (old, edits->old_needs)
        if (text_equal(old, need))
            return edits->new_needs.items[old_index];
    return need;
}

static bool image_is_done(const Edits *edits, const Image *image)
{
    if (edits->own_name && !(image->own_name && text_equal(image->own_name, edits->own_name)))
        return false;
    FOR_EACH (need, edits->old_needs)
        if (strings_contain(image->needs, need))
            return false;
    FOR_EACH (need, edits->added_needs)
        if (!strings_contain(image->needs, need))
            return false;
    return strings_equal(image->rpaths, edits->rpaths);
}

bool edits_are_done(const Edits *edits, const Binary *binary)
{
    FOR_EACH (image, binary->images)
        if (!image_is_done(edits, image))
            return false;
    return true;
}

const Edits *edits_decide(const BundlePlan *plan, const Member *member)
{
    Arena *arena = plan->arena;
    const Binary *binary = member->binary;
    if (!binary || binary->format == FORMAT_PE || member->stays_unedited ||
        (member->kind == MEMBER_INPUT && !member->links.count &&
         plan->request->options->only.all.count))
        return NULL;

    Edits *edits = ARENA_NEW(arena, Edits);
    edits->rpaths = decide_rpaths(plan, member);
    const char *prefix = binary->format == FORMAT_MACH_O ? "@rpath/" : "";
    FOR_EACH (link, member->links) {
        const char *need = CONCAT(arena, prefix, link.name);
        if (strings_contain(binary->needs, link.need) && !text_equal(need, link.need)) {
            LIST_PUSH(arena, &edits->old_needs, link.need);
            LIST_PUSH(arena, &edits->new_needs, need);
        }
    }
    if (binary->format == FORMAT_MACH_O && member->kind == MEMBER_LIBRARY && binary->own_name) {
        const char *own_name = CONCAT(arena, prefix, path_name(binary->own_name));
        edits->own_name = text_equal(own_name, binary->own_name) ? NULL : own_name;
    }
    FOR_EACH (need, member->added_needs)
        if (!strings_contain(edits->new_needs, need))
            LIST_PUSH(arena, &edits->added_needs, need);
    if (binary->format == FORMAT_ELF && member->kind == MEMBER_LIBRARY &&
        !text_equal(name_without_mark(arena, member->name), member->name) &&
        !(binary->own_name && text_equal(binary->own_name, member->name)))
        edits->own_name = member->name;
    // LD_LIBRARY_PATH comes before DT_RUNPATH, and would mix another installation into the bundle.
    bool can_be_overridden = binary->format == FORMAT_ELF && member->links.count &&
                             binary->images.items[0]->elf.has_runpath;
    return can_be_overridden || !edits_are_done(edits, binary) ? edits : NULL;
}
