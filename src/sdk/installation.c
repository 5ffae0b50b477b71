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

// As Visual Studio names a platform.
static const char *windows_arch(const Target *target)
{
    if (target_is(target, "aarch64"))
        return "arm64";
    return target_is(target, "i386") ? "Win32" : "x64";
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
    if (version)
        pattern = replace(arena, pattern, "{minor:02}",
                          arena_printf(arena, "%02u", version->parts[VERSION_MINOR]));
    pattern = replace(arena, pattern, "{arch}", target->arch);
    pattern = replace(arena, pattern, "{windows_arch}", windows_arch(target));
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

const char *installation_describe(Arena *arena, const Profile *profile,
                                  const Installation *installation)
{
    return CONCAT(arena, profile->title, " in '", installation->root, "' (from ",
                  installation->source, ")");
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

Strings layout_link_patterns(const SdkLayout *layout, const Target *target)
{
    bool has_own = target->os == OS_WINDOWS && layout->import_libraries.count;
    return has_own ? layout->import_libraries : layout->lib;
}

Strings layout_run_patterns(Arena *arena, const SdkLayout *layout, const Target *target,
                            const SdkVersion *version)
{
    if (!layout_suits(layout, target) || !version_is_in(version, layout->when))
        return (Strings){0};
    return layout_patterns(arena, layout, target->os == OS_WINDOWS ? layout->bin : layout->lib);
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

Strings folders_find_each(Arena *arena, Strings folders, Strings files)
{
    Strings paths = {0};
    FOR_EACH (file, files) {
        const char *path = folders_find(arena, folders, file);
        if (path)
            LIST_PUSH(arena, &paths, path);
    }
    return paths;
}

const char *installation_lacks(Arena *arena, const Installation *installation,
                               const SdkLibrary *library)
{
    FOR_EACH (needed, library->needs_headers) {
        bool exists = false;
        FOR_EACH (folder, installation->include)
            exists |= os_file_kind(path_join(arena, folder, needed)) != FILE_MISSING;
        if (!exists)
            return needed;
    }
    return NULL;
}

static bool includes(Arena *arena, const char *header, const char *name)
{
    Buf text = buf_new(arena);
    return header && os_read_file(header, SIZE_MAX, &text) &&
           (strstr(buf_text(&text), CONCAT(arena, "\"", name)) ||
            strstr(buf_text(&text), CONCAT(arena, "<", name)));
}

const char *missing_support_header(Arena *arena, const Installation *installation,
                                   const SdkLibrary *library)
{
    const char *lacking = installation_lacks(arena, installation, library);
    bool is_needed =
        lacking &&
        (includes(arena, installation->version_header, lacking) ||
         includes(arena, folders_find(arena, installation->include, library->header), lacking));
    return is_needed ? lacking : NULL;
}

// Only the first include folder of the first package counts, because layouts share the others.
static Strings find_marks(Arena *arena, const Marks *marks, const SdkLayout *layout,
                          const char *base)
{
    const char *pattern = layout->include.items[0];
    if (layout->packages.count)
        pattern = path_join(arena, layout->packages.items[0], pattern);
    Strings folders =
        path_expand(arena, base, pattern_fill(arena, pattern, marks->target, marks->sdk_version));
    return folders_find_each(arena, folders, marks->version->headers);
}

// The library folders that layouts keep for other processors, such as targets/x86_64-linux/lib.
static Strings foreign_folders(Arena *arena, const Marks *marks, const char *base)
{
    Strings any = {0}, own = {0}, foreign = {0};
    FOR_EACH (layout, marks->profile->layouts) {
        const char *first = layout.lib.count ? layout.lib.items[0] : NULL;
        if (!first || (!layout.arch && !strstr(first, "{arch}")))
            continue;
        LIST_PUSH(arena, &any, replace(arena, first, "{arch}", "*"));
        if (!layout.arch || target_is(marks->target, layout.arch))
            LIST_PUSH(arena, &own, first);
    }
    any = expand_folders(arena, base, any, marks->target, NULL);
    own = expand_folders(arena, base, own, marks->target, NULL);
    FOR_EACH (folder, any)
        if (!path_is_among(folder, own))
            LIST_PUSH(arena, &foreign, folder);
    return foreign;
}

// A toolkit's lib64 is a link to the host's folder, whatever the target is.
static Strings without_foreign(Arena *arena, Strings folders, Strings foreign)
{
    Strings kept = {0};
    FOR_EACH (folder, folders)
        if (!path_is_among(folder, foreign) && !path_is_among(path_parent(arena, folder), foreign))
            LIST_PUSH(arena, &kept, folder);
    return kept;
}

static void find_folders(Arena *arena, Installation *found, const char *base, const Marks *marks)
{
    const Target *target = marks->target;
    const SdkLayout *layout = found->layout;
    bool is_windows = target->os == OS_WINDOWS;
    const Strings patterns[] = {layout->include, layout_link_patterns(layout, target),
                                layout->stubs, is_windows ? layout->bin : (Strings){0}};
    Strings *folders[] = {&found->include, &found->lib, &found->stubs, &found->bin};
    for (size_t i = 0; i < COUNT(folders); i++)
        *folders[i] =
            expand_folders(arena, base, layout_patterns(arena, layout, patterns[i]), target,
                           marks->sdk_version ? marks->sdk_version : &found->version);
    Strings foreign = foreign_folders(arena, marks, base);
    found->lib = without_foreign(arena, found->lib, foreign);
    found->stubs = without_foreign(arena, found->stubs, foreign);
}

// Users name as the root of packages any folder on the way down to the first of them.
static Installation *examine(Arena *arena, const Marks *marks, const SdkLayout *layout,
                             const char *root)
{
    const char *base = root;
    for (int climbed = 0; climbed <= (layout->packages.count ? PACKAGE_DEPTH : 0); climbed++) {
        Strings headers = find_marks(arena, marks, layout, base);
        if (headers.count &&
            (!climbed || text_starts_with(headers.items[0], CONCAT(arena, root, "/")))) {
            Installation *found = ARENA_NEW(arena, Installation);
            *found = (Installation){.root = root, .layout = layout};
            const char *read = version_read_first(arena, marks->version, headers, &found->version);
            found->version_header = read ? read : headers.items[0];
            found->has_unreadable_version = !read;
            find_folders(arena, found, base, marks);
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
