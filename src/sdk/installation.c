#include "sdk/installation.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

// A wheel's own folder, such as vendor/runtime, is this far below the folder that holds them all.
enum { PACKAGE_DEPTH = 2 };

static const char *replace(Arena *arena, const char *text, const char *mark, const char *with)
{
    const char *found = strstr(text, mark);
    if (!found)
        return text;
    return CONCAT(arena, arena_strndup(arena, text, (size_t)(found - text)), with,
                  replace(arena, found + strlen(mark), mark, with));
}

const char *pattern_fill(Arena *arena, const char *pattern, const Target *target,
                         const SdkVersion *version)
{
    static const char *const part_marks[] = {"{major}", "{minor}"};
    if (!strchr(pattern, '{'))
        return pattern;
    for (size_t i = 0; version && i < COUNT(part_marks); i++)
        pattern =
            replace(arena, pattern, part_marks[i], arena_printf(arena, "%u", version->parts[i]));
    pattern = replace(arena, pattern, "{arch}", target->arch);
    return replace(arena, pattern, "{multiarch}", target_multiarch(arena, target));
}

Strings expand_folders(Arena *arena, const char *root, Strings patterns, const Target *target,
                       const SdkVersion *version)
{
    Strings folders = {0};
    FOR_EACH (pattern, patterns) {
        Strings found = path_expand(arena, root, pattern_fill(arena, pattern, target, version));
        FOR_EACH (folder, found)
            if (!path_is_among(folder, folders))
                LIST_PUSH(arena, &folders, folder);
    }
    return folders;
}

bool layout_suits(const SdkLayout *layout, const Target *target)
{
    return (!layout->os || text_equal(layout->os, target_os_names[target->os])) &&
           (!layout->arch || target_is(target, layout->arch));
}

Strings layout_patterns(Arena *arena, const SdkLayout *layout, Strings folders)
{
    if (!layout->packages.count)
        return folders;
    Strings patterns = {0};
    FOR_EACH (package, layout->packages)
        FOR_EACH (folder, folders)
            LIST_PUSH(arena, &patterns, path_join(arena, package, folder));
    return patterns;
}

const char *folders_find(Arena *arena, Strings folders, const char *file)
{
    FOR_EACH (folder, folders) {
        const char *path = path_join(arena, folder, file);
        if (os_file_kind(path) == FILE_REGULAR)
            return path;
    }
    return NULL;
}

// Only the first include folder of the first package counts, because layouts share the others.
static const char *find_mark(Arena *arena, const Marks *marks, const SdkLayout *layout,
                             const char *base)
{
    const char *pattern = layout->include.items[0];
    if (layout->packages.count)
        pattern = path_join(arena, layout->packages.items[0], pattern);
    Strings folders = path_expand(arena, base, pattern_fill(arena, pattern, marks->target, NULL));
    FOR_EACH (header, marks->version->headers) {
        const char *path = folders_find(arena, folders, header);
        if (path)
            return path;
    }
    return NULL;
}

static void find_folders(Arena *arena, Installation *found, const char *base, const Target *target)
{
    const SdkLayout *layout = found->layout;
    bool is_windows = target->os == OS_WINDOWS;
    const Strings patterns[] = {
        layout->include,
        is_windows && layout->import_libraries.count ? layout->import_libraries : layout->lib,
        layout->stubs, is_windows ? layout->bin : (Strings){0}};
    Strings *folders[] = {&found->include, &found->lib, &found->stubs, &found->bin};
    for (size_t i = 0; i < COUNT(folders); i++)
        *folders[i] = expand_folders(arena, base, layout_patterns(arena, layout, patterns[i]),
                                     target, &found->version);
}

// Users name as the root of packages any folder on the way down to the first of them.
static Installation *examine(Arena *arena, const Marks *marks, const SdkLayout *layout,
                             const char *root)
{
    const char *base = root;
    for (int climbed = 0; climbed <= (layout->packages.count ? PACKAGE_DEPTH : 0); climbed++) {
        const char *mark = find_mark(arena, marks, layout, base);
        if (mark && (!climbed || text_starts_with(mark, CONCAT(arena, root, "/")))) {
            Installation *found = ARENA_NEW(arena, Installation);
            *found = (Installation){.root = root, .layout = layout, .version_header = mark};
            found->has_unreadable_version =
                !version_read(arena, marks->version, mark, &found->version);
            find_folders(arena, found, base, marks->target);
            return !found->version.text || version_is_in(&found->version, layout->when) ? found
                                                                                        : NULL;
        }
        base = path_parent(arena, base);
    }
    return NULL;
}

Installations installations_in(Arena *arena, const Marks *marks, const char *root,
                               const char *source)
{
    const Profile *profile = marks->profile;
    Installations all = {0};
    Strings version_headers = {0};
    root = path_absolute(arena, root);
    for (size_t i = 0; i < profile->layouts.count; i++) {
        const SdkLayout *layout = &profile->layouts.items[i];
        Installation *found =
            layout_suits(layout, marks->target) ? examine(arena, marks, layout, root) : NULL;
        if (!found || path_is_among(found->version_header, version_headers))
            continue;
        found->source = source;
        LIST_PUSH(arena, &version_headers, found->version_header);
        LIST_PUSH(arena, &all, found);
    }
    return all;
}
