#include "bundle/search.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/names.h"
#include "bundle/places.h"
#include "bundle/steps.h"

static bool is_in_stub_folder(const BundlePlan *plan, const char *path)
{
    const char *folder = place_of_folder(plan->arena, path_parent(plan->arena, path));
    return text_equal(path_name(folder), "stubs") ||
           path_is_among(folder, plan->request->stub_folders);
}

static bool is_stub(const BundlePlan *plan, const char *path)
{
    const char *real = os_real_path(plan->arena, path);
    return is_in_stub_folder(plan, path) || (real && is_in_stub_folder(plan, real));
}

bool search_file(LibrarySearch *search, const char *path)
{
    Arena *arena = search->plan->arena;
    if (search->damaged || os_file_kind(path) == FILE_MISSING)
        return false;
    const char *fault;
    const Binary *library = binary_read(arena, path, &fault);
    const Binary *user = search->member->binary;
    if (is_stub(search->plan, path))
        fault = "it is a stub, which serves only for linking";
    else if (!library && os_file_kind(path) == FILE_REGULAR && !path_linker_script(arena, path))
        search->damaged = path, search->damage = fault;
    else if (library && library->format != user->format)
        fault = "it is for another system";
    else if (library && !binary_can_load(user, search->need, library))
        fault = CONCAT(arena, "it is for ", binary_processors(arena, library), ", not ",
                       binary_processors(arena, user));
    if (fault) {
        strings_add_once(arena, &search->passed_over, CONCAT(arena, path, ": ", fault));
        return false;
    }
    search->path = path;
    search->binary = library;
    return true;
}

// Windows ignores case, but the file system here may not.
static const char *name_in_folder(Arena *arena, const char *folder, const char *need)
{
    const char *key = need_key(arena, need, FORMAT_PE), *found = NULL;
    Arena scratch = {0};
    Strings names = os_list_directory(&scratch, folder);
    FOR_EACH (name, names)
        if (text_equal(name, need) ||
            (!found && text_equal(need_key(&scratch, name, FORMAT_PE), key)))
            found = arena_strdup(arena, name);
    arena_free(&scratch);
    return found ? found : path_name(need);
}

static bool search_folder(LibrarySearch *search, const char *folder, const char *name)
{
    Arena *arena = search->plan->arena;
    strings_add_once(arena, &search->looked_in, folder);
    if (search->member->binary->format == FORMAT_PE)
        name = name_in_folder(arena, folder, name);
    // A binary that was linked again needs an earlier copy by its plain name.
    const char *home = search->member->home;
    if (search->member->binary->format == FORMAT_ELF && home && os_same_file(folder, home) &&
        !folder_holds_need(arena, folder, name)) {
        const char *earlier = name_of_earlier_copy(arena, folder, name);
        name = earlier ? earlier : name;
    }
    return search_file(search, path_join(arena, folder, name));
}

static bool search_folders(LibrarySearch *search, Strings folders)
{
    FOR_EACH (folder, folders)
        if (search_folder(search, folder, path_name(search->need)))
            return true;
    return false;
}

Strings member_origins(Arena *arena, const Member *member)
{
    Strings origins = {0};
    LIST_PUSH(arena, &origins, place_of_folder(arena, path_parent(arena, member->source)));
    const char *real = os_real_path(arena, member->source);
    if (real)
        strings_add_once(arena, &origins, path_parent(arena, real));
    return origins;
}

// What an rpath, or a need that is a path, can mean.
static Strings expand_origin(Arena *arena, const Member *member, const char *path)
{
    const char *rest = rpath_after_origin(path);
    while (text_starts_with(path, "@executable_path") && member->loader)
        member = member->loader;
    Strings origins = rest ? member_origins(arena, member) : (Strings){0}, paths = {0};
    FOR_EACH (origin, origins)
        LIST_PUSH(arena, &paths, CONCAT(arena, origin, rest));
    if (!rest)
        LIST_PUSH(arena, &paths, path);
    return paths;
}

Strings member_rpath_folders(Arena *arena, const Member *member)
{
    Strings folders = {0};
    for (; member; member = member->loader)
        FOR_EACH (rpath, member->binary->rpaths)
            if (!text_equal(rpath, "."))
                strings_extend(arena, &folders, expand_origin(arena, member, rpath));
    return folders;
}

// An earlier copy gives way to what a build-time rpath finds, since the binary was linked to that.
static bool search_rpaths(LibrarySearch *search, const Member *owner, const char *name)
{
    const char *home = search->member->home;
    bool has_earlier_copy = false;
    FOR_EACH (rpath, owner->binary->rpaths) {
        if (has_earlier_copy && !rpath_may_go(search->plan, owner->binary, rpath))
            continue;
        Strings folders = expand_origin(search->plan->arena, owner, rpath);
        FOR_EACH (folder, folders) {
            if (!search_folder(search, folder, name))
                continue;
            search->rpath = rpath;
            if (!home || !os_same_file(folder, home))
                return true;
            has_earlier_copy = true;
        }
    }
    return has_earlier_copy && !search->damaged;
}

