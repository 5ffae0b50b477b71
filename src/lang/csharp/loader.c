// The loader's methods that users call, and the tables that say where to find each symbol.
#include "lang/csharp/emitter.h"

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

static void write_target(CsEmitter *e)
{
    const Target *target = &e->plan->model->target;
    CS_LINE(e, "public const string TargetTriple = ", cs_string(e, target->triple), ";");
    CS_LINE(e, "public const string TargetSystem = \"", target_os_names[target->os], "\";");
    CS_LINE(e, "public const string TargetProcessor = ", cs_string(e, target->arch), ";");
}

void cs_loader_tables(CsEmitter *e)
{
    const Origin *origin = &e->plan->model->origin;
    CS_LINE(e, "file static unsafe partial class Loader");
    cs_open(e);
    write_target(e);
    CS_LINE(e, "public static readonly string[] Variables = ", string_list(e, origin->variables),
            ";");
    CS_LINE(e, "public static readonly string[] Roots = ", string_list(e, origin->roots), ";");
    CS_LINE(e, "public static readonly string[] Folders = ", string_list(e, origin->folders), ";");
    CS_LINE(e, "static readonly Library[] Libraries =");
    CS_LINE(e, "[");
    FOR_EACH (library, e->plan->loading.libraries) {
        CS_LINE(e, "    new(", cs_string(e, library.name), ", ",
                string_list(e, library.system_names), ", ", string_list(e, library.file_names),
                ", ", string_list(e, library.opens), library.is_driver ? ", true" : ", false",
                library.falls_through ? ", true," : ", false,");
        e->indent += (size_t)2 * CS_INDENT;
        CS_LINE(e, cs_string(e, library.advice), ",");
        write_symbol_words(e, library_index);
        e->indent -= (size_t)2 * CS_INDENT;
    }
    CS_LINE(e, "];");
    cs_close(e);
    cs_separate(e);
    CS_LINE(e, "file static class __Symbols");
    cs_open(e);
    FOR_EACH (callee, e->plan->callees)
        CS_LINE(e, "public static nint ", cs_name(e, name_of(e->plan, callee->decl)), ";");
    cs_close(e);
}
