// Decides what outlives a call. C++'s types seldom say, so these rules lean towards keeping things
// alive, except where that would make an ordinary loop grow without end.
#include "shim/shim.h"

#include "base/text.h"

#include <ctype.h>

static bool builds(const ApiCall *call)
{
    return call->kind == CALL_CONSTRUCTOR || call->kind == CALL_IMPLEMENT;
}

// A copy holds no addresses unless its class is a view, such as an iterator.
static bool may_point_elsewhere(const ApiType *type)
{
    return type->kind == API_OBJECT && (type->hold != HOLD_COPY || type->class->is_view);
}

static bool result_may_point(const ApiCall *call)
{
    if (builds(call) && !call->origin->fixed_name)
        return !call->result->class->is_plain;
    return api_type_any(call->result, may_point_elsewhere);
}

static bool lends(const ApiCall *call)
{
    bool gives = result_may_point(call);
    FOR_EACH (param, call->params)
        gives |= param.type->kind == API_CELL && api_type_any(param.type, may_point_elsewhere);
    return gives && (call->has_self || call->params.count);
}

// Whether a field that is given it goes on pointing at what is the caller's.
static bool leaves_address(const ApiType *type)
{
    if (type->kind == API_OBJECT)
        return type->hold == HOLD_BORROWED || (type->hold == HOLD_COPY && type->class->is_view);
    return type->kind == API_POINTER || type->kind == API_C_STRING;
}

// Whether the name starts with a word such as "set", as `setLogger` and `Add_sink` do.
static bool is_named_for_keeping(const char *name)
{
    static const char *const verbs[] = {"add",      "append", "attach",   "bind",
                                        "connect",  "insert", "install",  "push",
                                        "register", "set",    "subscribe"};
    for (size_t i = 0; i < COUNT(verbs); i++) {
        size_t length = strlen(verbs[i]);
        if (tolower((unsigned char)name[0]) == verbs[i][0] &&
            text_starts_with(name + 1, verbs[i] + 1) && !islower((unsigned char)name[length]))
            return true;
    }
    return false;
}

static bool is_retained(const ApiCall *call, const ApiType *type)
{
    if (call->kind == CALL_SET)
        return api_type_any(type, leaves_address);
    if (type->kind != API_OBJECT || type->hold != HOLD_BORROWED || type->class->is_plain ||
        call->is_const || call->kind == CALL_BASE_METHOD)
        return false;
    bool is_interface = type->class->implementation != NULL;
    // `void watch(Listener *)` has no other use for its argument than to keep it.
    if (is_interface && !type->is_const && call->result->kind == API_VOID)
        return true;
    // What is passed as a `const T &` is usually copied.
    bool may_be_kept =
        type->is_pointer ? is_interface || call->has_self : is_interface && !type->is_const;
    return may_be_kept && is_named_for_keeping(call->name);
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
        if (param.type->is_stream && may_keep && !builds(call))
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
        param->is_retained |= is_retained(call, param->type);
        call->may_throw |= needs_memory(param->type);
        has_temporary |= is_temporary(param->type);
        if (builds(call) && param->type->kind == API_CELL)
            call->origin->problem = PROBLEM_WITH(SHIM_KEEPS_CELL, param->name);
    }
    call->lends = lends(call);
    refuse_kept_streams(call);
    call->origin->keeps_temporaries = has_temporary && call->result->kind == API_OBJECT &&
                                      call->result->hold == HOLD_COPY && result_may_point(call);
    if (has_temporary && call->result->kind == API_C_STRING)
        call->result = copied_text(arena);
}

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
    FOR_EACH (class, shim->api->classes) {
        bool is_shared = map_get_address(&shared, class);
        FOR_EACH (ancestor, class->ancestors)
            is_shared |= map_get_address(&shared, ancestor->class) != NULL;
        if (is_shared && class->destroy)
            add_share(shim->arena, class);
    }
}
