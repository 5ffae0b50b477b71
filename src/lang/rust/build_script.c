// A crate's build script: the code in project/, followed by tables from the SDK's profile.
#include "base/embedded.h"
#include "lang/rust/conditions.h"
#include "lang/rust/crate.h"
#include "lang/rust/emitter.h"
#include "sdk/installation.h"

// The profile, as it applies to one version of the SDK on one target.
typedef struct {
    Emitter *e;
    const Project *project;
    const Profile *profile;
    VersionPlan sdk;
    SdkVersion version;
    const char *suffix; // of the constants that hold its folders
} Setting;

static void write_names(Emitter *e, const char *before, Strings names, const char *after)
{
    START(e, before, "&[");
    FOR_EACH (name, names) {
        buf_puts(e->out, name_index ? ", " : "");
        rust_string_literal(e->out, name);
    }
    BUF_CAT(e->out, "]", after, "\n");
}

static void write_text(Emitter *e, const char *field, const char *text)
{
    START(e, field, ": ");
    rust_string_literal(e->out, text);
    buf_puts(e->out, ",\n");
}

static void open_with(Emitter *e, const char *opening)
{
    LINE(e, opening);
    e->indent += INDENT;
}

static Setting setting_of(Emitter *e, const Project *project, size_t position)
{
    static const Profile no_profile;
    Setting setting = {e, project, project->profile ? project->profile : &no_profile,
                       project->versions.items[position],
                       .suffix = arena_printf(e->arena, "_%zu", position)};
    if (setting.sdk.plan->model->origin.version)
        version_parse(setting.sdk.plan->model->origin.version, &setting.version);
    return setting;
}

static const Target *target_of(const Setting *setting)
{
    return &setting->sdk.plan->model->target;
}

static Strings filled(const Setting *setting, Strings patterns)
{
    Arena *arena = setting->e->arena;
    Strings paths = {0};
    FOR_EACH (pattern, patterns)
        strings_add_once(arena, &paths,
                         pattern_fill(arena, pattern, target_of(setting), &setting->version));
    return paths;
}

static SdkLibrary spec_of(const Setting *setting, const char *library)
{
    const SdkLibrary *known = profile_library(setting->profile, library);
    return known ? *library_variant(setting->e->arena, known, &setting->version, target_of(setting))
                 : (SdkLibrary){.link = library};
}

static void write_folders(const Setting *setting)
{
    Emitter *e = setting->e;
    const Origin *origin = &setting->sdk.plan->model->origin;
    Strings includes = {0}, own_includes = {0}, links = {0};
    FOR_EACH (layout, setting->profile->layouts) {
        if (!layout_suits(&layout, target_of(setting)) ||
            !version_is_in(&setting->version, layout.when))
            continue;
        strings_extend(e->arena, &includes, layout_patterns(e->arena, &layout, layout.include));
        strings_extend(
            e->arena, &links,
            layout_patterns(e->arena, &layout, layout_link_patterns(&layout, target_of(setting))));
    }
    FOR_EACH (library, origin->libraries) {
        Strings extras = spec_of(setting, library.name).include;
        FOR_EACH (extra, extras)
            FOR_EACH (folder, includes)
                LIST_PUSH(e->arena, &own_includes, CONCAT(e->arena, folder, "/", extra));
    }
    strings_extend(e->arena, &includes, own_includes);
    write_names(e, CONCAT(e->arena, "const INCLUDE", setting->suffix, ": Names = "),
                filled(setting, includes), ";");
    write_names(e, CONCAT(e->arena, "const LINK", setting->suffix, ": Names = "),
                filled(setting, links), ";");
    write_names(e, CONCAT(e->arena, "const RUN", setting->suffix, ": Names = "), origin->folders,
                ";");
}

static void write_places(const Setting *setting, Strings variables, Strings roots)
{
    Emitter *e = setting->e;
    open_with(e, "places: Places {");
    write_names(e, "variables: ", variables, ",");
    write_names(e, "roots: ", filled(setting, roots), ",");
    LINE(e, "folders: RUN", setting->suffix, ",");
    rust_close_with(e, "},");
}

