// Writes the statements of a member that calls the shim. For `std::string get(const Key &key)`:
//
//     using __Call __call = new(this, false);
//     nint __self = __handle.As(Table.__class, true);
//     nint __a0 = __call.Object(key, Key.__class, __Use.Read);
//     __Value __result = default, __error = default;
//     __call.Start();
//     __Shim.db_Table_get((void*)__self, (void*)__a0, (db_value*)&__result, (db_value*)&__error);
//     __call.Finish(__error);
//     __call.Receive(__result);
//     return __Wire.String(__result);
#include "lang/csharp/classes/classes.h"

CsBody cs_body_of(CsClasses *c, const ApiCall *call)
{
    CsBody body = {call, .names = cs_parameter_names(c, call->params),
                   .result_place = call->field ? AT_VALUE : AT_RESULT, .made = "this"};
    // A new object may point into the caller's memory, which the collector must then not move.
    bool may_keep =
        call->lends && call->result->kind == API_OBJECT && call->result->hold == HOLD_COPY;
    FOR_EACH (param, call->params) {
        param.is_retained |=
            may_keep && (param.type->is_writable || param.type->kind == API_POINTER);
        LIST_PUSH(c->arena, &body.params, param);
    }
    return body;
}

const char *cs_parameters(CsClasses *c, const CsBody *body)
{
    Strings list = {0};
    FOR_EACH (param, body->params)
        LIST_PUSH(c->arena, &list,
                  JOIN(c, cs_api_type(c, param.type, cs_place_of(param)), " ",
                       body->names.items[param_index]));
    return strings_join(c->arena, list, ", ");
}

const char *cs_arguments(CsClasses *c, const CsBody *body)
{
    Strings list = {0};
    FOR_EACH (param, body->params)
        LIST_PUSH(c->arena, &list,
                  JOIN(c, cs_is_ref(param.type, cs_place_of(param)) ? "ref " : "",
                       body->names.items[param_index]));
    return strings_join(c->arena, list, ", ");
}

void cs_call_notes(CsClasses *c, const ApiCall *call)
{
    cs_separate(c->e);
    cs_notes(c->e, (Notes){call->comment, call->deprecated}, NULL);
}

static bool is_scalar(const ApiType *type)
{
    return type->kind == API_VOID || type->kind == API_NUMBER || type->kind == API_ENUM ||
           type->kind == API_POINTER;
}

// A call of scalars has nothing to keep, and so allocates nothing.
static bool needs_call_object(const CsBody *body)
{
    bool is_needed = !is_scalar(body->call->result) || body->call->items_place.size;
    FOR_EACH (param, body->params)
        is_needed |= !is_scalar(param.type);
    return is_needed;
}

// Whether C++ is given the address of the caller's own memory, by `fixed`.
static bool is_fixed(ApiParam param)
{
    if (param.type->is_writable)
        return !param.is_retained;
    return param.type->kind == API_POINTER && cs_is_ref(param.type, cs_place_of(param));
}

static const char *wire_name(CsClasses *c, size_t position)
{
    return JOIN(c, "__a", cs_number(c->e, position));
}

static const char *is_absent(CsClasses *c, const char *cell)
{
    return JOIN(c, "__Unsafe.IsNullRef(ref ", cell, ")");
}

static void write_conversion(CsClasses *c, const CsBody *body, size_t position)
{
    ApiParam param = body->params.items[position];
    const ApiType *type = param.type, *held = type->kind == API_CELL ? type->item : type;
    const char *name = body->names.items[position];
    const char *wire = cs_to_wire(c, type, cs_place_of(param), name);
    if (type->kind == API_CELL && held->kind == API_OBJECT && held->hold == HOLD_OWNED)
        wire = "0";
    else if (type->kind == API_CELL && type->is_nullable)
        wire = JOIN(c, is_absent(c, name), " ? default : ", wire);

    const ApiField *field = body->call->field;
    bool is_retained = body->call->params.items[position].is_retained && !is_scalar(type);
    if (param.retained_bytes)
        CS_LINE(c->e, "__call.RetainRecent(\"", body->call->symbol, ":", cs_number(c->e, position),
                "\");");
    else if (is_retained && field && field->count)
        CS_LINE(c->e, "__call.Retain($\"", body->call->symbol, "[{", body->names.items[0],
                "}]\");");
    else if (is_retained)
        CS_LINE(c->e, "__call.Retain(", field ? cs_string(c->e, body->call->symbol) : "", ");");
    CS_LINE(c->e, cs_wire_type(c, held, cs_place_of(param)), " ", wire_name(c, position), " = ",
            wire, ";");
    if (param.retained_bytes)
        CS_LINE(c->e, "__call.EndRetainRecent(", cs_number(c->e, param.retained_bytes), ");");
    else if (is_retained)
        CS_LINE(c->e, "__call.EndRetain();");
}

