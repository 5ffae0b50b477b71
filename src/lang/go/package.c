// A module around the bindings. Its name is the module's path, whose last part names the package.
#include "lang/go/emitter.h"

#include "pass/names.h"

#define TEMPLATE(name) "src/lang/go/project/" name ".in"

// The last part that is not a major version, as "foo" is in example.org/foo/v2.
static const char *package_of(Arena *arena, const char *name)
{
    Strings parts = strings_split(arena, name, "/");
    const char *last = parts.items[parts.count - 1];
    if (parts.count > 1 && *last == 'v' && last[1] && !last[1 + strspn(last + 1, "0123456789")])
        last = parts.items[parts.count - 2];
    return strings_join(arena, strings_split(arena, last, "-."), "");
}

static const char *objects_to_name(Arena *arena, const char *name)
{
    static const char standard[] =
        "archive bufio bytes cmd cmp compress container context crypto database debug embed "
        "encoding errors expvar flag fmt go hash html image index internal io iter log maps math "
        "mime net os path plugin reflect regexp runtime slices sort strconv strings structs sync "
        "syscall testing text time unicode unique unsafe vendor weak";
    bool is_plain = project_name_is_plain(name, "-_./", 200) && !strstr(name, "//") &&
                    !strstr(name, "/.") && !strstr(name, "./") && !strstr(name, "..");
    if (!is_plain || !is_letter(*package_of(arena, name)))
        return "write a module's path, such as example.org/foo, whose last part starts with a letter";
    if (project_is_among(arena, arena_strndup(arena, name, strcspn(name, "/")), standard))
        return "that path is in Go's own library; start with a domain, as in example.org/foo";
    return project_is_among(arena, package_of(arena, name), GO_KEYWORDS "init main std")
               ? "Go keeps that word for itself"
               : NULL;
}

static const char *smoke_checks(const Project *project)
{
    const Plan *plan = project_newest(project);
    Buf out = buf_new(project->arena);
    FOR_EACH (library, plan->loading.libraries) {
        const char *function = project_sample_function(project, library.name);
        if (!function)
            continue;
        BUF_CAT(&out, "\tif err := ", names_global(plan, "LoadLibrary"), "(");
        go_quote(&out, library.name);
        BUF_CAT(&out, ", \"\"); err != nil {\n\t\tt.", library.is_driver ? "Log" : "Error",
                "(err)\n\t} else if !", names_global(plan, "HasFunction"), "(\"", function,
                "\") {\n\t\tt.Error(\"", function, " is missing\")\n\t}\n");
    }
    return buf_text(&out);
}

// cgo compiles the package's C files into the program, and this file gives it their flags.
static void add_cgo_flags(Project *project, const char *package, size_t variant)
{
    Arena *arena = project->arena;
    const Plan *plan = project->versions.items[variant].plan;
    Buf flags = buf_new(arena), standard = buf_new(arena);
    // The bindings look the functions up in the program.
    buf_puts(&flags, plan->model->target.os == OS_WINDOWS ? "" : " -rdynamic");
    FOR_EACH (library, project->native) {
        Strings linked = project_linked_names(project, library, plan, plan->model);
        FOR_EACH (each, linked)
            BUF_CAT(&flags, " -l", each);
        if (library->standard)
            BUF_CAT(&standard, "// #cgo CXXFLAGS: -std=", library->standard, "\n");
    }
    const Blank blanks[] = {
        {"constraint", go_constraint_for(arena, project->versions, (VariantSet)1 << variant)},
        {"package", package},
        {"standard", buf_text(&standard)},
        {"flags", buf_text(&flags)},
        {0}};
    project_add(project, arena_printf(arena, "native_%zu.go", variant), OWNER_SDKBIND,
                TEMPLATE("native.go"), blanks);
}

static void add_build(Project *project, const char *package)
{
    Arena *arena = project->arena;
    FOR_EACH (library, project->native)
        FOR_EACH (source, library->sources)
            project_add_source(project, source.name,
                               CONCAT(arena, GO_GENERATED_LINE, "\n//go:build cgo && (",
                                      go_constraint_for(arena, project->versions, source.variants),
                                      ")\n\n", source.text));
    for (size_t i = 0; project->native.count && i < project->versions.count; i++)
        add_cgo_flags(project, package, i);
}

static void write_module(Project *project)
{
    const char *package = package_of(project->arena, project->name);
    go_merge(project, package);
    const Blank blanks[] = {{"name", project->name},
                            {"package", package},
                            {"title", project_title(project)},
                            {"needs", project->native.count
                                          ? "but cgo compiles some of them against the C headers"
                                          : "and need neither libclang nor cgo"},
                            {"checks", smoke_checks(project)},
                            {0}};
    project_add(project, "go.mod", OWNER_USER, TEMPLATE("go.mod"), blanks);
    project_add(project, "go.sum", OWNER_USER, TEMPLATE("go.sum"), blanks);
    project_add(project, "README.md", OWNER_USER, TEMPLATE("README.md"), blanks);
    project_add(project, "smoke_test.go", OWNER_SDKBIND, TEMPLATE("smoke_test.go"), blanks);
    if (!project->diags->error_count)
        add_build(project, package);
}

const Packager go_packager = {objects_to_name, .compiles = COMPILES_EACH_VERSION,
                              .write = write_module};
