#include "pass/select.h"

#include "base/text.h"
#include "model/tables.h"

typedef LIST(const Decl *) DeclRefs;

typedef struct {
    Arena *arena;
    Model *model;
    const Filter *filter;
    bool *is_reached;   // by index
    DeclRefs *nested;   // by index
    DeclRefs queue;     // breadth first, so that `explain` shows the shortest chain
    const Decl *needer; // the declaration whose needs are being visited
} Selector;

static void reach(void *context, const Decl *needed)
{
    Selector *selector = context;
    if (selector->is_reached[needed->index])
        return;
    selector->is_reached[needed->index] = true;
    Decl *decl = selector->model->decls.items[needed->index];
    if (decl->selection.state != SELECTION_BLOCKED) {
        decl->selection.state = SELECTION_SELECTED;
        decl->selection.needed_by = selector->needer;
    }
    LIST_PUSH(selector->arena, &selector->queue, decl);
}

// Nobody can supply an instance that has no generic form, so it comes along as bytes.
static void reach_opaque_instance(void *context, const Decl *needed)
{
    static const Pattern rule = {.option = "no-recursive-allowlist", .text = "", .is_users = true};
    Selector *selector = context;
    const Decl *template = needed->generic.instance_of;
    if (!template || selector->is_reached[needed->index] ||
        !(template->problem.kind || needed->selection.opaque_by))
        return;
    selector->model->decls.items[needed->index]->selection.opaque_by = &rule;
    reach(selector, needed);
}

// As in bindgen, what a blocked declaration needs is still bound, for the user's own version of it.
static void reach_needs(Selector *selector, const Decl *decl)
{
    selector->needer = decl;
    const Decl *tag = typedef_repeated_tag(decl);
    if (tag || decl->named_by)
        reach(selector, tag ? tag : decl->named_by);
    // A typedef of something with no size cannot become bytes, so it still names that.
    bool is_sizeless_alias =
        decl->kind == DECL_TYPEDEF && (!decl->type->size || decl->generic.is_dependent);
    bool is_opaque = decl->selection.opaque_by && !is_sizeless_alias;
    // What a template holds, and what a member needs, matter only if that is bound itself.
    if (decl->problem.kind && (decl->generic.is_dependent || decl->owner))
        return;
    // With no allowlist, an instance that a class holds is bound even where the class is opaque.
    if (decl->problem.kind == PROBLEM_CPP_CLASS && filter_list_is_empty(&selector->filter->allow))
        FOR_EACH (field, decl->record.cpp.fields)
            if (type_record(field->type))
                reach(selector, type_record(field->type));
    // An opaque class still has its methods, and the types inside it.
    FOR_EACH (nested, selector->nested[decl->index])
        if (!is_opaque || selector->model->is_cpp)
            reach(selector, nested);
    if (!is_opaque && !selector->filter->is_not_recursive)
        decl_visit_needs(decl, reach, selector);
    else if (!is_opaque && selector->filter->blocks_no_instances)
        decl_visit_needs(decl, reach_opaque_instance, selector);
}

static void block(Decl *decl, const Pattern *rule)
{
    decl->selection.state = SELECTION_BLOCKED;
    decl->selection.rule = rule;
}

// Whether a macro gives the documented name to a versioned function: `#define open open_v2`.
static bool is_documented_name(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION && decl->alias_of &&
           text_starts_with(decl->alias_of->name, decl->name);
}

static void mark_blocked(Selector *selector, Decl *decl)
{
    const Pattern *omitting = filter_omitting(selector->filter, decl);
    if (omitting) {
        block(decl, omitting);
        selector->is_reached[decl->index] = true;
    }
    const Pattern *rule = filter_blocking(selector->arena, selector->filter, decl);
    if (!rule)
        return;
    block(decl, rule);
    Decl **decls = selector->model->decls.items;
    if (is_documented_name(decl) && !text_equal(rule->option, "blocklist-file"))
        block(decls[decl->alias_of->index], rule);
}

static const Decl *first_selected_part(const FunctionTable *table)
{
    if (table->record && decl_is_selected(table->record))
        return table->record;
    FOR_EACH (entry, table->entries)
        if (entry.function && !entry.is_exported && decl_is_selected(entry.function))
            return entry.function;
    return NULL;
}

// A function that is only in a table needs whatever loads that table.
static void reach_loaders(Selector *selector)
{
    FunctionTables tables = tables_find(selector->model, &(Diags){.arena = selector->arena});
    FOR_EACH (table, tables) {
        selector->needer = first_selected_part(table);
        for (const FunctionTable *step = table; step && selector->needer; step = step->parent) {
            if (step->record)
                reach(selector, step->record);
            if (step->loader)
                reach(selector, step->loader);
        }
    }
}

// Whether it can be selected for its own sake. A template's members come only with the template.
static bool stands_alone(const Filter *filter, const Decl *decl)
{
    bool is_member = decl->generic.is_dependent && decl->problem.kind &&
                     (decl->parent || decl->owner || decl->named_by);
    return !decl->is_implied && !is_member &&
           !(filter->is_only_needed && filter->is_only_needed[decl->index]);
}

void select_declarations(Arena *arena, Model *model, const Filter *filter)
{
    Selector selector = {.arena = arena,
                         .model = model,
                         .filter = filter,
                         .is_reached = ARENA_ARRAY(arena, bool, model->decls.count),
                         .nested = ARENA_ARRAY(arena, DeclRefs, model->decls.count)};
    LIST_RESERVE(arena, &selector.queue, model->decls.count);
    FOR_EACH (decl, model->decls) {
        const Pattern *opaque_by = filter_match_type(arena, &filter->opaque_types, decl);
        decl->selection = (Selection){
            .opaque_by = opaque_by ? opaque_by : map_get_address(&filter->opaque_decls, decl)};
        const Decl *outer = decl->parent ? decl->parent : decl->owner;
        if (outer && !decl->is_implied)
            LIST_PUSH(arena, &selector.nested[outer->index], decl);
    }
    FOR_EACH (decl, model->decls)
        mark_blocked(&selector, decl);

    bool allows_all = filter_list_is_empty(&filter->allow);
    FOR_EACH (decl, model->decls) {
        if (!stands_alone(filter, decl))
            continue;
        const Pattern *rule = allows_all ? NULL : filter_allowing(arena, filter, decl);
        if (rule && decl->selection.state != SELECTION_BLOCKED)
            decl->selection.rule = rule;
        if (rule || allows_all)
            reach(&selector, decl);
    }
    if (!filter->is_not_recursive)
        reach_loaders(&selector);
    FOR_EACH (decl, selector.queue)
        reach_needs(&selector, decl);
}
