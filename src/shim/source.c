// Puts the shim's C++ together, and records which lines belong to which call.
#include "shim/writer.h"

static unsigned current_line(ShimWriter *writer)
{
    for (; writer->counted < writer->out->length; writer->counted++)
        writer->lines += writer->out->bytes[writer->counted] == '\n';
    return writer->lines + 1;
}

static void end_part(ShimWriter *writer, unsigned first_line, ApiOrigin *origin)
{
    ShimPart part = {first_line, current_line(writer) - 1, origin};
    LIST_PUSH(writer->arena, writer->parts, part);
}

// The bindings hold these sizes, so a shim that is built with other flags must not compile.
static void write_assertions(ShimWriter *writer, const ApiClass *class)
{
    static const char advice[] = "regenerate the shim, with the flags that it is compiled with";
    buf_printf(writer->out, "static_assert(sizeof(%s) == %llu && alignof(%s) == %llu, \"%s\");\n",
               class->cpp, (unsigned long long)class->size, class->cpp,
               (unsigned long long)class->align, advice);
    if (!class->is_plain)
        return;
    FOR_EACH (field, class->scope->fields)
        if (field->get->has_self)
            buf_printf(writer->out, "static_assert(offsetof(sdkbind_%s, %s) == %llu, \"%s\");\n",
                       class->scope->flat_name, field->name, (unsigned long long)field->offset,
                       advice);
}

static void write_class(ShimWriter *writer, ApiClass *class)
{
    unsigned first_line = current_line(writer);
    if (!class->size || class->is_hidden || class->origin->problem.kind)
        return;
    // offsetof is a macro, which cannot take a type with a comma in it.
    if (class->is_plain)
        BUF_CAT(writer->out, "using sdkbind_", class->scope->flat_name, " = ", class->cpp, ";\n");
    write_assertions(writer, class);
    end_part(writer, first_line, class->origin);
}

static bool is_instantiated(const ApiType *type)
{
    return api_type_is_converted(type) || type->is_smart ||
           (type->kind == API_OBJECT && type->hold == HOLD_COPY);
}

// Whether it may use a template or an implicit member, whose errors clang reports only once.
static bool may_hide_errors(const ApiCall *call)
{
    const ApiMember *member = call->origin->member;
    FOR_EACH (param, call->params)
        if (api_type_any(param.type, is_instantiated))
            return true;
    return !member || member->is_in_instance || !call->origin->is_whole || call->operator_token ||
           api_type_any(call->result, is_instantiated);
}

// Its header takes long to compile.
static bool uses_streams(const Api *api)
{
    FOR_EACH (call, api->calls)
        FOR_EACH (param, call->params)
            if (param.type->is_stream)
                return true;
    return false;
}

const char *shim_source(const Shim *shim, bool is_recheck, ShimParts *parts)
{
    const Api *api = shim->api;
    Buf out = buf_new(shim->arena);
    ShimWriter writer = {shim->arena, api, &out, .parts = parts};
    buf_puts(&out, uses_streams(api) ? "\n#include <sstream>\n" : "");
    BUF_CAT(&out, "\nSDKBIND_EXPORT void ", api->release->name,
            "(void *kept) noexcept\n{\n    sdkbind::release(kept);\n}\n\n");
    BUF_CAT(&out, "SDKBIND_EXPORT void ", api->put->name,
            "(void *sink, const void *data, std::size_t size) noexcept\n{\n",
            "    sdkbind::put(sink, data, size);\n}\n\n");
    BUF_CAT(&out, "SDKBIND_EXPORT void ", api->decline->name,
            "() noexcept\n{\n    sdkbind::is_declined = true;\n}\n\n");
    BUF_CAT(&out, "SDKBIND_EXPORT void ", api->detach->name,
            "() noexcept\n{\n    sdkbind::is_detached = sdkbind::has_detached = true;\n}\n\n");
    // An implicit copy of a vector<unique_ptr<T>> fails at the end of the file, with no note of who
    // wanted it, unless a template did. So for a recheck each function is a template.
    if (is_recheck)
        buf_puts(&out, "#undef SDKBIND_EXPORT\n#define SDKBIND_EXPORT template <class = void>\n");
    FOR_EACH (class, api->classes)
        write_class(&writer, class);
    FOR_EACH (call, api->calls) {
        unsigned first_line = current_line(&writer);
        if (is_recheck && !may_hide_errors(call))
            continue;
        if (call->kind == CALL_DESTROY_IMPLEMENTED)
            shim_write_subclass(&writer, call->scope->class);
        shim_write_call(&writer, call);
        if (is_recheck)
            BUF_CAT(&out, "auto sdkbind_use_", call->symbol, " = &", call->symbol, "<>;\n");
        end_part(&writer, first_line, call->origin);
    }
    return buf_text(&out);
}
