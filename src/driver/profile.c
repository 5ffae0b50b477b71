// What an SDK's profile contributes to the options, to the parse and to the model.
#include "base/os.h"
#include "base/path.h"
#include "driver/steps.h"
#include "model/lookup.h"

static bool add_profile_pattern(const Run *run, Patterns *patterns, const char *option,
                                const char *text)
{
    return patterns_add(patterns, (Pattern){.text = text, .option = option}, run->diags);
}

const char *regex_for_path(Arena *arena, const char *path)
{
    Buf regex = buf_new(arena);
    backslash_escape(&regex, path_trim(path), "\\^$.|?*+()[]{}");
    return buf_text(&regex);
}

// A header that is not in the current folder is found on the include path.
static const char *regex_for_header(Arena *arena, const char *header)
{
    bool is_searched = os_file_kind(header) == FILE_MISSING;
    return CONCAT(arena, is_searched ? "(.*[/\\\\])?" : "", regex_for_path(arena, header));
}

bool profile_apply_options(Run *run)
{
    Settings *settings = &run->request->settings;
    FilterList *allow = &settings->filter.allow;
    bool takes_allowlists = filter_list_is_empty(allow);
    run->sdk->has_own_headers = run->request->headers.count > 0;
    bool ok = sdk_check_headers(run->sdk, SEVERITY_ERROR, run->diags) &&
              request_apply_profile(run->request, run->sdk->profile->options, takes_allowlists,
                                    run->diags);
    FOR_EACH (library, run->sdk->libraries) {
        // This is applied as an option, so that a saved model keeps it.
        ProfileOption must_use = {"must-use-type", .value = library->status.type};
        if (must_use.value)
            ok = ok && request_apply_profile(run->request, (ProfileOptions){&must_use, 1, 1},
                                             takes_allowlists, run->diags);
        ok = ok &&
             request_apply_profile(run->request, library->options, takes_allowlists, run->diags);
        FOR_EACH (pattern, library->static_functions)
            if (takes_allowlists && settings->wraps_static_functions)
                ok = ok &&
                     add_profile_pattern(run, &allow->functions, "allowlist-function", pattern);
    }
    // What the user's own header declares is wanted, whatever the SDK's names look like.
    if (takes_allowlists && !filter_list_is_empty(allow))
        FOR_EACH (header, run->request->headers)
            ok = ok && add_profile_pattern(run, &allow->files, "allowlist-file",
                                           regex_for_header(run->arena, header));
    return ok;
}

static void add_headers(const Run *run, ParseRequest *parse)
{
    const Sdk *sdk = run->sdk;
    const Profile *profile = sdk->profile;
    // The user's own structs need the C++ layouts too.
    if (sdk->has_own_headers && !profile->cpp_types.count)
        return;
    parse->wrapper_name = profile->wrapper_name;
    parse->wrapper_text = profile->wrapper_text;
    Strings headers = {0};
    strings_extend(run->arena, &headers, profile->wrapper_paths);
    FOR_EACH (library, sdk->found) {
        if (library.header && !library.spec->is_in_wrapper && !sdk->has_own_headers) {
            LIST_PUSH(run->arena, &headers, library.header);
            strings_extend(run->arena, &headers, library.more_headers);
        }
    }
    strings_extend(run->arena, &headers, parse->headers);
    parse->headers = headers;
}

// What these rules name must be read whether or not the allowlists take it in.
static bool has_rules(const Sdk *sdk)
{
    FOR_EACH (library, sdk->libraries)
        if (library->tables.count || library->default_rules.count ||
            library->status.successes.count || library->status.names.count)
            return true;
    return sdk->profile->default_macros.count || sdk->profile->default_rules.count;
}

void profile_add_to_parse(const Run *run, ParseRequest *parse)
{
    Arena *arena = run->arena;
    const Profile *profile = run->sdk->profile;
    add_headers(run, parse);
    if (has_rules(run->sdk))
        parse->filter = NULL;
    FOR_EACH (library, run->sdk->libraries)
        if (library->is_cpp)
            strings_add_once(arena, &parse->clang_arguments, "-xc++");
    strings_extend(arena, &parse->clang_arguments, sdk_include_flags(arena, run->sdk));
    Strings defines = sdk_defines(arena, run->sdk);
    FOR_EACH (define, defines)
        LIST_PUSH(arena, &parse->clang_arguments, CONCAT(arena, "-D", define));
    FOR_EACH (typed, profile->defaults)
        LIST_PUSH(arena, &parse->record_defaults,
                  ((TypedInitializer){typed.type, typed.initializer}));
    FOR_EACH (typed, profile->initializers)
        LIST_PUSH(arena, &parse->macro_types, ((TypedInitializer){typed.type, typed.initializer}));
}

static void take_defaults_from_macros(const Run *run, Model *model)
{
    Patterns patterns = lookup_patterns(run->sdk->profile->default_macros, run->diags);
    Decls decls = model->decls;
    FOR_EACH (decl, decls) {
        const Decl *tag = decl->kind == DECL_CONSTANT ? type_record(decl->type) : NULL;
        if (tag && !tag->record.default_value && patterns_match(&patterns, decl->name))
            decls.items[tag->index]->record.default_value = decl->constant.value;
    }
}

static void list_cpp_types(const Run *run, Model *model)
{
    Patterns patterns = lookup_patterns(run->sdk->profile->cpp_types, run->diags);
    FOR_EACH (decl, model->decls)
        if (decl->kind == DECL_TYPEDEF && patterns_match(&patterns, decl->name))
            LIST_PUSH(run->arena, &model->origin.cpp_types, decl->name);
}

static void add_version_macros(Arena *arena, Origin *origin, const VersionRule *rule)
{
    strings_extend(arena, &origin->version_macros, rule->number);
    strings_extend(arena, &origin->version_macros, rule->parts);
    strings_extend(arena, &origin->version_macros, rule->other_macros);
}

static void list_tables(const Run *run, Origin *origin)
{
    FOR_EACH (library, run->sdk->found) {
        FOR_EACH (table, library.spec->tables) {
            table.library = (unsigned)library_index;
            LIST_PUSH(run->arena, &origin->tables, table);
        }
    }
}

void profile_describe_model(const Run *run, Model *model)
{
    const Sdk *sdk = run->sdk;
    Origin *origin = &model->origin;
    origin->sdk = sdk->profile->name;
    origin->version = sdk->installation->version.text;
    origin->version_number = sdk->installation->version.number;
    add_version_macros(run->arena, origin, &sdk->profile->version);
    FOR_EACH (library, sdk->libraries)
        add_version_macros(run->arena, origin, &library->version);
    link_plan_describe_loading(run->arena, sdk, origin);
    if (model->api) // the rest is about the SDK's own declarations
        return;
    assign_to_libraries(run, model);
    list_cpp_types(run, model);
    take_defaults_from_macros(run, model);
    apply_default_rules(run, model);
    list_tables(run, origin);
}
