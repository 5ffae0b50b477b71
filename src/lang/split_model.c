#include "lang/split_model.h"

#include "base/text.h"
#include "model/saved.h"

const ProjectPart *part_named(ProjectParts parts, const char *library)
{
    FOR_EACH (part, parts)
        if (part->library && text_equal(part->library, library))
            return part;
    return NULL;
}

// Which part holds each declaration

typedef struct {
    SplitModel *split;
    const ProjectPart *common, *needer;
} Need;

// What is in no library's header goes with the one library that needs it. If several do, it is
// common to all.
static void place_needed(void *context, const Decl *decl)
{
    const Need *need = context;
    const ProjectPart **holder = &need->split->holders[decl->index];
    if (!need->split->has_no_library[decl->index] || *holder == need->needer ||
        *holder == need->common)
        return;
    *holder = *holder ? need->common : need->needer;
    decl_visit_needs(decl, place_needed, &(Need){need->split, need->common, *holder});
}

typedef struct {
    const SplitModel *split;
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
static void place_unneeded(SplitModel *split, const ProjectPart *common, const Decl *decl)
{
    Search search = {split, common};
    decl_visit_needs(decl, find_series, &search);
    place_needed(&(Need){split, common, search.found}, decl);
}

static const char *key_of(const Plan *plan, const Decl *decl)
{
    const char *name = name_of(plan, decl);
    return name ? CONCAT(plan->arena, decl_is_type(decl) ? "type " : "", name) : "";
}

void split_declarations(Arena *arena, ProjectParts parts, SplitModel *split)
{
    const Plan *plan = split->version.plan;
    const Model *model = plan->model;
    const ProjectPart *common = parts.items[0];
    split->holders = ARENA_ARRAY(arena, const ProjectPart *, model->decls.count);
    split->has_no_library = ARENA_ARRAY(arena, bool, model->decls.count);
    Map by_header = {0};
    FOR_EACH (library, model->origin.libraries)
        FOR_EACH (header, library.headers)
            map_put(arena, &by_header, header, part_named(parts, library.name));
    FOR_EACH (decl, model->decls)
        if (decl->loc.file)
            split->holders[decl->index] = map_get(&by_header, model_portable_path(decl->loc.file));
    FOR_EACH (callee, plan->callees) {
        // A wrapper goes with the library of the function that it wraps.
        const LoadedLibrary *libraries = plan->loading.libraries.items;
        if (callee->is_looked_up)
            split->holders[callee->decl->index] = part_named(
                parts,
                libraries[libraries[callee->library].is_built ? decl_linkage(callee->decl)->library
                                                              : callee->library]
                    .name);
    }
    FOR_EACH (decl, model->decls)
        split->has_no_library[decl->index] = !split->holders[decl->index];
    FOR_EACH (decl, model->decls)
        if (!split->has_no_library[decl->index] && plan_declares(plan, decl))
            decl_visit_needs(decl, place_needed,
                             &(Need){split, common, split->holders[decl->index]});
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

// Whether two models go together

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

// A series of libraries from one model, the donor, beside the SDK of another, the host.
typedef struct {
    const SplitModel *donor, *host;
    const char *series;
    const Decl *conflict;
} Pairing;

static const Decl *counterpart(const Pairing *pairing, const Decl *decl)
{
    const Plan *plan = pairing->donor->version.plan;
    return plan_declares(plan, decl) ? map_get(&pairing->host->by_name, key_of(plan, decl)) : NULL;
}

static bool is_own(const Pairing *pairing, const Decl *decl)
{
    return is_in_series(pairing->donor->holders[decl->index], pairing->series) &&
           !pairing->donor->has_no_library[decl->index];
}

static void check_layout(void *context, const Decl *decl)
{
    Pairing *pairing = context;
    const Decl *there = counterpart(pairing, decl);
    if (there && !is_own(pairing, decl) && !has_same_layout(decl, there))
        pairing->conflict = decl;
    if (decl->kind == DECL_TYPEDEF)
        type_visit_decls(decl->type, check_layout, pairing);
}

static void check_value(Pairing *pairing, const Type *type)
{
    if (type_resolve(type)->kind == TYPE_ARRAY)
        check_value(pairing, type_resolve(type)->inner);
    else if (type_resolve(type)->kind != TYPE_POINTER)
        type_visit_decls(type, check_layout, pairing);
}

// What is only pointed to may be laid out otherwise, since the host's own declaration is then used.
// That is not so of what comes along, or of what a translated body may reach into.
static void check_layouts(Pairing *pairing, const Decl *decl)
{
    if (decl->kind == DECL_RECORD) {
        FOR_EACH (field, decl->record.fields)
            check_value(pairing, field->type);
    } else if (decl->kind == DECL_FUNCTION && decl_symbol(decl)) {
        check_value(pairing, decl->type->function->result);
        FOR_EACH (param, decl->type->function->params)
            check_value(pairing, param.type);
    } else if (!decl_is_type(decl)) {
        decl_visit_needs(decl, check_layout, pairing);
    }
    if (pairing->donor->has_no_library[decl->index])
        check_layout(pairing, decl);
}

// What the libraries name outside their series must be in the host, and outside it there too.
static void check_need(void *context, const Decl *decl)
{
    Pairing *pairing = context;
    if (!plan_declares(pairing->donor->version.plan, decl) ||
        is_in_series(pairing->donor->holders[decl->index], pairing->series))
        return;
    const Decl *there = counterpart(pairing, decl);
    if (!there || is_in_series(pairing->host->holders[there->index], pairing->series))
        pairing->conflict = decl;
}

const Decl *split_find_conflict(const SplitModel *donor, const SplitModel *host, const char *series)
{
    Pairing pairing = {donor, host, series, NULL};
    const Plan *plan = donor->version.plan;
    FOR_EACH (decl, plan->model->decls) {
        if (donor == host || !plan_declares(plan, decl) ||
            !is_in_series(donor->holders[decl->index], series))
            continue;
        const Decl *there = counterpart(&pairing, decl);
        if (there && !is_in_series(host->holders[there->index], series))
            return decl;
        decl_visit_needs(decl, check_need, &pairing);
        check_layouts(&pairing, decl);
    }
    return pairing.conflict;
}
