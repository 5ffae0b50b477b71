#include "lang/parts.h"

#include "base/text.h"
#include "lang/split_model.h"

#include <stdlib.h>

const char *feature_name(Arena *arena, const char *name, unsigned number)
{
    char *feature = number ? arena_printf(arena, "%s-%u", name, number) : CONCAT(arena, name);
    for (char *c = feature; *c; c++)
        if (!is_word_char(*c))
            *c = c == feature ? '_' : '-';
    return feature;
}

static bool is_same_sdk(VersionPlan a, VersionPlan b)
{
    return text_equal(a.feature, b.feature) &&
           targets_are_one(&a.plan->model->target, &b.plan->model->target);
}

static bool is_newest_of_its_sdk(VersionPlans models, size_t at)
{
    for (size_t i = at + 1; i < models.count; i++)
        if (is_same_sdk(models.items[at], models.items[i]))
            return false;
    return true;
}

VersionPlans parts_sdk_versions(Arena *arena, VersionPlans models)
{
    VersionPlans newest = {0};
    FOR_EACH (model, models)
        if (is_newest_of_its_sdk(models, model_index))
            LIST_PUSH(arena, &newest, model);
    return newest;
}

const Loadable *part_library(const ProjectPart *part, const Plan *plan)
{
    const Origin *origin = &plan->model->origin;
    FOR_EACH (library, origin->libraries)
        if (part->library && text_equal(library.name, part->library))
            return &origin->libraries.items[library_index];
    return NULL;
}

Strings part_opens(Arena *arena, const PartVersion *version)
{
    const ProjectPart *part = version->part;
    Strings own = part_library(part, version->plan)->opens, opens = {0};
    Strings beside = part_library(part, version->beside)->opens;
    if (version->plan == version->beside)
        return own;
    // A file is the library's own if it is named after it.
    FOR_EACH (file, beside)
        if (!strstr(file, part->library))
            LIST_PUSH(arena, &opens, file);
    FOR_EACH (file, own)
        if (strstr(file, part->library))
            LIST_PUSH(arena, &opens, file);
    return opens;
}

static int by_version(const void *a, const void *b)
{
    return text_compare_versions(*(const char *const *)a, *(const char *const *)b);
}

static Strings oldest_first(Strings features)
{
    if (features.count)
        qsort((void *)features.items, features.count, sizeof *features.items, by_version);
    return features;
}

Strings part_features(Arena *arena, const ProjectPart *part)
{
    Strings features = {0};
    FOR_EACH (version, part->versions)
        if (part->series)
            strings_add_once(arena, &features, version.own_feature);
    return oldest_first(features);
}

typedef struct {
    Arena *arena;
    Diags *diags;
    VersionPlans models;
    ProjectParts parts;
    SplitModel *splits; // one for each model
} Splitter;

// Which parts there are

// Names become those of files, and some systems ignore their case.
static const char *unused_name(const Splitter *splitter, const char *library)
{
    char *name = CONCAT(splitter->arena, is_letter(*library) ? "" : "lib", library);
    for (char *c = name; *c; c++)
        if (is_letter(*c))
            *c |= 0x20;
        else if (!is_digit(*c))
            *c = '_';
    FOR_EACH (part, splitter->parts)
        if (part->name && text_equal(part->name, name))
            return unused_name(splitter, CONCAT(splitter->arena, name, "_"));
    return name;
}

// A library that comes with the SDK has features too, if one version of the SDK has several of it.
static const char *series_of(const Splitter *splitter, const ProjectPart *part)
{
    const char *series = NULL;
    bool is_apart = false;
    FOR_EACH (model, splitter->models) {
        const Loadable *library = part_library(part, model.plan);
        if (!library)
            continue;
        if (!library->version.series || !library->version.text)
            return NULL;
        series = library->version.series;
        is_apart |= library->version.is_installed_apart;
        FOR_EACH (other, splitter->models) {
            const Loadable *same = part_library(part, other.plan);
            is_apart |= same && is_same_sdk(model, other) &&
                        same->version.number != library->version.number;
        }
    }
    // Its features must not be mistaken for the SDK's.
    const char *sdk = splitter->models.items[0].plan->model->origin.sdk;
    if (is_apart && sdk && text_equal(series, sdk))
        return CONCAT(splitter->arena, "lib", series);
    return is_apart ? series : NULL;
}

