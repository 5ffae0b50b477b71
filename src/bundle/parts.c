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
        if (!path_holds(place_of_folder(arena, entry), folder)) // a link back up has no end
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

// What --only selects comes with its parts. So does a library's own copy of a DLL of Windows.
static bool stays_outside(BundlePlan *plan, const Member *owner, const char *name)
{
    BinaryFormat format = owner->binary->format;
    Outside reason = outside_reason(plan, name, format);
    if (reason == OUTSIDE_SYSTEM && format == FORMAT_PE)
        return is_part_of_windows(plan->arena, name);
    return reason != OUTSIDE_NONE && reason != OUTSIDE_UNSELECTED;
}

static void link_to_part(BundlePlan *plan, Member *owner, const Member *part)
{
    if (part && part != owner)
        LIST_PUSH(plan->arena, &owner->links,
                  ((Link){part->name, owner->home, part->name, part, .is_opened = true}));
}

// A pattern may match other files too, such as an archive.
static bool has_librarys_name(const char *path)
{
    const char *name = path_name(path);
    return strstr(name, ".so.") || text_ends_with(name, ".so") || text_ends_with(name, ".dll") ||
           text_ends_with(name, ".dylib");
}

// Returns whether the path is a part, whether or not it is wanted.
static bool add_part(BundlePlan *plan, Member *owner, const char *folder, const char *path,
                     bool is_exact)
{
    Arena *arena = plan->arena;
    if (stays_outside(plan, owner, path))
        return true;
    if (os_file_kind(path) == FILE_DIRECTORY && owner->home) {
        add_data(plan, owner, path,
                 path_join(arena, owner->home, place_relative(arena, folder, path)));
        return true;
    }
    LibrarySearch search = {plan, owner, path, .is_part = true, .keeps_file_name = is_exact};
    if (!search_file(&search, path) || !search.binary->is_library)
        return has_librarys_name(path) && search_report_damage(&search);
    link_to_part(plan, owner, members_add_library(plan, &search));
    return true;
}

static bool add_matches(BundlePlan *plan, Member *owner, const Part *part, const char *folder)
{
    Arena *arena = plan->arena;
    FOR_EACH (pattern, part->patterns) {
        Strings paths = path_expand(arena, folder, pattern);
        if (!part->is_separate)
            paths = of_same_version(arena, paths, owner->name);
        bool has_found = false;
        FOR_EACH (path, paths)
            has_found = add_part(plan, owner, folder, path, !strchr(pattern, '*')) || has_found;
        if (has_found)
            return true;
    }
    return false;
}

static bool is_file_of(Arena *arena, const Part *part, const char *name, BinaryFormat format)
{
    name = need_key(arena, name, format);
    FOR_EACH (pattern, part->patterns) {
        const char *key = need_key(arena, pattern, format), *star = strchr(key, '*');
        if (star ? strncmp(name, key, (size_t)(star - key)) == 0 &&
                       text_ends_with(name + (star - key), star + 1)
                 : text_equal(name, key))
            return true;
    }
    return false;
}

// The loader gives it the library of that name that the process has, wherever that came from.
static bool is_in_plan_already(BundlePlan *plan, Member *owner, const Part *part)
{
    BinaryFormat format = owner->binary->format;
    FOR_EACH (need, owner->binary->needs)
        if (is_file_of(plan->arena, part, need, format))
            return true;
    FOR_EACH (member, plan->members) {
        if (member->kind == MEMBER_LIBRARY && owner->home &&
            text_equal(member->home, owner->home) &&
            is_file_of(plan->arena, part, member->name, format)) {
            link_to_part(plan, owner, member);
            return true;
        }
    }
    return false;
}

static Strings folders_to_search(const BundlePlan *plan, const Member *owner, const Part *part)
{
    Arena *arena = plan->arena;
    Strings all = member_origins(arena, owner), folders = {0};
    if (part->is_separate)
        strings_extend(arena, &all, member_rpath_folders(arena, owner));
    strings_extend(arena, &all, plan->request->options->search);
    strings_extend(arena, &all, plan->request->sdk_folders);
    if (owner->home)
        LIST_PUSH(arena, &all, owner->home);
    if (part->is_separate)
        strings_extend(arena, &all, loader_folders(plan, owner->binary->format));
    FOR_EACH (folder, all)
        strings_add_once(arena, &folders, folder);
    return folders;
}

static void find_and_add(BundlePlan *plan, Member *owner, const Part *part)
{
    if (part->is_separate && is_in_plan_already(plan, owner, part))
        return;
    Strings folders = folders_to_search(plan, owner, part);
    FOR_EACH (folder, folders)
        if (add_matches(plan, owner, part, folder))
            return;
    const char *pattern = part->patterns.items[0];
    if (stays_outside(plan, owner, pattern))
        return;
    Diag *diag = (part->is_optional ? diag_warn : diag_error)(
        plan->diags, NOWHERE, "cannot find '%s', which '%s' %s when it runs", pattern,
        owner->source, part->is_optional ? "may open" : "opens");
    diag_detail(diag, "looked in: %s", strings_join(plan->arena, folders, ", "));
    diag_hint(diag, "name its folder with --search, or do without it with --exclude");
}

void parts_add(BundlePlan *plan, Member *member)
{
    const char *own_name = member->binary->own_name;
    const char *key =
        need_key(plan->arena, own_name ? own_name : member->name, member->binary->format);
    // An SDK's profile may repeat a built-in one, and two libraries may have a file in common.
    Strings sought = {0};
    FOR_EACH (parts, plan->request->parts) {
        if (!patterns_match(&parts.library, key))
            continue;
        FOR_EACH (part, parts.opens) {
            if (!strings_contain(sought, part.patterns.items[0]))
                find_and_add(plan, member, &part);
            LIST_PUSH(plan->arena, &sought, part.patterns.items[0]);
        }
    }
}
