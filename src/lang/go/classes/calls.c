// Writes a function or a method that calls the shim. Every argument is converted first, as that may
// panic. Only then is anything given to C++.
//
//     func (self *Table) Get(key string) (result string, err error) {
//         cppCall := cppBegin()
//         defer cppCall.end()
//         cppSelf := self.cpp().pointer()
//         cppArg0 := cppGiveString(cppCall, key)
//         cpp_Db_Table_get(cppSelf, cppArg0.Data, cppArg0.Size, &cppCall.result, &cppCall.failure)
//         if cppCall.failure.Data != nil {
//             return result, cppCall.thrown()
//         }
//         return cppTakeString(cppCall, cppCall.receive(cppCall.result)), nil
//     }
#include "lang/go/classes/classes.h"

#include "model/api_origin.h"

typedef struct {
    Emitter *e;
    const ApiCall *call;
    const ApiClass *class; // of the receiver, or NULL
    const ApiAncestor *ancestor;
    const char **names;
    Buf body;
} Wrapper;

#define LINE(wrapper, ...) BUF_CAT(&(wrapper)->body, "\t", __VA_ARGS__, "\n")

void go_api_doc(Emitter *e, const char *name, const char *declaration, const char *comment,
                const char *deprecated, const char *indent)
{
    if (!comment && declaration)
        comment =
            CONCAT(e->arena, "/// ", name, " is `", text_printable(e->arena, declaration), "`");
    go_doc(e, comment, deprecated, indent);
}

static bool is_index(const Wrapper *w, size_t position)
{
    return w->call->field && w->call->field->count && !position;
}

static ValuePlace result_place(const ApiCall *call)
{
    return call->kind == CALL_GET ? PLACE_OF_MEMBER : PLACE_OF_ITEM;
}

static bool has_place(const ApiCall *call)
{
    return api_call_has_slot(call, SLOT_OF_PLACE);
}

static const char *wire_name(const Wrapper *w, size_t position)
{
    return arena_printf(w->e->arena, "cppArg%zu", position);
}

static void write_signature(const Wrapper *w, const char *name)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    Strings params = {0};
    if (call->kind == CALL_IMPLEMENT)
        LIST_PUSH(e->arena, &params,
                  CONCAT(e->arena, "methods ", go_class(e, call->scope->class)->methods_name));
    FOR_EACH (param, call->params)
        LIST_PUSH(e->arena, &params,
                  CONCAT(e->arena, w->names[param_index], " ",
                         is_index(w, param_index) ? "int"
                                                  : go_api_type(e, param.type, PLACE_OF_ARGUMENT)));
    buf_puts(e->out, "func ");
    if (w->class)
        BUF_CAT(e->out, "(self *", go_class(e, w->class)->name, ") ");
    BUF_CAT(e->out, name, "(", strings_join(e->arena, params, ", "), ") ");
    const char *result = go_api_type(e, call->result, result_place(call));
    if (!*result)
        buf_puts(e->out, call->may_throw ? "error " : "");
    else if (call->may_throw || has_place(call))
        BUF_CAT(e->out, "(result ", result, call->may_throw ? ", err error) " : ") ");
    else
        BUF_CAT(e->out, result, " ");
    buf_puts(e->out, "{\n");
}

// Before the call

static bool is_owned(const ApiType *type)
{
    return type->kind == API_OBJECT && type->hold == HOLD_OWNED;
}

static bool has_life(const ApiType *type)
{
    return type->kind == API_OBJECT && !type->class->is_plain && type->hold != HOLD_BORROWED;
}

// Whether it may be an address in Go's memory. Any other object is the caller's to close.
static bool is_memory(const ApiType *type)
{
    if (type->kind == API_OBJECT)
        return type->class->is_plain;
    return type->kind == API_POINTER || type->kind == API_C_STRING || type->is_view;
}

static bool is_retained_memory(const ApiParam *param)
{
    return param->is_retained && api_type_any(param->type, is_memory);
}

