// Leaves a vendor's ELF files as they are, since a licence may allow passing them on only so. The
// user's own binary carries what they lack, in one of two ways:
//
// - A file with no rpath of its own searches the DT_RPATH of the binary that loaded it.
// - A library that is loaded already is found by its name from anywhere. So if the binary needs
//   libcufft, whose DT_RUNPATH hides that DT_RPATH, it also gets a need for what libcufft opens.
#include "bundle/steps.h"

#include "base/path.h"
#include "base/text.h"
#include "bundle/places.h"

static bool has_rpath_to(Arena *arena, const Member *member, const char *folder)
{
    const char *wanted = rpath_to(arena, FORMAT_ELF, path_parent(arena, member->place), folder);
    FOR_EACH (rpath, member->binary->rpaths)
        if (rpaths_are_alike(arena, rpath, wanted))
            return true;
    return false;
}

// A program must still start where a part that it may never use cannot be loaded.
static bool may_load_at_start(const BundlePlan *plan, const Link *link)
{
    if (!link->is_opened)
        return true;
    FOR_EACH (need, link->target->binary->needs) {
        Outside reason = outside_reason(plan, need, FORMAT_ELF);
        if (reason == OUTSIDE_DRIVER || reason == OUTSIDE_EXCLUDED)
            return false;
    }
    return true;
}

static bool can_stay_unedited(const BundlePlan *plan, const Member *member)
{
    if (!member->is_vendors || member->kind != MEMBER_LIBRARY ||
        member->binary->format != FORMAT_ELF)
        return false;
    FOR_EACH (link, member->links)
        if (!text_equal(link.need, link.name) ||
            (!may_load_at_start(plan, &link) && !has_rpath_to(plan->arena, member, link.folder)))
            return false;
    return true;
}

typedef struct {
    BundlePlan *plan;
    Member *input;
    Map visited;
} Carrier;

// `is_at_start` says that the member is loaded together with the input. What is opened later
// inherits the DT_RPATH of a program, but not that of a shared object.
static void carry_for(Carrier *carrier, const Member *member, bool is_at_start)
{
    Arena *arena = carrier->plan->arena;
    Member *input = carrier->input;
    if (map_get_address(&carrier->visited, member))
        return;
    map_put_address(arena, &carrier->visited, member, member);
    bool inherits = !member->binary->rpaths.count &&
                    !member->binary->images.items[0]->elf.has_runpath &&
                    (is_at_start || input->binary->is_program);
    FOR_EACH (link, member->links) {
        if (link.target == input)
            continue;
        bool is_added =
            member->stays_unedited && !inherits && may_load_at_start(carrier->plan, &link);
        if (member->stays_unedited)
            LIST_PUSH(arena, &input->carried_links, link);
        if (is_added && !strings_contain(input->binary->needs, link.name))
            strings_add_once(arena, &input->added_needs, link.name);
        if (link.target && link.target->kind == MEMBER_LIBRARY)
            carry_for(carrier, link.target, is_added || (is_at_start && !link.is_opened));
    }
}

void vendor_files_decide(BundlePlan *plan)
{
    FOR_EACH (member, plan->members)
        member->stays_unedited = can_stay_unedited(plan, member);
    FOR_EACH (member, plan->members)
        if (member->kind == MEMBER_INPUT && member->binary->format == FORMAT_ELF)
            carry_for(&(Carrier){.plan = plan, .input = member}, member, true);
}
