// A crate around the bindings.
#include "lang/rust/crate.h"

#include "lang/rust/emitter.h"
#include "pass/names.h"

static const char *objects_to_name(Arena *arena, const char *name)
{
    static const char reserved[] =
        "abstract alloc as async await become box break build const continue core crate deps do dyn "
        "else enum examples extern false final fn for gen if impl in incremental let loop macro match "
        "mod move mut override priv proc_macro pub ref return self Self static std struct super test "
        "trait true try type typeof unsafe unsized use virtual where while yield";
    if (!project_name_is_plain(name, "-_", 64))
        return "a crate's name starts with a letter, and has at most 64 letters, digits, '-' and '_'";
    bool is_reserved = project_is_among(arena, project_identifier(arena, name), reserved);
    return is_reserved ? "Rust or Cargo keeps that word for itself" : NULL;
}

static const char *features_of(const Project *project)
{
    Arena *arena = project->arena;
    Strings features = strings_split(arena, "dynamic-linking static-linking", " ");
    strings_extend(arena, &features, rust_sdk_features(project));
    FOR_EACH (part, project->parts) {
        Strings own = part_features(arena, part);
        FOR_EACH (feature, own)
            strings_add_once(arena, &features, feature);
    }
    return CONCAT(arena, strings_join(arena, features, " = []\n"), " = []\n");
}

static const char *smoke_checks(const Project *project)
{
    const Plan *plan = project_newest(project);
    const char *crate =
        CONCAT(project->arena, "::", project_identifier(project->arena, project->name), "::");
    Buf out = buf_new(project->arena);
    if (plan->model->api)
        return CONCAT(project->arena, "    unsafe { ", crate, rust_release_path(plan),
                      "(std::ptr::null_mut()) }\n");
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

const char *rust_forwarding_prefix(const Project *project)
{
    return CONCAT(project->arena, "sdkbind_", project_identifier(project->arena, project->name),
                  "_");
}

// The build script puts this before each source; see project/compile.rs.in.
static void write_forwarding_header(const Project *project, Buf *out)
{
    buf_puts(out, "/* Generated " OUTPUT_MARK " */\n");
    Map is_listed = {0};
    FOR_EACH (part, project->parts) {
        FOR_EACH (version, part->versions) {
            FOR_EACH (callee, version.plan->callees) {
                if (!part_holds(&version, callee->decl) ||
                    !rust_can_forward(version.plan, callee) || map_get(&is_listed, callee->symbol))
                    continue;
                map_put(project->arena, &is_listed, callee->symbol, callee);
                BUF_CAT(out, "#pragma redefine_extname ", callee->symbol, " ",
                        rust_forwarding_prefix(project), callee->symbol, "\n");
            }
        }
    }
}

static void add_sources(Project *project)
{
    FOR_EACH (library, project->native)
        FOR_EACH (source, library->sources)
            project_add_source(project, CONCAT(project->arena, SOURCES_FOLDER, source.name),
                               source.text);
    if (project->native.count)
        write_forwarding_header(
            project,
            &project_add(project, SOURCES_FOLDER "forwarded.h", OWNER_SDKBIND, NULL, NULL)->text);
}

static void write_crate(Project *project)
{
    Arena *arena = project->arena;
    if (project->native.count && project->versions.count > MOST_VARIANTS) {
        diag_error(project->diags, NOWHERE,
                   "a crate that compiles C can have at most %d versions and targets",
                   MOST_VARIANTS);
        return;
    }
    FOR_EACH (version, project->versions) {
        const RustSettings *rust = rust_settings(version.plan);
        if (rust->library_struct || rust->has_modules) {
            diag_usage(project->diags,
                       "a crate has its own loader at its top, so it cannot have %s",
                       rust->library_struct ? "--dynamic-loading" : "--enable-cxx-namespaces");
            return;
        }
    }
    CrateModules *modules = rust_name_modules(arena, project->parts);
    modules->forwarding_prefix = project->native.count ? rust_forwarding_prefix(project) : NULL;
    rust_merge_crate(project->versions, modules, project_path(project, "src"), project->bindings);
    add_sources(project);
    const Blank blanks[] = {
        {"name", project->name},
        {"variable", text_upper(arena, project_identifier(arena, project->name))},
        {"title", project_title(project)},
        {"docs_target", docs_target(project)},
        {"section", features_of(project)},
        {"checks", smoke_checks(project)},
        {0}};
    project_add(project, "Cargo.toml", OWNER_BOTH, TEMPLATE("Cargo.toml"), blanks);
    bool has_shim = project_newest(project)->model->api;
    project_add(project, "README.md", OWNER_USER,
                has_shim ? TEMPLATE("README_shim.md") : TEMPLATE("README.md"), blanks);
    project_add(project, "src/lib.rs", OWNER_USER, TEMPLATE("lib.rs"), blanks);
    project_add(project, "build.rs", OWNER_USER, TEMPLATE("build.rs"), blanks);
    project_add(project, "tests/smoke.rs", OWNER_SDKBIND, TEMPLATE("smoke.rs"), blanks);
    rust_write_build_script(
        project, &project_add(project, "build/sdk.rs", OWNER_SDKBIND, NULL, blanks)->text);
}

const Packager rust_packager = {objects_to_name, .needs_profile = true,
                                .takes_library_versions = true, .compiles = COMPILES_EACH_VERSION,
                                .write = write_crate};
