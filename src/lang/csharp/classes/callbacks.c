// What C++ calls: closures, and the virtual methods of a class's `Subclass`. Each has an entry, an
// unmanaged function that finds the C# object by its context.
#include "lang/csharp/classes/classes.h"

static const char *slot_type(CsClasses *c, ApiSlot slot)
{
    return slot.c_type->kind == TYPE_POINTER ? "nint" : cs_type(c->e, slot.c_type);
}

static const char *entry_address(CsClasses *c, const ApiCallback *callback, const char *name)
{
    Buf types = buf_new(c->arena);
    FOR_EACH (slot, callback->slots)
        BUF_CAT(&types, slot_type(c, slot), ", ");
    return JOIN(c, "(nint)(delegate* unmanaged[Cdecl]<", buf_text(&types), "void>)&", name);
}

static const char *entry_name(CsClasses *c, const ApiCallback *callback)
{
    return JOIN(c, "__enter_", callback->flat_name);
}

const char *cs_closure_entry(CsClasses *c, const ApiCallback *callback)
{
    return entry_address(c, callback, entry_name(c, callback));
}

// The entry's parameter for a slot, or NULL if it has no such slot.
static const char *slot_name(CsClasses *c, const ApiCallback *callback, ApiSlotKind kind,
                             const ApiParam *param)
{
    FOR_EACH (slot, callback->slots)
        if (slot.kind == kind && slot.param == param)
            return JOIN(c, "__s", cs_number(c->e, slot_index));
    return NULL;
}

static const char *wire_of(CsClasses *c, const ApiCallback *callback, const ApiParam *param)
{
    const char *whole = slot_name(c, callback, SLOT_OF_WHOLE, param);
    const char *data = slot_name(c, callback, SLOT_OF_DATA, param);
    const char *size = slot_name(c, callback, SLOT_OF_SIZE, param);
    if (size)
        return JOIN(c, "new __Value(", data, ", (nuint)", size, ")");
    if (data)
        return JOIN(c, "new __Value(", data, ", 0, ", slot_name(c, callback, SLOT_OF_SHARE, param),
                    ")");
    if (param->type->c_type->kind == TYPE_POINTER)
        return whole;
    bool is_bool = param->type->c_type->kind == TYPE_BOOL;
    return cs_from_c(c, param->type, AT_CALLBACK_PARAMETER,
                     is_bool ? JOIN(c, "(", whole, " != 0)") : whole);
}

static const char *argument_of(CsClasses *c, const ApiCallback *callback, size_t position)
{
    const ApiParam *param = &callback->params.items[position];
    const char *value =
        cs_from_wire(c, param->type, AT_CALLBACK_PARAMETER, wire_of(c, callback, param));
    if (param->type->kind != API_CELL)
        return value;
    const char *name = JOIN(c, "__a", cs_number(c->e, position));
    const char *sink = slot_name(c, callback, SLOT_OF_SINK, param);
    // A null pointer has no sink, and no value to read.
    CS_LINE(c->e, cs_api_type(c, param->type->item, AT_ITEM), " ", name, " = ", sink,
            " == 0 ? default : ", value, ";");
    return JOIN(c, "ref ", name);
}