static void write_linkable(const Setting *setting, const Loadable *library)
{
    Emitter *e = setting->e;
    SdkLibrary spec = spec_of(setting, library->name);
    if (library->is_driver || !spec.link)
        return;
    open_with(e, "Linkable {");
    write_text(e, "link", spec.link);
    write_names(e, "files: ", library->file_names, ",");
    write_names(e, "archives: ", spec.archives.count ? spec.archives : (Strings){&spec.link, 1, 1},
                ",");
    write_names(e, "system_needs: ", spec.system_needs.on[target_of(setting)->os], ",");
    write_places(setting, spec.variables, spec.roots);
    rust_close_with(e, "},");
}

static const char *series_of(const Project *project, const char *library)
{
    FOR_EACH (part, project->parts)
        if (part->series && text_equal(part->library, library))
            return part->series;
    return "";
}

static void write_version_functions(Emitter *e, const Origin *origin, const char *series)
{
    open_with(e, "version_functions: &[");
    FOR_EACH (library, origin->libraries) {
        // They give the SDK's version, and a driver's may be newer than that.
        if (*series || library.is_driver || !origin_can_ask_version(origin, &library))
            continue;
        open_with(e, "VersionFunction {");
        write_names(e, "files: ", library.file_names, ",");
        write_text(e, "name",
                   library.stores_version ? library.stores_version : library.returns_version);
        LINE(e, "stores: ", library.stores_version ? "true," : "false,");
        rust_close_with(e, "},");
    }
    rust_close_with(e, "],");
}

// All of a Version but its places and `apart`. `series` is "" for the SDK's own.
static void write_version_fields(const Setting *setting, const Origin *origin, const char *series)
{
    Emitter *e = setting->e;
    Strings files = {0};
    open_with(e, "libraries: &[");
    FOR_EACH (library, origin->libraries) {
        if (!text_equal(series_of(setting->project, library.name), series))
            continue;
        write_linkable(setting, &library);
        if (!library.is_driver && setting->project->profile &&
            (*series || !spec_of(setting, library.name).variables.count))
            strings_extend(e->arena, &files, library.file_names);
    }
    rust_close_with(e, "],");
    write_names(e, "files: ", files, ",");
    write_version_functions(e, origin, series);
    LINE(e, "include_folders: INCLUDE", setting->suffix, ",");
    LINE(e, "link_folders: LINK", setting->suffix, ",");
}

static void open_version(Emitter *e, const char *feature, const char *text)
{
    SdkVersion version = {0};
    if (text)
        version_parse(text, &version);
    open_with(e, "Version {");
    write_text(e, "feature", feature);
    LINE(e, arena_printf(e->arena, "number: (%u, %u),", version.parts[VERSION_MAJOR],
                         version.parts[VERSION_MINOR]));
}

static void open_product(Emitter *e, const char *title, Strings features, const VersionRule *rule)
{
    open_with(e, "Product {");
    write_text(e, "title", title);
    write_names(e, "features: ", features, ",");
    write_names(e, "headers: ", rule->headers, ",");
    write_names(e, "number: ", rule->number, ",");
    write_names(e, "parts: ", rule->parts, ",");
    LINE(e, arena_printf(e->arena, "scales: (%u, %u),", rule->major_scale ? rule->major_scale : 1,
                         rule->minor_scale ? rule->minor_scale : 1));
    open_with(e, "versions: &[");
}

static void close_product(Emitter *e)
{
    rust_close_with(e, "],");
    rust_close_with(e, "},");
}

static void write_series(const Setting *setting, const ProjectPart *part)
{
    Emitter *e = setting->e;
    SdkLibrary spec = spec_of(setting, part->library);
    open_product(e, feature_name(e->arena, part->series, 0), part_features(e->arena, part),
                 &spec.version);
    FOR_EACH (version, part->versions) {
        if (version.beside != setting->sdk.plan)
            continue;
        open_version(e, version.own_feature, part_library(part, version.plan)->version.text);
        write_places(setting, spec.variables, spec.roots);
        write_version_fields(setting, &version.plan->model->origin, part->series);
        LINE(e, "apart: &[],");
        LINE(e, "sources: &[],");
        rust_close_with(e, "},");
    }
    close_product(e);
}

