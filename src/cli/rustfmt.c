#include "cli/rustfmt.h"

#include "base/os.h"
#include "base/text.h"
#include "cli/destinations.h"
#include "emit/languages.h"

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

bool rustfmt_outputs(Run *run)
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