static void write_items(CsClasses *c, const CsBody *body)
{
    const ApiCall *call = body->call;
    const char *size = cs_number(c->e, call->items_place.size);
    const char *place = JOIN(c, call->has_self ? "unchecked((ulong)(nuint)__self) + " : "",
                             cs_number(c->e, call->items_place.offset));
    if (call->field && call->field->count)
        place = JOIN(c, place, " + ", size, " * (ulong)", body->names.items[0]);
    if (call->lends_items)
        CS_LINE(c->e, "__call.LendItems(", place, ");");
    else
        CS_LINE(c->e, "__call.EndItems(", place, ", ", size, ");");
}

static const char *parameter_argument(CsClasses *c, const CsBody *body, ApiSlot slot)
{
    size_t position = (size_t)(slot.param - body->call->params.items);
    ApiParam param = body->params.items[position];
    const char *wire = wire_name(c, position), *name = body->names.items[position];
    if (slot.kind == SLOT_OF_FUNCTION)
        return JOIN(c, "(", wire, " == 0 ? 0 : ", cs_closure_entry(c, param.type->callback), ")");
    if (slot.kind == SLOT_OF_RELEASE)
        return "__Link.Releaser";
    if (is_fixed(param))
        return slot.kind == SLOT_OF_SIZE ? JOIN(c, name, ".Length") : wire;
    if (slot.kind == SLOT_OF_DATA || slot.kind == SLOT_OF_SIZE)
        return JOIN(c, wire, slot.kind == SLOT_OF_DATA ? ".Data" : ".Size");
    if (slot.kind == SLOT_OF_SHARE)
        return JOIN(c, wire, ".Kept");
    if (param.type->kind != API_CELL)
        return wire;
    return param.type->is_nullable ? JOIN(c, "(", is_absent(c, name), " ? null : &", wire, ")")
                                   : JOIN(c, "(&", wire, ")");
}

static const char *slot_argument(CsClasses *c, const CsBody *body, ApiSlot slot)
{
    static const char *const own[] = {
        [SLOT_OF_SELF] = "__self",       [SLOT_OF_METHODS] = "__table",
        [SLOT_OF_CONTEXT] = "__context", [SLOT_OF_PLACE] = "null",
        [SLOT_OF_KEPT] = "(&__kept)",    [SLOT_OF_RESULT] = "(&__result)",
        [SLOT_OF_ERROR] = "(&__error)"};
    const char *value = slot.param ? parameter_argument(c, body, slot) : own[slot.kind];
    if (slot.param && slot.kind == SLOT_OF_WHOLE && slot.c_type->kind != TYPE_POINTER)
        return cs_to_c(c, slot.param->type, value);
    return JOIN(c, "(", cs_type(c->e, slot.c_type), ")", value);
}

static void write_preparation(CsClasses *c, const CsBody *body)
{
    CsEmitter *e = c->e;
    const ApiCall *call = body->call;
    if (call->has_self)
        CS_LINE(e, "nint __self = __handle.As(", cs_descriptor(c, call->scope->class),
                call->is_const ? ");" : ", changes: true);");
    FOR_EACH (param, body->params)
        if (!is_fixed(param))
            write_conversion(c, body, param_index);
    if (call->kind == CALL_IMPLEMENT)
        CS_LINE(e, "nint __context = __call.Implementation(this);");
    if (api_type_is_value(call->result))
        CS_LINE(e, "__Value __result = default;");
    else if (call->result->kind != API_VOID)
        CS_LINE(e, cs_wire_type(c, call->result, body->result_place), " __result;");
    if (api_call_has_slot(call, SLOT_OF_KEPT))
        CS_LINE(e, "nint __kept = 0;");
    if (call->may_throw)
        CS_LINE(e, "__Value __error = default;");
}

