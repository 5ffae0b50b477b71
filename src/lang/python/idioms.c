// The entries of idiomatic functions, for support/idioms.py, and their stubs.
#include "lang/python/native/native.h"

#include "pass/names.h"
#include "pass/roles/idioms.h"

const Decl *python_handle_of(const Emitter *e, const Type *type)
{
    for (; type->resolved; type = type->named->type)
        if (python_is_handle(e, type->named))
            return type->named;
    return NULL;
}

static const char *use_name(const IdiomParam *param)
{
    switch (param->use) {
    case USE_VALUE:
    case USE_REFERENCE:
    case USE_STRING:
        break;
    case USE_ARRAY:
    case USE_BYTES:
        return "array";
    case USE_CALLBACK:
        return param->lifetime == LIFETIME_ONCE ? "once" : "call";
    case USE_KERNEL_ARGUMENTS:
        return "kernel";
    case USE_INOUT:
        return "inout";
    case USE_OUT:
        return "out";
    case USE_OUT_STRING:
        return "text";
    case USE_OUT_ARRAY:
        return "results";
    case USE_NULL:
        return "null";
    case USE_COUNT:
        return "count";
    case USE_ROOM:
        return "room";
    case USE_LENGTH:
        return "length";
    case USE_STATUS:
        return "status";
    }
    return NULL;
}

static bool has_element(const IdiomParam *param)
{
    return param->element && param->use != USE_NULL && param->use != USE_CALLBACK &&
           param->use != USE_KERNEL_ARGUMENTS;
}

static void write_function_argument(Emitter *e, const char *keyword, const Decl *function)
{
    if (function)
        BUF_CAT(e->out, ", ", keyword, "=_m.", name_of(e->plan, function));
}

static void write_part(Emitter *e, const Idiom *idiom, const IdiomParam *param)
{
    Buf *out = e->out;
    if (!use_name(param)) {
        buf_puts(out, ", None");
        return;
    }
    BUF_CAT(out, ", _Part(\"", use_name(param), has_element(param) ? "\", " : "\"");
    const Decl *handle = has_element(param) ? python_handle_of(e, param->element) : NULL;
    if (handle && use_is_result(param->use) && param->use != USE_INOUT)
        BUF_CAT(out, "_m.", name_of(e->plan, handle));
    else if (has_element(param))
        python_marked_type(e, param->element);
    if (param->count != NO_PARAM)
        buf_printf(out, ", count=%d", param->count);
    if (param->fewer)
        buf_printf(out, ", fewer=%u", param->fewer);
    if (param->fixed)
        buf_printf(out, ", fixed=%u", param->fixed);
    BUF_CAT(out, param->is_optional ? ", is_optional=True" : "",
            param->is_written ? ", is_written=True" : "", param->is_text ? ", is_text=True" : "",
            idiom_takes_room(idiom, param) ? ", takes_room=True" : "");
    write_function_argument(e, "free", param->free);
    buf_putc(out, ')');
}

static void write_status(Emitter *e, const Idiom *idiom)
{
    const IdiomStatus *status = &idiom->status;
    buf_puts(e->out, ", status=_Status(");
    python_type(e, status->type);
    buf_puts(e->out, ", (");
    FOR_EACH (success, status->successes) {
        integer_write(e->out, success.value, type_is_signed(status->type));
        buf_putc(e->out, ',');
    }
    buf_puts(e->out, "), ");
    if (status->library)
        python_string(e->out, status->library);
    else
        buf_puts(e->out, "None");
    const char *describer =
        status->message_function ? name_of(e->plan, status->message_function) : NULL;
    if (status->stores_message)
        BUF_CAT(e->out, ", lambda status: _stored_text(_m.", describer, ", status))");
    else if (describer)
        BUF_CAT(e->out, ", lambda status: _m.", describer, "(status))");
    else
        buf_puts(e->out, ", None)");
    if (idiom->too_short) {
        buf_puts(e->out, ", too_short=");
        integer_write(e->out, *idiom->too_short, type_is_signed(status->type));
    }
}

