// Gets a model by parsing headers.
#include "base/os.h"
#include "base/path.h"
#include "driver/preamble.h"
#include "driver/steps.h"

// As in bindgen, the variable for the target comes before the general one, and only one counts.
static bool read_extra_arguments(Run *run)
{
    static const char general[] = "BINDGEN_EXTRA_CLANG_ARGS";
    const char *target = run->request->target ? run->request->target : os_getenv("TARGET");
    Strings names = {0};
    if (target) {
        char *underscored = CONCAT(run->arena, general, "_", target);
        for (char *dash = underscored; (dash = strchr(dash, '-'));)
            *dash = '_';
        LIST_PUSH(run->arena, &names, CONCAT(run->arena, general, "_", target));
        strings_add_once(run->arena, &names, underscored);
    }
    LIST_PUSH(run->arena, &names, general);
    FOR_EACH (name, names) {
        LIST_PUSH(run->arena, &run->read.variables, name);
        const char *value = os_getenv(name);
        if (!value)
            continue;
        if (shell_split(run->arena, value, &run->request->clang_arguments))
            return true;
        diag_error(run->diags, NOWHERE, "%s has a quote that is never closed", name);
        return false;
    }
    return true;
}

// A saved model keeps them for a later run.
static bool needs_roles(const Run *run)
{
    bool is_saved = !run->destinations.count;
    FOR_EACH (destination, run->destinations)
        is_saved |= !destination->language;
    return is_saved || run->request->settings.is_idiomatic || run->purpose == PURPOSE_EXPLAIN;
}

static ParseRequest make_parse_request(const Run *run, bool reads_everything)
{
    const Request *request = run->request;
    ParseRequest parse = {.allowed = &request->settings.filter.allow,
                          .filter = reads_everything ? NULL : &request->settings.filter,
                          .wants_comments = !request->settings.no_doc_comments,
                          .ignores_annotations = !needs_roles(run)};
    strings_extend(run->arena, &parse.headers, request->headers);
    if (run->sdk)
        profile_add_to_parse(run, &parse);
    strings_extend(run->arena, &parse.clang_arguments, request->clang_arguments);
    parse.target = run->has_named_target ? &run->target : NULL;
    // A user's own headers may test the C library's macros, and quietly mean something else.
    bool is_built_in = run->sdk && (parse.wrapper_text || !run->sdk->profile->files.count);
    parse.may_lack_c_library = is_built_in && !request->headers.count;
    return parse;
}

// With no filter, something must be shown everything. A pattern that names a forgotten macro would
// seem to match nothing.
static bool may_forget_macros(const Filter *filter)
{
    return filter && (filter->tolerates_unused || (filter_list_is_empty(&filter->allow) &&
                                                   filter_list_is_empty(&filter->block)));
}

static void add_languages_to_parse(const Run *run, ParseRequest *parse)
{
    FOR_EACH (destination, run->destinations) {
        const Language *language = destination->language;
        if (!language)
            continue;
        parse->marker = language->comment_marker ? language->comment_marker : parse->marker;
        if (run->destinations.count > 1)
            continue;
        LanguageSetup setup = request_setup(run->request, language, run->diags);
        parse->rewrite_macro = language->macro_rewriter ? language->macro_rewriter(&setup) : NULL;
        parse->rewrite_context = setup.own_settings;
        parse->wants_only_arithmetic = may_forget_macros(parse->filter) &&
                                       language->binds_only_arithmetic &&
                                       language->binds_only_arithmetic(&setup);
    }
}

static const char *title_of(const Run *run)
{
    Strings names = {0};
    FOR_EACH (header, run->request->headers)
        LIST_PUSH(run->arena, &names, path_name(header));
    if (run->sdk)
        LIST_PUSH(run->arena, &names, sdk_title(run->arena, run->sdk));
    return text_printable(run->arena, strings_join(run->arena, names, ", "));
}

static ParseResult parse_as_asked(Run *run, ParseRequest parse)
{
    if (run->request->shim_path)
        return shim_parse(run, parse);
    if (text_ends_with(run->target.triple, "_ilp32"))
        return parse_for_ilp32(run, parse);
    return parse_headers(run->arena, &parse, run->diags);
}

bool load_headers(Run *run)
{
    if (!run->request->headers.count && !run->request->sdk.name) {
        diag_hint(diag_usage(run->diags, "there is nothing to read"),
                  "name a header, or an SDK with --sdk; --help shows examples");
        return false;
    }
    if (!read_extra_arguments(run) || !expand_compiler_flags(run) || !run_find_sdk(run) ||
        (run->sdk && !profile_apply_options(run)) || !shim_check_usage(run))
        return false;

    // An editor may give something the name that an allowlist matches.
    ParseRequest parse = make_parse_request(run, run->purpose == PURPOSE_EXPLAIN ||
                                                     pipeline_editor(run, run->request, NULL));
    add_languages_to_parse(run, &parse);
    parse.translates_macros = pipeline_wants_translations(run);
    parse.translates_inline_functions =
        parse.translates_macros && !run->request->settings.wraps_static_functions;
    parse.macro_prototypes = run->request->settings.macro_prototypes;
    ParseResult result = parse_as_asked(run, parse);
    if (!result.model)
        return false;
    result.model->origin.title = title_of(run);
    // Bindings over a shim load only that, but a package must find the SDK to build it.
    if (run->sdk && (!result.model->api || run->request->package_name))
        profile_describe_model(run, result.model);
    run_note_files(run, result.files);
    strings_extend(run->arena, &run->read.variables, result.variables);

    Source *source = ARENA_NEW(run->arena, Source);
    *source = (Source){.model = result.model, .request = run->request};
    LIST_PUSH(run->arena, &run->sources, source);
    return true;
}

Strings source_preamble_lines(const Run *run, const Source *source, bool is_portable)
{
    if (source && source->path)
        return source->model->origin.preamble;
    ParseRequest parse = make_parse_request(run, false);
    Strings defines = run->sdk ? sdk_defines(run->arena, run->sdk) : (Strings){0};
    if (is_portable)
        defines = preamble_defines_to_save(compiler_defines(run), run->diags);
    return preamble_make(run->arena, defines, &parse, is_portable);
}

const char *source_preamble(const Run *run, const Source *source)
{
    return preamble_text(run->arena, source_preamble_lines(run, source, false));
}
