// Finds out how a model's functions use its types.
#include "diff/comparer.h"

#include <stdlib.h>

typedef LIST(const Decl *) DeclList;

static void mark_passed(bool *is_passed, const Type *type)
{
    type = type_resolve(type);
    const Decl *record = type_record(type);
    if (type->kind == TYPE_ARRAY)
        mark_passed(is_passed, type->array.of);
    if (!record || is_passed[record->index])
        return;
    is_passed[record->index] = true;
    Fields fields = record_own_fields(&record->record);
    FOR_EACH (field, fields)
        mark_passed(is_passed, field->type);
}

static void find_calls(bool *is_passed, const Type *type)
{
    while (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        type = type->kind == TYPE_POINTER ? type->inner : type->array.of;
    if (type->kind != TYPE_FUNCTION)
        return;
    mark_passed(is_passed, type->function->result);
    find_calls(is_passed, type->function->result);
    FOR_EACH (param, type->function->params) {
        mark_passed(is_passed, param.type);
        find_calls(is_passed, param.written_type);
    }
}

bool *find_passed_records(Arena *arena, const Model *model)
{
    bool *is_passed = ARENA_ARRAY(arena, bool, model->decls.count);
    FOR_EACH (decl, model->decls) {
        if (decl->type)
            find_calls(is_passed, decl->type);
        if (decl->kind == DECL_RECORD)
            FOR_EACH (field, decl->record.fields)
                find_calls(is_passed, field->type);
    }
    return is_passed;
}

typedef struct {
    Arena *arena;
    DeclList *users; // by Decl.index: the declarations that name it
    const Decl *user;
    const Change **reached_by; // likewise: the last change whose search came to it
    DeclList queue, functions; // the types and the functions that the search has come to
} Usage;

static void add_user(void *context, const Decl *used)
{
    Usage *usage = context;
    LIST_PUSH(usage->arena, &usage->users[used->index], usage->user);
}

static void reach_users(Usage *usage, const Change *change)
{
    usage->queue.count = usage->functions.count = 0;
    LIST_PUSH(usage->arena, &usage->queue, change->type);
    FOR_EACH (decl, usage->queue) {
        FOR_EACH (user, usage->users[decl->index]) {
            if (usage->reached_by[user->index] == change)
                continue;
            usage->reached_by[user->index] = change;
            if (decl_is_type(user))
                LIST_PUSH(usage->arena, &usage->queue, user);
            else if (user->kind == DECL_FUNCTION)
                LIST_PUSH(usage->arena, &usage->functions, user);
        }
    }
}

static int by_index(const void *a, const void *b)
{
    size_t first = (*(const Decl *const *)a)->index, second = (*(const Decl *const *)b)->index;
    return (first > second) - (first < second);
}

void find_affected_functions(Comparer *c)
{
    Decls decls = c->newer.model->decls;
    Usage usage = {.arena = c->arena,
                   .users = ARENA_ARRAY(c->arena, DeclList, decls.count),
                   .reached_by = ARENA_ARRAY(c->arena, const Change *, decls.count)};
    FOR_EACH (decl, decls) {
        usage.user = decl;
        decl_visit_needs(decl, add_user, &usage);
    }
    FOR_EACH (change, c->result->changes) {
        if (!change->type)
            continue;
        reach_users(&usage, change);
        if (usage.functions.count)
            qsort((void *)usage.functions.items, usage.functions.count,
                  sizeof *usage.functions.items, by_index);
        FOR_EACH (function, usage.functions)
            if (c->newer.twins[function->index])
                LIST_PUSH(c->arena, &change->affected, function->name);
    }
}
