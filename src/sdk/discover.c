#include "sdk/discover.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/version.h"

static const char *replace(Arena *arena, const char *text, const char *mark, const char *with)
{
    const char *found = strstr(text, mark);
    if (!found)
        return text;
    return CONCAT(arena, arena_strndup(arena, text, (size_t)(found - text)), with,
                  replace(arena, found + strlen(mark), mark, with));
}

static const char *fill_in(Arena *arena, const char *pattern, const Target *target)
{
    pattern = replace(arena, pattern, "{arch}", target->arch);
    return replace(arena, pattern, "{multiarch}", target_multiarch(arena, target));
}

Strings expand_folders(Arena *arena, const char *root, Strings patterns, const Target *target)
{
    Strings folders = {0};
    FOR_EACH (pattern, patterns) {
        Strings found = path_expand(arena, root, fill_in(arena, pattern, target));
        FOR_EACH (folder, found)
            strings_add_once(arena, &folders, folder);
    }
    return folders;
}

const char *installation_find_header(Arena *arena, const Installation *installation,
                                     const char *header)
{
    FOR_EACH (folder, installation->include) {
        const char *path = path_join(arena, folder, header);
        if (os_file_kind(path) == FILE_REGULAR)
            return path;
    }
    return NULL;
}

static bool layout_suits(const SdkLayout *layout, const Target *target)
{
    return (!layout->os || text_equal(layout->os, target_os_names[target->os])) &&
           (!layout->arch || target_is(target, layout->arch));
}

// Only headers decide, so that generating and linking, run apart, choose the same installation.
static Installation *examine(Arena *arena, const Search *search, const char *root,
                             const char *source)
{
    const Profile *profile = search->profile;
    Installation found = {.root = path_absolute(arena, root), .source = source};
    for (size_t i = 0; i < profile->layouts.count && !found.version_header; i++) {
        found.layout = &profile->layouts.items[i];
        if (!layout_suits(found.layout, search->target))
            continue;
        found.include = expand_folders(arena, found.root, found.layout->include, search->target);
        FOR_EACH (header, profile->version.headers)
            if ((found.version_header = installation_find_header(arena, &found, header)))
                break;
    }
    if (!found.version_header)
        return NULL;
    found.lib = expand_folders(arena, found.root, found.layout->lib, search->target);
    found.stubs = expand_folders(arena, found.root, found.layout->stubs, search->target);
    Installation *installation = ARENA_NEW(arena, Installation);
    *installation = found;
    return installation;
}

// A root that the user named is never passed over for another.
static Installation *examine_named(Arena *arena, const Search *search, const char *root,
                                   const char *source, Diags *diags)
{
    const Profile *profile = search->profile;
    Installation *installation = examine(arena, search, root, source);
    if (installation)
        return installation;
    bool is_folder = os_file_kind(root) == FILE_DIRECTORY;
    Diag *diag = diag_error(diags, NOWHERE, "%s is '%s', which %s", source, root,
                            is_folder ? CONCAT(arena, "has no ", profile->title, " headers")
                                      : "is not a folder");
    Strings folders = {0};
    FOR_EACH (layout, profile->layouts)
        if (layout_suits(&layout, search->target) && layout.include.count)
            strings_add_once(arena, &folders,
                             fill_in(arena, layout.include.items[0], search->target));
    if (is_folder)
        diag_detail(diag, "looked for %s in: %s",
                    strings_join(arena, profile->version.headers, " or "),
                    strings_join(arena, folders, ", "));
    diag_hint(diag, "point %s at the root of the SDK, or %s it to search the usual places", source,
              search->root ? "drop" : "unset");
    return NULL;
}

static Installation *examine_compiler(Arena *arena, const Search *search, Strings *tried)
{
    const char *compiler = search->profile->compiler;
    const char *path = path_find_program(arena, compiler);
    const char *real = path ? os_real_path(arena, path) : NULL;
    const char *source = CONCAT(arena, compiler, " on PATH");
    if (!real) {
        LIST_PUSH(arena, tried, CONCAT(arena, source, ": not found"));
        return NULL;
    }
    const char *root = path_parent(arena, path_parent(arena, real));
    LIST_PUSH(arena, tried, CONCAT(arena, source, ": no headers in ", root));
    return examine(arena, search, root, source);
}

static Installation *examine_defaults(Arena *arena, const Search *search, Strings *tried)
{
    FOR_EACH (pattern, search->profile->roots[search->host_os]) {
        Strings roots = path_expand(arena, NULL, pattern);
        if (!roots.count)
            LIST_PUSH(arena, tried, CONCAT(arena, pattern, ": does not exist"));
        FOR_EACH (root, roots) {
            Installation *installation = examine(arena, search, root, "a default");
            if (installation)
                return installation;
            LIST_PUSH(arena, tried, CONCAT(arena, root, ": no headers"));
        }
    }
    return NULL;
}

static void report_missing(const Search *search, Strings tried, Diags *diags)
{
    const Profile *profile = search->profile;
    Diag *diag =
        diag_error(diags, NOWHERE, "cannot find %s for %s; these were tried:", profile->title,
                   search->target->triple);
    FOR_EACH (place, tried)
        diag_detail(diag, "%s", place);
    if (profile->variables.count)
        diag_hint(diag, "set %s to the root of the SDK, or pass --root",
                  profile->variables.items[0]);
    else
        diag_hint(diag, "pass the root of the SDK with --root");
    if (profile->install_hint)
        diag_hint(diag, "%s", profile->install_hint);
}

static Installation *find(Arena *arena, const Search *search, Strings *variables, Diags *diags)
{
    const Profile *profile = search->profile;
    if (search->root)
        return examine_named(arena, search, search->root, "--root", diags);
    strings_extend(arena, variables, profile->variables);
    Strings tried = {0};
    FOR_EACH (variable, profile->variables) {
        if (os_getenv(variable))
            return examine_named(arena, search, os_getenv(variable), variable, diags);
        LIST_PUSH(arena, &tried, CONCAT(arena, variable, ": not set"));
    }
    Installation *installation = NULL;
    if (profile->compiler) {
        LIST_PUSH(arena, variables, "PATH");
        installation = examine_compiler(arena, search, &tried);
    }
    installation = installation ? installation : examine_defaults(arena, search, &tried);
    if (!installation)
        report_missing(search, tried, diags);
    return installation;
}

const Installation *discover(Arena *arena, const Search *search, Strings *variables, Diags *diags)
{
    Installation *installation = find(arena, search, variables, diags);
    if (!installation || !version_read(&search->profile->version, installation->version_header,
                                       &installation->version, diags))
        return NULL;
    return installation;
}
