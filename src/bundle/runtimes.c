// libstdc++ and libgcc come with the system, but a binary from a newer compiler, as in conda, needs
// symbol versions that the system's lack. It then takes its own along.
#include "bundle/steps.h"

#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"

bool is_compiler_runtime(const char *need, BinaryFormat format)
{
    return format == FORMAT_ELF && name_is_listed("libstdc++ libgcc_s", path_name(need));
}

// The first version that the member needs of the library and that this file lacks, or NULL.
static const char *version_lacking(const LibrarySearch *found)
{
    const Image *user = found->member->binary->images.items[0];
    FOR_EACH (wanted, user->elf.needed_versions)
        if (text_equal(wanted.library, found->need) &&
            !strings_contain(found->binary->images.items[0]->elf.versions, wanted.version))
            return wanted.version;
    return NULL;
}

// Stops at a damaged file too.
static bool search_private(LibrarySearch *search)
{
    static bool (*const steps[])(LibrarySearch *) = {search_own_paths, search_given, search_nearby,
                                                     search_system, search_loaders};
    const BundlePlan *plan = search->plan;
    for (size_t i = 0; i < COUNT(steps); i++)
        if (steps[i](search) && !version_lacking(search) &&
            !path_is_among(path_parent(plan->arena, search->path), plan->system_folders))
            return true;
    return false;
}

bool runtime_must_be_bundled(LibrarySearch *search)
{
    const BundlePlan *plan = search->plan;
    const Member *member = search->member;
    LibrarySearch system = {.plan = plan, .member = member, .need = search->need};
    bool has_system = search_system_folders(&system);
    const char *lacking = has_system ? version_lacking(&system) : NULL;
    if (!search_private(search)) {
        if (lacking)
            diag_hint(diag_warn(plan->diags, NOWHERE, "'%s' needs %s, which '%s' lacks",
                                member->source, lacking, system.path),
                      "name the folder of a newer one with --search");
        return false;
    }
    if (search_is_in_home(search) || is_named_by_only(plan, search->need, FORMAT_ELF))
        return true;
    // With --only, a binary that stays where it is keeps the rpath that it relies on.
    if (plan->request->options->only.all.count && !member_moves(member))
        return false;
    // Nothing shows that the system's can stand in for a library that has no versions.
    return lacking || (has_system && !search->binary->images.items[0]->elf.versions.count);
}
