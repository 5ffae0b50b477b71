#include "verify/compiler.h"

#include "base/os.h"
#include "base/text.h"
#include "parse/parse.h"

enum { MOST_LINES_QUOTED = 12 };

Strings environment_words(Arena *arena, const char *variable)
{
    Strings words = {0};
    if (os_getenv(variable))
        shell_split(arena, os_getenv(variable), &words);
    return words;
}

Compiler compiler_from_environment(bool is_cpp, Diags *diags)
{
    Arena *arena = diags->arena;
    Compiler compiler = {.variable = is_cpp ? "CXX" : "CC", .is_cpp = is_cpp, .diags = diags};
    Strings *command = &compiler.command;
    *command = environment_words(arena, compiler.variable);
    if (!command->count)
        LIST_PUSH(arena, command, is_cpp ? "c++" : "cc");
    compiler.name = strings_join(arena, *command, " ");
    strings_extend(arena, command, environment_words(arena, "CPPFLAGS"));
    strings_extend(arena, command, environment_words(arena, is_cpp ? "CXXFLAGS" : "CFLAGS"));
    return compiler;
}

void compiler_take_arguments(Compiler *compiler, Strings clang_arguments)
{
    Arena *arena = compiler->diags->arena;
    strings_extend(arena, &compiler->command,
                   parse_flags_for_compiler(arena, clang_arguments, compiler->is_cpp));
}

static Compilation run_on_files(const Compiler *compiler, const char *input, const char *output,
                                Strings arguments, Buf *result)
{
    Arena *arena = compiler->diags->arena;
    Strings command = {0};
    strings_extend(arena, &command, compiler->command);
    LIST_PUSH(arena, &command, input);
    LIST_PUSH(arena, &command, "-o");
    LIST_PUSH(arena, &command, output);
    strings_extend(arena, &command, arguments);
    // We read the compiler's messages, so they must have no colours.
    LIST_PUSH(arena, &command, "-fdiagnostics-color=never");
    os_setenv("LC_ALL", "C");
    int status = os_run(command, result);
    if (status < 0) {
        diag_hint(diag_error(compiler->diags, NOWHERE, "cannot run the compiler '%s': %s",
                             compiler->name, os_error()),
                  "set %s to gcc, clang or another compiler that takes their options",
                  compiler->variable);
        return NOT_RUN;
    }
    if (status > 0)
        return REJECTED;
    result->length = 0;
    os_read_file(output, SIZE_MAX, result);
    return COMPILED;
}

Compilation compiler_run(const Compiler *compiler, const Buf *source, Strings arguments,
                         Buf *result)
{
    Arena *arena = compiler->diags->arena;
    // A compiler looks for a quoted header beside the source first, so nothing else may be there.
    const char *folder = os_temporary_folder(arena, NULL);
    const char *suffix = compiler->is_cpp ? ".cpp" : ".c";
    const char *input = folder ? os_temporary_file(arena, folder, suffix) : NULL;
    const char *output = input ? os_temporary_file(arena, folder, ".out") : NULL;
    Compilation compilation = NOT_RUN;
    if (output && os_write_file(input, source))
        compilation = run_on_files(compiler, input, output, arguments, result);
    else
        diag_hint(
            diag_error(compiler->diags, NOWHERE, "cannot write a temporary file: %s", os_error()),
            "set TMPDIR to a folder that can be written to");
    if (output)
        os_remove_temporary(output);
    if (input)
        os_remove_temporary(input);
    if (folder)
        os_remove_temporary(folder);
    return compilation;
}

Diag *compiler_report(const Compiler *compiler, const char *failure, const char *messages)
{
    Arena *arena = compiler->diags->arena;
    Diag *diag = diag_error(compiler->diags, NOWHERE, "'%s' %s", compiler->name, failure);
    Strings lines = strings_split(arena, messages, "\r\n");
    FOR_EACH (line, lines)
        if (line_index < MOST_LINES_QUOTED)
            diag_detail(diag, "%s", text_printable(arena, line));
    return diag;
}
