// Adds the binaries that the user named to a plan, and checks the folders that will be written to.
#include "bundle/steps.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/places.h"

bool is_protected_folder(const BundlePlan *plan, const char *folder)
{
    return path_is_among(folder, plan->request->sdk_folders) ||
           path_is_among(folder, plan->system_folders);
}

static void check_writable(const BundlePlan *plan, const char *folder, const char *as_given)
{
    if (is_protected_folder(plan, folder))
        diag_hint(diag_error(plan->diags, NOWHERE,
                             "not writing to '%s': '%s' holds the SDK's or the system's libraries",
                             as_given, folder),
                  "bundle in a folder of your own");
    else if (plan->wheel_root && !path_holds(plan->wheel_root, folder))
        diag_hint(diag_usage(plan->diags, "'%s' is outside the wheel in '%s'", as_given,
                             plan->request->options->wheel_root),
                  "--wheel names the folder that becomes site-packages");
}

static void add_input(BundlePlan *plan, const char *path)
{
    Arena *arena = plan->arena;
    const char *fault;
    const Binary *binary = binary_read(arena, path, &fault);
    if (!binary) {
        diag_hint(diag_error(plan->diags, NOWHERE, "cannot read '%s': %s", path, fault),
                  "name the linked programs and shared libraries that you want to ship");
        return;
    }
    const char *place = place_of_file(arena, path), *folder = path_parent(arena, place);
    check_writable(plan, folder, path);
    members_add(plan, (Member){.kind = MEMBER_INPUT,
                               .name = path_name(path),
                               .source = path,
                               .place = place,
                               .home = binary->format == FORMAT_PE ? folder : plan->into,
                               .binary = binary});
}

static bool is_into_folder(const BundlePlan *plan, const char *path)
{
    return plan->into && os_file_kind(path) == FILE_DIRECTORY && os_same_file(path, plan->into);
}

static bool holds_the_bundle(const BundlePlan *plan, const char *folder)
{
    FOR_EACH (member, plan->members)
        if (path_holds(folder, member->place) && path_holds(folder, plan->into))
            return true;
    return false;
}

// A link above both the binaries and their libraries moves with them. Any other may lead into an
// SDK, and would tie the bundle to this machine.
static bool check_for_links(const BundlePlan *plan, const char *folder)
{
    Arena *arena = plan->arena;
    for (const char *path = path_absolute(arena, folder); strchr(path, '/') && *path_name(path);
         path = path_parent(arena, path)) {
        if (os_is_link(path) && !holds_the_bundle(plan, place_of_folder(arena, path))) {
            Diag *diag =
                diag_error(plan->diags, NOWHERE,
                           "not writing through '%s': it is a link out of the bundle", path);
            diag_hint(diag, "remove the link, or name the real path if you mean to write there");
            return false;
        }
    }
    return true;
}

static void check_into(const BundlePlan *plan)
{
    const char *into = plan->request->options->into;
    FileKind kind = os_file_kind(into);
    if (kind == FILE_REGULAR || kind == FILE_SPECIAL)
        diag_usage(plan->diags, "--into needs a folder, but '%s' is a file", into);
    else if (check_for_links(plan, into))
        check_writable(plan, plan->into, into);
    FOR_EACH (member, plan->members)
        if (!plan->diags->error_count)
            check_for_links(plan, path_parent(plan->arena, member->source));
}

bool inputs_add(BundlePlan *plan)
{
    const BundleOptions *options = plan->request->options;
    FOR_EACH (folder, options->search)
        if (os_file_kind(folder) != FILE_DIRECTORY)
            diag_error(plan->diags, NOWHERE, "--search '%s' is not a folder", folder);
    // On a second run, a pattern such as dist/* matches the libraries' folder too.
    FOR_EACH (path, plan->request->binaries)
        if (plan->request->binaries.count == 1 || !is_into_folder(plan, path))
            add_input(plan, path);
    if (plan->diags->error_count)
        return false;

    bool has_rpaths = false, has_distant_dlls = false;
    FOR_EACH (member, plan->members) {
        if (member->binary->format != FORMAT_PE)
            has_rpaths = true;
        else if (plan->into && !text_equal(member->home, plan->into))
            has_distant_dlls = true;
    }
    if (has_distant_dlls)
        diag_note(plan->diags, NOWHERE,
                  "DLLs go beside the binaries, not into '%s': Windows has no rpath",
                  options->into);
    if (has_rpaths && plan->into)
        check_into(plan);
    else if (has_rpaths && !plan->wheel_root)
        diag_usage(plan->diags, "bundle needs --into DIR, the folder for the libraries");
    return !plan->diags->error_count;
}
