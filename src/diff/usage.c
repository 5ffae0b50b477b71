// Finds out how a model's functions use its types.
#include "diff/comparer.h"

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
    FOR_EACH (field, record->record.fields)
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
    DeclList queue;
} Usage;

static void add_user(void *context, const Decl *used)
{
    Usage *usage = context;
    LIST_PUSH(usage->arena, &usage->users[used->index], usage->user);
}

static void reach_users(Usage *usage, const Change *change)
{
    usage->queue.count = 0;
    LIST_PUSH(usage->arena, &usage->queue, change->type);
    FOR_EACH (decl, usage->queue) {
        FOR_EACH (user, usage->users[decl->index]) {
            if (usage->reached_by[user->index] != change && decl_is_type(user))
                LIST_PUSH(usage->arena, &usage->queue, user);
            usage->reached_by[user->index] = change;
        }
    }
}

void find_affected_functions(Comparer *c)
{
    Decls decls = c->newer.model->decls;
    Usage usage = {.arena = c->arena,
                   .users = ARENA_ARRAY(c->arena, DeclList, decls.count),
                   .reached_by = ARENA_ARRAY(c->arena, const Change *, decls.count)};
    DeclList functions = {0};
    FOR_EACH (decl, decls) {
        usage.user = decl;
        decl_visit_needs(decl, add_user, &usage);
        if (decl->kind == DECL_FUNCTION && c->newer.twins[decl_index])
            LIST_PUSH(c->arena, &functions, decl);
    }
    FOR_EACH (change, c->result->changes) {
        if (!change->type)
            continue;
        reach_users(&usage, change);
        FOR_EACH (function, functions)
            if (usage.reached_by[function->index] == change)
                LIST_PUSH(c->arena, &change->affected, function->name);
    }
}
