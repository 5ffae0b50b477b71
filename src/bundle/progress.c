// The lines that a person reads while a bundle is made.
#include "bundle/steps.h"

#include "base/os.h"
#include "base/text.h"
#include "bundle/members.h"

static const char *size_text(Arena *arena, uint64_t bytes)
{
    if (bytes < 1000000)
        return arena_printf(arena, "%.1f kB", (double)bytes / 1e3);
    return arena_printf(arena, "%.1f MB", (double)bytes / 1e6);
}

static void print(const BundlePlan *plan, const char *line)
{
    FILE *stream = manifest_is_printed(plan->request->options) ? stderr : stdout;
    fprintf(stream, "%s\n", text_printable(plan->arena, line));
    fflush(stream);
}

static void print_row(const BundlePlan *plan, const char *action, const char *name,
                      const char *size, const char *detail)
{
    print(plan, arena_printf(plan->arena, "%-5s %-32s %10s  %s", action, name, size, detail));
}

void progress_member(const BundlePlan *plan, const Member *member)
{
    Arena *arena = plan->arena;
    const char *size = size_text(arena, os_file_size(member->source));
    if (member_moves(member))
        print_row(plan, "copy", member->name, size,
                  CONCAT(arena, "from ", member->source, member->edits ? ", edited" : ""));
    else if (!member->edits)
        print_row(plan, "keep", member->name, size, "as it is");
    else if (!member->edits->rpaths.count)
        print_row(plan, "edit", member->name, size, "no rpath");
    else
        print_row(plan, "edit", member->name, size,
                  CONCAT(arena, "rpath ", strings_join(arena, member->edits->rpaths, ":")));
}

void progress_end(const BundlePlan *plan)
{
    static const char *const explanations[] = {
        [OUTSIDE_SYSTEM] = "comes with the system",
        [OUTSIDE_DRIVER] = "comes with the driver",
        [OUTSIDE_EXCLUDED] = "matches --exclude",
        [OUTSIDE_UNSELECTED] = "does not match --only",
        [OUTSIDE_WHEEL] = "comes with another Python package",
        [OUTSIDE_WEAK] = "is missing, and optional",
    };
    FOR_EACH (external, plan->externals)
        if (external.reason != OUTSIDE_SYSTEM || plan->request->is_verbose)
            print_row(plan, "leave", external.name, "", explanations[external.reason]);

    unsigned count = 0;
    uint64_t bytes = 0;
    FOR_EACH (member, plan->members) {
        if (member->kind != MEMBER_INPUT) {
            count++;
            bytes += os_file_size(member->source);
        }
    }
    bool is_dry_run = plan->request->options->is_dry_run;
    print(plan, arena_printf(plan->arena, "%u file%s, %s, %s", count, count == 1 ? "" : "s",
                             size_text(plan->arena, bytes),
                             is_dry_run ? "would be bundled; this was a dry run" : "bundled"));
}
