// Gathers the C and C++ that a package compiles; see lang/native_build.h.
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "driver/preamble.h"
#include "driver/steps.h"
#include "lang/c/wrappers.h"

// A model that was united from several has the options of the last.
static const Source *source_of(const Run *run, const Plan *plan)
{
    FOR_EACH (source, run->sources)
        if (source->model == plan->model)
            return source;
    return run->sources.items[run->sources.count - 1];
}

// A profile's own header is in no installation of the SDK, so its text takes the place of its line.
static const char *included_text(const Run *run, const Profile *profile, Strings lines)
{
    enum { LARGEST_HEADER = 1 << 20 };
    Buf out = buf_new(run->arena);
    Strings paths = profile ? profile->wrapper_paths : (Strings){0};
    FOR_EACH (line, lines) {
        bool is_replaced = false;
        FOR_EACH (path, paths) {
            Buf text = buf_new(run->arena);
            const char *name = CONCAT(run->arena, path_name(path), "\"");
            if (is_replaced || !text_starts_with(line, "#include \"") ||
                !text_equal(path_name(line + strlen("#include \"")), name) ||
                os_file_size(path) > LARGEST_HEADER || !os_read_file(path, LARGEST_HEADER, &text))
                continue;
            BUF_CAT(&out, buf_text(&text), "\n");
            is_replaced = true;
        }
        if (!is_replaced && text_starts_with(line, "#include \""))
            BUF_CAT(&out, "#include \"", own_header_name(line + strlen("#include \"")), "\n");
        else if (!is_replaced)
            buf_puts(&out, preamble_text(run->arena, (Strings){&line, 1, 1}));
    }
    return buf_text(&out);
}

static bool has_wrappers(const PartVersion *version)
{
    FOR_EACH (callee, version->plan->callees)
        if (callee->via == VIA_WRAPPER && part_holds(version, callee->decl))
            return true;
    return false;
}

static bool variant_has_wrappers(const Project *project, const Plan *plan)
{
    FOR_EACH (part, project->parts)
        FOR_EACH (version, part->versions)
            if (version.beside == plan && has_wrappers(&version))
                return true;
    return false;
}

static void write_wrappers(Buf *out, const char *preamble, const Plan *plan, const bool *is_wanted)
{
    c_wrappers(out, preamble, (Plans){&plan, 1, 1}, plan->abilities.built_code != BUILT_AND_LINKED,
               is_wanted);
}

// A library with versions of its own has a branch for each. The build chooses one with a macro such
// as SDKBIND_NET_80000, and without one gets the newest. This takes the library out of `is_rest`.
static void write_own_versions(Buf *out, const ProjectPart *part, const Plan *plan, bool *is_rest)
{
    LIST(PartVersion) versions = {0};
    bool has_any = false;
    FOR_EACH (version, part->versions) {
        if (version.beside == plan)
            LIST_PUSH(out->arena, &versions, version);
        has_any |= version.beside == plan && has_wrappers(&version);
    }
    if (!has_any || versions.count < 2)
        return;
    FOR_EACH (version, versions) {
        const char *macro =
            text_upper(out->arena, project_identifier(out->arena, version.own_feature));
        if (version_index + 1 == versions.count)
            buf_puts(out, "\n#else\n");
        else
            BUF_CAT(out, version_index ? "\n#elif" : "\n#if", " defined(SDKBIND_", macro, ")\n");
        bool *is_held = ARENA_ARRAY(out->arena, bool, version.plan->model->decls.count);
        FOR_EACH (decl, version.plan->model->decls) {
            is_held[decl->index] = part_holds(&version, decl);
            if (version.plan == plan && is_held[decl->index])
                is_rest[decl->index] = false;
        }
        write_wrappers(out, "", version.plan, is_held);
    }
    buf_puts(out, "#endif\n");
}

static const char *portable_preamble(const Run *run, const Project *project, const Plan *plan)
{
    Strings lines = source_preamble_lines(run, source_of(run, plan), true);
    return included_text(run, project->profile, lines);
}

static void add_shim(const Run *run, Project *project)
{
    const Plan *plan = project_newest(project);
    const char *name = plan->settings->wrapper_library;
    native_add_source(run->arena, &project->native, name, 0, name, true,
                      shim_text_after(run, portable_preamble(run, project, plan)));
    project->native.items[0]->standard = shim_standard(run);
}

static void add_wrappers(const Run *run, Project *project, size_t variant)
{
    const Plan *plan = project->versions.items[variant].plan;
    bool *is_rest = ARENA_ARRAY(run->arena, bool, plan->model->decls.count);
    memset(is_rest, true, plan->model->decls.count);
    Buf text = buf_new(run->arena), branches = buf_new(run->arena);
    FOR_EACH (part, project->parts)
        write_own_versions(&branches, part, plan, is_rest);
    write_wrappers(&text, portable_preamble(run, project, plan), plan, is_rest);
    buf_puts(&text, buf_text(&branches));
    native_add_source(run->arena, &project->native, plan->settings->wrapper_library, variant,
                      "wrappers", plan->model->is_cpp, buf_text(&text));
}

static bool has_several_versions(const Run *run)
{
    FOR_EACH (source, run->sources)
        if (!text_equal(source->feature, run->sources.items[0]->feature))
            return true;
    return false;
}

bool gather_native_sources(const Run *run, const Language *language, Project *project)
{
    if (run->shim_body)
        add_shim(run, project);
    FOR_EACH (version, project->versions)
        if (variant_has_wrappers(project, version.plan) && version_index < MOST_VARIANTS)
            add_wrappers(run, project, version_index);
    if (!project->native.count)
        return true;
    size_t copied = copy_own_headers(run, project);
    NativeSupport support = language->packager->compiles;
    if (support == COMPILES_NOTHING)
        diag_hint(diag_error(run->diags, NOWHERE, "a %s package cannot compile wrappers",
                             language->title),
                  "leave out --wrap-static-fns; inline functions are then translated");
    else if (support == COMPILES_ONE_VERSION && has_several_versions(run))
        diag_hint(diag_error(run->diags, NOWHERE,
                             "a %s package is compiled once, against one version's headers, so "
                             "its wrappers cannot serve several versions",
                             language->title),
                  "write a package for each version, or leave out --wrap-static-fns");
    else if (!run->request->only_checks)
        diag_hint(diag_note(run->diags, NOWHERE,
                            "the package compiles %s, so building it needs the headers and the "
                            "libraries",
                            project->native.items[0]->sources.items[0].name),
                  copied ? "those that you named are copied into '%s'; put any others there too"
                         : "put headers of your own in '%s'",
                  project_path(project, "include"));
    return !run->diags->error_count;
}
