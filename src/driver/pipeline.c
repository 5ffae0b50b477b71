// The one way from a request to plans. Generating, explaining, verifying and merging all take it,
// so they see the same bindings.
#include "diff/unite.h"
#include "driver/steps.h"
#include "model/api.h"
#include "model/tables.h"
#include "pass/select.h"

static bool start_languages(Run *run)
{
    FOR_EACH (source, run->sources) {
        const char *suffix = source->request->settings.wrapper_suffix;
        if (suffix && !text_is_identifier(CONCAT(run->arena, "x", suffix))) {
            diag_usage(run->diags,
                       "--wrap-static-fns-suffix must be letters, digits and underscores");
            return false;
        }
        for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
            LanguageSetup setup = request_setup(source->request, languages[i], run->diags);
            if (languages[i]->start && !languages[i]->start(&setup))
                return false;
        }
    }
    return true;
}

const Language *pipeline_editor(const Run *run, Request *request, const Model *model)
{
    if (request->shim_path)
        return NULL;
    FOR_EACH (destination, run->destinations) {
        const Language *language = destination->language;
        LanguageSetup setup = request_setup(request, language, run->diags);
        if (language && language->wants_to_edit && language->wants_to_edit(&setup, model))
            return language;
    }
    return NULL;
}

bool pipeline_merges(const Run *run)
{
    return run->request->models.count > 1 || targets_named(run).count > 1;
}

bool pipeline_wants_translations(const Run *run)
{
    FOR_EACH (destination, run->destinations) {
        const Language *language = destination->language;
        if (!language || !language->declines_translations)
            return true;
        LanguageSetup setup = request_setup(run->request, language, run->diags);
        if (!language->declines_translations(&setup))
            return true;
    }
    return !run->destinations.count;
}

// A language that edits the model gets a copy to itself, unless nothing else is being written.
static void give_editor_a_model(Run *run, const Language *editor)
{
    bool is_alone = true;
    FOR_EACH (destination, run->destinations)
        is_alone &= destination->language == editor;
    if (is_alone) {
        FOR_EACH (source, run->sources)
            source->edited_by = editor;
        return;
    }
    Source *copy = ARENA_NEW(run->arena, Source);
    *copy = *run->sources.items[0];
    copy->model = model_copy(run->arena, copy->model);
    copy->edited_by = editor;
    LIST_PUSH(run->arena, &run->sources, copy);
}

static bool has_selection_options(const Request *request)
{
    FOR_EACH (given, request->given)
        if (given.group == &selection_options)
            return true;
    return false;
}

static void select_from(const Run *run, const Source *source, bool has_read_all)
{
    Settings *settings = &source->request->settings;
    Filter filter = settings->filter;
    if (source->model->api) { // it has only what was selected
        select_declarations(run->arena, source->model, &(Filter){0});
        return;
    }
    choose_symbols(run->arena, source->model, &settings->symbols);
    if (source->edited_by) {
        LanguageSetup setup = request_setup(source->request, source->edited_by, run->diags);
        source->edited_by->edit_model(&setup, source->model, &filter);
    }

    // A parse reads only what is selected, unless an editor has to see everything.
    bool holds_too_much = has_read_all && !source->edited_by;
    if (!source->path) {
        select_declarations(run->arena, source->model, &filter);
    } else {
        holds_too_much = has_selection_options(run->request) || source->edited_by;
        if (holds_too_much)
            narrow_selection(run->arena, source->model, &filter);
    }
    if (holds_too_much && run->purpose != PURPOSE_EXPLAIN)
        narrow_to_needed(run->arena, source->model);
}

static bool select_from_sources(Run *run)
{
    const Language *editor = NULL;
    FOR_EACH (source, run->sources)
        editor = editor ? editor : pipeline_editor(run, source->request, source->model);
    if (editor)
        give_editor_a_model(run, editor);
    FOR_EACH (source, run->sources)
        select_from(run, source, pipeline_editor(run, run->request, NULL) != NULL);
    return filter_report(&run->request->settings.filter, run->diags);
}

static void add_plan(Run *run, Destination *destination, const Source *source, const Model *model)
{
    LanguageSetup setup = request_setup(source->request, destination->language, run->diags);
    setup.settings->explains_roles = run->purpose == PURPOSE_EXPLAIN;
    if (run->request->package_name && model->api)
        setup.settings->wrapper_library = model->api->name;
    else if (run->request->package_name)
        setup.settings->wrapper_library = CONCAT(
            run->arena, project_identifier(run->arena, run->request->package_name), "_wrappers");
    const Plan *plan = plan_make(&destination->arena, model, &setup);
    LIST_PUSH(run->arena, &destination->versions, ((VersionPlan){plan, source->feature}));
    LIST_PUSH(run->arena, &run->plans, plan);
}

// The united model takes the options of the newest.
static void plan_united(Run *run, Destination *destination)
{
    UnitedParts parts = {0};
    FOR_EACH (source, run->sources)
        LIST_PUSH(run->arena, &parts, ((UnitedPart){source->model, source->feature}));
    const Model *model = models_unite(run->arena, parts, run->diags);
    if (model)
        add_plan(run, destination, run->sources.items[run->sources.count - 1], model);
}

static void plan_destination(Run *run, Destination *destination)
{
    const Language *language = destination->language, *editor = NULL;
    if (language->unites_models && pipeline_merges(run)) {
        plan_united(run, destination);
        return;
    }
    FOR_EACH (source, run->sources)
        editor = source->edited_by == language ? language : editor;
    FOR_EACH (source, run->sources)
        if (source->edited_by == editor)
            add_plan(run, destination, source, source->model);
}

// Plans are made one after another, because they share the patterns.
static bool make_plans(Run *run)
{
    FOR_EACH (destination, run->destinations)
        if (destination->language)
            plan_destination(run, destination);
    return !run->diags->error_count;
}

// The passes find the tables again, and rely on this to have reported any fault.
static bool check_tables(const Run *run)
{
    FOR_EACH (source, run->sources)
        tables_find(source->model, run->diags);
    return !run->diags->error_count;
}

bool pipeline_load(Run *run, Purpose purpose)
{
    run->purpose = purpose;
    // A profile may ask for a shim too, so loading the headers checks again.
    return (!run->request->models.count || shim_check_usage(run)) &&
           (run->request->models.count ? load_saved_models(run) : load_headers_for_targets(run)) &&
           start_languages(run) && // only now have the profile and the models added their options
           check_tables(run) && select_from_sources(run);
}

bool pipeline_plan(Run *run, Purpose purpose)
{
    return choose_destinations(run) &&    // first, so that a mistake in them costs no parse
           pipeline_load(run, purpose) && // parse or open, and select
           align_versions(run) &&         // before the libraries, whose names may come from a title
           apply_libraries(run) &&        // after selection, which tells whose symbols are bound
           mark_shared_types(run) &&      // likewise, since only selected types are shared
           make_plans(run);               // the passes, once for each language
}
