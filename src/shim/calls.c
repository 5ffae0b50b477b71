// Writes one function of the shim: it converts the arguments, makes the call, and catches.
#include "shim/writer.h"

typedef struct {
    Arena *arena;
    const ApiCall *call;
    Buf before, after; // the statements around the call
    bool needs_memory;
} Wrapper;

static const char *slot_of(const Wrapper *wrapper, ApiSlotKind kind, const ApiParam *param)
{
    return shim_slot(wrapper->arena, wrapper->call->slots, kind, param);
}

static const char *cast(Arena *arena, const char *type, const char *value)
{
    return CONCAT(arena, "static_cast<", type, ">(", value, ")");
}

// An argument has exactly its parameter's type, so that C++ chooses the same overload.
static const char *object_argument(Arena *arena, const ApiType *type, const char *pointer)
{
    const char *class = type->class->cpp;
    const char *object = CONCAT(arena, "*", cast(arena, CONCAT(arena, class, " *"), pointer));
    if (type->hold == HOLD_COPY)
        return cast(arena, CONCAT(arena, "sdkbind::passed<", class, ">"), object);
    return cast(arena, type->cpp, object);
}

// The common kinds need no converter, which keeps the shim quick to compile.
static const char *simple_argument(Arena *arena, const ApiType *type, const char *wire)
{
    if (type->is_always_null)
        return CONCAT(arena, "((void)", wire, ", nullptr)");
    if (type->kind == API_OBJECT && !type->is_pointer)
        return object_argument(arena, type, wire);
    if (type->kind == API_POINTER && !type->is_pointer)
        return cast(arena, type->cpp,
                    CONCAT(arena, "*(std::remove_reference<", type->cpp, ">::type *)", wire));
    if (!type->reference)
        return CONCAT(arena, "(", type->cpp, ")", wire);
    return cast(arena, type->cpp, CONCAT(arena, "(sdkbind::plain<", type->cpp, ">)", wire));
}

static const char *cell_argument(Wrapper *wrapper, const ApiParam *param)
{
    Arena *arena = wrapper->arena;
    const ApiType *type = param->type;
    const char *wire = slot_of(wrapper, SLOT_OF_WHOLE, param);
    const char *star = type->is_pointer ? "" : "*";
    if (!api_type_is_converted(type))
        return CONCAT(arena, star, "(", type->item->cpp, " *)", wire);
    const char *name = CONCAT(arena, "cell_", wire);
    wrapper->needs_memory = true;
    BUF_CAT(&wrapper->before, "        sdkbind::cell<", type->item->cpp, ", ",
            shim_converter(arena, type), "> ", name, "(", wire, ", a_memory);\n");
    if (type->is_stream)
        BUF_CAT(&wrapper->after, "        ", name, ".held += stream_", wire, ".str();\n");
    BUF_CAT(&wrapper->after, "        ", name, ".store();\n");
    if (!type->is_stream)
        return CONCAT(arena, star, name, ".get()");
    BUF_CAT(&wrapper->before, "        std::ostringstream stream_", wire, ";\n");
    return cast(arena, type->cpp, CONCAT(arena, "stream_", wire));
}

static const char *closure_of(Arena *arena, const char *context)
{
    return CONCAT(arena, "closure_", context);
}

static const char *converted_argument(Wrapper *wrapper, const ApiParam *param)
{
    Arena *arena = wrapper->arena;
    const ApiType *type = param->type;
    if (type->kind == API_FUNCTION) {
        const char *function = slot_of(wrapper, SLOT_OF_FUNCTION, param);
        const char *closure = closure_of(arena, slot_of(wrapper, SLOT_OF_CONTEXT, param));
        const char *plain = CONCAT(arena, "sdkbind::plain<", type->cpp, ">");
        return CONCAT(arena, "!", function, " ? ", plain, "() : ", plain, "(",
                      shim_lambda(arena, type->callback, function, closure), ")");
    }
    const char *wire = slot_of(wrapper, SLOT_OF_WHOLE, param);
    const char *size = slot_of(wrapper, SLOT_OF_SIZE, param);
    const char *share = slot_of(wrapper, SLOT_OF_SHARE, param);
    if (!wire)
        wire = CONCAT(arena, "{", slot_of(wrapper, SLOT_OF_DATA, param), ", ", size ? size : "0",
                      ", ", share ? share : "nullptr", "}");
    wrapper->needs_memory = true;
    return CONCAT(arena, shim_converter(arena, type), "::in(", wire, ", a_memory)");
}

