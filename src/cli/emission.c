// Plans are made in turn, because they share the patterns and the callbacks. Emitters then run side
// by side, each in its own arena.
#include "cli/emission.h"

#include "base/os.h"
#include "cli/libraries.h"
#include "cli/source_saved.h"
#include "emit/languages.h"

typedef struct {
    Arena arena;
    Outputs outputs;
    Destination destination;
    Plan *plan; // NULL for a saved model
    OsThread *thread;
} Job;

static void emit(void *data)
{
    Job *job = data;
    job->destination.language->emit(job->plan, job->destination.path, &job->outputs);
}

// Rust's emitter matches patterns, which is not safe from two threads, so it stays on this one.
static bool has_own_thread(const Job *job, Destinations all)
{
    return all.count > 1 && job->plan && job->destination.language != &rust_language;
}

Plans emit_destinations(Run *run, Destinations destinations)
{
    Report report = {.diags = run->diags};
    Plans plans = {0};
    LIST(Job *) jobs = {0};
    FOR_EACH (destination, destinations) {
        Job *job = ARENA_NEW(run->arena, Job);
        *job = (Job){.outputs = {.arena = &job->arena}, .destination = destination};
        LIST_PUSH(run->arena, &jobs, job);
        if (destination.language == &json_language)
            continue;
        job->plan =
            plan_make(&job->arena, run->model, &run->config->settings, destination.language);
        job->plan->shares_cores = destinations.count > 1;
        report_plan(&report, job->plan);
        libraries_note_none(&report, job->plan);
        LIST_PUSH(run->arena, &plans, job->plan);
        if (has_own_thread(job, destinations))
            job->thread = os_start_thread(run->arena, emit, job);
    }
    FOR_EACH (job, jobs) {
        if (!job->plan)
            source_save(run, job->destination.path);
        else if (!job->thread)
            emit(job);
    }
    FOR_EACH (job, jobs) {
        if (job->thread)
            os_join_thread(job->thread);
        FOR_EACH (output, job->outputs.all)
            LIST_PUSH(run->arena, &run->outputs.all, output);
    }
    return plans;
}
