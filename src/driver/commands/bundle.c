// sdkbind bundle: tells src/bundle what the profiles know, and where the SDK is.
#include "bundle/bundle.h"
#include "base/text.h"
#include "driver/steps.h"
#include "sdk/opened.h"

static bool add_regex(Patterns *patterns, const char *regex, Diags *diags)
{
    return patterns_add(patterns, (Pattern){.text = regex, .option = "sdk"}, diags);
}

// The star in a library's file name stands for a version.
static const char *regex_for_files(Arena *arena, const char *pattern)
{
    Buf regex = buf_new(arena);
    buf_puts(&regex, "(?i)");
    for (const char *at = pattern; *at; at++) {
        if (*at == '*')
            buf_puts(&regex, "[0-9._]*");
        else
            backslash_escape(&regex, (char[]){*at, '\0'}, "\\^$.|?+()[]{}");
    }
    return buf_text(&regex);
}

// A binary does not say which version of an SDK it was built for, so these rules suit any.
static bool add_opened(BundleRequest *request, const Profile *profile, const SdkLibrary *library,
                       TargetOs os, Diags *diags)
{
    Arena *arena = diags->arena;
    Parts parts = {0};
    FOR_EACH (text, library->opens.on[os]) {
        OpensEntry entry = opens_entry(arena, profile, text);
        Part part = {.is_optional = entry.is_optional, .is_separate = entry.library != NULL};
        if (!entry.library)
            LIST_PUSH(arena, &part.patterns, pattern_for_any_version(arena, entry.name));
        else if (!entry.library->is_driver)
            part.patterns = library_file_patterns(arena, entry.library, os);
        if (part.patterns.count)
            LIST_PUSH(arena, &parts.opens, part);
    }
    Strings names = parts.opens.count ? library_file_patterns(arena, library, os) : (Strings){0};
    FOR_EACH (name, names)
        if (!add_regex(&parts.library, regex_for_files(arena, name), diags))
            return false;
    if (names.count)
        LIST_PUSH(arena, &request->parts, parts);
    return true;
}

static bool add_profile(BundleRequest *request, const Profile *profile, Diags *diags)
{
    Arena *arena = diags->arena;
    Strings drivers = {0};
    strings_extend(arena, &drivers, profile->drivers);
    FOR_EACH (library, profile->libraries)
        if (library->is_driver && library->link)
            LIST_PUSH(arena, &drivers, CONCAT(arena, "(lib)?\\Q", library->link, "\\E\\..*"));
    bool ok = true;
    FOR_EACH (driver, drivers)
        ok = ok && add_regex(&request->drivers, driver, diags);
    FOR_EACH (regex, profile->vendor_files)
        ok = ok && add_regex(&request->vendor_files, regex, diags);
    FOR_EACH (library, profile->libraries)
        for (TargetOs os = 0; os <= OS_OTHER; os++)
            ok = ok && add_opened(request, profile, library, os, diags);
    FOR_EACH (rule, profile->parts) {
        Parts parts = {0};
        FOR_EACH (path, rule.opens) {
            Part part = {0};
            LIST_PUSH(arena, &part.patterns, path);
            LIST_PUSH(arena, &parts.opens, part);
        }
        ok = ok && add_regex(&parts.library, rule.library, diags);
        LIST_PUSH(arena, &request->parts, parts);
    }
    return ok;
}

// A driver must stay out, and a library needs its parts, whether or not the user named their SDK.
static bool add_built_in_profiles(BundleRequest *request, Diags *diags)
{
    Strings names = profile_built_in_names(diags->arena);
    FOR_EACH (name, names) {
        const Profile *profile = profile_load(diags->arena, name, diags);
        if (!profile || !add_profile(request, profile, diags))
            return false;
    }
    return true;
}

// NULL if the file does not say, which leaves the host.
static const char *target_of_binary(Arena *arena, const char *path)
{
    static const char *const systems[] = {[FORMAT_ELF] = "-unknown-linux-gnu",
                                          [FORMAT_MACH_O] = "-apple-darwin",
                                          [FORMAT_PE] = "-pc-windows-msvc"};
    const char *fault;
    const Binary *binary = binary_read(arena, path, &fault);
    const char *arch = binary ? binary->images.items[0]->arch : NULL;
    return arch ? CONCAT(arena, arch, systems[binary->format]) : NULL;
}

static void add_installation(Arena *arena, BundleRequest *request, const Installation *installation)
{
    FOR_EACH (folder, installation->lib)
        strings_add_once(arena, &request->sdk_folders, folder);
    FOR_EACH (folder, installation->bin)
        strings_add_once(arena, &request->sdk_folders, folder);
    strings_extend(arena, &request->stub_folders, installation->stubs);
}

static bool add_sdk(Run *run, BundleRequest *request)
{
    if (!run->request->target)
        run->request->target = target_of_binary(run->arena, request->binaries.items[0]);
    if (!run_find_sdk(run))
        return false;
    if (!run->sdk)
        return true;
    add_installation(run->arena, request, run->sdk->installation);
    FOR_EACH (library, run->sdk->found)
        add_installation(run->arena, request, library.installation);
    return add_profile(request, run->sdk->profile, run->diags);
}

bool run_bundle(Run *run)
{
    BundleRequest request = {.options = &run->request->bundle,
                             .binaries = run->request->binaries,
                             .is_verbose = run->request->is_verbose};
    return add_sdk(run, &request) && add_built_in_profiles(&request, run->diags) &&
           bundle(&request, run->diags);
}
