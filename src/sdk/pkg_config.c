#include "sdk/pkg_config.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/binaries.h"

// Each of these can point pkg-config at another system's packages.
static const char *const variables[] = {"PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR",
                                        "PKG_CONFIG_SYSROOT_DIR"};

// Returns its exit status, or -1 if it cannot be run. `options` are separated by spaces.
static int run_pkg_config(const char *options, Strings names, Buf *output)
{
    Arena *arena = output->arena;
    Strings command = {0};
    LIST_PUSH(arena, &command, os_getenv("PKG_CONFIG") ? os_getenv("PKG_CONFIG") : "pkg-config");
    strings_extend(arena, &command, strings_split(arena, options, " "));
    LIST_PUSH(arena, &command, "--");
    strings_extend(arena, &command, names);
    return os_run(command, output);
}

static void report_failure(const PackageQuery *query, const char *options, Diags *diags)
{
    Arena *arena = diags->arena;
    Buf messages = buf_new(arena);
    if (run_pkg_config(CONCAT(arena, "--print-errors ", options), query->names, &messages) < 0) {
        diag_hint(diag_error(diags, NOWHERE, "cannot run pkg-config: %s", os_error()),
                  "install it, or set PKG_CONFIG to its path");
        return;
    }
    Diag *diag = diag_error(diags, NOWHERE, "pkg-config cannot give the flags of '%s'",
                            strings_join(arena, query->names, "', '"));
    Strings lines = strings_split(arena, buf_text(&messages), "\r\n");
    FOR_EACH (line, lines)
        diag_detail(diag, "%s", text_printable(arena, line));
    diag_hint(diag, "install its development package, or add the folder of its .pc file to "
                    "PKG_CONFIG_PATH");
}

static bool ask_for_flags(const PackageQuery *query, const char *kind, Strings *flags, Diags *diags)
{
    Arena *arena = diags->arena;
    const char *options = CONCAT(arena, kind, query->is_static ? " --static" : "");
    Buf answer = buf_new(arena);
    if (run_pkg_config(CONCAT(arena, "--silence-errors ", options), query->names, &answer) == 0 &&
        shell_split(arena, buf_text(&answer), flags))
        return true;
    report_failure(query, options, diags);
    return false;
}

// NULL if the package does not set the variable.
static const char *ask_for_path(Arena *arena, const char *variable, const char *name)
{
    Buf answer = buf_new(arena);
    Strings words = {0};
    run_pkg_config(CONCAT(arena, "--silence-errors --variable=", variable), (Strings){&name, 1, 1},
                   &answer);
    shell_split(arena, buf_text(&answer), &words);
    return words.count ? strings_join(arena, words, " ") : NULL;
}

// Reads "-Ivalue" or "-I value", and moves `at` to its last word. False for any other flag.
static bool take_value(Strings flags, size_t *at, const char *flag, const char **value)
{
    if (!text_starts_with(flags.items[*at], flag))
        return false;
    *value = flags.items[*at] + strlen(flag);
    if (!**value && *at + 1 < flags.count)
        *value = flags.items[++*at];
    return true;
}

static void sort_compile_flags(Arena *arena, Packages *packages)
{
    Strings flags = packages->compile_flags;
    for (size_t at = 0; at < flags.count; at++) {
        const char *value;
        if (take_value(flags, &at, "-I", &value) || take_value(flags, &at, "-isystem", &value))
            strings_add_once(arena, &packages->include_folders, path_absolute(arena, value));
        else if (take_value(flags, &at, "-D", &value))
            strings_add_once(arena, &packages->defines, value);
    }
}

