// sdkbind doctor: says what was found, where and why. With --sdk it also tries a build.
#include "base/json_write.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "driver/commands/doctor_text.h"
#include "driver/steps.h"
#include "parse/parse.h"
#include "sdk/link_flags.h"
#include "sdk/survey.h"
#include "verify/compiler.h"

static void add_libclang(Arena *arena, cJSON *object)
{
    Diags diags = {.arena = arena};
    const LibclangInfo *libclang = libclang_load(arena, &diags);
    json_add_text(object, "path", libclang ? libclang->path : NULL);
    json_add_text(object, "version", libclang ? libclang->version : NULL);
    if (libclang && !libclang->resource_directory)
        diag_hint(diag_error(&diags, NOWHERE, "its own headers, such as stddef.h, are missing"),
                  "install its clang package");
    survey_add_messages(object, "errors", &diags);
}

static void add_compiler(Arena *arena, cJSON *object)
{
    Diags diags = {.arena = arena};
    Compiler compiler = compiler_from_environment(false, &diags);
    const char *program = compiler.command.items[0];
    LIST_PUSH(arena, &compiler.command, "--version");
    Buf output = buf_new(arena);
    int status = os_run(compiler.command, &output);
    Strings lines = strings_split(arena, buf_text(&output), "\r\n");
    if (status < 0)
        diag_hint(diag_error(&diags, NOWHERE, "cannot run '%s': %s", compiler.name, os_error()),
                  "install gcc or clang, or name a compiler in CC");
    else if (!strchr(program, '/'))
        program = path_find_program(arena, program);
    json_add_text(object, "path", status < 0 ? NULL : program);
    json_add_text(object, "version", status == 0 && lines.count ? lines.items[0] : NULL);
    survey_add_messages(object, "errors", &diags);
}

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

static bool compile_and_link(const Run *run, const Sdk *linked, const Compiler *compiler,
                             Strings link_flags)
{
    Arena *arena = run->arena;
    const char *title = sdk_title(arena, run->sdk);
    const char *failure = CONCAT(arena, "cannot compile the headers of ", title);
    const char *fix = "install what it misses, or name in CC a compiler that this version supports";
    Buf source = buf_new(arena), made;
    buf_puts(&source, source_preamble(run, NULL));
    if (!try_step(compiler, &source, strings_split(arena, "-E", " "), &made, failure, fix))
        return false;
    write_main(&source, linked, buf_text(&made));
    return try_step(compiler, &source, strings_split(arena, "-c", " "), &made, failure, fix) &&
           try_step(compiler, &source, link_flags, &made,
                    CONCAT(arena, "cannot link a program to ", title),
                    "install or reinstall the library that it names, or choose another root");
}

static bool try_build(Run *run)
{
    Arena *arena = run->arena;
    if (!packages_locate_sdk(run) || !sdk_check_headers(run->sdk, SEVERITY_ERROR, run->diags))
        return false;
    const LinkPlan *found = linking_plan(run);
    if (!found)
        return false;
    Target host = target_host(arena);
    if (!os_getenv("CC") && (host.os != run->target.os || !target_is(&run->target, host.arch))) {
        diag_hint(diag_error(run->diags, NOWHERE, "the trial needs a compiler for %s",
                             run->target.triple),
                  "name one in CC");
        return false;
    }
    LinkPlan plan = link_plan_for_gcc(arena, found);
    Compiler compiler = compiler_from_environment(false, run->diags);
    compiler_take_arguments(&compiler, run->request->clang_arguments);
    LIST_PUSH(arena, &compiler.command, "-w"); // so that a failure's report starts with its cause
    strings_extend(arena, &compiler.command, link_compile_flags(arena, &plan));
    Strings link = environment_words(arena, "LDFLAGS");
    // Otherwise the linker passes over a library that the trial does not call, and what that needs.
    if (run->target.os == OS_LINUX)
        LIST_PUSH(arena, &link, "-Wl,--no-as-needed");
    strings_extend(arena, &link, link_linker_flags(arena, &plan));
    return compile_and_link(run, plan.sdk, &compiler, link);
}

bool run_doctor(Run *run)
{
    Arena *arena = run->arena;

    if (run->request->clang_arguments.count && !run->request->sdk.name) {
        diag_usage(run->diags, "arguments after '--' are for the trial build, which needs --sdk");
        return false;
    }
    if (!run_open_sdk(run))
        return false;
    Sdks sdks = {0};
    Strings names = run->sdk ? (Strings){0} : profile_built_in_names(arena);
    FOR_EACH (name, names) {
        SdkOptions *options = ARENA_NEW(arena, SdkOptions);
        options->name = name;
        LIST_PUSH(arena, &sdks, sdk_open(arena, options, run->diags));
    }
    if (run->sdk) {
        run->sdk->profile = packages_guided_profile(run);
        LIST_PUSH(arena, &sdks, run->sdk);
    }

    cJSON *report = cJSON_CreateObject();
    json_add_text(report, "sdkbind", SDKBIND_VERSION);
    json_add_text(report, "target", run->target.triple);
    add_compiler(arena, cJSON_AddObjectToObject(report, "compiler"));
    add_libclang(arena, cJSON_AddObjectToObject(report, "libclang"));
    cJSON_AddItemToObject(report, "torch", survey_torch(arena, sdks));
    cJSON *surveys = cJSON_AddArrayToObject(report, "sdks");
    FOR_EACH (sdk, sdks)
        survey_sdk(arena, json_append_object(surveys), sdk, &run->target);
    bool has_passed = !run->sdk || try_build(run);
    if (run->sdk) {
        cJSON *trial = cJSON_AddObjectToObject(report, "trial");
        cJSON_AddBoolToObject(trial, "passed", has_passed);
        survey_add_messages(trial, "messages", run->diags);
    }
    (run->request->sdk.wants_json ? json_write
                                  : doctor_write_text)(outputs_add(&run->outputs, NULL), report);
    return run_write_outputs(run) && has_passed;
}
