// A wheel is unpacked beside the other packages of an environment, so it can load their libraries.
#include "bundle/steps.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/places.h"

static bool holds_packages(const char *folder)
{
    if (text_equal(path_name(folder), "site-packages") ||
        text_equal(path_name(folder), "dist-packages"))
        return true;
    Arena scratch = {0};
    bool has_records = path_expand(&scratch, folder, "*.dist-info").count > 0;
    arena_free(&scratch);
    return has_records;
}

const char *wheel_place_of(const BundlePlan *plan, const char *folder)
{
    Arena *arena = plan->arena;
    folder = place_of_folder(arena, folder);
    for (const char *site = folder; strchr(site, '/') && *path_name(site);
         site = path_parent(arena, site))
        if (text_equal(site, plan->wheel_root) || holds_packages(site))
            return path_join(arena, plan->wheel_root, place_relative(arena, site, folder));
    return NULL;
}

static const char *package_of(const BundlePlan *plan, const char *folder)
{
    const char *path = place_relative(plan->arena, plan->wheel_root, folder);
    return arena_strndup(plan->arena, path, strcspn(path, "/"));
}

bool wheel_is_same_package(const BundlePlan *plan, const char *a, const char *b)
{
    return text_equal(package_of(plan, a), package_of(plan, b));
}

Strings wheel_sibling_rpaths(const BundlePlan *plan, const Member *member)
{
    Arena *arena = plan->arena;
    Strings siblings = {0};
    if (!plan->wheel_root || member_moves(member))
        return siblings;
    const char *origin = path_parent(arena, member->place);
    FOR_EACH (rpath, member->binary->rpaths) {
        const char *rest = rpath_after_origin(rpath);
        if (!plan->request->options->only.all.count &&
            rpath_is_build_time(rpath, member->binary->format))
            return (Strings){0};
        const char *folder = rest ? place_of_folder(arena, CONCAT(arena, origin, rest)) : origin;
        if (path_holds(plan->wheel_root, folder) && !wheel_is_same_package(plan, origin, folder) &&
            !(plan->into && text_equal(folder, plan->into)) && os_file_kind(folder) == FILE_MISSING)
            LIST_PUSH(arena, &siblings, rpath);
    }
    return siblings;
}