static const char *argument(Wrapper *wrapper, const ApiParam *param)
{
    Arena *arena = wrapper->arena;
    const ApiType *type = param->type;
    if (type->kind == API_CELL)
        return cell_argument(wrapper, param);
    if (!api_type_is_converted(type) && !type->is_smart)
        return simple_argument(arena, type, slot_of(wrapper, SLOT_OF_WHOLE, param));
    const char *value = converted_argument(wrapper, param);
    if (type->is_stream)
        return cast(arena, type->cpp,
                    CONCAT(arena, "a_memory.hold(std::istringstream(", value, "))"));
    if (type->reference != REFERENCE_LVALUE)
        return value;
    if (wrapper->call->origin->keeps_temporaries && api_type_is_converted(type))
        value = CONCAT(arena, "a_memory.hold(", value, ")");
    return cast(arena, type->cpp, value);
}

static const char *self_pointer(const Wrapper *wrapper)
{
    Arena *arena = wrapper->arena;
    const ApiCall *call = wrapper->call;
    bool is_const = call->is_const && !call->field;
    const char *self = cast(
        arena, CONCAT(arena, is_const ? "const " : "", call->origin->self_type, " *"), "a_self");
    if (call->kind != CALL_BASE_METHOD && call->kind != CALL_DESTROY_IMPLEMENTED)
        return self;
    return cast(arena,
                CONCAT(arena, is_const ? "const " : "",
                       shim_subclass_name(arena, call->scope->class), " *"),
                self);
}

static const char *callee(const Wrapper *wrapper)
{
    Arena *arena = wrapper->arena;
    const ApiCall *call = wrapper->call;
    const ApiOrigin *origin = call->origin;
    const char *name =
        call->kind == CALL_BASE_METHOD ? shim_base_method_name(arena, call) : origin->callee;
    if (!call->has_self || origin->self_operand)
        return name;
    if (origin->self_reference == REFERENCE_RVALUE)
        return CONCAT(arena, "std::move(*", self_pointer(wrapper), ").", name);
    return CONCAT(arena, self_pointer(wrapper), "->", name);
}

static Strings all_arguments(Wrapper *wrapper)
{
    Arena *arena = wrapper->arena;
    const ApiCall *call = wrapper->call;
    const ApiType *operand = call->origin->self_operand;
    Strings arguments = {0};
    if (call->kind == CALL_IMPLEMENT) {
        LIST_PUSH(arena, &arguments, "closure_a_context");
        LIST_PUSH(arena, &arguments, "a_methods");
    }
    if (operand && !call->is_reflected)
        LIST_PUSH(arena, &arguments, object_argument(arena, operand, "a_self"));
    for (size_t i = 0; i < call->params.count; i++)
        LIST_PUSH(arena, &arguments, argument(wrapper, &call->params.items[i]));
    if (operand && call->is_reflected)
        LIST_PUSH(arena, &arguments, object_argument(arena, operand, "a_self"));
    return arguments;
}

