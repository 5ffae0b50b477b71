// sdkbind diff: lists what changed between two saved models.
#include "base/os.h"
#include "diff/diff_formats.h"
#include "driver/steps.h"

bool run_diff(Run *run)
{
    if (!pipeline_load(run, PURPOSE_READ))
        return false;
    const Comparison *comparison =
        models_compare(run->arena, run->sources.items[0]->model, run->sources.items[1]->model);
    diff_write(outputs_add(&run->outputs, NULL), comparison, (DiffFormat)run->request->diff_format,
               os_wants_colour(stdout));
    return run_write_outputs(run) && !comparison->breaking_count;
}
