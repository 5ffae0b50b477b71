// A project for setuptools around the module. The package imports the module when a name is first
// used, so that importing the package loads no library.
#include "lang/python/merge.h"

#include "pass/names.h"

#define TEMPLATE(name) "src/lang/python/project/" name ".in"

static const char *objects_to_name(Arena *arena, const char *name)
{
    static const char reserved[] =
        "False None True and as assert async await break builtins class continue ctypes def del elif "
        "else except finally for from glob global if import importlib in is lambda nonlocal not or os "
        "pass raise re return struct sys try typing while with yield";
    if (!project_name_is_plain(name, "-_.", 100))
        return "it must start with a letter, end with a letter or a digit, and have only those, '-', '_' and '.'";
    bool is_reserved =
        strings_contain(strings_split(arena, reserved, " "), project_identifier(arena, name));
    return is_reserved ? "Python could not import a package of that name" : NULL;
}

static const char *smoke_checks(const Project *project)
{
    const Plan *plan = project_newest(project);
    Buf out = buf_new(project->arena);
    FOR_EACH (library, plan->loading.libraries) {
        const char *function = project_sample_function(project, library.name);
        if (!function)
            continue;
        Buf name = buf_new(project->arena);
        python_string(&name, library.name);
        if (library.is_driver)
            BUF_CAT(&out, "        if package.", names_global(plan, "has_library"), "(",
                    buf_text(&name), "):\n    ");
        BUF_CAT(&out, "        package.", names_global(plan, "load_library"), "(", buf_text(&name),
                ")\n", library.is_driver ? "    " : "", "        self.assertTrue(package.",
                names_global(plan, "has_function"), "(\"", function, "\"))\n");
    }
    return buf_text(&out);
}

static void start_row(Buf *out, const Target *target)
{
    BUF_CAT(out, "    ((\"", python_platform(target), "\", ");
    python_string(out, target->arch);
    buf_puts(out, "), ");
}

static const char *list_engines(const Project *project)
{
    Buf out = buf_new(project->arena);
    FOR_EACH (version, project->versions) {
        if (!version.plan->settings->is_compiled)
            continue;
        start_row(&out, &version.plan->model->target);
        BUF_CAT(&out, "\"", python_variant_stem(out.arena, "_bindings", version_index),
                "_native\"),\n");
    }
    return buf_text(&out);
}

static void list_library(Buf *out, const Project *project, const NativeLibrary *library)
{
    FOR_EACH (version, project->versions) {
        const Model *model = version.plan->model;
        Strings sources = native_source_names(out->arena, library, version_index);
        if (!sources.count)
            continue;
        start_row(out, &model->target);
        BUF_CAT(out, "\"", library->name, "\", \"",
                built_library_file(out->arena, library->name, &model->target), "\", ");
        python_strings(out, sources);
        buf_puts(out, ", ");
        python_strings(out, project_linked_names(project, library, version.plan, model));
        buf_puts(out, "),\n");
    }
}

static void add_build(Project *project, const char *module, const char *folder)
{
    Buf libraries = buf_new(project->arena);
    FOR_EACH (library, project->native) {
        list_library(&libraries, project, library);
        FOR_EACH (source, library->sources)
            project_add_source(project, CONCAT(project->arena, folder, source.name), source.text);
    }
    const char *engines = list_engines(project);
    const Blank blanks[] = {
        {"module", module}, {"engines", engines}, {"libraries", buf_text(&libraries)}, {0}};
    if (*engines || libraries.length)
        project_add(project, "setup.py", OWNER_SDKBIND, TEMPLATE("setup.py"), blanks);
    if (libraries.length)
        project_add(project, "MANIFEST.in", OWNER_USER, TEMPLATE("MANIFEST.in"), blanks);
}

static void write_project(Project *project)
{
    Arena *arena = project->arena;
    const char *module = project_identifier(arena, project->name),
               *folder = CONCAT(arena, "src/", module, "/");
    python_merge(project->versions, project_path(project, CONCAT(arena, folder, "_bindings.py")),
                 project->bindings);
    const Blank blanks[] = {{"name", project->name},
                            {"module", module},
                            {"title", project_title(project)},
                            {"checks", smoke_checks(project)},
                            {"load_library", names_global(project_newest(project), "load_library")},
                            {0}};
    project_add(project, "pyproject.toml", OWNER_USER, TEMPLATE("pyproject.toml"), blanks);
    project_add(project, "README.md", OWNER_USER, TEMPLATE("README.md"), blanks);
    project_add(project, "tests/test_smoke.py", OWNER_SDKBIND, TEMPLATE("test_smoke.py"), blanks);
    project_add(project, CONCAT(arena, folder, "__init__.py"), OWNER_SDKBIND,
                TEMPLATE("__init__.py"), blanks);
    project_add(project, CONCAT(arena, folder, "__init__.pyi"), OWNER_SDKBIND,
                TEMPLATE("__init__.pyi"), blanks);
    project_add(project, CONCAT(arena, folder, "py.typed"), OWNER_USER, NULL, blanks);
    add_build(project, module, folder);
}

const Packager python_packager = {objects_to_name, .compiles = COMPILES_ONE_VERSION,
                                  .write = write_project};
