// A project for NuGet around the bindings. The package My.Lib has the class My.Lib.Native.
#include "lang/csharp/emitter.h"
#include "pass/names.h"

#define TEMPLATE(name) "src/lang/csharp/project/" name ".in"

static const char *objects_to_name(Arena *arena, const char *name)
{
    bool is_plain = project_name_is_plain(name, "-_.", 100) && !strstr(name, "..");
    Strings parts = strings_split(arena, name, ".");
    FOR_EACH (part, parts)
        is_plain &= is_letter(*part) && !text_equal(part, "g") && !text_equal(part, "cs");
    if (!is_plain)
        return "write at most 100 letters, digits, '-' and '_', in parts that dots separate and letters start";
    bool is_taken = text_equal(parts.items[0], "System") || text_equal(parts.items[0], "Sdkbind");
    return is_taken ? "the bindings use a namespace of that name" : NULL;
}

static const char *smoke_checks(const Project *project, const char *type)
{
    const Plan *plan = project_newest(project);
    CsEmitter e = {.arena = project->arena, .plan = plan};
    Buf out = buf_new(project->arena);
    FOR_EACH (library, plan->loading.libraries) {
        const char *function = project_sample_function(project, library.name);
        if (!function)
            continue;
        const char *name = cs_string(&e, library.name);
        if (!library.is_driver)
            BUF_CAT(&out, type, ".", names_global(plan, "LoadLibrary"), "(", name, ");\n");
        BUF_CAT(&out, "if (", type, ".", names_global(plan, "HasLibrary"), "(", name, ") && !",
                type, ".", names_global(plan, "HasFunction"), "(\"", function,
                "\"))\n    throw new System.Exception(\"", function, " is missing\");\n");
    }
    return buf_text(&out);
}

// A runtime identifier is such as linux-x64 or linux-musl-x64.
static void write_rid_condition(Buf *out, const Target *target)
{
    static const char *const systems[] = {
        [OS_LINUX] = "linux", [OS_WINDOWS] = "win", [OS_MACOS] = "osx", [OS_OTHER] = "other"};
    static const char *const c_names[] = {"x86_64", "aarch64", "i386", "powerpc64le", NULL};
    static const char *const processors[] = {"x64", "arm64", "x86", "ppc64le"};
    int known = text_index(target->arch, c_names);
    BUF_CAT(out, "$(NativeRid.StartsWith('", systems[target->os], "')) and $(NativeRid.EndsWith('-",
            known < 0 ? project_identifier(out->arena, target->arch) : processors[known], "'))");
}

static void write_platform(Buf *out, const Project *project, const NativeLibrary *library,
                           const Model *platform)
{
    const char *name = library->name;
    buf_puts(out, "  <PropertyGroup Condition=\"");
    write_rid_condition(out, &platform->target);
    BUF_CAT(out, "\">\n    <", name, "_File>",
            built_library_file(out->arena, name, &platform->target), "</", name, "_File>\n    <",
            name, "_Flags>", platform->target.os == OS_WINDOWS ? "" : "-fPIC");
    Strings linked = project_linked_names(project, library, project_newest(project), platform);
    FOR_EACH (each, linked)
        BUF_CAT(out, " -l", each);
    BUF_CAT(out, "</", name, "_Flags>\n  </PropertyGroup>\n");
}

static void add_build(Project *project, const NativeLibrary *library)
{
    Arena *arena = project->arena;
    const Model *model = project_newest(project)->model;
    Buf platforms = buf_new(arena);
    FOR_EACH (platform, model->platforms)
        write_platform(&platforms, project, library, platform);
    if (!model->platforms.count)
        write_platform(&platforms, project, library, model);
    Strings paths = {0};
    FOR_EACH (source, library->sources) {
        LIST_PUSH(arena, &paths, CONCAT(arena, "native/", source.name));
        project_add_source(project, paths.items[source_index], source.text);
    }
    const Blank blanks[] = {
        {"name", library->name},
        {"platforms", buf_text(&platforms)},
        {"compiler", native_is_cpp(library) ? "CXX" : "CC"},
        {"standard", library->standard ? CONCAT(arena, " -std=", library->standard) : ""},
        {"sources", strings_join(arena, paths, " ")},
        {0}};
    project_add(project, CONCAT(arena, "native/", library->name, ".targets"), OWNER_SDKBIND,
                TEMPLATE("native.targets"), blanks);
}

static void write_project(Project *project)
{
    Arena *arena = project->arena;
    const Plan *plan = project_newest(project);
    const char *file = CONCAT(arena, "src/", project->name, ".Native.g.cs");
    cs_emit_parts(plan, project->parts, project_path(project, file), project->bindings);
    const char *type = cs_class_of(plan, file);
    const Blank blanks[] = {{"name", project->name},
                            {"class", type},
                            {"title", project_title(project)},
                            {"checks", smoke_checks(project, type)},
                            {0}};
    project_add(project, CONCAT(arena, project->name, ".csproj"), OWNER_USER,
                TEMPLATE("library.csproj"), blanks);
    project_add(project, "README.md", OWNER_USER, TEMPLATE("README.md"), blanks);
    project_add(project, "tests/Smoke.csproj", OWNER_USER, TEMPLATE("smoke.csproj"), blanks);
    project_add(project, "tests/Smoke.cs", OWNER_SDKBIND, TEMPLATE("smoke.cs"), blanks);
    FOR_EACH (library, project->native)
        add_build(project, library);
}

const Packager csharp_packager = {objects_to_name, .compiles = COMPILES_ONE_VERSION,
                                  .write = write_project};
