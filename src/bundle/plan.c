#include "bundle/plan.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/names.h"
#include "bundle/places.h"
#include "bundle/steps.h"

// A need that nothing has met yet, though a later member may bring the library in.
typedef struct {
    Member *member;
    LibrarySearch search;
} Unmet;

static void add_link(BundlePlan *plan, Member *member, const char *need, const char *folder,
                     const char *name, const Member *target)
{
    LIST_PUSH(plan->arena, &member->links, ((Link){need, folder, name, .target = target}));
}

// A library that stays outside may have been found through an rpath that will no longer serve.
static void check_still_found(BundlePlan *plan, const Member *member, const char *need,
                              Outside reason)
{
    Member alone = *member;
    alone.loader = NULL;
    LibrarySearch search = {.plan = plan, .member = &alone, .need = need};
    if (!search_own_paths(&search) || !search.rpath ||
        path_is_among(path_parent(plan->arena, search.path), plan->system_folders))
        return;
    bool is_lost = rpath_after_origin(search.rpath) ? member_moves(member)
                                                    : !plan->request->options->only.all.count;
    if (!is_lost || path_is_among(search.path, plan->left_behind))
        return;
    if (reason == OUTSIDE_SYSTEM) {
        LIST_PUSH(plan->arena, &plan->left_behind, search.path);
        diag_warn(plan->diags, NOWHERE, "'%s' will load the system's '%s', no longer '%s'",
                  member->name, path_name(need), search.path);
    } else if (reason == OUTSIDE_UNSELECTED) {
        diag_hint(diag_error(plan->diags, NOWHERE, "a copy of '%s' would not find '%s'",
                             member->source, search.path),
                  "add it to --only, or to --exclude if you provide it yourself");
    }
}

// How well an input meets a need, from worst to best.
typedef enum { FITS_NOT, FITS_BY_OWN_NAME, FITS_BY_FILE_NAME, FITS_AS_FOUND } Fit;

static Fit fit_of(const Member *input, const LibrarySearch *search)
{
    Arena *arena = search->plan->arena;
    const char *name = path_name(search->need), *own_name = input->binary->own_name;
    const char *beside = path_join(arena, path_parent(arena, input->place), name);
    if (input == search->member ||
        !binary_can_load(search->member->binary, search->need, input->binary))
        return FITS_NOT;
    if (os_same_file(beside, input->place))
        return search->path && os_same_file(search->path, input->source) ? FITS_AS_FOUND
                                                                         : FITS_BY_FILE_NAME;
    // A package may hold libx.so.1.2 without the link that has its soname, as a wheel must.
    return own_name && text_equal(path_name(own_name), name) ? FITS_BY_OWN_NAME : FITS_NOT;
}

// The loader takes a library that is already loaded, so an input meets a need of its name.
static bool link_to_input(BundlePlan *plan, Member *member, const LibrarySearch *search)
{
    const Member *best = NULL;
    Fit best_fit = FITS_NOT;
    FOR_EACH (input, plan->members) {
        if (input->kind != MEMBER_INPUT || member->binary->format == FORMAT_PE)
            continue;
        Fit fit = fit_of(input, search);
        if (fit > best_fit) {
            best = input;
            best_fit = fit;
        }
    }
    if (!best)
        return false;
    if (search->path && !is_same_library(best, search->path, search->binary))
        report_two_libraries(plan, best, search->path, member);
    add_link(plan, member, search->need, path_parent(plan->arena, best->place),
             path_name(best_fit == FITS_BY_OWN_NAME ? best->place : search->need), best);
    return true;
}

static bool link_to_copy(BundlePlan *plan, Member *member, const char *need)
{
    const Member *copy =
        member->home ? members_find(plan, member->home, need, member->binary->format) : NULL;
    if (!copy || !copy->binary || !binary_can_load(member->binary, need, copy->binary))
        return false;
    add_link(plan, member, need, member->home, copy->name, copy);
    return true;
}

// Leaves a library where it is if that is in the wheel or in a package installed beside it.
static bool link_in_wheel(BundlePlan *plan, Member *member, const LibrarySearch *found)
{
    Arena *arena = plan->arena;
    const char *source_folder = path_parent(arena, found->path), *name = path_name(found->path);
    const char *folder = wheel_place_of(plan, source_folder);
    if (!folder || search_is_in_home(found))
        return false;
    const Member *target = NULL;
    if (!os_same_file(folder, source_folder) ||
        !wheel_is_same_package(plan, folder, path_parent(arena, member->place)))
        members_add_external(plan, found->need, OUTSIDE_WHEEL);
    else if (member->binary->format == FORMAT_PE || is_protected_folder(plan, folder))
        return false;
    else
        target = members_add(plan, (Member){.kind = MEMBER_INPUT,
                                            .name = name,
                                            .source = found->path,
                                            .place = place_of_file(arena, found->path),
                                            .home = member->home,
                                            .binary = found->binary,
                                            .loader = member});
    add_link(plan, member, found->need, folder, name, target);
    return true;
}

