#include "sdk/discover.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

#define TORCH_SOURCE "--match-torch"
#define NO_HEADERS "no headers"

typedef struct {
    Arena *arena;
    const Search *search;
    Marks marks;
    Discovery result;
    const char *versions; // the search's, narrowed to PyTorch's
    const Torch *torch;

    // Positions in result.candidates, plus one; 0 for none.
    size_t winner;
    size_t spare;   // the first that will do, but lacks a package of headers
    size_t refusal; // a named root that will not do, or a winner with no readable version
    const char *deciding_root; // of the winner or the refusal
} Finder;

static bool is_decided(const Finder *finder)
{
    return finder->winner || finder->refusal;
}

// Only the first outcome counts.
static void decide(Finder *finder, size_t *outcome, size_t position, const char *root)
{
    if (is_decided(finder))
        return;
    *outcome = position;
    finder->deciding_root = root;
}

static void add(Finder *finder, Candidate candidate)
{
    LIST_PUSH(finder->arena, &finder->result.candidates, candidate);
}

static void judge(Finder *finder, Candidate candidate)
{
    Arena *arena = finder->arena;
    const Profile *profile = finder->search->profile;
    const Installation *found = candidate.installation;
    size_t position = finder->result.candidates.count + 1;
    const char *lacking = missing_support_header(
        arena, found, profile_library(profile, profile->default_libraries.items[0]));
    if (found->has_unreadable_version) {
        candidate.verdict = "its version cannot be read";
        decide(finder, &finder->refusal, position, candidate.root);
    } else if (!version_is_in(&found->version, finder->versions)) {
        candidate.verdict =
            CONCAT(arena, "version ", found->version.text ? found->version.text : "unknown",
                   " is not ", finder->versions);
    } else if (is_decided(finder)) {
        candidate.verdict = CONCAT(arena, "comes after ", finder->deciding_root);
    } else if (lacking) {
        candidate.verdict = CONCAT(arena, "has no ", lacking);
        finder->spare = finder->spare ? finder->spare : position;
    } else {
        candidate.verdict = "chosen";
        decide(finder, &finder->winner, position, candidate.root);
    }
    add(finder, candidate);
}

static bool is_searching(const Finder *finder)
{
    return !is_decided(finder) || finder->search->is_exhaustive;
}

static void try_root(Finder *finder, const char *source, const char *root, bool is_named)
{
    if (!is_searching(finder))
        return;
    Candidate candidate = {.source = source, .root = root, .is_named = is_named};
    size_t position = finder->result.candidates.count + 1;
    Installations all = installations_in(finder->arena, &finder->marks, root, source);
    FOR_EACH (installation, all) {
        candidate.installation = installation;
        judge(finder, candidate);
    }
    if (!all.count) {
        candidate.verdict = os_file_kind(root) == FILE_DIRECTORY ? NO_HEADERS : "no such folder";
        add(finder, candidate);
    }
    // These are tried first, and their libraries can be linked even if headers are lacking.
    if (finder->spare && (is_named || text_equal(source, TORCH_SOURCE)))
        decide(finder, &finder->winner, finder->spare, root);
    if (is_named)
        decide(finder, &finder->refusal, position, root);
}

static const char *read_variable(Finder *finder, const char *name)
{
    strings_add_once(finder->arena, &finder->result.variables, name);
    if (!os_getenv(name))
        add(finder, (Candidate){.source = name, .verdict = "not set"});
    return os_getenv(name);
}

static void try_compiler(Finder *finder, const char *compiler)
{
    Arena *arena = finder->arena;
    const char *source = CONCAT(arena, compiler, " on PATH");
    const char *path = path_find_program(arena, compiler);
    const char *real = path ? os_real_path(arena, path) : NULL;
    strings_add_once(arena, &finder->result.variables, "PATH");
    if (real)
        try_root(finder, source, path_parent(arena, path_parent(arena, real)), false);
    else
        add(finder, (Candidate){.source = source, .verdict = "not found"});
}

static void try_environment(Finder *finder, const char *variable)
{
    const char *prefix = read_variable(finder, variable);
    Strings sites = prefix ? python_site_folders(finder->arena, prefix) : (Strings){0};
    FOR_EACH (site, sites)
        try_root(finder, variable, site, false);
    if (prefix)
        try_root(finder, variable, prefix, false);
}

static void try_default(Finder *finder, const char *pattern)
{
    Arena *arena = finder->arena;
    const char *home = os_getenv("HOME") ? os_getenv("HOME") : os_getenv("USERPROFILE");
    const char *filled = pattern_fill(arena, pattern, finder->search->target, NULL);
    Strings roots = home && text_starts_with(filled, "~/") ? path_expand(arena, home, filled + 2)
                                                           : path_expand(arena, ".", filled);
    FOR_EACH (root, roots)
        try_root(finder, "a default", root, false);
    if (!roots.count)
        add(finder,
            (Candidate){.source = "a default", .root = filled, .verdict = "no such folder"});
}