static void write_call(CsClasses *c, const CsBody *body)
{
    const ApiCall *call = body->call;
    size_t start = c->e->out->length;
    if (call->kind == CALL_IMPLEMENT)
        CS_LINE(c->e, "fixed (nint* __table = __methods.For(this, typeof(Subclass)))");
    FOR_EACH (param, body->params)
        if (is_fixed(param))
            CS_LINE(c->e, "fixed (void* ", wire_name(c, param_index),
                    param.type->is_writable ? " = " : " = &", body->names.items[param_index], ")");
    const char *indent = c->e->out->length > start ? "    " : "";
    Strings arguments = {0};
    FOR_EACH (slot, call->slots)
        LIST_PUSH(c->arena, &arguments, slot_argument(c, body, slot));
    const char *text =
        JOIN(c, cs_shim_function(c, call->decl), "(", strings_join(c->arena, arguments, ", "), ")");
    if (call->result->kind != API_VOID && !api_type_is_value(call->result))
        text = JOIN(c, "__result = ", cs_from_c(c, call->result, body->result_place, text));
    CS_LINE(c->e, indent, text, ";");
}

// A share belongs to its wrapper. Any other `kept` is released with the call.
static void write_receipt(CsClasses *c, const ApiType *type, const char *wire)
{
    if (api_type_is_value(type) && type->kind != API_OBJECT)
        CS_LINE(c->e, "__call.Receive(", wire, ");");
}

static void write_cell(CsClasses *c, const ApiType *cell, const char *name, const char *wire)
{
    const ApiType *item = cell->item;
    const char *value = cs_from_wire(c, cell, AT_ITEM, wire);
    if (item->kind == API_OBJECT && item->hold == HOLD_BORROWED)
        value =
            JOIN(c, "(", cs_api_type(c, item, AT_ITEM), ")__call.Rewrap(", name, ", ", wire, ", ",
                 cs_descriptor(c, item->class), ", ", cs_use_of_received(c, item, AT_ITEM), ")");
    write_receipt(c, item, wire);
    if (cell->is_nullable)
        CS_LINE(c->e, "if (!", is_absent(c, name), ")");
    CS_LINE(c->e, cell->is_nullable ? "    " : "", name, " = ", value, ";");
}

static void write_made(CsClasses *c, const CsBody *body)
{
    const ApiClass *class = body->call->result->class;
    const char *destroy = "";
    if (body->call->kind == CALL_IMPLEMENT)
        destroy =
            JOIN(c, ", __address => ", cs_shim_function(c, class->implementation->destroy->decl),
                 "((void*)__address)");
    CS_LINE(c->e, "__call.Made(", body->made, ", __result, ", cs_descriptor(c, class), destroy,
            ");");
}

void cs_statements(CsClasses *c, const CsBody *body)
{
    CsEmitter *e = c->e;
    const ApiCall *call = body->call;
    bool has_object = needs_call_object(body);
    if (has_object)
        CS_LINE(e, "using __Call __call = new(", call->has_self ? "this" : "null",
                call->lends ? ", lends: true)" : ", lends: false)",
                api_call_constructs(call) ? " { Constructs = true };" : ";");
    write_preparation(c, body);
    if (call->items_place.size)
        write_items(c, body);
    if (has_object)
        CS_LINE(e, "__call.Start();");
    write_call(c, body);
    if (has_object)
        CS_LINE(e, "__call.Finish(", call->may_throw ? "__error" : "default",
                api_call_has_slot(call, SLOT_OF_KEPT) ? ", __kept);" : ");");
    else if (call->has_self)
        CS_LINE(e, "global::System.GC.KeepAlive(this);");
    if (!has_object && call->may_throw)
        CS_LINE(e, "__Wire.Check(__error);");

    write_receipt(c, call->result, "__result");
    FOR_EACH (param, body->params)
        if (param.type->kind == API_CELL)
            write_cell(c, param.type, body->names.items[param_index], wire_name(c, param_index));
    if (api_call_constructs(call))
        write_made(c, body);
    else if (call->result->kind != API_VOID)
        CS_LINE(e, "return ", cs_from_wire(c, call->result, body->result_place, "__result"), ";");
}
