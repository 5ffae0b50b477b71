#include "lang/parts.h"

#include "base/text.h"
#include "model/saved.h"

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

// A model, and the part that holds each of its declarations.
typedef struct {
    VersionPlan version;
    const ProjectPart **holders;
    bool *is_borrowed; // by Decl.index: it is in no library's own header
    Map by_name;       // of what the plan declares
} Split;

typedef struct {
    Arena *arena;
    Diags *diags;
    VersionPlans models;
    ProjectParts parts;
    Split *splits; // one for each model
} Splitter;

// Which parts there are

static ProjectPart *part_named(const Splitter *splitter, const char *library)
{
    FOR_EACH (part, splitter->parts)
        if (part->library && text_equal(part->library, library))
            return part;
    return NULL;
}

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
            if (part_named(splitter, library.name))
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

// Which part holds each declaration

typedef struct {
    Split *split;
    const ProjectPart *common, *needer;
} Borrowing;

// What is in no library's header goes with the one library that needs it. If several do, it is
// common to all.
static void borrow(void *context, const Decl *decl)
{
    const Borrowing *borrowing = context;
    const ProjectPart **holder = &borrowing->split->holders[decl->index];
    if (!borrowing->split->is_borrowed[decl->index] || *holder == borrowing->needer ||
        *holder == borrowing->common)
        return;
    *holder = *holder ? borrowing->common : borrowing->needer;
    decl_visit_needs(decl, borrow, &(Borrowing){borrowing->split, borrowing->common, *holder});
}

typedef struct {
    const Split *split;
    const ProjectPart *found;
} Search;

static void find_series(void *context, const Decl *decl)
{
    Search *search = context;
    const ProjectPart *holder = search->split->holders[decl->index];
    if (holder && holder->series)
        search->found = holder;
}

// What nothing needs is common too, unless it names a library that has versions of its own, and so
// may change with that library.
static void place_unneeded(Split *split, const ProjectPart *common, const Decl *decl)
{
    Search search = {split, common};
    decl_visit_needs(decl, find_series, &search);
    borrow(&(Borrowing){split, common, search.found}, decl);
}

static const char *key_of(const Plan *plan, const Decl *decl)
{
    const char *name = name_of(plan, decl);
    return name ? CONCAT(plan->arena, decl_is_type(decl) ? "type " : "", name) : "";
}

static void place_declarations(const Splitter *splitter, Split *split)
{
    Arena *arena = splitter->arena;
    const Plan *plan = split->version.plan;
    const Model *model = plan->model;
    const ProjectPart *common = splitter->parts.items[0];
    split->holders = ARENA_ARRAY(arena, const ProjectPart *, model->decls.count);
    split->is_borrowed = ARENA_ARRAY(arena, bool, model->decls.count);
    Map by_header = {0};
    FOR_EACH (library, model->origin.libraries)
        FOR_EACH (header, library.headers)
            map_put(arena, &by_header, header, part_named(splitter, library.name));
    FOR_EACH (decl, model->decls)
        if (decl->loc.file)
            split->holders[decl->index] = map_get(&by_header, model_portable_path(decl->loc.file));
    FOR_EACH (callee, plan->callees) {
        // A wrapper goes with the library of the function that it wraps.
        const LoadedLibrary *libraries = plan->loading.libraries.items;
        if (callee->is_looked_up)
            split->holders[callee->decl->index] = part_named(
                splitter,
                libraries[libraries[callee->library].is_built ? decl_linkage(callee->decl)->library
                                                              : callee->library]
                    .name);
    }
    FOR_EACH (decl, model->decls)
        split->is_borrowed[decl->index] = !split->holders[decl->index];
    FOR_EACH (decl, model->decls)
        if (!split->is_borrowed[decl->index] && plan_declares(plan, decl))
            decl_visit_needs(decl, borrow,
                             &(Borrowing){split, common, split->holders[decl->index]});
    FOR_EACH (decl, model->decls) {
        if (!split->holders[decl->index] && plan_declares(plan, decl))
            place_unneeded(split, common, decl);
    }
    FOR_EACH (decl, model->decls) {
        if (!split->holders[decl->index])
            split->holders[decl->index] = common;
        if (plan_declares(plan, decl))
            map_put(arena, &split->by_name, key_of(plan, decl), decl);
    }
}

// Which versions go together

static bool is_in_series(const ProjectPart *part, const char *series)
{
    return part->series && text_equal(part->series, series);
}

static bool has_same_layout(const Decl *a, const Decl *b)
{
    if (a->kind != DECL_RECORD || b->kind != DECL_RECORD)
        return !decl_is_type(a) || !a->type || !b->type || a->type->size == b->type->size;
    Fields ours = a->record.fields, theirs = b->record.fields;
    if (a->record.size != b->record.size || a->record.align != b->record.align ||
        ours.count != theirs.count)
        return false;
    FOR_EACH (field, ours)
        if (field->bit_offset != theirs.items[field_index]->bit_offset)
            return false;
    return true;
}

// A series of libraries from one model, beside the SDK of another.
typedef struct {
    const Split *donor, *host;
    const char *series;
    const Decl *misfit;
} Fitting;

static const Decl *counterpart(const Fitting *fitting, const Decl *decl)
{
    const Plan *plan = fitting->donor->version.plan;
    return plan_declares(plan, decl) ? map_get(&fitting->host->by_name, key_of(plan, decl)) : NULL;
}