// Tells the frame what the results may point into.
static void write_lending(Wrapper *w)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    bool keeps = (call->lends || call->is_copy || call->kind == CALL_CONSTRUCTOR) &&
                 api_type_any(call->result, has_life);
    bool retains = false;
    FOR_EACH (param, call->params) {
        retains |= is_retained_memory(&param) || api_type_any(param.type, is_owned);
        keeps |= call->lends && param.type->kind == API_CELL && api_type_any(param.type, has_life);
    }
    bool is_part = call->kind == CALL_GET && call->result->kind == API_OBJECT &&
                   !call->result->is_nullable && !call->result->reference;
    if (w->class && !w->class->is_plain && (call->lends || retains))
        LINE(w, go_frame(e), is_part ? ".inside" : ".from", "(self.cpp())");
    else if (call->is_copy && keeps)
        LINE(w, go_frame(e), ".from(",
             go_class(e, call->result->class)->any_name
                 ? CONCAT(e->arena, "cppAs_", go_class(e, call->result->class)->name, "(",
                          w->names[0], ")")
                 : w->names[0],
             ".cpp())");
    if (keeps)
        LINE(w, go_frame(e), ".keeps = true");
}

static const char *self_address(Wrapper *w)
{
    Emitter *e = w->e;
    if (w->class->is_plain)
        return w->call->lends
                   ? CONCAT(e->arena, go_frame(e), ".lend(unsafe.Pointer(cppNotNil(self)))")
                   : "unsafe.Pointer(cppNotNil(self))";
    const char *pointer =
        w->call->is_const ? "self.cpp().pointer()" : "self.cpp().changed().pointer()";
    if (w->call->kind == CALL_BASE_METHOD)
        return CONCAT(e->arena, "self.cpp().madeBy(&cppImplemented_", go_class(e, w->class)->name,
                      ")");
    if (!w->ancestor)
        return pointer;
    return CONCAT(e->arena, go_shim_function(e, w->ancestor->upcast->decl), "(", pointer, ")");
}

// A raw pointer that a role says is owned is only a result.
static const char *give_cell(Emitter *e, const ApiType *type, const char *name)
{
    bool is_output = is_owned(type->item) && !type->item->is_smart;
    return CONCAT(e->arena, "cppGiveCell(", go_frame(e), ", ",
                  type->is_nullable ? name : CONCAT(e->arena, "cppNotNil(", name, ")"), ", ",
                  is_output ? "cppGiveNothing" : go_giver(e, type->item), ")");
}

static bool comes_with_length(const ApiCall *call, size_t position)
{
    const ApiParam *next =
        position + 1 < call->params.count ? &call->params.items[position + 1] : NULL;
    return next && next->type->kind == API_NUMBER && next->type->c_type->kind == TYPE_INT;
}

static const char *give_argument(Wrapper *w, size_t position)
{
    Emitter *e = w->e;
    const ApiType *type = w->call->params.items[position].type;
    const char *name = w->names[position];
    if (is_index(w, position))
        return CONCAT(e->arena, "cppSize(", name, ")");
    if (type->kind == API_CELL)
        return give_cell(e, type, name);
    if (type->kind == API_C_STRING && comes_with_length(w->call, position))
        return CONCAT(e->arena, "cppGiveCountedText(", go_frame(e), ", ", name, ")");
    return go_give(e, type, name, PLACE_OF_ARGUMENT);
}

static void write_retention(Wrapper *w, size_t position)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    unsigned most_bytes = call->params.items[position].retained_bytes;
    bool has_object = w->class && !w->class->is_plain;
    if (call->field)
        LINE(w, go_frame(e), ".retainInField(\"", call->symbol, "\", ",
             is_index(w, 0) ? w->names[0] : "0", ")");
    else if (most_bytes)
        LINE(w, go_frame(e),
             arena_printf(e->arena, ".retainRecent(\"%s\", %zu, %u, %llu)", call->symbol, position,
                          most_bytes, (unsigned long long)(has_object ? w->class->size : 0)));
    else
        LINE(w, go_frame(e), ".retain()");
}

