#include "cli/bindgen.h"

#include "base/os.h"
#include "base/text.h"
#include "cli/bindgen_model.h"
#include "cli/own_items.h"
#include "cli/rust_usage.h"
#include "cli/rustfmt.h"

// The first variable that is set counts, from the most particular.
static bool read_extra_arguments(Run *run)
{
    static const char general[] = "BINDGEN_EXTRA_CLANG_ARGS";
    const char *target = run->config->target ? run->config->target : os_getenv("TARGET");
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
        if (shell_split(run->arena, value, &run->config->clang_arguments))
            return true;
        diag_error(run->diags, NOWHERE, "%s has a quote that is never closed", name);
        return false;
    }
    return true;
}

bool bindgen_begin(Run *run)
{
    Config *config = run->config;
    if (config->bindgen.callbacks) {
        config->settings.callbacks = callbacks_open(config->bindgen.callbacks, run->diags);
        if (!config->settings.callbacks)
            return false;
    }
    return config->models.count || read_extra_arguments(run);
}

bool bindgen_reads_everything(const Run *run)
{
    const Callbacks *callbacks = run->config->settings.callbacks;
    // A new name may be the one that an allowlist matches.
    return callbacks_want(callbacks, QUESTION_FUNC_MACRO) ||
           callbacks_want(callbacks, QUESTION_STR_MACRO) ||
           callbacks_want(callbacks, QUESTION_INT_MACRO) ||
           callbacks_want(callbacks, QUESTION_NAME_OVERRIDE);
}

bool bindgen_edit_model(Run *run)
{
    if (!rust_usage_check(run) || !own_items_read(run))
        return false;
    bindgen_show_macros(run);
    bindgen_choose_symbols(run);
    return true;
}

// The filters have reported theirs already.
static bool report_unused_patterns(const Run *run)
{
    const Settings *settings = &run->config->settings;
    const RustSettings *rust = &settings->rust;
    const struct {
        const Patterns *first;
        size_t count;
    } lists[] = {
        {&settings->must_use_types, 1},
        {settings->enums, COUNT(settings->enums)},
        {rust->aliases, COUNT(rust->aliases)},
        {rust->unions, COUNT(rust->unions)},
        {&rust->without_copy, 1},
        {&rust->without_debug, 1},
        {&rust->without_default, 1},
        {&rust->without_hash, 1},
        {&rust->without_partial_eq, 1},
    };
    bool ok = true;
    for (size_t i = 0; i < COUNT(lists); i++)
        for (size_t j = 0; j < lists[i].count; j++)
            ok &= filter_report_patterns(&settings->filter, &lists[i].first[j], run->diags);
    Rules rules = {0};
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH (rule, rust->derives[kind])
            LIST_PUSH(run->arena, &rules, rule);
        FOR_EACH (rule, rust->attributes[kind])
            LIST_PUSH(run->arena, &rules, rule);
    }
    FOR_EACH (rule, rust->abis)
        LIST_PUSH(run->arena, &rules, rule);
    FOR_EACH (rule, rules)
        ok &= filter_report_patterns(&settings->filter, &rule->names, run->diags);
    return ok;
}

bool bindgen_finish(Run *run)
{
    Callbacks *callbacks = run->config->settings.callbacks;
    const char *configuration = run->config->bindgen.rustfmt_configuration;
    if (configuration && os_file_kind(configuration) == FILE_REGULAR)
        LIST_PUSH(run->arena, &run->read.files, configuration);
    FOR_EACH (file, run->read.files)
        ASK(callbacks, QUESTION_INCLUDE_FILE, file);
    FOR_EACH (variable, run->read.variables)
        ASK(callbacks, QUESTION_READ_ENV_VAR, variable);
    // A question that got no answer has only left an error.
    return report_unused_patterns(run) && !run->diags->error_count && rustfmt_outputs(run);
}
