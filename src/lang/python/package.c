// A project for setuptools around the module. The package imports the module when a name is first
// used, so that importing the package loads no library. Each library also has a module, which
// offers its own share of the names.
#include "lang/python/merge.h"

#include "pass/names.h"

#define TEMPLATE(name) "src/lang/python/project/" name ".in"

static const char *objects_to_name(Arena *arena, const char *name)
{
    // Python searches its own library first. These are its modules, from 3.9 to 3.14.
    static const char standard[] =
        "abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit "
        "audioop base64 bdb binascii binhex bisect builtins bz2 cProfile calendar cgi cgitb chunk "
        "cmath cmd code codecs codeop collections colorsys compileall compression concurrent "
        "configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses "
        "datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno "
        "faulthandler fcntl filecmp fileinput fnmatch formatter fractions ftplib functools gc "
        "genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http "
        "idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 "
        "linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder "
        "msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode "
        "operator optparse os ossaudiodev parser pathlib pdb pickle pickletools pipes pkgutil "
        "platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr "
        "pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter "
        "runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib "
        "sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat "
        "statistics string stringprep struct subprocess sunau symbol symtable sys sysconfig "
        "syslog tabnanny tarfile telnetlib tempfile termios test textwrap this threading time "
        "timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo "
        "types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser "
        "winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";
    if (!project_name_is_plain(name, "-_.", 100))
        return "it must start with a letter, end with a letter or a digit, and have only those, '-', '_' and '.'";
    const char *module = project_identifier(arena, name);
    return project_is_among(arena, module, python_keywords) ||
                   project_is_among(arena, module, standard)
               ? "Python could not import a package of that name"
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
        Strings flags = {0};
        if (library->standard)
            LIST_PUSH(out->arena, &flags, CONCAT(out->arena, "-std=", library->standard));
        buf_puts(out, ", ");
        python_strings(out, flags);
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

static void add_names(Arena *arena, Strings *names, Map *seen, const PartVersion *part)
{
    const Plan *plan = part->plan;
    Strings own = {0};
    FOR_EACH (decl, plan->model->decls) {
        if (!plan_declares(plan, decl) || !part_holds(part, decl))
            continue;
        if (!decl_is_tag(decl) || decl_c_name(decl))
            LIST_PUSH(arena, &own, name_of(plan, decl));
        for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumeration.enumerators.count; i++)
            LIST_PUSH(arena, &own, binding_of(plan, decl)->enumeration.enumerator_names[i]);
    }
    FOR_EACH (name, own) {
        if (!name || map_get(seen, name))
            continue;
        map_put(arena, seen, name, name);
        LIST_PUSH(arena, names, name);
    }
}

// Importing a module sets the package's attribute of that name, so no binding may have it.
static const char *module_of(const Project *project, const ProjectPart *part)
{
    const char *name = text_equal(part->name, "raw") ? "raw_" : part->name;
    FOR_EACH (version, project->versions)
        name = names_global(version.plan, name);
    return name;
}

// The module has the names of every version. Its stub, like the package's, has the newest's.
static void add_library_module(Project *project, const ProjectPart *part, const char *stem)
{
    Arena *arena = project->arena;
    Strings names = {0};
    Map seen = {0};
    const PartVersion *newest = project_part_in(part, project_newest(project));
    if (newest)
        add_names(arena, &names, &seen, newest);
    Buf imports = buf_new(arena);
    FOR_EACH (name, names)
        BUF_CAT(&imports, "    ", name, " as ", name, ",\n");
    FOR_EACH (version, part->versions)
        add_names(arena, &names, &seen, &version);
    const Blank blanks[] = {{"names", CONCAT(arena, strings_join(arena, names, "\n"), "\n")},
                            {"imports", buf_text(&imports)},
                            {0}};
    project_add(project, CONCAT(arena, stem, ".py"), OWNER_SDKBIND, TEMPLATE("library.py"), blanks);
    if (imports.length)
        project_add(project, CONCAT(arena, stem, ".pyi"), OWNER_SDKBIND, TEMPLATE("library.pyi"),
                    blanks);
}

static void write_project(Project *project)
{
    Arena *arena = project->arena;
    const char *module = project_identifier(arena, project->name),
               *folder = CONCAT(arena, "src/", module, "/");
    python_merge(project->versions, project_path(project, CONCAT(arena, folder, "_bindings.py")),
                 project->bindings);
    Strings modules = {0};
    Buf imports = buf_new(arena), module_list = buf_new(arena);
    FOR_EACH (part, project->parts) {
        if (!part->library)
            continue;
        const char *name = module_of(project, part);
        add_library_module(project, part, CONCAT(arena, folder, name));
        LIST_PUSH(arena, &modules, name);
        BUF_CAT(&imports, "from . import ", name, " as ", name, "\n");
    }
    python_strings(&module_list, modules);
    const Blank blanks[] = {{"name", project->name},
                            {"modules", buf_text(&module_list)},
                            {"imports", buf_text(&imports)},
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
