#include "bundle/members.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/places.h"
#include "bundle/steps.h"

bool member_moves(const Member *member)
{
    return os_is_link(member->place) || !os_same_file(member->source, member->place);
}

static const char *key_of(Arena *arena, const char *folder, const char *name, BinaryFormat format)
{
    return path_join(arena, folder, need_key(arena, name, format));
}

const Member *members_find(const BundlePlan *plan, const char *folder, const char *name,
                           BinaryFormat format)
{
    return map_get(&plan->members_by_place, key_of(plan->arena, folder, name, format));
}

bool is_same_library(const Member *member, const char *path, const Binary *binary)
{
    return (member->binary && binary && binary_is_same_build(member->binary, binary)) ||
           files_are_equal(member->source, path);
}

static void describe_source(Diag *diag, const char *path, const Member *loader)
{
    if (loader)
        diag_detail(diag, "%s, for %s", path, loader->source);
    else
        diag_detail(diag, "%s", path);
}

void report_two_libraries(const BundlePlan *plan, const Member *first, const char *path,
                          const Member *loader)
{
    Diag *diag =
        diag_error(plan->diags, NOWHERE, "two different libraries are named '%s'", first->name);
    describe_source(diag, first->source, first->loader);
    describe_source(diag, path, loader);
    diag_hint(diag, "link everything to one of them, or bundle into separate folders");
}

const Member *members_add(BundlePlan *plan, Member member)
{
    Arena *arena = plan->arena;
    const char *key = member.binary ? key_of(arena, path_parent(arena, member.place), member.place,
                                             member.binary->format)
                                    : member.place;
    Member *first = map_get(&plan->members_by_place, key);
    bool is_successor = false;
    // A copy from an earlier run is compared with its original only once that is edited alike.
    if (first && first->kind != MEMBER_INPUT && !member_moves(first) && member_moves(&member)) {
        is_successor = true;
    } else if (first) {
        if (member_moves(&member) && !is_same_library(first, member.source, member.binary))
            report_two_libraries(plan, first, member.source, member.loader);
        return first;
    }
    Member *added = ARENA_NEW(arena, Member);
    *added = member;
    if (is_successor)
        first->successor = added;
    LIST_PUSH(arena, &plan->members, added);
    map_put(arena, &plan->members_by_place, key, added);
    return added;
}

static bool is_file_name(const char *name)
{
    return *name && !text_equal(name, ".") && !text_equal(name, "..") && !strpbrk(name, "\\:");
}

// The loader takes two names of one file for one library, and two copies would each have a state.
static const Member *copy_of(const BundlePlan *plan, const char *path, const char *home)
{
    FOR_EACH (member, plan->members)
        if (member->kind == MEMBER_LIBRARY && !member->successor &&
            text_equal(member->home, home) && os_same_file(member->source, path))
            return member;
    return NULL;
}

const Member *members_add_library(BundlePlan *plan, const LibrarySearch *found)
{
    Arena *arena = plan->arena;
    const char *home = found->member->home;
    if (!home) {
        Diag *diag =
            diag_error(plan->diags, NOWHERE, "'%s' needs '%s', which no Python package holds",
                       found->member->source, found->path);
        diag_hint(diag, "pass --into DIR to copy it into the wheel, or --exclude it");
        return NULL;
    }
    const char *own_name = found->binary->own_name;
    const char *name = path_name(found->path);
    const Member *copy =
        own_name || found->binary->format == FORMAT_PE ? NULL : copy_of(plan, found->path, home);
    if (copy)
        return copy;
    bool is_there = os_same_file(path_parent(arena, found->path), home);
    if (!is_there && !found->keeps_file_name && own_name && is_file_name(path_name(own_name)))
        name = path_name(own_name);
    return members_add(
        plan, (Member){.kind = MEMBER_LIBRARY,
                       .name = name,
                       .source = found->path,
                       .place = is_there ? place_of_file(arena, found->path)
                                         : path_join(arena, home, name),
                       .home = home,
                       .binary = found->binary,
                       .loader = found->member,
                       .is_vendors = (found->is_part && found->member->is_vendors) ||
                                     patterns_match(&plan->request->vendor_files,
                                                    need_key(arena, name, found->binary->format))});
}

void members_add_external(BundlePlan *plan, const char *need, Outside reason)
{
    FOR_EACH (external, plan->externals)
        if (text_equal(external.name, path_name(need)))
            return;
    LIST_PUSH(plan->arena, &plan->externals, ((External){path_name(need), reason}));
}
