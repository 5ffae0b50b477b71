// Writes the functions that C++ calls, one for each type of closure and for each virtual method.
// Each finds the user's closure or object by its context.
#include "lang/go/classes/classes.h"

#include "model/api_origin.h"
#include "pass/names.h"

static const char *hidden_name(const Emitter *e, const char *prefix, const ApiCallback *callback)
{
    return names_escape(e->plan, CONCAT(e->arena, prefix, callback->flat_name));
}

const char *go_callback_function(const Emitter *e, const ApiCallback *callback)
{
    return hidden_name(e, "cppCalled_", callback);
}

// The parameter for a slot, or NULL if there is none.
static const char *slot_name(const Emitter *e, const ApiCallback *callback, ApiSlotKind kind,
                             const ApiParam *param)
{
    FOR_EACH (slot, callback->slots)
        if (slot.kind == kind && slot.param == param)
            return arena_printf(e->arena, "w%zu", slot_index);
    return NULL;
}

static const char *take_argument(Emitter *e, const ApiCallback *callback, const ApiParam *param)
{
    const char *wire = slot_name(e, callback, SLOT_OF_WHOLE, param);
    const char *size = slot_name(e, callback, SLOT_OF_SIZE, param);
    if (!wire)
        wire = CONCAT(e->arena, "cppValue{Data: ", slot_name(e, callback, SLOT_OF_DATA, param),
                      size ? ", Size: " : ", Kept: ",
                      size ? size : slot_name(e, callback, SLOT_OF_SHARE, param), "}");
    if (param->type->kind != API_CELL)
        return go_take(e, param->type, wire, PLACE_OF_ITEM);
    return CONCAT(e->arena, "cppTakeCell(cppCall, ", slot_name(e, callback, SLOT_OF_SINK, param),
                  ", ", wire, ", ", go_taker(e, param->type->item), ")");
}

static bool is_object_by_value(const ApiType *type)
{
    return type->kind == API_OBJECT && type->hold == HOLD_BORROWED && !type->class->is_plain &&
           !type->is_nullable && !type->reference;
}

// An object that is passed by value looks like the callee's own, but ends with the call.
static void write_argument(Emitter *e, const ApiCallback *callback, const ApiParam *param,
                           const char *name)
{
    bool is_brief = api_type_any(param->type, is_object_by_value);
    BUF_CAT(e->out, is_brief ? "\tcppCall.lendBriefly()\n\t" : "\t", name,
            " := ", take_argument(e, callback, param),
            is_brief ? "\n\tcppCall.lender = nil\n" : "\n");
}

static void write_answer(Emitter *e, const ApiCallback *callback)
{
    const ApiType *type = callback->result;
    const char *sink = slot_name(e, callback, SLOT_OF_SINK, NULL);
    if (type->kind == API_C_STRING) {
        BUF_CAT(e->out, "\tcppCall.putText(", sink, ", answer)\n");
        return;
    }
    const char *wire = go_give(e, type, "answer", PLACE_OF_ITEM);
    if (sink && !api_type_is_value(type))
        wire = CONCAT(e->arena, "cppValue{Data: ", wire, "}");
    if (sink)
        BUF_CAT(e->out, "\tcppCall.isAnswer = true\n\tcppCall.put(", sink, ", ", wire, ")\n");
    else
        BUF_CAT(e->out, "\tcppStore(cppCall, ", slot_name(e, callback, SLOT_OF_RESULT, NULL), ", ",
                wire, ")\n");
    if (!sink && type->kind == API_OBJECT && type->class->is_plain)
        BUF_CAT(e->out, "\tcppCall.keepAnswer(w0, \"", go_callback_function(e, callback), "\")\n");
}