static void write_answers(CsClasses *c, const ApiCallback *callback)
{
    CsEmitter *e = c->e;
    const ApiType *result = callback->result;
    const char *sink = slot_name(c, callback, SLOT_OF_SINK, NULL);
    const char *place = slot_name(c, callback, SLOT_OF_RESULT, NULL);
    const char *wire = cs_wire_type(c, result, AT_VALUE);
    Strings answers = {0};
    FOR_EACH (param, callback->params) {
        if (param.type->kind != API_CELL)
            continue;
        const char *number = cs_number(e, param_index);
        CS_LINE(e, "__Value __cell", number, " = ",
                cs_to_wire(c, param.type, AT_ITEM, JOIN(c, "__a", number)), ";");
        LIST_PUSH(c->arena, &answers,
                  JOIN(c, "__Wire.Put(",
                       slot_name(c, callback, SLOT_OF_SINK, &callback->params.items[param_index]),
                       ", __cell", number, ");"));
    }
    if (result->kind == API_OBJECT && result->hold == HOLD_BORROWED)
        CS_LINE(e, "__call.Retain();");
    if (result->kind == API_C_STRING)
        CS_LINE(e, "__Value __answer = __result is null ? default : __call.String(__result);");
    else if (result->kind != API_VOID)
        CS_LINE(e, wire, " __answer = ", cs_to_wire(c, result, AT_VALUE, "__result"), ";");
    CS_LINE(e, "__call.Start();");
    FOR_EACH (answer, answers)
        CS_LINE(e, answer);
    if (sink)
        CS_LINE(e, "__Wire.Put(", sink,
                result->kind == API_OBJECT ? ", new(__answer, 0));" : ", __answer);");
    else if (place)
        CS_LINE(e, "*(", wire, "*)", place, " = __answer;");
}

// `callee` is an expression of `__call.Target`.
static void write_entry(CsClasses *c, const ApiCallback *callback, const char *callee)
{
    CsEmitter *e = c->e;
    Strings parameters = {0}, arguments = {0};
    FOR_EACH (slot, callback->slots)
        LIST_PUSH(c->arena, &parameters,
                  JOIN(c, slot_type(c, slot), " __s", cs_number(e, slot_index)));
    cs_separate(e);
    CS_LINE(e, "[__Unmanaged(CallConvs = [typeof(__Cdecl)])]");
    CS_LINE(e, "static void ", entry_name(c, callback), "(",
            strings_join(c->arena, parameters, ", "), ")");
    cs_open(e);
    CS_LINE(e, "try");
    cs_open(e);
    CS_LINE(e, "using __Call __call = __Call.From(__s0);");
    for (size_t i = 0; i < callback->params.count; i++)
        LIST_PUSH(c->arena, &arguments, argument_of(c, callback, i));
    bool has_result = callback->result->kind != API_VOID;
    CS_LINE(e,
            has_result ? JOIN(c, cs_api_type(c, callback->result, AT_VALUE), " __result = ") : "",
            callee, "(", strings_join(c->arena, arguments, ", "), ");");
    write_answers(c, callback);
    cs_close(e);
    CS_LINE(e, "catch (global::System.Exception __error)");
    cs_open(e);
    CS_LINE(e, "__Link.Report(__error);");
    cs_close(e);
    cs_close(e);
}

// "int name(string text)", or with no name, what tells its parameters from those of an overload.
static const char *heading_of(CsClasses *c, const ApiCallback *callback, const char *name)
{
    Strings names = cs_parameter_names(c, callback->params), list = {0};
    FOR_EACH (param, callback->params)
        LIST_PUSH(c->arena, &list,
                  name ? JOIN(c, cs_api_type(c, param.type, AT_CALLBACK_PARAMETER), " ",
                              names.items[param_index])
                       : cs_bare_type(c, param.type, AT_CALLBACK_PARAMETER));
    const char *parameters = JOIN(c, "(", strings_join(c->arena, list, ", "), ")");
    return name ? JOIN(c, cs_api_type(c, callback->result, AT_VALUE), " ", name, parameters)
                : parameters;
}

void cs_closures(CsClasses *c)
{
    FOR_EACH (closure, c->api->closures) {
        const char *name = map_get_address(&c->names, closure);
        cs_separate(c->e);
        if (name)
            CS_LINE(c->e, "public delegate ", heading_of(c, closure, name), ";");
        const char *type = cs_bare_type(c, &(ApiType){API_FUNCTION, .callback = closure}, AT_VALUE);
        write_entry(c, closure, JOIN(c, "((", type, ")__call.Target)"));
    }
}

// Subclasses

