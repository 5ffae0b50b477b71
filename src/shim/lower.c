// Gives each call a plain C signature, and makes the C model of them all.
#include "shim/shim.h"

#include "base/text.h"

typedef struct {
    const Shim *shim;
    Arena *arena;
    const Type *value, *pointer, *const_pointer, *release;
} Lowering;

static const Type *pointer_to(const Lowering *lowering, const Type *type)
{
    return api_pointer_to(lowering->arena, type, lowering->shim->target.pointer_size);
}

static bool has_slot(ApiSlots slots, const char *name)
{
    FOR_EACH (slot, slots)
        if (text_equal(slot.name, name))
            return true;
    return false;
}

static void add_slot(const Lowering *lowering, ApiSlots *slots, ApiSlot slot)
{
    while (has_slot(*slots, slot.name))
        slot.name = CONCAT(lowering->arena, slot.name, "_");
    LIST_PUSH(lowering->arena, slots, slot);
}

static const Type *function_type(const Lowering *lowering, const Type *result, ApiSlots slots)
{
    Signature *signature = ARENA_NEW(lowering->arena, Signature);
    signature->result = result;
    FOR_EACH (slot, slots)
        LIST_PUSH(lowering->arena, &signature->params,
                  ((Param){slot.name, slot.c_type, .written_type = slot.c_type}));
    Type *type = ARENA_NEW(lowering->arena, Type);
    *type = (Type){TYPE_FUNCTION, .function = signature};
    return type;
}

static void lower_callback(const Lowering *lowering, ApiCallback *callback);

// Numbers and C's own pointers have their types already.
static void lower_type(const Lowering *lowering, const ApiType *declared)
{
    ApiType *type = (ApiType *)declared;
    if (!type || type->c_type)
        return;
    lower_type(lowering, type->item);
    lower_type(lowering, type->second);
    if (type->kind == API_FUNCTION) {
        lower_callback(lowering, (ApiCallback *)type->callback);
        type->c_type = type->callback->c_type;
    } else if (type->kind == API_CELL) {
        type->c_type = pointer_to(lowering, type->item->c_type);
    } else if (type->kind == API_VOID) {
        type->c_type = api_void(false);
    } else {
        type->c_type = api_type_is_value(type) ? lowering->value : lowering->pointer;
    }
}

static void add_part(const Lowering *lowering, ApiSlots *slots, ApiSlotKind kind,
                     const ApiParam *param, const char *suffix, const Type *c_type)
{
    add_slot(lowering, slots,
             (ApiSlot){kind, CONCAT(lowering->arena, param->name, suffix), param, c_type});
}

static void add_value(const Lowering *lowering, ApiSlots *slots, const ApiParam *param,
                      const ApiType *type)
{
    bool is_shared = type->kind == API_OBJECT;
    add_part(lowering, slots, SLOT_OF_DATA, param, "",
             type->is_writable || is_shared ? lowering->pointer : lowering->const_pointer);
    if (is_shared)
        add_part(lowering, slots, SLOT_OF_SHARE, param, "_share", lowering->pointer);
    else
        add_part(lowering, slots, SLOT_OF_SIZE, param, "_size", lowering->shim->size_type);
}

static void add_params(const Lowering *lowering, ApiSlots *slots, ApiParams params,
                       bool is_callback)
{
    for (size_t i = 0; i < params.count; i++) {
        const ApiParam *param = &params.items[i];
        const ApiType *type = param->type;
        lower_type(lowering, type);
        if (type->kind == API_FUNCTION) {
            add_part(lowering, slots, SLOT_OF_FUNCTION, param, "", type->c_type);
            add_part(lowering, slots, SLOT_OF_CONTEXT, param, "_context", lowering->pointer);
            add_part(lowering, slots, SLOT_OF_RELEASE, param, "_release", lowering->release);
        } else if (type->kind == API_CELL && is_callback) {
            add_value(lowering, slots, param, type->item);
            add_part(lowering, slots, SLOT_OF_SINK, param, "_sink", lowering->pointer);
        } else if (api_type_is_value(type)) {
            add_value(lowering, slots, param, type);
        } else {
            add_part(lowering, slots, SLOT_OF_WHOLE, param, "", type->c_type);
        }
    }
}

static void add_own(const Lowering *lowering, ApiSlots *slots, ApiSlotKind kind, const char *name,
                    const Type *c_type)
{
    add_slot(lowering, slots, (ApiSlot){kind, name, .c_type = c_type});
}

static void lower_callback(const Lowering *lowering, ApiCallback *callback)
{
    if (callback->c_type)
        return;
    const ApiType *result = callback->result;
    ApiSlots *slots = &callback->slots;
    lower_type(lowering, result);
    add_own(lowering, slots, SLOT_OF_CONTEXT, "context", lowering->pointer);
    add_params(lowering, slots, callback->params, true);
    if (api_type_is_value(result) || result->kind == API_C_STRING ||
        (result->kind == API_OBJECT && result->hold == HOLD_COPY))
        add_own(lowering, slots, SLOT_OF_SINK, "result", lowering->pointer);
    else if (result->kind != API_VOID)
        add_own(lowering, slots, SLOT_OF_RESULT, "result", pointer_to(lowering, result->c_type));
    callback->c_type = pointer_to(lowering, function_type(lowering, api_void(false), *slots));
}

