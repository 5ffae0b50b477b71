// Tells a build system what the outputs were made from.
#include "base/os.h"
#include "base/path.h"
#include "driver/steps.h"

// Make and Ninja share no way to escape these.
#define UNWRITABLE "\t\r\n;|"
// Before a colon, these would make the line an assignment or a pattern.
#define UNWRITABLE_IN_TARGET UNWRITABLE "=%"

// Puts a backslash before each of `special`, and doubles the backslashes that were there.
static void write_escaped(Buf *out, const char *text, const char *special)
{
    size_t backslashes = 0;
    for (; *text; text++) {
        if (is_one_of(*text, special))
            buf_repeat(out, '\\', backslashes + 1);
        buf_repeat(out, *text, *text == '$' ? 2 : 1);
        backslashes = *text == '\\' ? backslashes + 1 : 0;
    }
}

static void write_name(Buf *out, const char *name)
{
    size_t drive_length = name[0] != '/' && path_is_absolute(name) ? strlen("C:") : 0;
    buf_write(out, name, drive_length);
    write_escaped(out, name + drive_length, " #:");
}

static void write_targets(Buf *out, Strings targets)
{
    FOR_EACH (target, targets) {
        buf_puts(out, target_index ? " " : "");
        write_name(out, target);
    }
    buf_putc(out, ':');
}

static bool check_name(const char *name, const char *unwritable, Diags *diags)
{
    const char *found = strpbrk(name, unwritable);
    if (found)
        diag_hint(diag_error(diags, NOWHERE, "a depfile cannot name '%s', because of its %s",
                             text_printable(diags->arena, name),
                             is_control_character((unsigned char)*found)
                                 ? "tab or line break"
                                 : arena_printf(diags->arena, "'%c'", *found)),
                  "rename it, or reach it through a symbolic link");
    return !found;
}

// Make reads "target: a=b" as an assignment, but not "target: c a=b".
static Strings with_assignments_last(Arena *arena, Strings files)
{
    Strings ordered = {0};
    FOR_EACH (file, files)
        if (!strchr(file, '='))
            LIST_PUSH(arena, &ordered, file);
    FOR_EACH (file, files)
        if (strchr(file, '='))
            LIST_PUSH(arena, &ordered, file);
    return ordered;
}

// Ninja and CMake take out each "..", without regard to links. Clang finds the C++ library's
// headers by such a path, and a file that seems to be missing makes every build generate again.
static Strings without_parents(Arena *arena, Strings files)
{
    Strings plain = {0};
    FOR_EACH (file, files) {
        const char *real =
            path_is_absolute(file) && strstr(file, "/../") ? os_real_path(arena, file) : NULL;
        LIST_PUSH(arena, &plain, real ? real : file);
    }
    return plain;
}

// These are the rules that Make, Ninja and CMake read from a C compiler.
static bool write_rules(Buf *out, Strings targets, Strings files, Diags *diags)
{
    FOR_EACH (target, targets)
        if (!check_name(target, UNWRITABLE_IN_TARGET, diags))
            return false;
    write_targets(out, targets);
    files = with_assignments_last(out->arena, files);
    FOR_EACH (file, files) {
        if (!check_name(file, file_index ? UNWRITABLE : UNWRITABLE "=", diags))
            return false;
        buf_puts(out, " \\\n  ");
        write_name(out, file);
    }
    buf_puts(out, "\n\n");

    // With a rule of its own, a header that was deleted makes the targets stale, and is no error.
    FOR_EACH (file, files) {
        if (strpbrk(file, UNWRITABLE_IN_TARGET))
            continue;
        write_name(out, file);
        buf_puts(out, ":\n");
    }
    return true;
}

// Only GNU Make reads these lines. They make the targets stale once one of the environment
// variables has another value than it has now.
static void write_variables(Buf *out, Strings targets, Strings variables)
{
    // Make starts again after it remakes an included file, and must not do so for ever.
    buf_puts(out, "\n.PHONY: sdkbind-variable-changed\nifndef MAKE_RESTARTS\n");
    FOR_EACH (variable, variables) {
        const char *value = os_getenv(variable);
        buf_puts(out, "sdkbind_was := [");
        write_escaped(
            out,
            value ? strings_join(out->arena, strings_split(out->arena, value, "\r\n"), " ") : "",
            "#");
        BUF_CAT(out, "]\nifneq ($(strip $(sdkbind_was)),$(strip [$(", variable, ")]))\n");
        write_targets(out, targets);
        buf_puts(out, " sdkbind-variable-changed\nendif\n");
    }
    buf_puts(out, "endif\n");
}

bool add_depfile(Run *run)
{
    const Request *request = run->request;
    Strings targets = request->depfile_targets.count ? request->depfile_targets : request->outputs;
    if (!targets.count)
        LIST_PUSH(run->arena, &targets, "-"); // as in bindgen
    Buf *out = outputs_add(&run->outputs, request->depfile);
    if (!write_rules(out, targets, without_parents(run->arena, run->read.files), run->diags))
        return false;
    if (text_equal(path_extension(request->depfile), ".mk"))
        write_variables(out, targets, run->read.variables);
    return true;
}