static bool is_own(const Fitting *fitting, const Decl *decl)
{
    return is_in_series(fitting->donor->holders[decl->index], fitting->series) &&
           !fitting->donor->is_borrowed[decl->index];
}

static void check_layout(void *context, const Decl *decl)
{
    Fitting *fitting = context;
    const Decl *there = counterpart(fitting, decl);
    if (there && !is_own(fitting, decl) && !has_same_layout(decl, there))
        fitting->misfit = decl;
    if (decl->kind == DECL_TYPEDEF)
        type_visit_decls(decl->type, check_layout, fitting);
}

static void check_value(Fitting *fitting, const Type *type)
{
    if (type_resolve(type)->kind == TYPE_ARRAY)
        check_value(fitting, type_resolve(type)->inner);
    else if (type_resolve(type)->kind != TYPE_POINTER)
        type_visit_decls(type, check_layout, fitting);
}

// What is only pointed to may be laid out otherwise, since the host's own declaration is then used.
// That is not so of what comes along, or of what a translated body may reach into.
static void check_layouts(Fitting *fitting, const Decl *decl)
{
    if (decl->kind == DECL_RECORD) {
        FOR_EACH (field, decl->record.fields)
            check_value(fitting, field->type);
    } else if (decl->kind == DECL_FUNCTION && decl_symbol(decl)) {
        check_value(fitting, decl->type->function->result);
        FOR_EACH (param, decl->type->function->params)
            check_value(fitting, param.type);
    } else if (!decl_is_type(decl)) {
        decl_visit_needs(decl, check_layout, fitting);
    }
    if (fitting->donor->is_borrowed[decl->index])
        check_layout(fitting, decl);
}

// What the libraries name outside their series must be in the host, and outside it there too.
static void check_need(void *context, const Decl *decl)
{
    Fitting *fitting = context;
    if (!plan_declares(fitting->donor->version.plan, decl) ||
        is_in_series(fitting->donor->holders[decl->index], fitting->series))
        return;
    const Decl *there = counterpart(fitting, decl);
    if (!there || is_in_series(fitting->host->holders[there->index], fitting->series))
        fitting->misfit = decl;
}

// A declaration that keeps the donor's libraries from compiling beside the host's SDK, or NULL.
static const Decl *find_misfit(const Split *donor, const Split *host, const char *series)
{
    Fitting fitting = {donor, host, series, NULL};
    const Plan *plan = donor->version.plan;
    FOR_EACH (decl, plan->model->decls) {
        if (donor == host || !plan_declares(plan, decl) ||
            !is_in_series(donor->holders[decl->index], series))
            continue;
        const Decl *there = counterpart(&fitting, decl);
        if (there && !is_in_series(host->holders[there->index], series))
            return decl;
        decl_visit_needs(decl, check_need, &fitting);
        check_layouts(&fitting, decl);
    }
    return fitting.misfit;
}

// "" if the model lacks the library.
static const char *own_feature(const Splitter *splitter, const ProjectPart *part, const Plan *plan)
{
    const Loadable *library = part->series ? part_library(part, plan) : NULL;
    return library ? feature_name(splitter->arena, part->series, library->version.number) : "";
}

// A library's headers may test the SDK's version, so the best model is that of the same version,
// then the nearest older one, and then the nearest newer one.
static const Split *find_donor(const Splitter *splitter, const ProjectPart *part,
                               const char *feature, size_t host)
{
    const Target *target = &splitter->models.items[host].plan->model->target;
    const Split *best = NULL;
    FOR_EACH (model, splitter->models)
        if ((model_index <= host || !best) && targets_are_one(target, &model.plan->model->target) &&
            text_equal(own_feature(splitter, part, model.plan), feature))
            best = &splitter->splits[model_index];
    return best;
}

static void add_version(const Splitter *splitter, ProjectPart *part, const Split *donor,
                        const Split *host)
{
    const Plan *plan = donor->version.plan;
    const char *feature = own_feature(splitter, part, plan);
    const Decl *misfit = find_misfit(donor, host, part->series);
    PartVersion version = {plan, host->version.feature, feature, host->version.plan,
                           part, donor->holders};
    if (!misfit)
        LIST_PUSH(splitter->arena, &part->versions, version);
    else if (is_same_sdk(donor->version, host->version))
        diag_hint(diag_error(splitter->diags, misfit->loc,
                             "the models of %s disagree about %s, which %s has or needs",
                             version.feature, decl_describe(splitter->arena, misfit), feature),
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
        const Split *host = &splitter->splits[model_index];
        if (!is_newest_of_its_sdk(splitter->models, model_index) ||
            (part->library && !part_library(part, model.plan)))
            continue;
        if (!part->series)
            add_version(splitter, part, host, host);
        FOR_EACH (feature, features) {
            const Split *donor = find_donor(splitter, part, feature, model_index);
            if (donor)
                add_version(splitter, part, donor, host);
        }
    }
}

ProjectParts parts_split(VersionPlans models, bool takes_library_versions, Diags *diags)
{
    Arena *arena = diags->arena;
    Splitter splitter = {arena, diags, models, .splits = ARENA_ARRAY(arena, Split, models.count)};
    list_parts(&splitter, takes_library_versions);
    FOR_EACH (model, models) {
        splitter.splits[model_index].version = model;
        place_declarations(&splitter, &splitter.splits[model_index]);
    }
    FOR_EACH (part, splitter.parts)
        list_versions(&splitter, part);
    return splitter.parts;
}
