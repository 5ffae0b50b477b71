// Writes the C++ that calls back: a lambda for a closure, and a subclass for an interface.
#include "shim/writer.h"

static const char *argument_name(Arena *arena, size_t position)
{
    return arena_printf(arena, "b%zu", position);
}

static const char *parameter_list(Arena *arena, ApiParams params)
{
    Strings list = {0};
    FOR_EACH (param, params)
        LIST_PUSH(arena, &list,
                  CONCAT(arena, shim_type(arena, param.type->cpp), " ",
                         argument_name(arena, param_index)));
    return strings_join(arena, list, ", ");
}

static const char *forwarded(Arena *arena, ApiParams params)
{
    Strings list = {0};
    FOR_EACH (param, params)
        LIST_PUSH(arena, &list,
                  CONCAT(arena, "std::forward<", param.type->cpp, ">(",
                         argument_name(arena, param_index), ")"));
    return strings_join(arena, list, ", ");
}

static void write_conversion(Buf *out, const ApiType *type, const char *name)
{
    const char *converter = shim_converter(out->arena, type);
    if (type->kind == API_CELL)
        BUF_CAT(out, "        sdkbind::assigner<", type->item->cpp, ", ", converter, "> w", name,
                "(", type->is_pointer ? "" : "&", name, ", lent);\n");
    else
        BUF_CAT(out, "        auto w", name, " = ", converter, "::out(", name, ", lent);\n");
}

static const char *slot_argument(Arena *arena, const ApiCallback *callback, ApiSlot slot,
                                 const char *closure)
{
    if (slot.kind == SLOT_OF_CONTEXT)
        return CONCAT(arena, closure, ".context()");
    if (!slot.param)
        return slot.kind == SLOT_OF_SINK ? "answer.wire()" : "&answer";
    const char *wire =
        CONCAT(arena, "w", argument_name(arena, (size_t)(slot.param - callback->params.items)));
    if (slot.kind == SLOT_OF_WHOLE)
        return wire;
    if (slot.kind == SLOT_OF_SINK)
        return CONCAT(arena, wire, ".target ? ", wire, ".wire() : nullptr");
    const char *member = slot.kind == SLOT_OF_SIZE ? ".size" : ".kept";
    return CONCAT(arena, wire, slot.param->type->kind == API_CELL ? ".before" : "",
                  slot.kind == SLOT_OF_DATA ? ".data" : member);
}

static bool is_released(const ApiType *type)
{
    return type->is_smart && type->hold == HOLD_OWNED;
}

// The conversions have emptied each unique_ptr, so those are filled again first.
static void write_fallback(Buf *out, const ApiCallback *callback, const char *fallback)
{
    buf_puts(out, "        if (sdkbind::was_declined()) {\n");
    FOR_EACH (param, callback->params) {
        const char *name = argument_name(out->arena, param_index);
        if (!api_type_any(param.type, is_released))
            continue;
        if (param.type->kind == API_CELL)
            BUF_CAT(out, "            w", name, ".put(w", name, ".before);\n");
        else
            BUF_CAT(out, "            ", name, " = ", shim_converter(out->arena, param.type),
                    "::in(w", name, ", lent);\n");
    }
    BUF_CAT(out, "            return ", fallback, ";\n        }\n");
}

// `fallback` is the call to make if the callback declines, or NULL if it cannot.
static void write_body(Buf *out, const ApiCallback *callback, const char *function,
                       const char *closure, const char *fallback)
{
    Arena *arena = out->arena;
    const ApiType *result = callback->result;
    const char *converter = shim_converter(arena, result);
    bool has_sink = shim_slot(arena, callback->slots, SLOT_OF_SINK, NULL);
    buf_puts(out, "        sdkbind::keeper lent(sdkbind::keeper::lent);\n");
    FOR_EACH (param, callback->params)
        write_conversion(out, param.type, argument_name(arena, param_index));
    if (result->kind == API_C_STRING)
        BUF_CAT(out, "        sdkbind::text_answer answer(", closure, ");\n");
    else if (has_sink)
        BUF_CAT(out, "        sdkbind::answer<", result->cpp, ", ", converter, "> answer;\n");
    else if (result->kind != API_VOID)
        BUF_CAT(out, "        ", shim_wire_type(result->c_type), " answer{};\n");

    Strings types = {0}, arguments = {0};
    FOR_EACH (slot, callback->slots) {
        LIST_PUSH(arena, &types, shim_wire_type(slot.c_type));
        LIST_PUSH(arena, &arguments, slot_argument(arena, callback, slot, closure));
    }
    buf_puts(out, "        if (sdkbind::can_call_back())\n");
    BUF_CAT(out, "            ((void (*)(", strings_join(arena, types, ", "), "))", function, ")(",
            strings_join(arena, arguments, ", "), ");\n");
    if (fallback)
        write_fallback(out, callback, fallback);
    if (result->kind == API_STRING && result->reference)
        BUF_CAT(out, "        return ", closure, ".keep(answer.take());\n");
    else if (has_sink)
        buf_puts(out, "        return answer.take();\n");
    else if (result->kind != API_VOID)
        BUF_CAT(out, "        return ", converter, "::in(answer, lent);\n");
}