// Takes what follows -l, and searches as a linker does.
static const char *locate_library(Arena *arena, const PackageQuery *query, Strings folders,
                                  const char *name)
{
    const Target *target = query->target;
    Strings files = {0};
    if (*name == ':') {
        LIST_PUSH(arena, &files, ++name);
    } else {
        LIST_PUSH(arena, &files, binaries_link_name(arena, name, query->is_static, target));
        LIST_PUSH(arena, &files, binaries_link_name(arena, name, !query->is_static, target));
        if (target->os == OS_WINDOWS)
            LIST_PUSH(arena, &files, CONCAT(arena, "lib", name, ".dll.a"));
    }
    FOR_EACH (folder, folders) {
        Strings found = folders_find_each(arena, (Strings){&folder, 1, 1}, files);
        if (found.count)
            return found.items[0];
    }
    // Elsewhere, a name that starts with "lib" is taken to have its prefix already.
    return text_starts_with(name, "lib") && target->os != OS_WINDOWS ? files.items[0] : name;
}

static void sort_link_flags(Arena *arena, const PackageQuery *query, Strings flags,
                            Packages *packages)
{
    Strings names = {0};
    for (size_t at = 0; at < flags.count; at++) {
        const char *value, *flag = flags.items[at];
        if (take_value(flags, &at, "-L", &value))
            strings_add_once(arena, &packages->library_folders, path_absolute(arena, value));
        else if (take_value(flags, &at, "-l", &value))
            LIST_PUSH(arena, &names, value);
        else if (take_value(flags, &at, "-framework", &value))
            strings_add_once(arena, &packages->frameworks, value);
        else if (text_equal(flag, "-pthread"))
            LIST_PUSH(arena, &names, "pthread");
        else if (path_is_absolute(flag))
            LIST_PUSH(arena, &names, flag);
        else if (!text_starts_with(flag, "-Wl,-rpath") && !text_starts_with(flag, "-Wl,-R"))
            LIST_PUSH(arena, &packages->other_link_flags, flag); // the link plan has its own rpaths
    }
    FOR_EACH (name, names)
        LIST_PUSH(arena, &packages->libraries,
                  path_is_absolute(name)
                      ? name
                      : locate_library(arena, query, packages->library_folders, name));
}

// Left to itself, pkg-config answers for the machine that it runs on.
static bool check_target(const Target *target, Diags *diags)
{
    Target host = target_host(diags->arena);
    bool is_redirected = false;
    for (size_t i = 0; i < COUNT(variables); i++)
        is_redirected |= os_getenv(variables[i]) != NULL;
    if (is_redirected || (host.os == target->os && text_equal(host.arch, target->arch)))
        return true;
    diag_hint(diag_error(diags, NOWHERE, "pkg-config would answer for this machine, not for %s",
                         target->triple),
              "set PKG_CONFIG to the target's pkg-config, or PKG_CONFIG_LIBDIR to its .pc files");
    return false;
}

static void note_dependencies(Arena *arena, Strings names, Dependencies *read)
{
    for (size_t i = 0; i < COUNT(variables); i++)
        strings_add_once(arena, &read->variables, variables[i]);
    FOR_EACH (name, names) {
        const char *folder = ask_for_path(arena, "pcfiledir", name);
        const char *file = CONCAT(arena, arena_strndup(arena, name, strcspn(name, " <>=!")), ".pc");
        if (folder && os_file_kind(path_join(arena, folder, path_name(file))) == FILE_REGULAR)
            strings_add_once(arena, &read->files, path_join(arena, folder, path_name(file)));
    }
}

bool pkg_config_query(const PackageQuery *query, Packages *packages, Dependencies *read,
                      Diags *diags)
{
    Arena *arena = diags->arena;
    Strings link_flags = {0};
    if (!check_target(query->target, diags) ||
        !ask_for_flags(query, "--cflags", &packages->compile_flags, diags) ||
        !ask_for_flags(query, "--libs", &link_flags, diags))
        return false;
    sort_compile_flags(arena, packages);
    sort_link_flags(arena, query, link_flags, packages);
    packages->prefix = ask_for_path(arena, "prefix", query->names.items[0]);
    note_dependencies(arena, query->names, read);
    return true;
}
