#include "sdk/opened.h"

#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"

OpensEntry opens_entry(Arena *arena, const Profile *profile, const char *text)
{
    bool is_optional = text_ends_with(text, "?");
    const char *name = is_optional ? arena_strndup(arena, text, strlen(text) - 1) : text;
    return (OpensEntry){name, profile_library(profile, name), is_optional};
}

// A pattern may hold one star, so that takes the place of everything from the first part that
// varies to the last.
const char *pattern_for_any_version(Arena *arena, const char *pattern)
{
    const char *first = strpbrk(pattern, "{*"), *end = pattern + strlen(pattern);
    if (!first)
        return pattern;
    while (end > first && !is_one_of(end[-1], "}*"))
        end--;
    while (is_digit(*end))
        end++;
    return CONCAT(arena, arena_strndup(arena, pattern, (size_t)(first - pattern)), "*", end);
}

Strings library_file_patterns(Arena *arena, const SdkLibrary *library, TargetOs os)
{
    Strings patterns = {0};
    FOR_EACH (name, library->file_names.on[os])
        strings_add_once(arena, &patterns, pattern_for_any_version(arena, name));
    FOR_EACH (variant, library->variants)
        FOR_EACH (name, variant->file_names.on[os])
            strings_add_once(arena, &patterns, pattern_for_any_version(arena, name));
    if (patterns.count || !library->link)
        return patterns;
    const char *link = library->link;
    if (os == OS_WINDOWS) {
        LIST_PUSH(arena, &patterns, CONCAT(arena, link, ".dll"));
        LIST_PUSH(arena, &patterns, CONCAT(arena, "lib", link, ".dll"));
    } else {
        const char *shared = os == OS_MACOS ? ".dylib" : ".so";
        LIST_PUSH(arena, &patterns,
                  CONCAT(arena, "lib", link, os == OS_MACOS ? ".*.dylib" : ".so.*"));
        LIST_PUSH(arena, &patterns, CONCAT(arena, "lib", link, shared));
    }
    return patterns;
}

typedef struct {
    Arena *arena;
    Sdk *sdk;
    FoundLibrary *first; // whose list is being filled in
    Strings visited;     // libraries may open each other
} Resolver;

static void add_opened_by(Resolver *resolver, const FoundLibrary *opener);

static void add_library(Resolver *resolver, const FoundLibrary *opener, const SdkLibrary *spec)
{
    Arena *arena = resolver->arena;
    if (spec->is_driver || strings_contain(resolver->visited, spec->name))
        return;
    LIST_PUSH(arena, &resolver->visited, spec->name);
    // Its faults matter only if it is asked for too, and are reported then.
    Diags discarded = {.arena = arena};
    FoundLibrary *library = ARENA_NEW(arena, FoundLibrary);
    if (!sdk_find_library(resolver->sdk, spec, library, &discarded))
        return;
    add_opened_by(resolver, library);
    Strings names = binaries_loaded_names(arena, resolver->sdk, library);
    if (names.count)
        LIST_PUSH(arena, &resolver->first->opened, ((OpenedFile){names.items[0], opener, library}));
}

static void add_opened_by(Resolver *resolver, const FoundLibrary *opener)
{
    Arena *arena = resolver->arena;
    const Sdk *sdk = resolver->sdk;
    FOR_EACH (text, opener->spec->opens.on[sdk->target->os]) {
        OpensEntry entry = opens_entry(arena, sdk->profile, text);
        if (entry.library) {
            add_library(resolver, opener, entry.library);
            continue;
        }
        const char *pattern = opener->version.text
                                  ? pattern_fill(arena, entry.name, sdk->target, &opener->version)
                                  : pattern_for_any_version(arena, entry.name);
        LIST_PUSH(arena, &resolver->first->opened, ((OpenedFile){pattern, .opener = opener}));
    }
}

void opened_resolve(Arena *arena, Sdk *sdk, FoundLibrary *library)
{
    FoundLibrary *lasting = ARENA_NEW(arena, FoundLibrary);
    *lasting = *library;
    Resolver resolver = {.arena = arena, .sdk = sdk, .first = library};
    LIST_PUSH(arena, &resolver.visited, library->spec->name);
    add_opened_by(&resolver, lasting);
}

Strings opened_files(Arena *arena, const Sdk *sdk, const OpenedFile *opened)
{
    const FoundLibrary *owner = opened->library ? opened->library : opened->opener;
    Strings folders = {0};
    strings_extend(arena, &folders, binaries_run_folders(owner->installation, sdk->target));
    strings_extend(arena, &folders, binaries_run_folders(sdk->installation, sdk->target));
    FOR_EACH (folder, folders) {
        Strings files = path_expand(arena, folder, opened->pattern);
        if (files.count)
            return files;
    }
    return (Strings){0};
}