// An override's name is its C++ name, unless an earlier one has that with the same parameters.
static Strings name_overrides(CsClasses *c, const ApiClass *class)
{
    Map *taken = cs_reserved_members(c, class), shared = {0}, signatures = {0};
    cs_claim_member(c, taken, "OnDestroyed");
    Strings names = {0};
    FOR_EACH (override, class->implementation->overrides)
        if (!map_get(&shared, override->name))
            map_put(c->arena, &shared, override->name, cs_claim_member(c, taken, override->name));
    FOR_EACH (override, class->implementation->overrides) {
        const char *signature = JOIN(c, override->name, heading_of(c, &override->callback, NULL));
        LIST_PUSH(c->arena, &names,
                  map_get(&signatures, signature) ? cs_claim_member(c, taken, override->unique_name)
                                                  : map_get(&shared, override->name));
        map_put(c->arena, &signatures, signature, signature);
    }
    return names;
}

// The base takes the same values, but for a std::function, which a callback gets as an object.
static void write_base_call(CsClasses *c, const ApiOverride *override)
{
    ApiParams received = override->callback.params;
    CsBody body = {override->base, .names = cs_parameter_names(c, received),
                   .result_place = AT_VALUE};
    FOR_EACH (param, override->base->params) {
        const ApiType *type = received.items[param_index].type;
        if (param.type->kind != type->kind && type->kind != API_POINTER) {
            CS_LINE(c->e,
                    "throw new global::System.NotSupportedException(\"only C++ can call it\");");
            return;
        }
        LIST_PUSH(c->arena, &body.params,
                  ((ApiParam){param.name, .type = type->kind == API_POINTER ? type : param.type}));
    }
    cs_statements(c, &body);
}

static void write_override(CsClasses *c, const ApiOverride *override, const char *name)
{
    CsEmitter *e = c->e;
    const ApiCallback *callback = &override->callback;
    cs_separate(e);
    cs_notes(e, (Notes){.comment = override->comment}, NULL);
    CS_LINE(e, override->base ? "public new virtual " : "public new abstract ",
            heading_of(c, callback, name), override->base ? "" : ";");
    if (override->base) {
        cs_open(e);
        write_base_call(c, override);
        cs_close(e);
        cs_separate(e);
        CS_LINE(e, "delegate ", heading_of(c, callback, JOIN(c, "__", callback->flat_name)), ";");
    }
    write_entry(c, callback, JOIN(c, "((Subclass)__call.Target).", name));
}

static void write_table(CsClasses *c, const ApiImplementation *implementation, Strings names)
{
    cs_separate(c->e);
    CS_LINE(c->e, "static readonly __Methods __methods = new(");
    CS_LINE(c->e, "[");
    FOR_EACH (override, implementation->overrides) {
        const ApiCallback *callback = &override->callback;
        CS_LINE(c->e, "    (", entry_address(c, callback, entry_name(c, callback)), ",");
        if (override->base)
            CS_LINE(c->e, "        __self => new __", callback->flat_name, "(((Subclass)__self).",
                    names.items[override_index], ")),");
        else
            CS_LINE(c->e, "        null),");
    }
    CS_LINE(c->e, "]);");
}

void cs_subclass(CsClasses *c, const ApiClass *class)
{
    CsEmitter *e = c->e;
    const ApiImplementation *implementation = class->implementation;
    Strings names = name_overrides(c, class);
    Map taken = {0}, chosen = {0};
    cs_separate(e);
    CS_LINE(
        e,
        "/// <summary>Derive from this to implement the virtual methods, which C++ may call on any thread.</summary>");
    CS_LINE(e, "public abstract class Subclass : ", cs_scope_type(c, class->scope));
    cs_open(e);
    cs_methods(c, class->scope, cs_choose_methods(c, implementation->constructors, &taken, &chosen),
               &chosen);
    cs_separate(e);
    CS_LINE(e, "/// <summary>Called when the C++ object is destroyed, by anyone.</summary>");
    CS_LINE(e, "protected virtual void OnDestroyed() { }");
    cs_separate(e);
    CS_LINE(e, "internal sealed override void __Destroyed() => OnDestroyed();");
    FOR_EACH (override, implementation->overrides)
        write_override(c, override, names.items[override_index]);
    write_table(c, implementation, names);
    cs_close(e);
}