static void write_sources(const Setting *setting, size_t variant)
{
    Arena *arena = setting->e->arena;
    Strings paths = {0};
    FOR_EACH (library, setting->project->native) {
        Strings names = native_source_names(arena, library, variant);
        FOR_EACH (name, names)
            LIST_PUSH(arena, &paths, CONCAT(arena, SOURCES_FOLDER, name));
    }
    write_names(setting->e, "sources: ", paths, ",");
}

static void write_sdk_version(const Setting *setting, size_t variant)
{
    Emitter *e = setting->e;
    const Origin *origin = &setting->sdk.plan->model->origin;
    open_version(e, setting->sdk.feature, origin->version);
    write_places(setting, setting->profile->variables, origin->roots);
    write_version_fields(setting, origin, "");
    write_sources(setting, variant);
    open_with(e, "apart: &[");
    Strings written = {0};
    FOR_EACH (part, setting->project->parts) {
        if (!part->series || strings_contain(written, part->series) ||
            !part_library(part, setting->sdk.plan))
            continue;
        LIST_PUSH(e->arena, &written, part->series);
        write_series(setting, part);
    }
    rust_close_with(e, "],");
    rust_close_with(e, "},");
}

// The variables that Cargo sets for the target, with their values.
static const char *target_conditions(Arena *arena, const VersionPlan *version)
{
    const CfgVariant *variant = rust_cfg_variant(arena, version, "");
    Buf out = buf_new(arena);
    for (CfgKey key = CFG_OS; key < CFG_KEY_COUNT; key++) {
        if (!*variant->values[key])
            continue;
        BUF_CAT(&out, out.length ? ", (\"" : "(\"", text_upper(arena, rust_cfg_name(key)), "\", ");
        rust_string_literal(&out, variant->values[key]);
        buf_putc(&out, ')');
    }
    return buf_text(&out);
}

static void write_target(Emitter *e, const Project *project, const char *conditions)
{
    open_with(e, "(");
    LINE(e, "&[", conditions, "],");
    open_product(e, project_title(project), rust_sdk_features(project),
                 &setting_of(e, project, 0).profile->version);
    FOR_EACH (version, project->versions) {
        Setting setting = setting_of(e, project, version_index);
        if (text_equal(target_conditions(e->arena, &version), conditions))
            write_sdk_version(&setting, version_index);
    }
    close_product(e);
    rust_close_with(e, "),");
}

Strings rust_sdk_features(const Project *project)
{
    Strings features = {0};
    FOR_EACH (version, project->versions)
        if (*version.feature)
            strings_add_once(project->arena, &features, version.feature);
    return features;
}

void rust_write_build_script(const Project *project, Buf *out)
{
    Emitter *e = &(Emitter){.arena = project->arena, .out = out};
    BUF_CAT(out, embedded_text(TEMPLATE("sdk.rs")), embedded_text(TEMPLATE("link.rs")),
            embedded_text(TEMPLATE("compile.rs")), "\nconst FORWARDED: &str = \"",
            rust_forwarding_prefix(project), "\";\n");
    const char *standard = project->native.count ? project->native.items[0]->standard : NULL;
    buf_puts(out, "const CPP_STANDARD: &str = ");
    rust_string_literal(out, standard ? standard : "gnu++17");
    BUF_CAT(out,
            ";\nconst HAS_SHIM: bool = ", project_newest(project)->model->api ? "true" : "false",
            ";\n");
    Strings targets = {0};
    FOR_EACH (version, project->versions) {
        Setting setting = setting_of(e, project, version_index);
        write_folders(&setting);
        strings_add_once(e->arena, &targets, target_conditions(e->arena, &version));
    }
    LINE(e, "\n/// Each target is known by the values of the variables that Cargo sets for it.");
    open_with(e, "static TARGETS: &[(&[(&str, &str)], Product)] = &[");
    FOR_EACH (conditions, targets)
        write_target(e, project, conditions);
    rust_close_with(e, "];");
}
