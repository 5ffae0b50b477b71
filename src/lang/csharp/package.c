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
}

const Packager csharp_packager = {objects_to_name, .write = write_project};
