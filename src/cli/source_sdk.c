#include "cli/source_sdk.h"

#include "base/text.h"

static bool add_profile_pattern(Run *run, Patterns *patterns, const char *option, const char *text)
{
    return patterns_add(patterns, (Pattern){.text = text, .option = option}, run->diags);
}

static const char *regex_for_path(Arena *arena, const char *path)
{
    Buf regex = buf_new(arena);
    while (text_starts_with(path, "./"))
        path += 2;
    for (; *path; path++) {
        if (is_one_of(*path, "\\^$.|?*+()[]{}"))
            buf_putc(&regex, '\\');
        buf_putc(&regex, *path);
    }
    return buf_text(&regex);
}

bool source_apply_profile(Run *run)
{
    Settings *settings = &run->config->settings;
    FilterList *allow = &settings->filter.allow;
    bool takes_allowlists = filter_list_is_empty(allow);
    bool ok = options_apply_profile(&run->arguments, run->sdk->profile->options, takes_allowlists,
                                    run->diags);
    FOR_EACH (library, run->sdk->libraries) {
        ok = ok &&
             options_apply_profile(&run->arguments, library->options, takes_allowlists, run->diags);
        FOR_EACH (pattern, library->static_functions)
            if (takes_allowlists && settings->wraps_static_functions)
                ok = ok &&
                     add_profile_pattern(run, &allow->functions, "allowlist-function", pattern);
    }
    // What the user's own header declares is wanted, whatever the SDK's names look like.
    if (takes_allowlists && !filter_list_is_empty(allow))
        FOR_EACH (header, run->config->operands)
            ok = ok && add_profile_pattern(run, &allow->files, "allowlist-file",
                                           regex_for_path(run->arena, header));
    return ok;
}

void source_add_sdk_to_request(const Run *run, ParseRequest *request)
{
    Arena *arena = run->arena;
    const Profile *profile = run->sdk->profile;
    if (!request->headers.count && profile->wrapper_text) {
        request->wrapper_name = profile->wrapper;
        request->wrapper_text = profile->wrapper_text;
    } else if (!request->headers.count) {
        LIST_PUSH(arena, &request->headers, profile->wrapper);
    }
    strings_extend(arena, &request->clang_arguments, sdk_include_flags(arena, run->sdk));
    Strings defines = sdk_defines(arena, run->sdk);
    FOR_EACH (define, defines)
        LIST_PUSH(arena, &request->clang_arguments, CONCAT(arena, "-D", define));
    FOR_EACH (typed, profile->defaults)
        LIST_PUSH(arena, &request->record_defaults,
                  ((TypedInitializer){typed.type, typed.initializer}));
    FOR_EACH (typed, profile->initializers)
        LIST_PUSH(arena, &request->macro_types,
                  ((TypedInitializer){typed.type, typed.initializer}));
}

void source_describe_sdk(const Run *run)
{
    Origin *origin = &run->model->origin;
    origin->sdk = run->sdk->profile->name;
    origin->version = run->sdk->installation->version.text;
}
