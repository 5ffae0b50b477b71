// A crate around the bindings. Its build script is project/sdk.rs.in, followed by the loader's way
// of expanding paths and by tables from the SDK's profile.
#include "base/embedded.h"
#include "lang/project.h"
#include "lang/rust/conditions.h"
#include "lang/rust/emitter.h"
#include "pass/names.h"
#include "sdk/installation.h"

#define TEMPLATE(name) "src/lang/rust/project/" name ".in"

static const char *objects_to_name(Arena *arena, const char *name)
{
    static const char reserved[] =
        "abstract alloc as async await become box break build const continue core crate deps do dyn "
        "else enum examples extern false final fn for gen if impl in incremental let loop macro match "
        "mod move mut override priv proc_macro pub ref return self Self static std struct super test "
        "trait true try type typeof unsafe unsized use virtual where while yield";
    if (!project_name_is_plain(name, "-_", 64))
        return "a crate's name starts with a letter, and has at most 64 letters, digits, '-' and '_'";
    bool is_reserved =
        strings_contain(strings_split(arena, reserved, " "), project_identifier(arena, name));
    return is_reserved ? "Rust or Cargo keeps that word for itself" : NULL;
}

static void write_names(Buf *out, const char *before, Strings names, const char *after)
{
    BUF_CAT(out, before, "&[");
    FOR_EACH (name, names) {
        buf_puts(out, name_index ? ", " : "");
        rust_string_literal(out, name);
    }
    BUF_CAT(out, "]", after);
}

// The profile, as it applies to one version on one target.
typedef struct {
    Arena *arena;
    const Profile *profile;
    const Model *model;
    SdkVersion version;
} Setting;

static Strings filled(const Setting *setting, Strings patterns)
{
    Strings paths = {0};
    FOR_EACH (pattern, patterns)
        strings_add_once(
            setting->arena, &paths,
            pattern_fill(setting->arena, pattern, &setting->model->target, &setting->version));
    return paths;
}

static void write_folders(Buf *out, const Setting *setting)
{
    Arena *arena = setting->arena;
    const Target *target = &setting->model->target;
    Strings headers = {0}, libraries = {0};
    FOR_EACH (layout, setting->profile->layouts) {
        if (!layout_suits(&layout, target) || !version_is_in(&setting->version, layout.when))
            continue;
        Strings includes = layout_patterns(arena, &layout, layout.include);
        FOR_EACH (header, setting->profile->version.headers)
            FOR_EACH (folder, includes)
                LIST_PUSH(arena, &headers, CONCAT(arena, folder, "/", header));
        strings_extend(arena, &libraries,
                       layout_patterns(arena, &layout, layout_link_patterns(&layout, target)));
    }
    write_names(out, "        roots: ", setting->model->origin.roots, ",\n");
    write_names(out, "        version_headers: ", filled(setting, headers), ",\n");
    write_names(out, "        run_folders: ", setting->model->origin.folders, ",\n");
    write_names(out, "        link_folders: ", filled(setting, libraries), ",\n");
}

static void write_library(Buf *out, const Setting *setting, const Loadable *library)
{
    const Target *target = &setting->model->target;
    const SdkLibrary *known = profile_library(setting->profile, library->name);
    SdkLibrary spec = known ? *library_variant(setting->arena, known, &setting->version, target)
                            : (SdkLibrary){.link = library->name};
    if (library->is_driver || !spec.link)
        return;
    Strings archives = spec.archives.count ? spec.archives : (Strings){&spec.link, 1, 1};
    buf_puts(out, "            Library {\n                link: ");
    rust_string_literal(out, spec.link);
    write_names(out, ",\n                files: ", library->file_names, ",\n");
    write_names(out, "                archives: ", archives, ",\n");
    write_names(out, "                system_needs: ", spec.system_needs.on[target->os], ",\n");
    write_names(out, "                variables: ", spec.variables, ",\n");
    write_names(out, "                roots: ", filled(setting, spec.roots), ",\n            },\n");
}

static void write_variant(Buf *out, const Profile *profile, const VersionPlan *version)
{
    Arena *arena = out->arena;
    Setting setting = {arena, profile, .model = version->plan->model};
    if (setting.model->origin.version)
        version_parse(setting.model->origin.version, &setting.version);
    buf_printf(
        out,
        "    Variant {\n        feature: \"%s\",\n        version: (%u, %u),\n        target: &[",
        version->feature, setting.version.parts[VERSION_MAJOR],
        setting.version.parts[VERSION_MINOR]);
    const CfgVariant *variant = rust_cfg_variant(arena, version);
    for (CfgKey key = CFG_OS; key < CFG_KEY_COUNT; key++) {
        if (!*variant->values[key])
            continue;
        BUF_CAT(out, key == CFG_OS ? "(\"" : ", (\"", text_upper(arena, rust_cfg_name(key)),
                "\", ");
        rust_string_literal(out, variant->values[key]);
        buf_putc(out, ')');
    }
    buf_puts(out, "],\n");
    write_folders(out, &setting);
    buf_puts(out, "        libraries: &[\n");
    FOR_EACH (library, setting.model->origin.libraries)
        write_library(out, &setting, &library);
    buf_puts(out, "        ],\n    },\n");
}