// `target` follows the context's value, and gives the function to call.
static void write_callback(Emitter *e, const ApiCallback *callback, const char *title,
                           const char *target)
{
    Strings slots = {0}, arguments = {0};
    for (size_t i = 0; i < callback->slots.count; i++)
        LIST_PUSH(e->arena, &slots, arena_printf(e->arena, "w%zu", i));
    go_type(e, callback->c_type); // which asks for an adapter, if it needs one
    BUF_CAT(e->out, "\nfunc ", go_callback_function(e, callback),
            go_signature(e, type_signature(callback->c_type), slots.items),
            " {\n\tcppCall := cppBegin()\n\tdefer cppCall.endCallback(");
    go_quote(e->out, title);
    buf_puts(e->out, ")\n");
    for (size_t i = 0; i < callback->params.count; i++) {
        LIST_PUSH(e->arena, &arguments, arena_printf(e->arena, "p%zu", i));
        write_argument(e, callback, &callback->params.items[i], arguments.items[i]);
    }
    bool has_result = callback->result->kind != API_VOID;
    BUF_CAT(e->out, has_result ? "\tanswer := " : "\t", "cppContextOf(w0).target", target, "(",
            strings_join(e->arena, arguments, ", "), ")\n");
    FOR_EACH (param, callback->params)
        if (param.type->kind == API_CELL)
            BUF_CAT(e->out, "\tcppPutCell(cppCall, ",
                    slot_name(e, callback, SLOT_OF_SINK, &callback->params.items[param_index]),
                    ", ", arguments.items[param_index], ", ", go_giver(e, param.type->item), ")\n");
    if (has_result)
        write_answer(e, callback);
    buf_puts(e->out, "}\n");
}

void go_closure_callback(Emitter *e, const ApiCallback *callback)
{
    const char *type = CONCAT(e->arena, "func", go_callback_signature(e, callback, NULL));
    write_callback(e, callback, CONCAT(e->arena, "a ", type), CONCAT(e->arena, ".(", type, ")"));
}

// Implementations

static const char *method_signature(Emitter *e, const ApiOverride *override)
{
    const ApiCallback *callback = &override->callback;
    return CONCAT(e->arena, go_api_name(e, override),
                  go_callback_signature(e, callback, go_api_param_names(e, callback->params)));
}

static void write_interface(Emitter *e, const ApiClass *class, bool are_optional)
{
    const GoClass *own = go_class(e, class);
    const char *separator = are_optional ? "\n" : "";
    BUF_CAT(e->out, "type ", are_optional ? own->all_methods_name : own->methods_name,
            " interface {\n");
    if (are_optional)
        BUF_CAT(e->out, "\t", own->methods_name, "\n");
    FOR_EACH (override, class->implementation->overrides) {
        if ((override->base != NULL) != are_optional)
            continue;
        buf_puts(e->out, separator);
        go_api_doc(e, go_api_name(e, override), override->declaration, override->comment, NULL,
                   "\t");
        BUF_CAT(e->out, "\t", method_signature(e, override), "\n");
        separator = "\n";
    }
    buf_puts(e->out, "}\n");
}

static void write_table(Emitter *e, const ApiClass *class)
{
    buf_printf(e->out, "\nfunc cppTable_%s(methods any) []uintptr {\n", go_class(e, class)->name);
    buf_printf(e->out, "\treturn append(cppTable(methods, %zu),\n",
               class->implementation->overrides.count);
    FOR_EACH (override, class->implementation->overrides) {
        const char *function = go_callback_function(e, &override->callback);
        BUF_CAT(e->out, "\t\tcppOverride[", hidden_name(e, "cppHas_", &override->callback),
                "](methods, \"", function, "\", ", function, "),\n");
    }
    buf_puts(e->out, "\t)\n}\n");
}

void go_implementation(Emitter *e, const ApiClass *class)
{
    const GoClass *own = go_class(e, class);
    BUF_CAT(e->out, "\n// ", own->methods_name, " is what a Go type needs to be a ", own->name,
            ".\n");
    write_interface(e, class, false);
    BUF_CAT(e->out, "\n// ", own->all_methods_name,
            " adds the methods that it may override or leave to C++, one by one.\n");
    write_interface(e, class, true);
    FOR_EACH (call, class->implementation->constructors)
        go_api_function(e, call);
    write_table(e, class);
    FOR_EACH (override, class->implementation->overrides) {
        const char *has_it = hidden_name(e, "cppHas_", &override->callback);
        const char *name = go_api_name(e, override);
        BUF_CAT(e->out, "\ntype ", has_it, " interface {\n\t", method_signature(e, override),
                "\n}\n");
        write_callback(e, &override->callback, CONCAT(e->arena, own->name, ".", name),
                       CONCAT(e->arena, ".(", has_it, ").", name));
    }
}
