// A model is either refused with a reason, or can be written in every language.
#include "fuzz.h"

#include "lang/languages.h"
#include "model/saved.h"
#include "pass/report.h"
#include "pass/select.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    const char *path = fuzz_file(&arena, bytes, size, ".json");
    Model *model = model_load(path, &diags);
    os_remove_temporary(path);
    if (!model == !diags.error_count)
        abort();

    Settings settings = {0};
    Outputs outputs = {.arena = &arena};
    if (model) {
        select_declarations(&arena, model, &settings.filter);
        model_save(outputs_add(&outputs, NULL), model);
    }
    for (size_t i = 0; model && i < LANGUAGE_COUNT; i++) {
        const Language *language = languages[i];
        LanguageSetup setup = {language, &settings,
                               arena_alloc(&arena, language->settings_size + 1), &diags};
        const Plan *plan = plan_make(&arena, model, &setup);
        report_plan(&(Report){.diags = &diags}, plan);
        language->emit(plan, "/bindings/bindings", &outputs);
    }
    arena_free(&arena);
    return 0;
}