static void list_parts(Splitter *splitter, bool takes_library_versions)
{
    Arena *arena = splitter->arena;
    LIST_PUSH(arena, &splitter->parts, ARENA_NEW(arena, ProjectPart));
    if (splitter->models.items[0].plan->model->api) // one shim calls all the libraries
        return;
    for (size_t i = splitter->models.count; i-- > 0;) {
        FOR_EACH (library, splitter->models.items[i].plan->model->origin.libraries) {
            if (part_named(splitter->parts, library.name))
                continue;
            ProjectPart *part = ARENA_NEW(arena, ProjectPart);
            *part = (ProjectPart){library.name, .name = unused_name(splitter, library.name)};
            part->series = takes_library_versions ? series_of(splitter, part) : NULL;
            LIST_PUSH(arena, &splitter->parts, part);
        }
    }
    if (splitter->parts.count == 2 && !splitter->parts.items[1]->series)
        splitter->parts.count = 1;
}

// Which versions go together

// "" if the model lacks the library.
static const char *own_feature(const Splitter *splitter, const ProjectPart *part, const Plan *plan)
{
    const Loadable *library = part->series ? part_library(part, plan) : NULL;
    return library ? feature_name(splitter->arena, part->series, library->version.number) : "";
}

// A library's headers may test the SDK's version, so the best model is that of the same version,
// then the nearest older one, and then the nearest newer one.
static const SplitModel *find_donor(const Splitter *splitter, const ProjectPart *part,
                                    const char *feature, size_t host)
{
    const Target *target = &splitter->models.items[host].plan->model->target;
    const SplitModel *best = NULL;
    FOR_EACH (model, splitter->models)
        if ((model_index <= host || !best) && targets_are_one(target, &model.plan->model->target) &&
            text_equal(own_feature(splitter, part, model.plan), feature))
            best = &splitter->splits[model_index];
    return best;
}

static void add_version(const Splitter *splitter, ProjectPart *part, const SplitModel *donor,
                        const SplitModel *host)
{
    const Plan *plan = donor->version.plan;
    const char *feature = own_feature(splitter, part, plan);
    const Decl *conflict = split_find_conflict(donor, host, part->series);
    PartVersion version = {plan, host->version.feature, feature, host->version.plan,
                           part, donor->holders};
    if (!conflict)
        LIST_PUSH(splitter->arena, &part->versions, version);
    else if (is_same_sdk(donor->version, host->version))
        diag_hint(diag_error(splitter->diags, conflict->loc,
                             "the models of %s disagree about %s, which %s has or needs",
                             version.feature, decl_describe(splitter->arena, conflict), feature),
                  "save them from one installation of the SDK, with options that bind it in each");
}

static void list_versions(const Splitter *splitter, ProjectPart *part)
{
    Strings features = {0};
    FOR_EACH (model, splitter->models)
        if (*own_feature(splitter, part, model.plan))
            strings_add_once(splitter->arena, &features, own_feature(splitter, part, model.plan));
    features = oldest_first(features);
    FOR_EACH (model, splitter->models) {
        const SplitModel *host = &splitter->splits[model_index];
        if (!is_newest_of_its_sdk(splitter->models, model_index) ||
            (part->library && !part_library(part, model.plan)))
            continue;
        if (!part->series)
            add_version(splitter, part, host, host);
        FOR_EACH (feature, features) {
            const SplitModel *donor = find_donor(splitter, part, feature, model_index);
            if (donor)
                add_version(splitter, part, donor, host);
        }
    }
}

ProjectParts parts_split(VersionPlans models, bool takes_library_versions, Diags *diags)
{
    Arena *arena = diags->arena;
    Splitter splitter = {arena, diags, models,
                         .splits = ARENA_ARRAY(arena, SplitModel, models.count)};
    list_parts(&splitter, takes_library_versions);
    FOR_EACH (model, models) {
        splitter.splits[model_index].version = model;
        split_declarations(arena, splitter.parts, &splitter.splits[model_index]);
    }
    FOR_EACH (part, splitter.parts)
        list_versions(&splitter, part);
    return splitter.parts;
}
