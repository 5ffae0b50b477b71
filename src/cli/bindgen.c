#include "cli/bindgen.h"

#include "base/os.h"
#include "base/text.h"
#include "cli/bindgen_model.h"
#include "cli/destinations.h"
#include "cli/own_items.h"
#include "emit/languages.h"

// Splits as a POSIX shell does, with no expansion. Returns false if a quote is left open.
static bool split_words(Arena *arena, const char *at, Strings *words)
{
    static const char blanks[] = " \t\r\n";
    while (*(at += strspn(at, blanks))) {
        Buf word = buf_new(arena);
        char quote = '\0';
        for (; *at && (quote || !is_one_of(*at, blanks)); at++) {
            if (quote ? *at == quote : is_one_of(*at, "\"'"))
                quote = (char)(quote ? '\0' : *at);
            else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
                buf_putc(&word, *++at);
            else
                buf_putc(&word, *at);
        }
        if (quote)
            return false;
        LIST_PUSH(arena, words, buf_text(&word));
    }
    return true;
}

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
        if (split_words(run->arena, value, &run->config->clang_arguments))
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

static bool needs_rust(const Run *run, unsigned minor, const char *what)
{
    const RustSettings *rust = &run->config->settings.rust;
    if (rust_is_at_least(rust, minor))
        return true;
    diag_usage(run->diags, "%s needs Rust 1.%u, but --rust-target is 1.%u", what, minor,
               rust->target);
    return false;
}

static bool check_abi(const Run *run, const char *abi)
{
    static const struct {
        const char *name;
        unsigned since;
    } abis[] = {{"C", 0},         {"system", 0},    {"stdcall", 0},   {"fastcall", 0},
                {"aapcs", 0},     {"win64", 0},     {"sysv64", 0},    {"efiapi", 68},
                {"C-unwind", 71}, {"thiscall", 73}, {"vectorcall", 0}};
    Strings names = {0};
    for (size_t i = 0; i < COUNT(abis); i++) {
        if (text_equal(abi, abis[i].name))
            return needs_rust(run, abis[i].since, CONCAT(run->arena, "--override-abi with ", abi));
        LIST_PUSH(run->arena, &names, abis[i].name);
    }
    diag_hint(diag_usage(run->diags, "--override-abi cannot choose '%s'", abi), "use one of: %s",
              strings_join(run->arena, names, ", "));
    return false;
}

static bool check_dynamic(const Run *run)
{
    if (!run->config->settings.rust.uses_core)
        return needs_rust(run, 82, "--dynamic");
    diag_hint(diag_usage(run->diags, "--dynamic needs std, which --use-core rules out"),
              "leave out one of the two");
    return false;
}

static bool check_rust_options(const Run *run)
{
    const RustSettings *rust = &run->config->settings.rust;
    bool ok = true;
    if (rust->edition == EDITION_2021)
        ok &= needs_rust(run, 56, "--rust-edition 2021");
    if (rust->edition == EDITION_2024)
        ok &= needs_rust(run, 85, "--rust-edition 2024");
    if (rust->has_c_strings)
        ok &= needs_rust(run, rust->uses_core ? 64 : 59, "--generate-cstr");
    if (run->config->settings.is_dynamic)
        ok &= check_dynamic(run);
    FOR_EACH (rule, rust->abis)
        ok &= check_abi(run, rule->text);
    return ok;
}

bool bindgen_edit_model(Run *run)
{
    if (!check_rust_options(run) || !own_items_read(run))
        return false;
    bindgen_show_macros(run);
    bindgen_choose_symbols(run);
    return true;
}

static bool run_rustfmt(Run *run, Buf *code)
{
    const Config *config = run->config;
    const char *file = os_temporary_file(run->arena, NULL, ".rs");
    if (!file || !os_write_file(file, code)) {
        diag_error(run->diags, NOWHERE, "cannot write a file for rustfmt: %s", os_error());
        return false;
    }
    static const char *const editions[] = {"2021", "2018", "2021", "2024"};
    const char *program = os_getenv("RUSTFMT");
    Strings command = {0};
    LIST_PUSH(run->arena, &command, program ? program : "rustfmt");
    LIST_PUSH(run->arena, &command,
              CONCAT(run->arena, "--edition=", editions[config->settings.rust.edition]));
    if (config->bindgen.rustfmt_configuration)
        LIST_PUSH(run->arena, &command,
                  CONCAT(run->arena, "--config-path=", config->bindgen.rustfmt_configuration));
    LIST_PUSH(run->arena, &command, file);
    Buf said = buf_new(run->arena), formatted = buf_new(run->arena);
    // As in bindgen, a failure is no error: the bindings are right without it.
    if (os_run(command, &said) == 0 && os_read_file(file, SIZE_MAX, &formatted))
        *code = formatted;
    else
        diag_detail(
            diag_warn(run->diags, NOWHERE, "'%s' did not format the bindings", command.items[0]),
            "%s", said.length ? buf_text(&said) : os_error());
    os_remove_temporary(file);
    return true;
}

static bool format_outputs(Run *run)
{
    const BindgenConfig *config = &run->config->bindgen;
    bool wants_rustfmt = config->formatter ? text_equal(config->formatter, "rustfmt")
                                           : config->rustfmt_configuration != NULL;
    Destinations destinations = {0};
    if (wants_rustfmt && !config->no_rustfmt)
        destinations_choose(run, &destinations);
    FOR_EACH (destination, destinations)
        FOR_EACH (output, run->outputs.all)
            if (destination.language == &rust_language && output->path == destination.path &&
                !run_rustfmt(run, &output->contents))
                return false;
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
    return report_unused_patterns(run) && !run->diags->error_count && format_outputs(run);
}
