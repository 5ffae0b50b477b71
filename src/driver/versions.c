// Prepares the models of several versions and targets to be merged into one file.
#include "base/path.h"
#include "diff/compare.h"
#include "driver/steps.h"
#include "lang/parts.h"

#include <stdlib.h>

// Such as "foo-2010". A model with no version number takes the name of its file.
static const char *feature_of(Arena *arena, const Model *model, const char *path)
{
    const Origin *origin = &model->origin;
    const char *file = path ? path_name(path) : "";
    if (origin->sdk && origin->version_number)
        return feature_name(arena, origin->sdk, origin->version_number);
    return feature_name(arena,
                        arena_strndup(arena, file, strlen(file) - strlen(path_extension(file))), 0);
}

// Orders models of the same libraries by those libraries' own versions.
static int compare_libraries(const Origin *a, const Origin *b)
{
    for (size_t i = 0; i < a->libraries.count && i < b->libraries.count; i++) {
        unsigned first = a->libraries.items[i].version.number,
                 second = b->libraries.items[i].version.number;
        if (first != second)
            return first < second ? -1 : 1;
    }
    return 0;
}

static bool differ_only_in_versions(const Origin *a, const Origin *b)
{
    if (a->libraries.count != b->libraries.count)
        return false;
    FOR_EACH (library, a->libraries) {
        const Loadable *other = &b->libraries.items[library_index];
        if (!text_equal(library.name, other->name) ||
            !library.version.series != !other->version.series)
            return false;
    }
    return compare_libraries(a, b) != 0;
}

static int by_version(const void *a, const void *b)
{
    const Source *first = *(const Source *const *)a, *second = *(const Source *const *)b;
    int order = text_compare_versions(first->feature, second->feature);
    order = order ? order : strcmp(first->model->target.triple, second->model->target.triple);
    return order ? order : compare_libraries(&first->model->origin, &second->model->origin);
}

// The nearest source before this position that is for the same target, or NULL.
static Source *previous_version(const Run *run, size_t position)
{
    const Target *target = &run->sources.items[position]->model->target;
    while (position-- > 0)
        if (targets_are_one(target, &run->sources.items[position]->model->target))
            return run->sources.items[position];
    return NULL;
}

// Models with no version number are versions only if a target has several of them.
static bool has_versions(const Run *run)
{
    FOR_EACH (source, run->sources)
        if (source->model->origin.version_number || previous_version(run, source_index))
            return true;
    return false;
}

static bool check_version(const Run *run, const Source *source, const Source *previous)
{
    bool is_repeat = previous && text_equal(previous->feature, source->feature) &&
                     !(run->takes_library_versions &&
                       differ_only_in_versions(&previous->model->origin, &source->model->origin));
    if (previous && !source->path)
        diag_usage(run->diags, "%s and %s are the same target", previous->model->target.given,
                   source->model->target.given);
    else if (is_repeat)
        diag_hint(diag_error(run->diags, NOWHERE, "'%s' and '%s' are both the version %s",
                             previous->path, source->path, source->feature),
                  "%s",
                  source->model->origin.version_number
                      ? "pass one model for each version, with all of its libraries in --libs"
                      : "a model with no version is known by its file's name, so rename one");
    else if (source->request->settings.wraps_static_functions && !run->request->package_name)
        diag_hint(diag_error(run->diags, NOWHERE,
                             "cannot merge '%s' with --wrap-static-fns: the wrappers are C, "
                             "which has no features to gate them",
                             source->path ? source->path : source->model->target.given),
                  "save the models without it, or write one file for each");
    else
        return true;
    return false;
}

bool align_versions(Run *run)
{
    Source **sources = run->sources.items;
    bool is_versioned = has_versions(run);
    FOR_EACH (source, run->sources)
        source->feature = is_versioned ? feature_of(run->arena, source->model, source->path) : "";
    if (!pipeline_merges(run))
        return true;
    qsort((void *)sources, run->sources.count, sizeof *sources, by_version);

    Strings titles = {0};
    FOR_EACH (source, run->sources) {
        if (!check_version(run, source, previous_version(run, source_index)))
            return false;
        strings_add_once(run->arena, &titles, source->model->origin.title);
    }
    FOR_EACH (source, run->sources)
        source->model->origin.title = strings_join(run->arena, titles, "; ");
    for (size_t i = run->sources.count - 1; i > 0; i--) {
        Source *previous = previous_version(run, i);
        // Roles refer to parameters by name, in rules, annotations and comments alike.
        if (previous && !previous->request->settings.is_idiomatic)
            models_share_parameter_names(previous->model, sources[i]->model);
    }
    return true;
}