static void write_items(Wrapper *w)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    const char *size = arena_printf(e->arena, "%llu", (unsigned long long)call->items_place.size);
    const char *place =
        arena_printf(e->arena, w->class ? "self.cpp(), uint64(uintptr(cppSelf))+%llu" : "nil, %llu",
                     (unsigned long long)call->items_place.offset);
    if (is_index(w, 0))
        place = CONCAT(e->arena, place, "+uint64(", w->names[0], ")*", size);
    if (call->lends_items)
        LINE(w, go_frame(e), ".lendItems(", place, ")");
    else
        LINE(w, "cppEndItems(", place, ", ", size, ")");
}

static void write_arguments(Wrapper *w)
{
    Emitter *e = w->e;
    bool gives = false;
    if (w->class)
        LINE(w, "cppSelf := ", self_address(w));
    if (w->call->kind == CALL_IMPLEMENT)
        LINE(w, "cppMethods := cppTable_", go_class(e, w->call->scope->class)->name, "(methods)");
    FOR_EACH (param, w->call->params) {
        gives |= api_type_any(param.type, is_owned);
        // What a constructor is given goes to its result.
        bool is_retained = is_retained_memory(&param) && !api_call_constructs(w->call);
        if (is_retained)
            LINE(w, go_frame(e), ".startRetaining()");
        if (param.type->kind != API_FUNCTION)
            LINE(w, wire_name(w, param_index), " := ", give_argument(w, param_index));
        if (is_retained)
            write_retention(w, param_index);
    }
    if (w->call->items_place.size)
        write_items(w);
    if (gives)
        LINE(w, go_frame(e), ".handOver()");
}

// The call

static const char *closure_part(Emitter *e, ApiSlot slot, const char *name)
{
    const ApiCallback *callback = slot.param->type->callback;
    if (slot.kind == SLOT_OF_CONTEXT)
        return CONCAT(e->arena, "cppEnclose(", name, " != nil, ", name, ")");
    if (slot.kind == SLOT_OF_RELEASE)
        return "cppReleaser()";
    const char *function = go_callback_function(e, callback);
    return CONCAT(e->arena, "cppClosure(", name, " != nil, \"", function, "\", ", function, ")");
}

static const char *slot_argument(Wrapper *w, ApiSlot slot)
{
    Emitter *e = w->e;
    size_t position = slot.param ? (size_t)(slot.param - w->call->params.items) : 0;
    const char *wire = wire_name(w, position);
    switch (slot.kind) {
    case SLOT_OF_SELF:
        return "cppSelf";
    case SLOT_OF_METHODS:
        return "unsafe.Pointer(&cppMethods[0])";
    case SLOT_OF_CONTEXT:
    case SLOT_OF_FUNCTION:
    case SLOT_OF_RELEASE:
        return slot.param ? closure_part(e, slot, w->names[position])
                          : CONCAT(e->arena, go_frame(e), ".implement(methods)");
    case SLOT_OF_WHOLE:
        return w->call->params.items[position].type->kind == API_CELL
                   ? CONCAT(e->arena, wire, ".wire")
                   : wire;
    case SLOT_OF_DATA:
        return CONCAT(e->arena, wire, ".Data");
    case SLOT_OF_SIZE:
        return CONCAT(e->arena, wire, ".Size");
    case SLOT_OF_SHARE:
        return CONCAT(e->arena, wire, ".Kept");
    case SLOT_OF_PLACE:
        return "unsafe.Pointer(&result)";
    case SLOT_OF_KEPT:
        return CONCAT(e->arena, "&", go_frame(e), ".kept");
    case SLOT_OF_RESULT:
        return CONCAT(e->arena, "&", go_frame(e), ".result");
    case SLOT_OF_ERROR:
        return CONCAT(e->arena, "&", go_frame(e), ".failure");
    case SLOT_OF_SINK: // only a callback has one
        break;
    }
    return "nil";
}

static void write_call(Wrapper *w)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    bool is_void = call->result->kind == API_VOID;
    Strings arguments = {0};
    FOR_EACH (slot, call->slots)
        LIST_PUSH(e->arena, &arguments, slot_argument(w, slot));
    LINE(w, is_void || api_type_is_value(call->result) || has_place(call) ? "" : "cppWire := ",
         go_shim_function(e, call->decl), "(", strings_join(e->arena, arguments, ", "), ")");
}