// The name that it was linked by may hide what it is.
static Outside outside_by_file(const BundlePlan *plan, const LibrarySearch *found)
{
    const Binary *binary = found->binary;
    if (binary->format == FORMAT_PE && is_part_of_windows(plan->arena, found->path))
        return OUTSIDE_SYSTEM;
    if (is_compiler_runtime(found->need, binary->format))
        return OUTSIDE_NONE;
    Outside reason =
        binary->own_name ? outside_reason(plan, binary->own_name, binary->format) : OUTSIDE_NONE;
    return reason == OUTSIDE_UNSELECTED ? OUTSIDE_NONE : reason;
}

// Without build IDs, only a DLL can be compared with its copy, since that is never edited.
static bool is_known_to_differ(const LibrarySearch *original, const LibrarySearch *copy)
{
    if (copy->binary->format == FORMAT_PE)
        return !files_are_equal(original->path, copy->path);
    return copy->binary->images.items[0]->build_id &&
           !binary_is_same_build(original->binary, copy->binary);
}

// A copy from an earlier run is renewed if its original has changed since.
static LibrarySearch copy_or_original(LibrarySearch copy)
{
    LibrarySearch original = {.plan = copy.plan,
                              .member = copy.member,
                              .need = name_without_mark(copy.plan->arena, copy.need)};
    if (!search_given(&original)) {
        search_report_damage(&original);
        return copy;
    }
    original.need = copy.need;
    if (os_is_newer(original.path, copy.path))
        return original;
    bool is_new = !members_find(copy.plan, copy.member->home, copy.need, copy.binary->format);
    if (is_new && is_known_to_differ(&original, &copy))
        diag_hint(diag_warn(copy.plan->diags, NOWHERE, "keeping '%s', though '%s' is different",
                            copy.path, original.path),
                  "delete the copy to take the other, which is older");
    return copy;
}

static void link_to_found(BundlePlan *plan, Member *member, LibrarySearch found)
{
    if (search_is_in_home(&found))
        found = copy_or_original(found);

    Outside reason = outside_by_file(plan, &found);
    if (reason != OUTSIDE_NONE) {
        members_add_external(plan, found.need, reason);
    } else if (!plan->wheel_root || !link_in_wheel(plan, member, &found)) {
        const Member *copy = members_add_library(plan, &found);
        if (copy)
            add_link(plan, member, found.need, member->home, copy->name, copy);
    }
}

static bool is_left_to_siblings(BundlePlan *plan, const Member *member, const char *need)
{
    Strings rpaths = wheel_sibling_rpaths(plan, member);
    if (!rpaths.count)
        return false;
    diag_note(plan->diags, NOWHERE, "'%s' is left to find '%s' in %s once it is installed",
              member->name, need, strings_join(plan->arena, rpaths, " or "));
    members_add_external(plan, need, OUTSIDE_WHEEL);
    return true;
}

static void leave_outside(BundlePlan *plan, const Member *member, const char *need, Outside reason)
{
    check_still_found(plan, member, need, reason);
    members_add_external(plan, need, reason);
}

// A process has one of these, so a member that could do with the system's waits to see whether
// another brings its own.
static bool meet_runtime_need(BundlePlan *plan, Member *member, LibrarySearch *search)
{
    if (!runtime_must_be_bundled(search))
        return search_report_damage(search);
    if (!link_to_input(plan, member, search))
        link_to_found(plan, member, *search);
    return true;
}

static bool meet_need(BundlePlan *plan, Member *member, LibrarySearch *search)
{
    Outside reason = outside_reason(plan, search->need, member->binary->format);
    if (reason != OUTSIDE_EXCLUDED && is_compiler_runtime(search->need, member->binary->format))
        return meet_runtime_need(plan, member, search);
    if (reason != OUTSIDE_NONE) {
        leave_outside(plan, member, search->need, reason);
        return true;
    }
    bool is_found = search_own_paths(search);
    if (search_report_damage(search) || link_to_input(plan, member, search) ||
        (!is_found && link_to_copy(plan, member, search->need)))
        return true;
    is_found = is_found || search_given(search) || search_nearby(search);
    if (search_report_damage(search))
        return true;
    if (!is_found && is_left_to_siblings(plan, member, search->need))
        return true;
    if (!is_found && !search_system(search) && !search_loaders(search))
        return search_report_damage(search);
    link_to_found(plan, member, *search);
    return true;
}

