#include "cli/source.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/source_sdk.h"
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

bool source_load(Run *run, ReadScope scope)
{
    Settings *settings = &run->config->settings;
    if (!run->config->operands.count && !run->config->sdk.name) {
        diag_hint(diag_usage(run->diags, "there is nothing to read"),
                  "name a header, or an SDK with --sdk; --help shows examples");
        return false;
    }
    if (!run_find_sdk(run) || (run->sdk && !source_apply_profile(run)))
        return false;
    if (settings->wrapper_suffix &&
        !text_is_identifier(CONCAT(run->arena, "x", settings->wrapper_suffix))) {
        diag_usage(run->diags, "--wrap-static-fns-suffix must be letters, digits and underscores");
        return false;
    }

    ParseRequest request = make_request(run, scope);
    ParseResult result = parse_headers(run->arena, &request, run->diags);
    if (!result.model)
        return false;
    run->model = result.model;
    run->model->origin.title = title_of(run);
    if (run->sdk)
        source_describe_sdk(run);
    add_files(run, result.files);
    strings_extend(run->arena, &run->read.variables, result.variables);
    select_declarations(run->arena, run->model, &settings->filter);
    return filter_report(&settings->filter, run->diags);
}

const char *source_preamble(const Run *run)
{
    Buf out = buf_new(run->arena);
    ParseRequest request = make_request(run, READ_SELECTED);
    Strings defines = run->sdk ? sdk_defines(run->arena, run->sdk) : (Strings){0};
    FOR_EACH (define, defines) {
        int length = (int)strcspn(define, "=");
        buf_printf(&out, "#ifndef %.*s\n#define %.*s %s\n#endif\n", length, define, length, define,
                   define[length] ? define + length + 1 : "1");
    }
    if (request.wrapper_text)
        buf_puts(&out, request.wrapper_text);
    FOR_EACH (header, request.headers)
        parse_write_include(&out, header);
    return buf_text(&out);
}
