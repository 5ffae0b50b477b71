// Writes each destination's text. With several, each is written on a thread of its own if it can
// be.
#include "base/os.h"
#include "driver/steps.h"

static void emit(void *data)
{
    Destination *destination = data;
    VersionPlans versions = destination->versions;
    if (versions.count > 1)
        destination->language->merge(versions, destination->path, &destination->outputs);
    else
        destination->language->emit(versions.items[0].plan, destination->path,
                                    &destination->outputs);
}

void emit_destinations(Run *run)
{
    OsThread **threads = ARENA_ARRAY(run->arena, OsThread *, run->destinations.count);
    FOR_EACH (destination, run->destinations) {
        const Language *language = destination->language;
        if (run->destinations.count > 1 && destination->versions.count == 1 &&
            !language->needs_main_thread)
            threads[destination_index] = os_start_thread(run->arena, emit, destination);
    }
    FOR_EACH (destination, run->destinations) {
        if (!destination->language)
            save_model(run, run->sources.items[0],
                       outputs_add(&destination->outputs, destination->path));
        else if (!threads[destination_index])
            emit(destination);
    }
    FOR_EACH (destination, run->destinations) {
        if (threads[destination_index])
            os_join_thread(threads[destination_index]);
        FOR_EACH (output, destination->outputs.all)
            LIST_PUSH(run->arena, &run->outputs.all, output);
    }
}

static bool finish_language(Run *run, const Language *language)
{
    Outputs written = {.arena = run->arena};
    FOR_EACH (destination, run->destinations)
        if (destination->language == language)
            FOR_EACH (output, destination->outputs.all)
                LIST_PUSH(run->arena, &written.all, output);
    // Of several versions, it is the newest whose patterns should all have matched.
    Request *request = run->sources.items[run->sources.count - 1]->request;
    LanguageSetup setup = request_setup(request, language, run->diags);
    return !language->finish || language->finish(&setup, &written, &run->read);
}

bool finish_languages(Run *run)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (!finish_language(run, languages[i]))
            return false;
    return true;
}
