// Gets models from the files that earlier runs saved, and saves them.
#include "model/saved.h"
#include "base/os.h"
#include "base/path.h"
#include "driver/preamble.h"
#include "driver/steps.h"

// An option that only a parse or an installed SDK could honour, or NULL.
static const char *option_needing_headers(const Run *run)
{
    const Request *request = run->request;
    FOR_EACH (given, request->given) {
        uintptr_t field = (uintptr_t)request_field(request, &given);
        // A model's symbols have their prefix already, and would get it twice.
        if (field - (uintptr_t)&request->sdk < sizeof request->sdk ||
            field == (uintptr_t)&request->settings.symbols.prefix)
            return CONCAT(run->arena, "--", given.option->name);
    }
    return request->clang_arguments.count ? "arguments for clang" : NULL;
}

static bool check_usage(const Run *run)
{
    const Request *request = run->request;
    const char *misfit = option_needing_headers(run);
    if (request->headers.count)
        diag_hint(diag_usage(run->diags, "--from takes the place of headers, such as '%s'",
                             request->headers.items[0]),
                  "a model's name must end in .json, or have a --from of its own");
    else if (request->link_format)
        diag_hint(
            diag_usage(run->diags, "--link needs an installed SDK, which --from does not use"),
            "run 'sdkbind link --sdk NAME' for the directives");
    else if (misfit)
        diag_hint(diag_usage(run->diags, "--from cannot go with %s", misfit),
                  "it needs the headers; a model takes their place");
    else
        return true;
    return false;
}

static void report_missing_target(const Run *run, const Target *wanted)
{
    const Source *source = run->sources.items[0];
    const char *saved = source->model->target.triple;
    Diag *diag = diag_error(run->diags, NOWHERE, "'%s' is a model for %s, not for %s", source->path,
                            saved, wanted->triple);
    diag_hint(diag, "save one with --target %s, or pass --target %s if the layouts are the same",
              wanted->triple, saved);
}

// Keeps the models of the targets that were named, each of which must have one.
static bool keep_named_targets(Run *run)
{
    if (!run->has_named_target)
        return true;
    Strings triples = targets_named(run);
    if (!triples.count)
        LIST_PUSH(run->arena, &triples, run->target.given);
    bool *is_kept = ARENA_ARRAY(run->arena, bool, run->sources.count);
    FOR_EACH (triple, triples) {
        Target wanted = target_from_triple(run->arena, triple);
        bool has_model = false;
        FOR_EACH (source, run->sources)
            if (targets_agree(&wanted, &source->model->target))
                has_model = is_kept[source_index] = true;
        if (!has_model) {
            report_missing_target(run, &wanted);
            return false;
        }
    }
    size_t kept = 0;
    FOR_EACH (source, run->sources)
        if (is_kept[source_index])
            run->sources.items[kept++] = source;
    run->sources.count = kept;
    return true;
}

static Model *load_model(const char *path, Diags *diags)
{
    if (!text_starts_with(path_extension(path), ".h"))
        return model_load(path, diags);
    diag_hint(diag_usage(diags, "'%s' is a header, but a saved model is needed", path),
              "save one with: sdkbind %s -o FILE.json", path);
    return NULL;
}

static const char *sdk_of(Arena *arena, const Source *source)
{
    const char *sdk = source->model->origin.sdk;
    return sdk ? CONCAT(arena, "the SDK ", sdk) : "headers with no SDK";
}

static bool check_comparable(const Run *run, const Source *a, const Source *b)
{
    const char *a_sdk = sdk_of(run->arena, a), *b_sdk = sdk_of(run->arena, b);
    const Target *a_target = &a->model->target, *b_target = &b->model->target;
    if (!text_equal(a_sdk, b_sdk))
        diag_hint(diag_error(run->diags, NOWHERE, "'%s' is a model of %s, but '%s' is one of %s",
                             a->path, a_sdk, b->path, b_sdk),
                  "only versions of one SDK can be compared or merged");
    else if (run->purpose != PURPOSE_GENERATE && !targets_agree(a_target, b_target))
        diag_hint(diag_error(run->diags, NOWHERE, "'%s' is a model for %s, but '%s' is one for %s",
                             a->path, a_target->triple, b->path, b_target->triple),
                  "save them all with the same --target");
    else
        return true;
    return false;
}

static bool add_source(Run *run, const char *path)
{
    Source *source = ARENA_NEW(run->arena, Source);
    *source = (Source){.model = load_model(path, run->diags), .path = path};
    if (!source->model)
        return false;
    source->request = saved_options_restore(run->request, source, run->diags);
    LIST_PUSH(run->arena, &run->sources, source);
    return source->request && preamble_check(source->model->origin.preamble, path, run->diags) &&
           check_comparable(run, run->sources.items[0], source);
}

bool load_saved_models(Run *run)
{
    Strings paths = run->request->models;
    run_note_files(run, paths);
    os_expect_large_heap();
    if (!check_usage(run) || !run_find_sdk(run))
        return false;
    FOR_EACH (path, paths)
        if (!add_source(run, path))
            return false;
    if (!keep_named_targets(run))
        return false;
    run->target = run->sources.items[0]->model->target;
    return true;
}

void save_model(const Run *run, const Source *source, Buf *out)
{
    Model model = *source->model;
    model.origin.preamble = source_preamble_lines(run, source, true);
    saved_options_record(source->request, &model.origin, run->diags);
    model_save(out, &model);
}
