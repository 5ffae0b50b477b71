// Adds the libraries and data that a member opens while it runs.
#include "bundle/steps.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/places.h"

static void add_data(BundlePlan *plan, const Member *owner, const char *source, const char *place)
{
    Arena *arena = plan->arena;
    if (os_file_kind(source) == FILE_REGULAR) {
        members_add(plan, (Member){.kind = MEMBER_DATA,
                                   .name = place_relative(arena, owner->home, place),
                                   .source = source,
                                   .place = place,
                                   .loader = owner});
        return;
    }
    const char *folder = place_of_folder(arena, source);
    Strings entries = path_expand(arena, folder, "*");
    FOR_EACH (entry, entries)
        if (!place_holds(place_of_folder(arena, entry), folder)) // a link back up has no end
            add_data(plan, owner, entry, path_join(arena, place, path_name(entry)));
}

// A folder may hold the parts of several major versions, as /usr/lib does.
static Strings of_same_version(Arena *arena, Strings paths, const char *owner_name)
{
    const char *version = strstr(owner_name, ".so.");
    Strings same = {0};
    FOR_EACH (path, paths) {
        const char *found = version ? strstr(path_name(path), version) : NULL;
        if (found && !is_digit(found[strlen(version)]))
            LIST_PUSH(arena, &same, path);
    }
    return same.count ? same : paths;
}

// What --only selects comes with its parts.
static bool stays_outside(BundlePlan *plan, const Member *owner, const char *name)
{
    Outside reason = outside_reason(plan, name, owner->binary->format);
    return reason != OUTSIDE_NONE && reason != OUTSIDE_UNSELECTED;
}

// Returns whether the path is a part, whether or not it is wanted.
static bool add_part(BundlePlan *plan, Member *owner, const char *folder, const char *path)
{
    Arena *arena = plan->arena;
    if (stays_outside(plan, owner, path))
        return true;
    if (os_file_kind(path) == FILE_DIRECTORY && owner->home) {
        add_data(plan, owner, path,
                 path_join(arena, owner->home, place_relative(arena, folder, path)));
        return true;
    }
    LibrarySearch search = {.plan = plan, .member = owner, .need = path};
    if (!search_file(&search, path) || !search.binary->is_library)
        return false;
    const Member *part = members_add_library(plan, &search);
    if (part && part != owner)
        LIST_PUSH(arena, &owner->links, ((Link){part->name, owner->home, part->name}));
    return true;
}

static void add_matches(BundlePlan *plan, Member *owner, const char *pattern)
{
    Arena *arena = plan->arena;
    Strings folders = member_origins(arena, owner);
    strings_extend(arena, &folders, plan->request->options->search);
    strings_extend(arena, &folders, plan->request->sdk_folders);
    if (owner->home)
        strings_add_once(arena, &folders, owner->home);
    FOR_EACH (folder, folders) {
        Strings paths = of_same_version(arena, path_expand(arena, folder, pattern), owner->name);
        bool has_found = false;
        FOR_EACH (path, paths)
            has_found = add_part(plan, owner, folder, path) || has_found;
        if (has_found)
            return;
    }
    if (stays_outside(plan, owner, pattern))
        return;
    Diag *diag = diag_error(plan->diags, NOWHERE, "cannot find '%s', which '%s' opens when it runs",
                            pattern, owner->source);
    diag_detail(diag, "looked in: %s", strings_join(arena, folders, ", "));
    diag_hint(diag, "name its folder with --search, or do without it with --exclude");
}

void parts_add(BundlePlan *plan, Member *member)
{
    const char *own_name = member->binary->own_name;
    const char *key =
        need_key(plan->arena, own_name ? own_name : member->name, member->binary->format);
    FOR_EACH (parts, plan->request->parts)
        if (patterns_match(&parts.library, key))
            FOR_EACH (pattern, parts.opens)
                add_matches(plan, member, pattern);
}
