// sdkbind bundle: tells src/bundle what the profiles know, and where the SDK is.
#include "bundle/bundle.h"

#include "cli/commands.h"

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
    if (!run->config->target)
        run->config->target = target_of_binary(run->arena, request->binaries.items[0]);
    if (!run_find_sdk(run))
        return false;
    if (!run->sdk)
        return true;
    add_installation(run->arena, request, run->sdk->installation);
    FOR_EACH (library, run->sdk->found)
        add_installation(run->arena, request, library.installation);
    return add_profile(request, run->sdk->profile, run->diags);
}

static bool make_bundle(Run *run)
{
    const Config *config = run->config;
    BundleRequest request = {.options = &config->bundle, .is_verbose = config->is_verbose};
    strings_extend(run->arena, &request.binaries, config->operands);
    strings_extend(run->arena, &request.binaries, config->clang_arguments); // those after "--"
    if (!request.binaries.count) {
        diag_usage(run->diags, "bundle needs a program or a shared library");
        return false;
    }
    return add_sdk(run, &request) && add_built_in_profiles(&request, run->diags) &&
           bundle(&request, run->diags);
}

static const Option own_options[] = {
    {"into", "DIR", OPTION_TEXT, CONFIG(bundle.into),
     .help = "the folder for the libraries; DLLs go beside the binary instead"},
    {"wheel", "DIR", OPTION_TEXT, CONFIG(bundle.wheel_root),
     .help = "the folder that becomes site-packages; the libraries of other Python packages are "
             "then pointed at, not copied"},
    {"search", "DIR", OPTION_LIST, CONFIG(bundle.search),
     .help = "look here for libraries that no rpath finds"},
    {"only", "REGEX", OPTION_PATTERNS, CONFIG(bundle.only),
     .help = "touch only matching libraries, and the rpaths that led to them"},
    {"exclude", "REGEX", OPTION_PATTERNS, CONFIG(bundle.exclude),
     .help = "leave out matching libraries; the version after a name may be omitted"},
    {"dry-run", NULL, OPTION_SWITCH, CONFIG(bundle.is_dry_run),
     .help = "say what would be done, and copy and edit nothing"},
    {"manifest", "FILE", OPTION_TEXT, CONFIG(bundle.manifest),
     .help = "describe the bundle as JSON here, or on standard output for '-'"},
    {0},
};

static const OptionGroup own_group = {"Bundle", own_options};
static const OptionGroup *const groups[] = {&own_group, &sdk_options, &general_options, NULL};

const Command bundle_command = {
    .name = "bundle",
    .usage = "BINARY... --into DIR [OPTIONS]",
    .summary = "Copy in the libraries that binaries need, and make the result relocatable.",
    .example = "sdkbind bundle dist/app --into dist/libs",
    .options = groups,
    .run = make_bundle,
};
