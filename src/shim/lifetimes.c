// Decides what each call's results may point into, and for how long.
#include "shim/shim.h"

// A copy holds no addresses unless its class is a view, such as an iterator.
static bool may_point_elsewhere(const ApiType *type)
{
    return type->kind == API_OBJECT && (type->hold != HOLD_COPY || type->class->is_view);
}

// Whether an object that is returned by value has room for a view that the call has to hand.
static bool may_pass_on_view(const ApiCall *call)
{
    if (call->result->kind != API_OBJECT || call->result->hold != HOLD_COPY)
        return false;
    unsigned room = held_views_all(call->result->class->views);
    unsigned given = call->has_self ? held_views_all(call->scope->class->views) : 0;
    if (api_call_constructs(call)) // it is a copy or a move
        given = room;
    // An object with a destructor mostly owns the numbers that it points to.
    given &= ~(unsigned)VIEW_OF_NUMBERS;
    FOR_EACH (param, call->params)
        given |= shim_views_in(param.type);
    return room & given;
}

static bool result_may_point(const ApiCall *call)
{
    if (api_call_constructs(call) && !call->origin->fixed_name)
        return !call->result->class->is_plain;
    return api_type_any(call->result, may_point_elsewhere) || may_pass_on_view(call);
}

static bool lends(const ApiCall *call)
{
    bool gives = result_may_point(call);
    FOR_EACH (param, call->params)
        gives |= param.type->kind == API_CELL && api_type_any(param.type, may_point_elsewhere);
    return gives && (call->has_self || call->params.count);
}

// Whether C++ is shown something that the shim makes for the call, or the caller's own memory.
static bool is_temporary(const ApiType *type)
{
    return api_type_is_converted(type) &&
           (type->reference == REFERENCE_LVALUE || type->is_pointer || type->is_view);
}

static bool needs_memory(const ApiType *type)
{
    bool is_copy = type->kind == API_OBJECT && type->hold == HOLD_COPY;
    return api_type_is_converted(type) || (is_copy && !type->class->is_plain);
}

static const ApiType *copied_text(Arena *arena)
{
    ApiType *types = ARENA_ARRAY(arena, ApiType, 2);
    types[0] = (ApiType){API_OPTIONAL, .item = &types[1], .cpp = "const char *", .is_view = true};
    types[1] = (ApiType){API_STRING, .cpp = "const char *"};
    return types;
}

// A stream lasts only for the call, and a method that changes its object often keeps one.
static void refuse_kept_streams(ApiCall *call)
{
    bool may_keep =
        (call->has_self && !call->is_const) || api_type_any(call->result, may_point_elsewhere);
    bool has_stream = false;
    FOR_EACH (param, call->params) {
        has_stream |= param.type->is_stream;
        if (param.type->is_stream && may_keep && !api_call_constructs(call))
            call->origin->problem = PROBLEM_WITH(SHIM_KEEPS_CELL, param.name);
    }
    if (call->result->is_stream && !has_stream)
        call->origin->problem = PROBLEM_WITH(SHIM_TYPE, call->result->cpp);
}

static void settle(Arena *arena, ApiCall *call)
{
    bool has_temporary = false;
    call->may_throw = !call->origin->is_noexcept || needs_memory(call->result);
    for (size_t i = 0; i < call->params.count; i++) {
        ApiParam *param = &call->params.items[i];
        call->may_throw |= needs_memory(param->type);
        has_temporary |= is_temporary(param->type);
        if (api_call_constructs(call) && param->type->kind == API_CELL)
            call->origin->problem = PROBLEM_WITH(SHIM_KEEPS_CELL, param->name);
    }
    shim_settle_retention(call);
    call->lends = lends(call);
    refuse_kept_streams(call);
    call->origin->keeps_temporaries = has_temporary && call->result->kind == API_OBJECT &&
                                      call->result->hold == HOLD_COPY && result_may_point(call);
    if (has_temporary && call->result->kind == API_C_STRING)
        call->result = copied_text(arena);
}

// Shares

static void note_shared(Arena *arena, const ApiType *type, Map *shared)
{
    if (!type)
        return;
    if (type->kind == API_OBJECT && type->hold == HOLD_SHARED)
        map_put_address(arena, shared, type->class, type);
    note_shared(arena, type->item, shared);
    note_shared(arena, type->second, shared);
}

static void add_share(Arena *arena, ApiClass *class)
{
    ApiType *share = ARENA_NEW(arena, ApiType);
    *share = (ApiType){API_POINTER, .cpp = "void *", .is_pointer = true};
    ApiOrigin *origin = ARENA_NEW(arena, ApiOrigin);
    *origin = (ApiOrigin){.self_type = class->cpp, .is_noexcept = true};
    class->share = ARENA_NEW(arena, ApiCall);
    *class->share = (ApiCall){CALL_SHARE,      class->scope,     "share",
                              .result = share, .has_self = true, .origin = origin};
}

void shim_settle_lifetimes(const Shim *shim)
{
    ApiCalls calls = shim_all_calls(shim);
    Map shared = {0};
    FOR_EACH (call, calls) {
        settle(shim->arena, call);
        FOR_EACH (param, call->params)
            note_shared(shim->arena, param.type, &shared);
    }
    shim_place_items(shim, calls);
    FOR_EACH (class, shim->api->classes) {
        bool is_shared = map_get_address(&shared, class);
        FOR_EACH (ancestor, class->ancestors)
            is_shared |= map_get_address(&shared, ancestor->class) != NULL;
        if (is_shared && class->destroy)
            add_share(shim->arena, class);
    }
}
