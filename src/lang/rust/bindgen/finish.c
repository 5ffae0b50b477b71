// What happens after the Rust has been written: rustfmt, warnings of unused patterns, and telling
// the callbacks what was read.
#include "base/os.h"
#include "base/text.h"
#include "lang/rust/bindgen/bindgen.h"

static bool run_rustfmt(const RustSettings *rust, Diags *diags, Buf *code)
{
    Arena *arena = diags->arena;
    const char *file = os_temporary_file(arena, NULL, ".rs");
    if (!file || !os_write_file(file, code)) {
        diag_error(diags, NOWHERE, "cannot write a file for rustfmt: %s", os_error());
        return false;
    }
    static const char *const editions[] = {"2021", "2018", "2021", "2024"};
    const char *program = os_getenv("RUSTFMT");
    Strings command = {0};
    LIST_PUSH(arena, &command, program ? program : "rustfmt");
    LIST_PUSH(arena, &command, CONCAT(arena, "--edition=", editions[rust->edition]));
    if (rust->rustfmt_configuration)
        LIST_PUSH(arena, &command, CONCAT(arena, "--config-path=", rust->rustfmt_configuration));
    LIST_PUSH(arena, &command, file);
    Buf said = buf_new(arena), formatted = buf_new(arena);
    // As in bindgen, a failure is no error: the bindings are right without it.
    if (os_run(command, &said) == 0 && os_read_file(file, SIZE_MAX, &formatted))
        *code = formatted;
    else
        diag_detail(diag_warn(diags, NOWHERE, "'%s' did not format the bindings", command.items[0]),
                    "%s", said.length ? buf_text(&said) : os_error());
    os_remove_temporary(file);
    return true;
}

// The filters have reported theirs already.
static bool report_unused_patterns(const LanguageSetup *setup)
{
    const Settings *settings = setup->settings;
    const RustSettings *rust = setup->own_settings;
    const struct {
        const Patterns *first;
        size_t count;
    } lists[] = {
        {&rust->must_use_types, 1},
        {rust->enums, COUNT(rust->enums)},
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
            ok &= filter_report_patterns(&settings->filter, &lists[i].first[j], setup->diags);
    Rules rules = {0};
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH (rule, rust->derives[kind])
            LIST_PUSH(setup->diags->arena, &rules, rule);
        FOR_EACH (rule, rust->attributes[kind])
            LIST_PUSH(setup->diags->arena, &rules, rule);
    }
    FOR_EACH (rule, rust->abis)
        LIST_PUSH(setup->diags->arena, &rules, rule);
    FOR_EACH (rule, rules)
        ok &= filter_report_patterns(&settings->filter, &rule->names, setup->diags);
    return ok;
}

bool bindgen_finish(const LanguageSetup *setup, const Outputs *written, Dependencies *read)
{
    const RustSettings *rust = setup->own_settings;
    Diags *diags = setup->diags;
    const char *configuration = rust->rustfmt_configuration;
    if (configuration && os_file_kind(configuration) == FILE_REGULAR)
        LIST_PUSH(diags->arena, &read->files, configuration);
    FOR_EACH (file, read->files)
        ASK(rust->callbacks, QUESTION_INCLUDE_FILE, file);
    FOR_EACH (variable, read->variables)
        ASK(rust->callbacks, QUESTION_READ_ENV_VAR, variable);

    // A question that got no answer has left an error, and nothing else shows it.
    bool ok = (!written->all.count || report_unused_patterns(setup)) && !diags->error_count;
    bool formats = rust->formatter ? text_equal(rust->formatter, "rustfmt") : configuration != NULL;
    if (formats && !rust->no_rustfmt)
        FOR_EACH (output, written->all)
            ok = ok && run_rustfmt(rust, diags, &output->contents);
    return ok;
}
