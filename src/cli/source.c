#include "cli/source.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/bindgen.h"
#include "cli/misplaced.h"
#include "cli/preamble.h"
#include "cli/saved_options.h"
#include "cli/source_saved.h"
#include "cli/source_sdk.h"
#include "model/saved.h"
#include "pass/select.h"

static ParseRequest make_request(const Run *run, ReadScope scope)
{
    const Config *config = run->config;
    ParseRequest request = {.filter = scope == READ_SELECTED ? &config->settings.filter : NULL,
                            .wants_comments = !config->settings.no_doc_comments};
    strings_extend(run->arena, &request.headers, config->operands);
    if (run->sdk)
        source_add_sdk_to_request(run, &request);
    strings_extend(run->arena, &request.clang_arguments, config->clang_arguments);
    if (run->has_named_target)
        LIST_PUSH(run->arena, &request.clang_arguments,
                  CONCAT(run->arena, "--target=", run->target.triple));
    return request;
}

static const char *title_of(const Run *run)
{
    Strings names = {0};
    FOR_EACH (header, run->config->operands)
        LIST_PUSH(run->arena, &names, path_name(header));
    if (run->sdk)
        LIST_PUSH(run->arena, &names, sdk_title(run->arena, run->sdk));
    return text_printable(run->arena, strings_join(run->arena, names, ", "));
}

static void add_files(Run *run, Strings files)
{
    Strings before = run->read.files;
    FOR_EACH (file, files)
        if (!strings_contain(before, file))
            LIST_PUSH(run->arena, &run->read.files, file);
}

static bool check_wrapper_suffix(const Run *run)
{
    const char *suffix = run->config->settings.wrapper_suffix;
    if (!suffix || text_is_identifier(CONCAT(run->arena, "x", suffix)))
        return true;
    diag_usage(run->diags, "--wrap-static-fns-suffix must be letters, digits and underscores");
    return false;
}

static bool load_headers(Run *run, ReadScope scope)
{
    if (!run->config->operands.count && !run->config->sdk.name) {
        diag_hint(diag_usage(run->diags, "there is nothing to read"),
                  "name a header, or an SDK with --sdk; --help shows examples");
        return false;
    }
    if (!misplaced_check_headers(run->config, run->diags) || !run_find_sdk(run) ||
        (run->sdk && !source_apply_profile(run)) || !check_wrapper_suffix(run))
        return false;

    ParseRequest request =
        make_request(run, bindgen_reads_everything(run) ? READ_EVERYTHING : scope);
    ParseResult result = parse_headers(run->arena, &request, run->diags);
    if (!result.model)
        return false;
    run->model = result.model;
    run->model->origin.title = title_of(run);
    if (run->sdk)
        source_describe_sdk(run);
    add_files(run, result.files);
    strings_extend(run->arena, &run->read.variables, result.variables);
    if (!bindgen_edit_model(run))
        return false;
    select_declarations(run->arena, run->model, &run->config->settings.filter);
    return true;
}

static bool load_saved(Run *run, ReadScope scope)
{
    Strings paths = run->config->models;
    if (paths.count > 1) {
        diag_usage(run->diags, "this command takes only one --from");
        return false;
    }
    add_files(run, paths);
    os_expect_large_heap();
    return source_check_saved_usage(run) && run_find_sdk(run) &&
           source_open_saved(run, paths.items[0], scope) && check_wrapper_suffix(run);
}

bool source_load(Run *run, ReadScope scope)
{
    return bindgen_begin(run) &&
           (run->config->models.count ? load_saved(run, scope) : load_headers(run, scope)) &&
           filter_report(&run->config->settings.filter, run->diags);
}

bool source_load_versions(Run *run, Runs *into)
{
    Strings paths = run->config->models;
    add_files(run, paths);
    os_expect_large_heap();
    if (!bindgen_begin(run) || !source_check_saved_usage(run) || !run_find_sdk(run))
        return false;
    FOR_EACH (path, paths) {
        Run *version = ARENA_NEW(run->arena, Run);
        *version = *run;
        version->config = &version->arguments.config;
        LIST_PUSH(run->arena, into, version);
        if (!source_open_saved(version, path, READ_SELECTED) ||
            !source_check_comparable(into->items[0], paths.items[0], version, path))
            return false;
    }
    return filter_report(&run->config->settings.filter, run->diags);
}

static Strings preamble_of(const Run *run, bool is_portable)
{
    if (run->config->models.count)
        return run->model->origin.preamble;
    ParseRequest request = make_request(run, READ_SELECTED);
    Strings defines = run->sdk ? sdk_defines(run->arena, run->sdk) : (Strings){0};
    if (is_portable)
        defines = preamble_defines_to_save(defines, run->diags);
    return preamble_make(run->arena, defines, &request, is_portable);
}

const char *source_preamble(const Run *run)
{
    return preamble_text(run->arena, preamble_of(run, false));
}

void source_save(Run *run, const char *path)
{
    Model model = *run->model;
    model.origin.preamble = preamble_of(run, true);
    saved_options_record(run, &model.origin);
    model_save(outputs_add(&run->outputs, path), &model);
}
