// The trial of `doctor --sdk`: compiles and links a program, and has each library do some real work
// where its profile knows of work that needs no device.
#include "base/os.h"
#include "base/text.h"
#include "driver/commands/doctor.h"
#include "driver/steps.h"
#include "sdk/link_flags.h"
#include "verify/compiler.h"

// Reports a failure with the fix. `made` gets the compiler's output.
static bool try_step(const Compiler *compiler, const Buf *source, Strings arguments, Buf *made,
                     const char *failure, const char *fix)
{
    *made = buf_new(source->arena);
    Compilation compilation = compiler_run(compiler, source, arguments, made);
    if (compilation == REJECTED)
        diag_hint(compiler_report(compiler, failure, buf_text(made)), "%s", fix);
    return compilation == COMPILED;
}

// It needs each library's trial function, if this version declares that.
static void write_main(Buf *source, const Sdk *sdk, const char *declarations)
{
    buf_puts(source, "int main(void)\n{\n    void (*volatile function)(void) = 0;\n");
    FOR_EACH (library, sdk->libraries)
        if (library->trial_function && strstr(declarations, library->trial_function))
            BUF_CAT(source, "    function = (void (*)(void))", library->trial_function, ";\n");
    buf_puts(source, "    return function == 0;\n}\n");
}

static bool is_for_this_machine(const Run *run)
{
    Target host = target_host(run->arena);
    return host.os == run->target.os && target_is(&run->target, host.arch);
}

// `as_needed` says whether the linker passes over a library that the program does not call.
static Strings linker_arguments(const Run *run, const LinkPlan *plan, const char *as_needed)
{
    Strings arguments = environment_words(run->arena, "LDFLAGS");
    if (run->target.os == OS_LINUX)
        LIST_PUSH(run->arena, &arguments, as_needed);
    strings_extend(run->arena, &arguments, link_linker_flags(run->arena, plan));
    return arguments;
}

// Returns the program's exit status, or -1 if it did not run to its end.
static int run_program(const Buf *program, const LinkPlan *plan, Buf *output)
{
    Arena *arena = program->arena;
    if (plan->dll_folders.count && os_getenv("PATH"))
        os_setenv("PATH", CONCAT(arena, strings_join(arena, plan->dll_folders, ";"), ";",
                                 os_getenv("PATH")));
    const char *path = os_temporary_file(arena, NULL, ".exe");
    bool is_ready = path && os_write_file(path, program) && os_make_executable(path);
    int status = is_ready ? os_run((Strings){&path, 1, 1}, output) : -1;
    if (status < 0)
        BUF_CAT(output, "\nthe program did not finish: ", os_error());
    if (path)
        os_remove_temporary(path);
    return status;
}

// A failure is only a warning for a library that merely came along with the default one.
static bool try_work(const Run *run, const LinkPlan *plan, const Compiler *compiler,
                     const SdkLibrary *library, Strings *worked)
{
    Arena *arena = run->arena;
    Buf source = buf_new(arena), program, output = buf_new(arena);
    BUF_CAT(&source, source_preamble(run, NULL), "#include <stdio.h>\nint main(void)\n{\n",
            strings_join(arena, library->trial_code, "\n"), "\n}\n");
    // The program must start on a machine with no driver.
    if (!try_step(compiler, &source, linker_arguments(run, plan, "-Wl,--as-needed"), &program,
                  CONCAT(arena, "cannot build the trial of '", library->name, "'"),
                  "reinstall that library, or choose another root"))
        return false;
    if (run_program(&program, plan, &output) == 0) {
        LIST_PUSH(arena, worked, library->name);
        return true;
    }
    bool is_wanted = run->sdk->options->libraries.count || library == run->sdk->libraries.items[0];
    Diag *diag = (is_wanted ? diag_error : diag_warn)(
        run->diags, NOWHERE, "the library '%s' links, but does not work", library->name);
    Strings lines = strings_split(arena, buf_text(&output), "\r\n");
    FOR_EACH (line, lines)
        diag_detail(diag, "%s", line);
    diag_hint(diag, "reinstall it: a file that it opens may be missing, or of another release");
    return !is_wanted;
}

static bool compile_and_link(const Run *run, const LinkPlan *plan, const Compiler *compiler,
                             Strings *worked)
{
    Arena *arena = run->arena;
    const char *title = sdk_title(arena, run->sdk);
    const char *failure = CONCAT(arena, "cannot compile the headers of ", title);
    const char *fix = "install what it misses, or name in CC a compiler that this version supports";
    Buf source = buf_new(arena), made;
    buf_puts(&source, source_preamble(run, NULL));
    if (!try_step(compiler, &source, strings_split(arena, "-E", " "), &made, failure, fix))
        return false;
    const char *declarations = buf_text(&made);
    write_main(&source, plan->sdk, declarations);
    // What each library needs in turn must be there too.
    bool ok = try_step(compiler, &source, strings_split(arena, "-c", " "), &made, failure, fix) &&
              try_step(compiler, &source, linker_arguments(run, plan, "-Wl,--no-as-needed"), &made,
                       CONCAT(arena, "cannot link a program to ", title),
                       "install or reinstall the library that it names, or choose another root");
    FOR_EACH (library, plan->sdk->libraries) {
        bool is_declared =
            !library->trial_function || strstr(declarations, library->trial_function);
        if (library->trial_code.count && is_declared && is_for_this_machine(run))
            ok = ok && try_work(run, plan, compiler, library, worked);
    }
    return ok;
}

bool doctor_trial(Run *run, Strings *worked)
{
    Arena *arena = run->arena;
    if (!packages_locate_sdk(run) || !sdk_check_headers(run->sdk, SEVERITY_ERROR, run->diags))
        return false;
    const LinkPlan *found = linking_plan(run);
    if (!found)
        return false;
    bool is_cpp = false;
    FOR_EACH (library, run->sdk->libraries)
        is_cpp |= library->is_cpp;
    Compiler compiler = compiler_from_environment(is_cpp, run->diags);
    if (!os_getenv(compiler.variable) && !is_for_this_machine(run)) {
        diag_hint(diag_error(run->diags, NOWHERE, "the trial needs a compiler for %s",
                             run->target.triple),
                  "name one in %s", compiler.variable);
        return false;
    }
    LinkPlan plan = link_plan_for_gcc(arena, found);
    compiler_take_arguments(&compiler, run->request->clang_arguments);
    LIST_PUSH(arena, &compiler.command, "-w"); // so that a failure's report starts with its cause
    strings_extend(arena, &compiler.command, link_compile_flags(arena, &plan));
    return compile_and_link(run, &plan, &compiler, worked);
}