static void write_entry(Emitter *e, const Idiom *idiom)
{
    const Decl *function = idiom->function;
    const Signature *signature = function->type->function;
    const char *name = name_of(e->plan, function);
    const char **names = names_of_params(e->plan, signature, false);
    Buf *out = e->out;
    python_start_entry(e, name);
    BUF_CAT(out, "lambda: _Idiom(_m.", name, ", \"", name, "\", \"");
    for (size_t i = 0; i < signature->params.count; i++)
        BUF_CAT(out, i ? " " : "", names[i]);
    buf_putc(out, '"');
    for (size_t i = 0; i < signature->params.count; i++)
        write_part(e, idiom, &idiom->params[i]);
    BUF_CAT(out, idiom->returns == RETURN_VALUE ? ", returns=\"value\"" : "",
            idiom->returns == RETURN_STRING ? ", returns=\"text\"" : "");
    if (idiom->status.type)
        write_status(e, idiom);
    write_function_argument(e, "free", idiom->result.free);
    write_function_argument(e, "size_function", idiom->size_function);
    if (idiom->room)
        buf_printf(out, ", room=%u", idiom->room);
    buf_puts(out, idiom->sizing == SIZING_ASKED ? ", is_asked=True).function(" : ").function(");
    python_string(out, idiom_summary(e->plan, idiom));
    if (e->native && callee_of(e->plan, function)->via != VIA_BODY)
        native_use_shape(e, function, native_idiom_shape(e, idiom));
    buf_puts(out, "),\n");
    if (!text_equal(name, function->name) && strings_contain(e->unlisted, function->name)) {
        python_start_entry(e, function->name);
        BUF_CAT(out, "lambda: _idiomatic_name(\"", name, "\"),\n");
    }
}

// The stub

static void hint_element(Emitter *e, const Type *element)
{
    const Decl *handle = python_handle_of(e, element);
    if (handle)
        buf_puts(e->stub, name_of(e->plan, handle));
    else if (type_is_void_pointer(element))
        buf_puts(e->stub, "_UntypedAddress");
    else
        python_hint(e, element, HINT_READ);
}

static void hint_result(Emitter *e, const IdiomParam *param)
{
    const Type *type = param->element ? python_underlying_type(e, param->element) : NULL;
    if (param->use == USE_OUT_STRING) {
        buf_puts(e->stub, "_b.str | None");
    } else if (param->use != USE_OUT_ARRAY) {
        hint_element(e, param->element);
    } else if (!type || (type->kind == TYPE_INT && type->size == 1)) {
        buf_puts(e->stub, param->is_text ? "_b.str" : "_b.bytes");
    } else {
        buf_puts(e->stub, "_b.list[");
        hint_element(e, param->element);
        buf_putc(e->stub, ']');
    }
}

static void hint_results(Emitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    bool has_own = idiom->returns == RETURN_VALUE || idiom->returns == RETURN_STRING;
    size_t count = (size_t)idiom_returns_status(idiom) + has_own, written = 0;
    for (size_t i = 0; i < signature->params.count; i++)
        count += use_is_result(idiom->params[i].use);
    BUF_CAT(e->stub, count ? "" : "None", count > 1 ? "_b.tuple[" : "");
    if (idiom_returns_status(idiom) && ++written)
        python_hint(e, idiom->status.type, HINT_READ);
    buf_puts(e->stub, has_own && written++ ? ", " : "");
    if (idiom->returns == RETURN_VALUE)
        python_hint(e, signature->result, HINT_READ);
    buf_puts(e->stub, idiom->returns == RETURN_STRING ? "_b.str | None" : "");
    for (size_t i = 0; i < signature->params.count; i++) {
        if (use_is_result(idiom->params[i].use)) {
            buf_puts(e->stub, written++ ? ", " : "");
            hint_result(e, &idiom->params[i]);
        }
    }
    buf_puts(e->stub, count > 1 ? "]" : "");
}

