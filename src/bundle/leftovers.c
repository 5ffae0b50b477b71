// Clears away what a killed run left in a package: see transaction.c for what that can be.
#include "bundle/steps.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

static bool is_real_folder(const char *path)
{
    return os_file_kind(path) == FILE_DIRECTORY && !os_is_link(path);
}

static void remove_tree(Arena *arena, const char *path)
{
    Strings names = is_real_folder(path) ? os_list_directory(arena, path) : (Strings){0};
    FOR_EACH (name, names)
        remove_tree(arena, path_join(arena, path, name));
    os_remove_temporary(path);
}

// A run that was killed between two renames has moved a file away, and put none in its place.
static bool restore_backups(Diags *diags, const char *folder, const char *scratch)
{
    Arena *arena = diags->arena;
    Strings names = is_real_folder(scratch) ? os_list_directory(arena, scratch) : (Strings){0};
    FOR_EACH (name, names) {
        if (!text_ends_with(name, BACKUP_SUFFIX))
            continue;
        size_t length = strlen(name) - strlen(BACKUP_SUFFIX);
        const char *place = path_join(arena, folder, arena_strndup(arena, name, length));
        const char *backup = path_join(arena, scratch, name);
        if (os_file_kind(place) == FILE_MISSING && !os_is_link(place) &&
            !os_rename(backup, place)) {
            diag_error(diags, NOWHERE, "cannot move '%s' back to '%s': %s", backup, place,
                       os_error());
            return false;
        }
    }
    return true;
}

static void clear_folder(Diags *diags, const char *folder, bool is_recursive)
{
    Arena *arena = diags->arena;
    Strings names = os_list_directory(arena, folder);
    FOR_EACH (name, names) {
        const char *path = path_join(arena, folder, name);
        if (os_is_abandoned_temporary(name)) {
            if (restore_backups(diags, folder, path))
                remove_tree(arena, path);
        } else if (is_recursive && is_real_folder(path)) {
            clear_folder(diags, path, true);
        }
    }
}

void leftovers_clear_for_inputs(const BundleRequest *request, Diags *diags)
{
    const BundleOptions *options = request->options;
    Strings folders = {0};
    FOR_EACH (path, request->binaries)
        strings_add_once(diags->arena, &folders, path_parent(diags->arena, path));
    if (options->into)
        strings_add_once(diags->arena, &folders, options->into);
    FOR_EACH (folder, folders)
        clear_folder(diags, folder, false);
    if (options->wheel_root)
        clear_folder(diags, options->wheel_root, true);
}

void leftovers_clear_for_members(const BundlePlan *plan)
{
    Strings folders = {0};
    FOR_EACH (member, plan->members)
        strings_add_once(plan->arena, &folders, path_parent(plan->arena, member->place));
    FOR_EACH (folder, folders)
        clear_folder(plan->diags, folder, false);
}
