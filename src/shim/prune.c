// Drops what cannot be bound, and whatever depends on that.
#include "shim/shim.h"

#define KEEP_IF(list, item, condition)                                                             \
    do {                                                                                           \
        size_t kept = 0;                                                                           \
        FOR_EACH (item, list)                                                                      \
            if (condition)                                                                         \
                (list).items[kept++] = (item);                                                     \
        (list).count = kept;                                                                       \
    } while (0)

static void add(Arena *arena, ApiCalls *calls, ApiCall *call)
{
    if (call)
        LIST_PUSH(arena, calls, call);
}

static void collect_class(Arena *arena, const ApiClass *class, ApiCalls *calls)
{
    add(arena, calls, class->destroy);
    add(arena, calls, class->share);
    FOR_EACH (ancestor, class->ancestors) {
        add(arena, calls, ancestor->upcast);
        add(arena, calls, ancestor->downcast);
    }
    if (!class->implementation)
        return;
    add(arena, calls, class->implementation->destroy);
    FOR_EACH (call, class->implementation->constructors)
        add(arena, calls, call);
    FOR_EACH (override, class->implementation->overrides)
        add(arena, calls, override->base);
}

static void collect(Arena *arena, const ApiScope *scope, ApiCalls *calls)
{
    FOR_EACH (call, scope->calls)
        add(arena, calls, call);
    FOR_EACH (field, scope->fields) {
        add(arena, calls, field->get);
        add(arena, calls, field->set);
    }
    if (scope->class)
        collect_class(arena, scope->class, calls);
    FOR_EACH (child, scope->children)
        collect(arena, child, calls);
}

ApiCalls shim_all_calls(const Shim *shim)
{
    ApiCalls calls = {0};
    collect(shim->arena, shim->api->root, &calls);
    return calls;
}

// The class of an object that the type hands over and nobody could destroy, or NULL.
static const ApiClass *find_indestructible(const ApiType *type)
{
    if (!type)
        return NULL;
    if (type->kind == API_OBJECT && (type->hold == HOLD_COPY || type->hold == HOLD_OWNED))
        return api_call_is_bound(type->class->destroy) ? NULL : type->class;
    const ApiClass *first = find_indestructible(type->item);
    return first ? first : find_indestructible(type->second);
}

static void refuse_leaks(ApiCall *call)
{
    const ApiClass *class = call->kind == CALL_IMPLEMENT ? NULL : find_indestructible(call->result);
    FOR_EACH (param, call->params)
        if (!class && param.type->kind == API_CELL)
            class = find_indestructible(param.type);
    if (class && !call->origin->problem.kind)
        call->origin->problem = PROBLEM_WITH(SHIM_INDESTRUCTIBLE, class->cpp);
}

static void prune_implementation(ApiClass *class)
{
    ApiImplementation *implementation = class->implementation;
    Problem problem = implementation->destroy->origin->problem;
    FOR_EACH (override, implementation->overrides)
        if (override->base && !problem.kind)
            problem = override->base->origin->problem;
    FOR_EACH (call, implementation->constructors)
        if (problem.kind)
            call->origin->problem = problem;
    KEEP_IF(implementation->constructors, call, api_call_is_bound(call));
    if (!implementation->constructors.count)
        class->implementation = NULL;
}

static ApiCall *if_bound(ApiCall *call)
{
    return api_call_is_bound(call) ? call : NULL;
}

static void prune_class(ApiClass *class)
{
    class->destroy = if_bound(class->destroy);
    class->share = if_bound(class->share);
    KEEP_IF(class->ancestors, ancestor, api_call_is_bound(ancestor->upcast));
    FOR_EACH (ancestor, class->ancestors)
        ancestor->downcast = if_bound(ancestor->downcast);
    if (class->implementation)
        prune_implementation(class);
}

static void prune_scope(ApiScope *scope)
{
    KEEP_IF(scope->calls, call, api_call_is_bound(call));
    KEEP_IF(scope->fields, field, api_call_is_bound(field->get));
    FOR_EACH (field, scope->fields)
        field->set = if_bound(field->set);
    if (scope->class)
        prune_class(scope->class);
    FOR_EACH (child, scope->children)
        prune_scope(child);
}

void shim_prune(const Shim *shim)
{
    Api *api = shim->api;
    FOR_EACH (call, api->calls)
        refuse_leaks(call);
    prune_scope(api->root);
    api->calls = shim_all_calls(shim);
    Map seen = {0};
    api->closures.count = 0;
    FOR_EACH (call, api->calls) {
        FOR_EACH (param, call->params) {
            ApiCallback *callback = (ApiCallback *)param.type->callback;
            if (!callback || map_get_address(&seen, callback))
                continue;
            map_put_address(shim->arena, &seen, callback, callback);
            LIST_PUSH(shim->arena, &api->closures, callback);
        }
    }
}