static const char *invocation(Wrapper *wrapper, const char *function)
{
    Arena *arena = wrapper->arena;
    Strings arguments = all_arguments(wrapper);
    Spelling spelling = wrapper->call->origin->spelling;
    const char *last = NULL;
    if (arguments.count && spelling != SPELLED_AS_CALL && spelling != SPELLED_WITH_BRACES)
        last = arguments.items[--arguments.count];
    const char *list = strings_join(arena, arguments, ", "), *comma = arguments.count ? ", " : "";
    switch (spelling) {
    case SPELLED_WITH_BRACES:
        return CONCAT(arena, function, "{", list, "}");
    case SPELLED_AS_FORMAT:
        return CONCAT(arena, function, "(", list, comma, "\"%s\", ", last, ")");
    case SPELLED_WITH_VA_LIST:
        BUF_CAT(&wrapper->before, "        auto a_call = [&](va_list a_list) -> ",
                shim_type(arena, wrapper->call->result->cpp), " { return ", function, "(", list,
                comma, "\"%s\", a_list); };\n");
        return CONCAT(arena, "sdkbind::with_va_list(&a_call, ", last, ")");
    case SPELLED_AS_COMPARISON:
        return CONCAT(arena, "(*", self_pointer(wrapper), " ", wrapper->call->operator_token, " ",
                      last, ")");
    case SPELLED_AS_ASSIGNMENT:
        return CONCAT(arena, function, "(", list, ") = ", last);
    case SPELLED_AS_CALL:
        break;
    }
    return CONCAT(arena, function, "(", list, ")");
}

static const char *field_access(Wrapper *wrapper)
{
    Arena *arena = wrapper->arena;
    const ApiCall *call = wrapper->call;
    const char *field = callee(wrapper);
    const ApiParam *param = call->params.items;
    if (call->field->count)
        field = CONCAT(arena, "sdkbind::element(", field, ", ", argument(wrapper, param++), ")");
    return call->kind == CALL_GET ? field : CONCAT(arena, field, " = ", argument(wrapper, param));
}

static const char *share(const Wrapper *wrapper)
{
    return CONCAT(
        wrapper->arena,
        "static_cast<sdkbind::kept *>(new sdkbind::holder<std::shared_ptr<const void>>(std::shared_ptr<",
        wrapper->call->origin->self_type, ">(", self_pointer(wrapper), ")))");
}

static const char *expression(Wrapper *wrapper)
{
    Arena *arena = wrapper->arena;
    const ApiCall *call = wrapper->call;
    const char *made = call->result->class ? call->result->class->cpp : NULL;
    switch (call->kind) {
    case CALL_CONSTRUCTOR:
        return invocation(wrapper, made);
    case CALL_IMPLEMENT:
        return invocation(wrapper, shim_subclass_name(arena, call->scope->class));
    case CALL_GET:
    case CALL_SET:
        return field_access(wrapper);
    case CALL_DESTROY:
    case CALL_DESTROY_IMPLEMENTED:
        return CONCAT(arena, "delete ", self_pointer(wrapper));
    case CALL_UPCAST:
        return cast(arena, CONCAT(arena, made, " *"), self_pointer(wrapper));
    case CALL_DOWNCAST:
        return CONCAT(arena, "dynamic_cast<", made, " *>(", self_pointer(wrapper), ")");
    case CALL_SHARE:
        return share(wrapper);
    case CALL_FUNCTION:
    case CALL_METHOD:
    case CALL_BASE_METHOD:
        break;
    }
    return invocation(wrapper, callee(wrapper));
}

// `new T(f())` builds the result where it stays.
static const char *new_object(const Wrapper *wrapper, const char *value)
{
    Arena *arena = wrapper->arena;
    const ApiCall *call = wrapper->call;
    const char *class = call->result->class->cpp, *place = slot_of(wrapper, SLOT_OF_PLACE, NULL);
    if (place)
        return CONCAT(arena, "sdkbind::place<", class, ">(", place, ", ", value, ")");
    if (api_call_constructs(call))
        return cast(arena, CONCAT(arena, class, " *"), CONCAT(arena, "new ", value));
    return CONCAT(arena, "new ", class, "(", value, ")");
}