const char *shim_lambda(Arena *arena, const ApiCallback *callback, const char *function,
                        const char *closure)
{
    Buf out = buf_new(arena);
    BUF_CAT(&out, "[", function, ", ", closure, "](", parameter_list(arena, callback->params),
            ") -> ", shim_type(arena, callback->result->cpp), " {\n");
    write_body(&out, callback, function, closure, NULL);
    buf_puts(&out, "    }");
    return buf_text(&out);
}

const char *shim_subclass_name(Arena *arena, const ApiClass *class)
{
    return CONCAT(arena, "sdkbind_", class->scope->flat_name);
}

const char *shim_base_method_name(Arena *arena, const ApiCall *base)
{
    return CONCAT(arena, "sdkbind_", base->unique_name);
}

static void write_override(Buf *out, const ApiOverride *override, size_t position)
{
    static const char *const references[] = {"", " &", " &&"};
    Arena *arena = out->arena;
    const ApiOrigin *origin = override->method->origin;
    ApiParams params = override->callback.params;
    const char *result = shim_type(arena, override->callback.result->cpp);
    const char *rest =
        CONCAT(arena, "(", parameter_list(arena, params), ")", override->is_const ? " const" : "",
               references[origin->self_reference], origin->is_noexcept ? " noexcept" : "");
    const char *function = arena_printf(arena, "sdkbind_methods[%zu]", position + 1);
    const char *base = override->base ? shim_base_method_name(arena, override->base) : NULL;
    const char *self = origin->self_reference == REFERENCE_RVALUE ? "std::move(*this)." : "this->";
    if (base)
        BUF_CAT(out, "    ", result, " ", base, rest, "\n    {\n        return ", self,
                origin->self_type, "::", origin->callee, "(", forwarded(arena, params),
                ");\n    }\n");
    bool is_conversion = text_starts_with(origin->callee, "operator ");
    BUF_CAT(out, "    ", is_conversion ? "" : result, " ", origin->callee, rest,
            " override\n    {\n");
    const char *fallback =
        base ? CONCAT(arena, self, base, "(", forwarded(arena, params), ")") : NULL;
    if (base)
        BUF_CAT(out, "        if (!", function, ")\n            return ", fallback, ";\n");
    write_body(out, &override->callback, function, "sdkbind_context", fallback);
    buf_puts(out, "    }\n");
}

void shim_write_subclass(const ShimWriter *writer, const ApiClass *class)
{
    Buf *out = writer->out;
    const ApiImplementation *implementation = class->implementation;
    const char *name = shim_subclass_name(writer->arena, class);
    buf_printf(out,
               "\nnamespace {\nstruct %s final : %s {\n"
               "    using sdkbind_base = %s;\n"
               "    sdkbind::closure sdkbind_context;\n"
               "    void *sdkbind_methods[%zu];\n"
               "    template <class... T>\n"
               "    %s(const sdkbind::closure &context, void *methods, T &&...all)\n"
               "        : sdkbind_base(std::forward<T>(all)...), sdkbind_context(context)\n"
               "    {\n"
               "        std::memcpy(sdkbind_methods, methods, sizeof sdkbind_methods);\n"
               "    }\n",
               name, class->cpp, class->cpp, implementation->overrides.count + 1, name);
    FOR_EACH (override, implementation->overrides)
        write_override(out, override, override_index);
    buf_puts(out, "};\n} // namespace\n");
}