static void try_all(Finder *finder)
{
    const Search *search = finder->search;
    const Profile *profile = search->profile;
    if (search->root)
        try_root(finder, "--root", search->root, true);
    if (finder->torch)
        try_root(finder, TORCH_SOURCE, finder->torch->site, false);
    // Only conda puts PyTorch's libraries beside Python's. Any other prefix is the system's.
    if (finder->torch && finder->torch->is_conda)
        try_root(finder, TORCH_SOURCE, finder->torch->prefix, false);
    if (is_searching(finder))
        FOR_EACH (variable, profile->variables)
            if (read_variable(finder, variable))
                try_root(finder, variable, os_getenv(variable), true);
    if (profile->compiler && is_searching(finder))
        try_compiler(finder, profile->compiler);
    for (size_t i = 0; python_environment_variables[i] && is_searching(finder); i++)
        try_environment(finder, python_environment_variables[i]);
    Strings defaults = profile->roots.on[target_host(finder->arena).os];
    FOR_EACH (pattern, defaults)
        if (is_searching(finder))
            try_default(finder, pattern);
}

// Such as "FOO_PATH: not set" or "/opt/foo (a default): no headers".
static const char *candidate_describe(Arena *arena, const Candidate *candidate)
{
    if (!candidate->root)
        return CONCAT(arena, candidate->source, ": ", candidate->verdict);
    return CONCAT(arena, candidate->root, " (", candidate->source, "): ", candidate->verdict);
}

static void hint_other_root(Diag *diag, const char *source, const char *wanted)
{
    diag_hint(diag, "point %s at %s, or %s it to search the usual places", source, wanted,
              *source == '-' ? "drop" : "unset");
}

static void add_what_was_sought(Diag *diag, const Marks *marks)
{
    Arena *arena = diag->arena;
    Strings folders = {0};
    FOR_EACH (layout, marks->profile->layouts) {
        const char *first = layout_patterns(arena, &layout, layout.include).items[0];
        first = pattern_fill(arena, first, marks->target, marks->sdk_version);
        if (layout_suits(&layout, marks->target) && !strchr(first, '{'))
            strings_add_once(arena, &folders, first);
    }
    diag_detail(diag, "looked for %s in: %s", strings_join(arena, marks->version->headers, " or "),
                strings_join(arena, folders, ", "));
}

static void report_wrong_root(const Marks *marks, const char *root, const char *source,
                              Diags *diags)
{
    Arena *arena = diags->arena;
    bool is_folder = os_file_kind(root) == FILE_DIRECTORY;
    Diag *diag = diag_error(diags, NOWHERE, "%s is '%s', which %s", source, root,
                            is_folder ? CONCAT(arena, "has no ", marks->profile->title, " headers")
                                      : "is not a folder");
    if (is_folder)
        add_what_was_sought(diag, marks);
    hint_other_root(diag, source, "the root of the SDK");
}

const Installation *discover_named(const Marks *marks, const char *root, const char *source,
                                   Diags *diags)
{
    Installations all = installations_in(diags->arena, marks, root, source);
    if (!all.count)
        report_wrong_root(marks, root, source, diags);
    return all.count ? all.items[0] : NULL;
}

static void report_refusal(const Finder *finder, Diags *diags)
{
    const Candidate *candidate = &finder->result.candidates.items[finder->refusal - 1];
    const Installation *found = candidate->installation;
    if (!found)
        report_wrong_root(&finder->marks, candidate->root, candidate->source, diags);
    else if (found->has_unreadable_version)
        version_report_unreadable(finder->marks.version, found->version_header, diags);
    else
        hint_other_root(diag_error(diags, NOWHERE, "%s is '%s', whose %s", candidate->source,
                                   candidate->root, candidate->verdict),
                        candidate->source, "an installation of that version");
}

static void report_missing(const Finder *finder, Diags *diags)
{
    const Profile *profile = finder->search->profile;
    Diag *diag =
        diag_error(diags, NOWHERE, "cannot find %s%s%s for %s; these were tried:", profile->title,
                   finder->versions ? " " : "", finder->versions ? finder->versions : "",
                   finder->marks.target->triple);
    bool has_searched_folder = false;
    FOR_EACH (candidate, finder->result.candidates) {
        diag_detail(diag, "%s", candidate_describe(finder->arena, &candidate));
        has_searched_folder |= text_equal(candidate.verdict, NO_HEADERS);
    }
    if (has_searched_folder)
        add_what_was_sought(diag, &finder->marks);
    if (profile->variables.count)
        diag_hint(diag, "set %s to the root of the SDK, or pass --root",
                  profile->variables.items[0]);
    else
        diag_hint(diag, "pass the root of the SDK with --root");
    if (profile->install_hint)
        diag_hint(diag, "%s", profile->install_hint);
}