static void lower_call(const Lowering *lowering, ApiCall *call)
{
    const ApiType *result = call->result;
    const Type *to_value = pointer_to(lowering, lowering->value);
    ApiSlots *slots = &call->slots;
    lower_type(lowering, result);
    if (call->has_self)
        add_own(lowering, slots, SLOT_OF_SELF, "self", lowering->pointer);
    if (call->kind == CALL_IMPLEMENT) {
        add_own(lowering, slots, SLOT_OF_METHODS, "methods", lowering->const_pointer);
        add_own(lowering, slots, SLOT_OF_CONTEXT, "context", lowering->pointer);
    }
    add_params(lowering, slots, call->params, false);
    if (result->kind == API_OBJECT && result->hold == HOLD_COPY && result->class->is_plain)
        add_own(lowering, slots, SLOT_OF_PLACE, "place", lowering->pointer);
    if (call->origin->keeps_temporaries)
        add_own(lowering, slots, SLOT_OF_KEPT, "kept", pointer_to(lowering, lowering->pointer));
    if (api_type_is_value(result))
        add_own(lowering, slots, SLOT_OF_RESULT, "result", to_value);
    if (call->may_throw)
        add_own(lowering, slots, SLOT_OF_ERROR, "error", to_value);
}

static const char *own_name(const Shim *shim, const char *word)
{
    return CONCAT(shim->arena, shim->api->name, "_", word);
}

static Decl *new_function(const Lowering *lowering, const char *symbol, const Type *result,
                          ApiSlots slots)
{
    Decl *decl = ARENA_NEW(lowering->arena, Decl);
    *decl = (Decl){DECL_FUNCTION, .name = symbol, .type = function_type(lowering, result, slots),
                   .function.linkage.symbol = symbol};
    return decl;
}

static const Type *declare_value(const Lowering *lowering)
{
    const Shim *shim = lowering->shim;
    uint64_t word = shim->target.pointer_size;
    Decl *decl = ARENA_NEW(lowering->arena, Decl);
    *decl = (Decl){DECL_RECORD, .name = own_name(shim, "value"),
                   .record = {.size = 3 * word, .align = word, .is_complete = true}};
    Field *fields = ARENA_ARRAY(lowering->arena, Field, 3);
    fields[0] = (Field){"data", lowering->pointer, .bit_offset = 0};
    fields[1] = (Field){"size", shim->size_type, .bit_offset = 8 * word};
    fields[2] = (Field){"kept", lowering->pointer, .bit_offset = 16 * word};
    for (size_t i = 0; i < 3; i++)
        LIST_PUSH(lowering->arena, &decl->record.fields, &fields[i]);
    shim->api->value = decl;
    Type *type = ARENA_NEW(lowering->arena, Type);
    *type = (Type){TYPE_NAMED, .size = 3 * word, .align = word, .named = decl};
    return type;
}

static void declare_services(Lowering *lowering)
{
    const Shim *shim = lowering->shim;
    ApiSlots release = {0}, put = {0};
    add_own(lowering, &release, SLOT_OF_WHOLE, "kept", lowering->pointer);
    add_own(lowering, &put, SLOT_OF_SINK, "sink", lowering->pointer);
    add_own(lowering, &put, SLOT_OF_DATA, "data", lowering->const_pointer);
    add_own(lowering, &put, SLOT_OF_SIZE, "size", shim->size_type);
    shim->api->release =
        new_function(lowering, own_name(shim, "release"), api_void(false), release);
    shim->api->put = new_function(lowering, own_name(shim, "put"), api_void(false), put);
    shim->api->detach =
        new_function(lowering, own_name(shim, "detach"), api_void(false), (ApiSlots){0});
    shim->api->decline =
        new_function(lowering, own_name(shim, "decline"), api_void(false), (ApiSlots){0});
    lowering->release = pointer_to(lowering, shim->api->release->type);
}

void shim_lower(const Shim *shim)
{
    Lowering lowering = {.shim = shim, .arena = shim->arena};
    lowering.pointer = pointer_to(&lowering, api_void(false));
    lowering.const_pointer = pointer_to(&lowering, api_void(true));
    lowering.value = declare_value(&lowering);
    declare_services(&lowering);
    shim->api->calls = shim_all_calls(shim);
    FOR_EACH (call, shim->api->calls) {
        lower_call(&lowering, call);
        const Type *result =
            api_type_is_value(call->result) ? api_void(false) : call->result->c_type;
        call->decl = new_function(&lowering, call->symbol, result, call->slots);
    }
    FOR_EACH (class, shim->api->classes)
        if (class->implementation)
            FOR_EACH (override, class->implementation->overrides)
                lower_callback(&lowering, &override->callback);
}

static void add_decl(Arena *arena, Model *model, const Decl *made)
{
    Decl *decl = (Decl *)made;
    decl->index = model->decls.count;
    LIST_PUSH(arena, &model->decls, decl);
}

Model *shim_model(const Shim *shim)
{
    const Api *api = shim->api;
    Model *model = ARENA_NEW(shim->arena, Model);
    *model = (Model){.target = shim->target, .api = api};
    add_decl(shim->arena, model, api->value);
    add_decl(shim->arena, model, api->release);
    add_decl(shim->arena, model, api->put);
    add_decl(shim->arena, model, api->decline);
    add_decl(shim->arena, model, api->detach);
    FOR_EACH (call, api->calls)
        add_decl(shim->arena, model, call->decl);
    return model;
}