// After the call

static void write_refill(Wrapper *w, const ApiType *item, size_t position)
{
    const char *function = "cppRefill(";
    if (item->kind == API_OBJECT)
        function = is_owned(item) ? "cppRefillOwned(" : "cppRefillChanged(";
    LINE(w, function, go_frame(w->e), ", ", w->names[position], ", ", wire_name(w, position), ", ",
         go_taker(w->e, item), ")");
}

static const char *result_value(Wrapper *w)
{
    Emitter *e = w->e;
    const ApiType *type = w->call->result;
    const char *wire = "cppWire";
    if (has_place(w->call))
        return "result";
    if (w->call->kind == CALL_IMPLEMENT) {
        const char *name = go_class(e, type->class)->name;
        return CONCAT(e->arena, "(*", name, ")(cppCall.own(cppWire, &cppImplemented_", name, "))");
    }
    if (api_type_is_value(type))
        wire = type->kind == API_OBJECT ? "cppCall.result" : "cppCall.receive(cppCall.result)";
    return go_take(e, type, wire, result_place(w->call));
}

static void write_results(Wrapper *w)
{
    const ApiCall *call = w->call;
    bool is_void = call->result->kind == API_VOID;
    if (call->field && call->params.count &&
        is_retained_memory(&call->params.items[call->params.count - 1]))
        LINE(w, go_frame(w->e), ".assign()");
    if (call->may_throw)
        LINE(w, "if cppCall.failure.Data != nil {\n\t\treturn ", is_void ? "" : "result, ",
             "cppCall.thrown()\n\t}");
    FOR_EACH (param, call->params)
        if (param.type->kind == API_CELL)
            write_refill(w, param.type->item, param_index);
    if (!is_void)
        LINE(w, "return ", result_value(w), call->may_throw ? ", nil" : "");
    else if (call->may_throw)
        LINE(w, "return nil");
}

// A const object gets the const overload, as in C++, if Go can return that one's result.
static void write_const_choice(Wrapper *w)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call, *twin = call->const_twin;
    if (!twin || !w->class || w->class->is_plain || twin->may_throw != call->may_throw ||
        !text_equal(go_api_type(e, twin->result, PLACE_OF_ITEM),
                    go_api_type(e, call->result, PLACE_OF_ITEM)))
        return;
    Strings names = {0};
    for (size_t i = 0; i < call->params.count; i++)
        LIST_PUSH(e->arena, &names, w->names[i]);
    bool has_result = call->may_throw || call->result->kind != API_VOID;
    FOR_EACH (method, go_class(e, w->class)->methods)
        if (method.call == twin)
            LINE(w, "if self != nil && self.cpp().isConst {\n\t\t", has_result ? "return " : "",
                 "self.", method.name, "(", strings_join(e->arena, names, ", "),
                 has_result ? ")" : ")\n\t\treturn", "\n\t}");
}

static void write_wrapper(Wrapper *w, const char *name)
{
    Emitter *e = w->e;
    const ApiCall *call = w->call;
    w->names = go_api_param_names(e, call->params);
    w->body = buf_new(e->arena);
    e->classes->uses_frame = false;
    write_const_choice(w);
    write_lending(w);
    write_arguments(w);
    write_call(w);
    write_results(w);

    buf_putc(e->out, '\n');
    go_api_doc(e, name, call->declaration, call->field ? call->field->comment : call->comment,
               call->deprecated, "");
    write_signature(w, name);
    if (e->classes->uses_frame)
        buf_puts(e->out, "\tcppCall := cppBegin()\n\tdefer cppCall.end()\n");
    BUF_CAT(e->out, buf_text(&w->body), "}\n");
}

void go_api_function(Emitter *e, const ApiCall *call)
{
    write_wrapper(&(Wrapper){.e = e, .call = call}, go_api_name(e, call));
}

void go_api_method(Emitter *e, const ApiClass *class, GoMethod method)
{
    write_wrapper(&(Wrapper){e, method.call, class, .ancestor = method.ancestor}, method.name);
}
