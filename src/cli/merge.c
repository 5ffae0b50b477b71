#include "cli/merge.h"

#include "base/text.h"
#include "cli/bindgen.h"
#include "cli/libraries.h"
#include "cli/source.h"
#include "emit/languages.h"
#include "pass/report.h"
#include "versions/merge.h"

#include <stdlib.h>

typedef struct {
    Run *run;
    const char *path, *feature;
} Input;

typedef LIST(Input) Inputs;

static bool check_languages(const Run *run, Destinations destinations)
{
    FOR_EACH (destination, destinations) {
        if (destination.language != &rust_language) {
            diag_hint(
                diag_usage(run->diags,
                           "cannot merge versions into %s, which has no features to gate them",
                           destination.language->title),
                "merge into Rust, or write one file for each model");
            return false;
        }
    }
    return true;
}

static int by_version(const void *a, const void *b)
{
    return text_compare_versions(((const Input *)a)->feature, ((const Input *)b)->feature);
}

static bool prepare_inputs(const Run *run, Inputs inputs)
{
    FOR_EACH (input, inputs) {
        const Input *previous = input_index ? &inputs.items[input_index - 1] : NULL;
        if (previous && text_equal(previous->feature, input.feature))
            diag_hint(diag_error(run->diags, NOWHERE, "'%s' and '%s' are both the version %s",
                                 previous->path, input.path, input.feature),
                      "%s",
                      input.run->model->origin.version_number
                          ? "pass one model for each version, with all of its libraries in --libs"
                          : "a model with no version is known by its file's name, so rename one");
        else if (input.run->config->settings.wraps_static_functions)
            diag_hint(diag_error(run->diags, NOWHERE,
                                 "cannot merge '%s' with --wrap-static-fns: the wrappers are C, "
                                 "which has no features to gate them",
                                 input.path),
                      "save the models without it, or write one file for each");
        else if (libraries_apply(input.run, run->config->libraries))
            continue;
        return false;
    }
    return true;
}

static RustVersions emit_each(const Run *run, Inputs inputs)
{
    Arena *arena = run->arena;
    Strings titles = {0};
    FOR_EACH (input, inputs)
        strings_add_once(arena, &titles, input.run->model->origin.title);
    const char *title = strings_join(arena, titles, "; ");
    for (size_t i = inputs.count - 1; i > 0; i--)
        merge_harmonize(arena, inputs.items[i - 1].run->model, inputs.items[i].run->model);

    Report report = {.diags = run->diags};
    RustVersions versions = {0};
    FOR_EACH (input, inputs) {
        input.run->model->origin.title = title;
        Settings *settings = &input.run->config->settings;
        settings->rust.raw_lines = (Strings){0};
        if (run->config->settings.rust.raw_lines.count)
            LIST_PUSH(arena, &settings->rust.raw_lines, MERGE_RAW_LINES_MARK);
        const Plan *plan = plan_make(arena, input.run->model, settings, &rust_language);
        report_plan(&report, plan);
        libraries_note_none(&report, plan);
        Outputs alone = {.arena = arena};
        rust_language.emit(plan, NULL, &alone);
        LIST_PUSH(arena, &versions,
                  ((VersionedRust){input.feature, buf_text(&alone.all.items[0]->contents)}));
    }
    report_macros(run->diags, inputs.items[inputs.count - 1].run->model);
    return versions;
}

static void print_features(Run *run, Inputs inputs)
{
    Strings features = {0};
    FOR_EACH (input, inputs)
        LIST_PUSH(run->arena, &features, input.feature);
    if (run->config->outputs.count) {
        merge_write_features(outputs_add(&run->outputs, NULL), features);
        return;
    }
    // Standard output is taken by the bindings.
    Buf table = buf_new(run->arena);
    merge_write_features(&table, features);
    diag_note(run->diags, NOWHERE, "add these to Cargo.toml")->lines =
        strings_split(run->arena, buf_text(&table), "\n");
}

bool merge_models(Run *run, Destinations destinations)
{
    Runs runs = {0};
    if (!check_languages(run, destinations) || !source_load_versions(run, &runs))
        return false;
    Inputs inputs = {ARENA_ARRAY(run->arena, Input, runs.count), runs.count, runs.count};
    FOR_EACH (each, runs) {
        const char *path = run->config->models.items[each_index];
        inputs.items[each_index] =
            (Input){each, path, merge_feature_name(run->arena, each->model, path)};
    }
    qsort(inputs.items, inputs.count, sizeof *inputs.items, by_version);
    if (!prepare_inputs(run, inputs))
        return false;
    RustVersions versions = emit_each(run, inputs);
    FOR_EACH (destination, destinations)
        merge_rust(outputs_add(&run->outputs, destination.path), versions,
                   run->config->settings.rust.raw_lines);
    if (!run->config->only_checks)
        print_features(run, inputs);
    // Only a version's own run knows which patterns were used.
    Run *newest = inputs.items[inputs.count - 1].run;
    newest->outputs = run->outputs;
    run->read = newest->read;
    return bindgen_finish(newest);
}