// Swift's runtime is named by @rpath, and is in the system's cache, not on any disk.
static bool is_swift_runtime(const Binary *binary, const char *need)
{
    return text_starts_with(need, "@rpath/libswift") &&
           strings_contain(binary->rpaths, "/usr/lib/swift");
}

static void settle_unmet(BundlePlan *plan, Member *member, const LibrarySearch *search)
{
    const char *need = search->need;
    if (link_to_copy(plan, member, need))
        return;
    if (is_compiler_runtime(need, member->binary->format)) {
        leave_outside(plan, member, need, OUTSIDE_SYSTEM);
        return;
    }
    if (is_swift_runtime(member->binary, need)) {
        members_add_external(plan, need, OUTSIDE_SYSTEM);
        return;
    }
    Diag *diag;
    if (binary_needs_weakly(member->binary, need)) {
        members_add_external(plan, need, OUTSIDE_WEAK);
        diag = diag_warn(plan->diags, NOWHERE, "cannot find '%s', which '%s' can start without",
                         need, member->source);
    } else {
        diag = diag_error(plan->diags, NOWHERE, "cannot find '%s', which '%s' needs", need,
                          member->source);
    }
    diag_detail(diag, "looked in: %s", strings_join(plan->arena, search->looked_in, ", "));
    FOR_EACH (candidate, search->passed_over)
        diag_detail(diag, "passed over %s", candidate);
    diag_hint(diag, "name its folder with --search, or --exclude it if every machine has its own");
}

static void follow_needs(BundlePlan *plan)
{
    LIST(Unmet) all_unmet = {0};
    FOR_EACH (member, plan->members) {
        if (!member->binary || member->successor)
            continue;
        FOR_EACH (need, member->binary->needs) {
            Unmet unmet = {member, {.plan = plan, .member = member, .need = need}};
            if (!meet_need(plan, member, &unmet.search))
                LIST_PUSH(plan->arena, &all_unmet, unmet);
        }
        parts_add(plan, member);
    }
    FOR_EACH (unmet, all_unmet)
        if (!unmet.member->successor)
            settle_unmet(plan, unmet.member, &unmet.search);
}

static void drop_superseded(BundlePlan *plan)
{
    Members current = {0};
    FOR_EACH (member, plan->members) {
        if (!member->successor)
            LIST_PUSH(plan->arena, &current, member);
        FOR_EACH (link, member->links)
            if (link.target && link.target->successor)
                member->links.items[link_index].target = link.target->successor;
    }
    plan->members = current;
}

static void warn_of_risks(const BundlePlan *plan, const Member *member)
{
    const Binary *binary = member->binary;
    if (binary && binary->format == FORMAT_ELF && !binary->is_program &&
        binary->images.items[0]->elf.has_executable_stack)
        diag_hint(
            diag_warn(plan->diags, NOWHERE,
                      "'%s' asks for an executable stack, so glibc 2.41 and later refuse to "
                      "load it with dlopen",
                      member->source),
            "unless it needs one, link it with -z noexecstack or run patchelf --clear-execstack");
    if (member->is_vendors && member->edits)
        diag_hint(
            diag_warn(plan->diags, NOWHERE, "the copy of '%s' has to be modified", member->source),
            "check that its licence allows that, or leave it out with --exclude");
}

const BundlePlan *bundle_plan_make(const BundleRequest *request, Diags *diags)
{
    Arena *arena = diags->arena;
    const BundleOptions *options = request->options;
    BundlePlan *plan = ARENA_NEW(arena, BundlePlan);
    *plan = (BundlePlan){
        .arena = arena,
        .diags = diags,
        .request = request,
        .into = options->into ? place_of_folder(arena, options->into) : NULL,
        .wheel_root = options->wheel_root ? place_of_folder(arena, options->wheel_root) : NULL,
        .system_folders = system_library_folders(arena),
    };
    if (!inputs_add(plan))
        return NULL;
    follow_needs(plan);
    drop_superseded(plan);
    names_decide(plan);
    vendor_files_decide(plan);
    FOR_EACH (member, plan->members) {
        member->edits = edits_decide(plan, member);
        warn_of_risks(plan, member);
    }
    patterns_report(&options->only, diags);
    patterns_report(&options->exclude, diags);
    return diags->error_count ? NULL : plan;
}
