// sdkbind doctor: says what was found, where and why. With --sdk it also tries a build.
#include "driver/commands/doctor.h"
#include "base/json_write.h"
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "driver/steps.h"
#include "parse/parse.h"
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
    Strings worked = {0};
    bool has_passed = !run->sdk || doctor_trial(run, &worked);
    if (run->sdk) {
        cJSON *trial = cJSON_AddObjectToObject(report, "trial");
        cJSON_AddBoolToObject(trial, "passed", has_passed);
        json_add_texts(trial, "worked", worked);
        survey_add_messages(trial, "messages", run->diags);
    }
    (run->request->sdk.wants_json ? json_write
                                  : doctor_write_text)(outputs_add(&run->outputs, NULL), report);
    return run_write_outputs(run) && has_passed;
}