static void write_tables(Buf *out, const Project *project)
{
    static const Profile no_profile;
    const Profile *profile = project->profile ? project->profile : &no_profile;
    const VersionRule *rule = &profile->version;
    BUF_CAT(out, embedded_text("src/lang/rust/support/expand.rs"), "\nconst TITLE: &str = \"",
            project_title(project), "\";\n");
    write_names(out, "const VARIABLES: Names = ", profile->variables, ";\n");
    write_names(out, "const VERSION_NUMBER: Names = ", rule->number, ";\n");
    write_names(out, "const VERSION_PARTS: Names = ", rule->parts, ";\n");
    buf_printf(out, "const VERSION_SCALES: (u64, u64) = (%u, %u);\n",
               rule->major_scale ? rule->major_scale : 1,
               rule->minor_scale ? rule->minor_scale : 1);
    buf_puts(out, "\n/// Oldest first.\nstatic VARIANTS: &[Variant] = &[\n");
    FOR_EACH (version, project->versions)
        write_variant(out, profile, &version);
    buf_puts(out, "];\n");
}

static const char *features_of(const Project *project)
{
    Strings lines = {0};
    LIST_PUSH(project->arena, &lines, "dynamic-linking = []\nstatic-linking = []\n");
    FOR_EACH (version, project->versions)
        if (*version.feature)
            strings_add_once(project->arena, &lines,
                             CONCAT(project->arena, version.feature, " = []\n"));
    return strings_join(project->arena, lines, "");
}

static const char *smoke_checks(const Project *project)
{
    const Plan *plan = project_newest(project);
    const char *crate =
        CONCAT(project->arena, "::", project_identifier(project->arena, project->name), "::");
    Buf out = buf_new(project->arena);
    FOR_EACH (library, plan->loading.libraries) {
        const char *function = project_sample_function(project, library.name);
        if (!function)
            continue;
        BUF_CAT(&out, "    let loaded = ", crate, names_global(plan, "load_library"), "(");
        rust_string_literal(&out, library.name);
        BUF_CAT(&out, ", None);\n",
                library.is_driver ? "    // A machine may have no driver.\n"
                                  : "    loaded.as_ref().unwrap();\n",
                "    assert_eq!(", crate, names_global(plan, "has_function"), "(\"", function,
                "\"), loaded.is_ok());\n");
    }
    return buf_text(&out);
}

// docs.rs builds on x86-64 Linux, so that is the best target to document.
static const char *docs_target(const Project *project)
{
    FOR_EACH (version, project->versions) {
        const Target *target = &version.plan->model->target;
        if (target_is(target, "x86_64") && text_ends_with(target->triple, "-linux-gnu"))
            return "x86_64-unknown-linux-gnu";
    }
    return target_plain_triple(project->arena, &project_newest(project)->model->target);
}

static void write_crate(Project *project)
{
    Arena *arena = project->arena;
    FOR_EACH (version, project->versions) {
        const RustSettings *rust = rust_settings(version.plan);
        if (rust->library_struct || rust->has_modules) {
            diag_usage(project->diags,
                       "a crate has its own loader at its top, so it cannot have %s",
                       rust->library_struct ? "--dynamic-loading" : "--enable-cxx-namespaces");
            return;
        }
    }
    rust_merge(project->versions, project_path(project, "src/bindings.rs"), project->bindings);
    const Blank blanks[] = {
        {"name", project->name},
        {"variable", text_upper(arena, project_identifier(arena, project->name))},
        {"title", project_title(project)},
        {"docs_target", docs_target(project)},
        {"section", features_of(project)},
        {"checks", smoke_checks(project)},
        {0}};
    project_add(project, "Cargo.toml", OWNER_BOTH, TEMPLATE("Cargo.toml"), blanks);
    project_add(project, "README.md", OWNER_USER, TEMPLATE("README.md"), blanks);
    project_add(project, "src/lib.rs", OWNER_USER, TEMPLATE("lib.rs"), blanks);
    project_add(project, "build.rs", OWNER_USER, TEMPLATE("build.rs"), blanks);
    project_add(project, "tests/smoke.rs", OWNER_SDKBIND, TEMPLATE("smoke.rs"), blanks);
    write_tables(
        &project_add(project, "build/sdk.rs", OWNER_SDKBIND, TEMPLATE("sdk.rs"), blanks)->text,
        project);
}

const Packager rust_packager = {objects_to_name, .needs_profile = true, .write = write_crate};
