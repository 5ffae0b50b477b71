// The loader's methods that users call, and the tables that say where to find each symbol.
#include "lang/csharp/emitter.h"

#include "pass/statuses.h"

void cs_loader_methods(CsEmitter *e)
{
    static const char *const members[][4] = {
        {"Whether the library is loaded or can be.", "bool", "HasLibrary",
         "(string library) => __Loader.HasLibrary(library);"},
        {"Whether the function or variable with this C name is there.", "bool", "HasFunction",
         "(string name) => __Loader.AddressOf(name) != 0;"},
        {"The address of the function or variable with this C name, or 0.", "nint", "AddressOf",
         "(string name) => __Loader.AddressOf(name);"},
        {"Loads the library now, from the path if there is one, or throws DllNotFoundException.",
         "void", "LoadLibrary",
         "(string library, string? path = null) => __Loader.LoadLibrary(library, path);"},
    };
    for (size_t i = 0; i < COUNT(members); i++) {
        cs_separate(e);
        CS_LINE(e, "/// <summary>", members[i][0], "</summary>");
        CS_LINE(e, "public static ", members[i][1], " ", cs_helper_name(e, members[i][2]),
                members[i][3]);
    }
}

static const char *string_list(CsEmitter *e, Strings texts)
{
    Strings literals = {0};
    FOR_EACH (text, texts)
        LIST_PUSH(e->arena, &literals, cs_string(e, text));
    return CONCAT(e->arena, "[", strings_join(e->arena, literals, ", "), "]");
}

static void write_symbol_words(CsEmitter *e, size_t library)
{
    Buf line = buf_new(e->arena);
    FOR_EACH (callee, e->plan->callees) {
        if (callee->library != library)
            continue;
        const char *word = callee_word(e->arena, callee);
        if (line.length &&
            e->indent + line.length + strlen(word) + strlen("\" \" +") > CS_LINE_WIDTH) {
            CS_LINE(e, cs_string(e, buf_text(&line)), " +");
            line.length = 0;
        }
        BUF_CAT(&line, word, " ");
    }
    CS_LINE(e, cs_string(e, buf_text(&line)), "),");
}

// What the loader needs to know of one platform.
typedef struct {
    const Model *model;
    LoadedLibrary *libraries;
} Platform;

typedef LIST(Platform) Platforms;

static Platforms platforms_of(const Plan *plan)
{
    Platforms platforms = {0};
    FOR_EACH (model, plan->model->platforms) {
        Plan there = plan_on(plan, model);
        Platform platform = {
            model, ARENA_ARRAY(plan->arena, LoadedLibrary, plan->loading.libraries.count)};
        FOR_EACH (library, model->origin.libraries)
            platform.libraries[library_index] = lower_library(&there, library);
        FOR_EACH (library, plan->loading.libraries)
            if (library.is_built)
                platform.libraries[library_index] = lower_built_library(&there, library.name);
        LIST_PUSH(plan->arena, &platforms, platform);
    }
    if (!platforms.count)
        LIST_PUSH(plan->arena, &platforms,
                  ((Platform){plan->model, plan->loading.libraries.items}));
    return platforms;
}

// An expression that gives each platform its own value.
static const char *by_platform(const CsEmitter *e, Strings values)
{
    const char *last = NULL;
    FOR_EACH (value, values)
        last = value;
    Buf arms = buf_new(e->arena);
    FOR_EACH (value, values)
        if (!text_equal(value, last))
            BUF_CAT(&arms, cs_number(e, value_index), " => ", value, ", ");
    return arms.length ? CONCAT(e->arena, "Target switch { ", buf_text(&arms), "_ => ", last, " }")
                       : last;
}

static void write_targets(CsEmitter *e, Platforms platforms)
{
    Strings triples = {0}, names = {0};
    FOR_EACH (platform, platforms) {
        const Target *target = &platform.model->target;
        LIST_PUSH(e->arena, &triples, target_plain_triple(e->arena, target));
        LIST_PUSH(e->arena, &names,
                  CONCAT(e->arena, target_os_names[target->os], " ", target->arch));
    }
    CS_LINE(e,
            "public const string Triples = ", cs_string(e, strings_join(e->arena, triples, ", ")),
            ";");
    CS_LINE(e, "static readonly string[] Targets = ", string_list(e, names), ";");
    CS_LINE(e, "public static readonly int Target = Array.IndexOf(Targets, ",
            "$\"{OS.Name} {OS.Processor}\");");
}

static void write_places(CsEmitter *e, Platforms platforms)
{
    Strings variables = {0}, roots = {0}, folders = {0};
    FOR_EACH (platform, platforms) {
        const Origin *origin = &platform.model->origin;
        LIST_PUSH(e->arena, &variables, string_list(e, origin->variables));
        LIST_PUSH(e->arena, &roots, string_list(e, origin->roots));
        LIST_PUSH(e->arena, &folders, string_list(e, origin->folders));
    }
    CS_LINE(e, "public static readonly string[] Variables = ", by_platform(e, variables), ";");
    CS_LINE(e, "public static readonly string[] Roots = ", by_platform(e, roots), ";");
    CS_LINE(e, "public static readonly string[] Folders = ", by_platform(e, folders), ";");
}

// The three arguments of a Library that name files.
static const char *files_of(CsEmitter *e, Platforms platforms, size_t position)
{
    Strings system_names = {0}, file_names = {0}, opens = {0};
    FOR_EACH (platform, platforms) {
        const LoadedLibrary *library = &platform.libraries[position];
        LIST_PUSH(e->arena, &system_names, string_list(e, library->system_names));
        LIST_PUSH(e->arena, &file_names, string_list(e, library->file_names));
        LIST_PUSH(e->arena, &opens, string_list(e, library->opens));
    }
    return CONCAT(e->arena, by_platform(e, system_names), ", ", by_platform(e, file_names), ", ",
                  by_platform(e, opens));
}

void cs_loader_tables(CsEmitter *e)
{
    Platforms platforms = platforms_of(e->plan);
    CS_LINE(e, cs_support_access(e), " static unsafe partial class Loader");
    cs_open(e);
    write_targets(e, platforms);
    write_places(e, platforms);
    CS_LINE(e, "static readonly Library[] Libraries =");
    CS_LINE(e, "[");
    FOR_EACH (library, e->plan->loading.libraries) {
        CS_LINE(e, "    new(", cs_string(e, library.name), ", ",
                files_of(e, platforms, library_index), library.is_driver ? ", true" : ", false",
                library.falls_through ? ", true," : ", false,");
        e->indent += (size_t)2 * CS_INDENT;
        CS_LINE(e, string_list(e, library.needs), ", ", cs_string(e, library.advice), ",");
        write_symbol_words(e, library_index);
        e->indent -= (size_t)2 * CS_INDENT;
    }
    CS_LINE(e, "];");
    cs_close(e);
    cs_separate(e);
    CS_LINE(e, cs_support_access(e), " static class __Symbols");
    cs_open(e);
    FOR_EACH (callee, e->plan->callees)
        CS_LINE(e, "public static nint ", cs_name(e, name_of(e->plan, callee->decl)), ";");
    cs_close(e);
}