static bool has_runpath(const Member *member)
{
    return member->binary->format == FORMAT_ELF && member->binary->images.items[0]->elf.has_runpath;
}

// A DT_RUNPATH serves only the file that has it, and that file takes no rpath from its loaders.
static bool inherits_rpaths(const Member *member, const Member *loader)
{
    return !has_runpath(member) && !has_runpath(loader);
}

bool search_own_paths(LibrarySearch *search)
{
    Arena *arena = search->plan->arena;
    const Member *member = search->member;
    const char *name = search->need;
    if (member->binary->format == FORMAT_PE)
        return search_folder(search, member->home, name) ||
               search_folders(search, member_origins(arena, member));

    if (member->binary->format == FORMAT_MACH_O && text_starts_with(name, "@rpath/")) {
        name += strlen("@rpath/");
    } else if (strchr(name, '/')) {
        Strings paths = expand_origin(arena, member, name);
        FOR_EACH (path, paths)
            if (search_folder(search, path_parent(arena, path), path_name(path)))
                return true;
        name = path_name(name);
    }
    for (const Member *owner = member; owner; owner = owner->loader)
        if ((owner == member || inherits_rpaths(member, owner)) &&
            search_rpaths(search, owner, name))
            return true;
    return false;
}

bool search_loaders(LibrarySearch *search)
{
    for (const Member *loader = search->member->loader; loader; loader = loader->loader)
        if (!inherits_rpaths(search->member, loader) &&
            search_rpaths(search, loader, path_name(search->need)))
            return true;
    return false;
}

bool search_given(LibrarySearch *search)
{
    const BundleRequest *request = search->plan->request;
    return search_folders(search, request->options->search) ||
           search_folders(search, request->sdk_folders);
}

bool search_nearby(LibrarySearch *search)
{
    const Member *member = search->member;
    return search_folders(search, member_origins(search->plan->arena, member)) ||
           (member->home && search_folder(search, member->home, path_name(search->need)));
}

Strings loader_folders(const BundlePlan *plan, BinaryFormat format)
{
    Arena *arena = plan->arena;
    Strings folders = {0};
    switch (format) {
    case FORMAT_ELF:
        folders = path_list_from(arena, "LD_LIBRARY_PATH");
        strings_extend(arena, &folders, plan->system_folders);
        break;
    case FORMAT_MACH_O:
        folders = path_list_from(arena, "DYLD_LIBRARY_PATH");
        strings_extend(arena, &folders, path_list_from(arena, "DYLD_FALLBACK_LIBRARY_PATH"));
        break;
    case FORMAT_PE:
        folders = path_list_from(arena, "PATH");
        break;
    }
    return folders;
}

bool search_system(LibrarySearch *search)
{
    return search_folders(search, loader_folders(search->plan, search->member->binary->format));
}

bool search_system_folders(LibrarySearch *search)
{
    return search_folders(search, search->plan->system_folders);
}

bool search_is_in_home(const LibrarySearch *found)
{
    const char *home = found->member->home;
    return home && os_same_file(path_parent(found->plan->arena, found->path), home);
}

bool search_report_damage(const LibrarySearch *search)
{
    if (search->damaged)
        diag_hint(diag_error(search->plan->diags, NOWHERE, "cannot read '%s', which '%s' %s: %s",
                             search->damaged, search->member->source,
                             search->is_part ? "opens" : "needs", search->damage),
                  "install it again, or delete it if another library should be taken");
    return search->damaged != NULL;
}

// The loader's cache is made from these files.
static void read_loader_config(Arena *arena, const char *path, int depth, Strings *folders)
{
    enum { MOST_BYTES = 64 << 10, MOST_DEPTH = 4 };
    Buf text = buf_new(arena);
    if (depth > MOST_DEPTH || !os_read_file(path, MOST_BYTES, &text))
        return;
    Strings lines = strings_split(arena, buf_text(&text), "\r\n");
    FOR_EACH (line, lines) {
        Strings words = strings_split(arena, arena_strndup(arena, line, strcspn(line, "#")), " \t");
        if (words.count == 1 && os_file_kind(words.items[0]) == FILE_DIRECTORY)
            strings_add_once(arena, folders, words.items[0]);
        if (words.count != 2 || !text_equal(words.items[0], "include"))
            continue;
        Strings files = path_expand(arena, path_parent(arena, path), words.items[1]);
        for (size_t i = files.count; i-- > 0;)
            read_loader_config(arena, files.items[i], depth + 1, folders);
    }
}

Strings system_library_folders(Arena *arena)
{
    Strings folders = {0};
    read_loader_config(arena, "/etc/ld.so.conf", 0, &folders);
    strings_extend(arena, &folders, strings_split(arena, "/lib64 /usr/lib64 /lib /usr/lib", " "));
    return folders;
}
