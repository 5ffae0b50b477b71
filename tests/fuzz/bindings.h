// The steps after a model has been read, for the fuzz targets that make one.
#pragma once

#include "fuzz.h"

#include "base/text.h"
#include "lang/languages.h"
#include "model/saved.h"
#include "pass/report.h"
#include "pass/select.h"

static inline void fuzz_emit(const Language *language, Model *model, Settings *settings,
                             Diags *diags)
{
    Arena *arena = diags->arena;
    LanguageSetup setup = {language, settings, arena_alloc(arena, language->settings_size + 1),
                           diags};
    Filter filter = settings->filter;
    if (language->wants_to_edit && language->wants_to_edit(&setup, model)) {
        model = model_copy(arena, model);
        language->edit_model(&setup, model, &filter);
    }
    select_declarations(arena, model, &filter);
    size_t errors_before = diags->error_count;
    const Plan *plan = plan_make(arena, model, &setup);
    report_plan(&(Report){.diags = diags}, plan);
    if (diags->error_count == errors_before)
        language->emit(plan, "/bindings/bindings", &(Outputs){.arena = arena});
}

static inline void fuzz_emit_all(Model *model, Settings *settings, Diags *diags)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        fuzz_emit(languages[i], model, settings, diags);
}