static void warn_of_other_variables(const Finder *finder, const Installation *chosen, Diags *diags)
{
    Strings variables = finder->search->profile->variables;
    if (!strings_contain(variables, chosen->source))
        return;
    FOR_EACH (variable, variables) {
        const char *root = os_getenv(variable);
        if (!root || os_same_file(root, chosen->root))
            continue;
        Diag *diag = diag_warn(diags, NOWHERE, "%s is '%s' but %s is '%s': using %s",
                               chosen->source, chosen->root, variable, root, chosen->source);
        diag_hint(diag, "unset one of them, or give both the same value");
    }
}

// Narrows the search to the major version that PyTorch was built for.
static bool find_torch(Finder *finder, Diags *diags)
{
    Arena *arena = finder->arena;
    const Profile *profile = finder->search->profile;
    Strings tried = {0};
    const Torch *torch = finder->torch = torch_find(arena, &tried, &finder->result.variables);
    if (!torch) {
        Diag *diag = diag_error(diags, NOWHERE, "--match-torch found no PyTorch");
        if (tried.count)
            diag_detail(diag, "looked in: %s", strings_join(arena, tried, ", "));
        diag_hint(diag, "activate its environment, or put its site-packages on PYTHONPATH");
        return false;
    }
    LIST_PUSH(arena, &finder->result.files, torch->version_file);
    const char *version = torch_value(arena, torch, profile->torch_key);
    if (!version || !is_digit(*version)) {
        diag_hint(diag_error(diags, NOWHERE, "the PyTorch in '%s' was built without %s",
                             torch->site, profile->title),
                  "install a build of PyTorch for %s, or drop --match-torch", profile->title);
        return false;
    }
    const char *major = arena_strndup(arena, version, strspn(version, "0123456789"));
    finder->versions = finder->versions ? CONCAT(arena, major, ",", finder->versions) : major;
    return true;
}

// The folders of the wheels beside PyTorch, and of its conda environment.
static Strings torchs_other_folders(const Finder *finder, const SdkVersion *version)
{
    Arena *arena = finder->arena;
    const Torch *torch = finder->torch;
    const Target *target = finder->marks.target;
    Strings patterns = {0};
    FOR_EACH (layout, finder->search->profile->layouts)
        if (layout.packages.count)
            strings_extend(arena, &patterns, layout_run_patterns(arena, &layout, target, version));
    Strings folders = expand_folders(arena, torch->site, patterns, target, version);
    if (torch->is_conda)
        LIST_PUSH(arena, &folders, path_join(arena, torch->prefix, "lib"));
    return folders;
}

// Some builds of PyTorch carry libraries but no headers, which then come from elsewhere.
static const Installation *with_torchs_libraries(const Finder *finder, const Installation *found)
{
    Arena *arena = finder->arena;
    const Torch *torch = finder->torch;
    Installation *mixed = ARENA_NEW(arena, Installation);
    *mixed = *found;
    Strings *loaded = finder->marks.target->os == OS_WINDOWS ? &mixed->bin : &mixed->lib;
    Strings folders = {0};
    LIST_PUSH(arena, &folders, path_join(arena, torch->site, "torch/lib"));
    if (text_equal(found->source, TORCH_SOURCE))
        strings_extend(arena, &folders, *loaded);
    else
        strings_extend(arena, &folders, torchs_other_folders(finder, &found->version));
    *loaded = folders;
    mixed->is_torchs = true;
    return mixed;
}

Discovery discover(const Search *search, Diags *diags)
{
    Finder finder = {
        .arena = diags->arena,
        .search = search,
        .marks = {search->profile, search->target, .version = &search->profile->version},
        .versions = search->versions};
    if (search->matches_torch && !find_torch(&finder, diags))
        return finder.result;
    try_all(&finder);
    size_t position = finder.winner ? finder.winner : finder.spare;
    if (finder.refusal) {
        report_refusal(&finder, diags);
    } else if (!position) {
        report_missing(&finder, diags);
    } else {
        Candidate *winner = &finder.result.candidates.items[position - 1];
        winner->is_chosen = true;
        if (position == finder.spare)
            winner->verdict = CONCAT(finder.arena, "chosen, though it ", winner->verdict);
        warn_of_other_variables(&finder, winner->installation, diags);
        finder.result.chosen = finder.torch ? with_torchs_libraries(&finder, winner->installation)
                                            : winner->installation;
    }
    return finder.result;
}