static void hint_given(Emitter *e, const IdiomParam *param, const Type *type)
{
    if (param->use == USE_KERNEL_ARGUMENTS) {
        buf_puts(e->stub, "_KernelArguments");
        return;
    }
    python_hint(e, param->use == USE_INOUT ? param->element : type, HINT_ARGUMENT);
    if (param->use == USE_ARRAY && !param->is_written && !param->is_text) {
        buf_puts(e->stub, " | _abc.Sequence[");
        python_hint(e, param->element, HINT_ARGUMENT);
        buf_putc(e->stub, ']');
    }
}

static void write_stub(Emitter *e, const Idiom *idiom)
{
    const Decl *function = idiom->function;
    const Signature *signature = function->type->function;
    const char **names = names_of_params(e->plan, signature, false);
    python_stub_deprecation(e, function);
    BUF_CAT(e->stub, "def ", name_of(e->plan, function), "(");
    size_t written = 0;
    FOR_EACH (param, signature->params) {
        if (use_is_given(idiom->params[param_index].use)) {
            BUF_CAT(e->stub, written++ ? ", " : "", names[param_index], ": ");
            hint_given(e, &idiom->params[param_index], param.type);
        }
    }
    buf_puts(e->stub, ") -> ");
    hint_results(e, idiom);
    buf_putc(e->stub, ':');

    // The module's docstring is C's, and the stub's says first what differs.
    Buf *stub = e->stub, *out = e->out, unused = buf_new(e->arena);
    e->stub = &unused;
    python_document(e, function, "");
    e->stub = stub;
    e->out = &unused;
    python_document(e, idiom_documented(e->plan, idiom), " ...\n");
    e->out = out;
}

void python_declare_function(Emitter *e, const Decl *function)
{
    if (idiom_of(e->plan, function)) {
        write_stub(e, idiom_of(e->plan, function));
    } else {
        python_stub_function(e, function);
        python_document(e, function, " ...\n");
    }
}

static void write_raw_stub(Emitter *e, const char *name)
{
    Buf *stub = e->stub, methods = buf_new(e->arena);
    e->stub = &methods;
    FOR_EACH (decl, e->plan->model->decls) {
        if (decl->kind != DECL_FUNCTION || !plan_declares(e->plan, decl))
            continue;
        python_stub_callable(e, decl, name_of(e->plan, decl), "_self_");
        buf_puts(&methods, " ...\n");
    }
    e->stub = stub;
    buf_puts(stub, "\nclass _UntypedAddress(_Handle, _c.c_void_p): ...\n\n"
                   "class _NumPyScalar(_t.Protocol):\n"
                   "    @_b.property\n    def dtype(self) -> _t.Any: ...\n\n"
                   "_KernelArguments: _te.TypeAlias = (\n"
                   "    _abc.Sequence[_ctypes._CData | _NumPyScalar | _DeviceArray | None]\n"
                   "    | _c.Array[_c.c_void_p]\n    | None\n)\n\n"
                   "class _Raw:\n    def __getattr__(self, name: _b.str) -> _t.Any: ...\n");
    buf_indented(stub, buf_text(&methods), 4);
    BUF_CAT(stub, "\n", name, ": _t.Final[_Raw]\n\"\"\"The functions in C's shapes.\"\"\"\n");
}

void python_idioms(Emitter *e)
{
    const char *raw = names_global(e->plan, "raw");
    BUF_CAT(e->out, "_CONSTANTS[\"", raw, "\"] = _Raw\n_IDIOMS = {\n");
    FOR_EACH (decl, e->plan->model->decls)
        if (idiom_of(e->plan, decl))
            write_entry(e, idiom_of(e->plan, decl));
    buf_puts(e->out, "}\n");
    write_raw_stub(e, raw);
}