static const char *wire_result(const Wrapper *wrapper, const char *value)
{
    Arena *arena = wrapper->arena;
    const ApiType *type = wrapper->call->result;
    if (api_type_is_value(type))
        return CONCAT(arena, "sdkbind::give<", shim_converter(arena, type), ">(", value, ")");
    if (type->is_ordering)
        return CONCAT(arena, "sdkbind::sign(", value, ")");
    if (type->is_smart)
        return CONCAT(arena, "(void *)", value, type->hold == HOLD_OWNED ? ".release()" : ".get()");
    if (type->kind == API_OBJECT && type->hold == HOLD_COPY)
        return new_object(wrapper, value);
    if (type->kind == API_NUMBER || type->kind == API_ENUM || type->is_pointer)
        return CONCAT(arena, "(", shim_wire_type(type->c_type), ")", value);
    return CONCAT(arena, "sdkbind::address(", value, ")");
}

static void write_statements(Buf *out, Wrapper *wrapper)
{
    const ApiCall *call = wrapper->call;
    const char *value = expression(wrapper);
    const char *kept = slot_of(wrapper, SLOT_OF_KEPT, NULL);
    const char *result = slot_of(wrapper, SLOT_OF_RESULT, NULL);
    if (kept)
        BUF_CAT(&wrapper->after, "        a_memory.hand_over((void **)", kept, ");\n");
    if (kept || wrapper->needs_memory)
        BUF_CAT(out, "        sdkbind::keeper a_memory", kept ? "(sdkbind::keeper::lasting)" : "",
                ";\n");
    buf_puts(out, buf_text(&wrapper->before));
    const char *after = buf_text(&wrapper->after);
    if (call->result->kind == API_VOID)
        BUF_CAT(out, "        ", value, ";\n", after);
    else if (result)
        BUF_CAT(out, "        *", result, " = ", wire_result(wrapper, value), ";\n", after);
    else if (*after)
        BUF_CAT(out, "        auto a_given = ", wire_result(wrapper, value), ";\n", after,
                "        return a_given;\n");
    else
        BUF_CAT(out, "        return ", wire_result(wrapper, value), ";\n");
}

// These come first, so that a context is released whatever fails.
static void write_closures(Buf *out, const Wrapper *wrapper)
{
    FOR_EACH (slot, wrapper->call->slots) {
        if (slot.kind != SLOT_OF_CONTEXT)
            continue;
        const char *context = slot_of(wrapper, SLOT_OF_CONTEXT, slot.param);
        BUF_CAT(out, "    sdkbind::closure ", closure_of(wrapper->arena, context), "(", context,
                ", ",
                slot.param ? slot_of(wrapper, SLOT_OF_RELEASE, slot.param) : "*(void **)a_methods",
                ");\n");
    }
}

static const char *declared(Arena *arena, const Type *type, const char *name)
{
    const char *spelled = shim_wire_type(type);
    return CONCAT(arena, spelled, text_ends_with(spelled, "*") ? "" : " ", name);
}

void shim_write_call(const ShimWriter *writer, const ApiCall *call)
{
    Arena *arena = writer->arena;
    Buf *out = writer->out;
    Wrapper wrapper = {arena, call, .before = buf_new(arena), .after = buf_new(arena)};
    const Type *result = call->decl->type->function->result;
    Strings params = {0};
    FOR_EACH (slot, call->slots)
        LIST_PUSH(arena, &params,
                  declared(arena, slot.c_type, slot_of(&wrapper, slot.kind, slot.param)));
    BUF_CAT(out, "\nSDKBIND_EXPORT ", declared(arena, result, call->symbol), "(",
            strings_join(arena, params, ", "), ") noexcept\n{\n");
    write_closures(out, &wrapper);
    // A destructor that throws has nobody to tell.
    bool destroys = call->kind == CALL_DESTROY || call->kind == CALL_DESTROY_IMPLEMENTED;
    buf_puts(out, call->may_throw || destroys ? "    try {\n" : "    {\n");
    write_statements(out, &wrapper);
    if (call->may_throw)
        BUF_CAT(out, "    } catch (...) {\n        sdkbind::fail(",
                slot_of(&wrapper, SLOT_OF_ERROR, NULL), ");\n",
                result->kind == TYPE_VOID ? "" : "        return {};\n");
    else if (destroys)
        buf_puts(out, "    } catch (...) {\n");
    buf_puts(out, "    }\n}\n");
}
