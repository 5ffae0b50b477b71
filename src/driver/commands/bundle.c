// sdkbind bundle: tells src/bundle what the profiles know, and where the SDK is.
#include "bundle/bundle.h"
#include "driver/steps.h"

static bool add_regex(Patterns *patterns, const char *regex, Diags *diags)
{
    return patterns_add(patterns, (Pattern){.text = regex, .option = "sdk"}, diags);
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
    FOR_EACH (rule, profile->parts) {
        Parts parts = {.opens = rule.opens};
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
