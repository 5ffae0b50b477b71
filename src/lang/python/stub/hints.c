// Spells C types as the stub's annotations. ctypes converts on the way in and out, so one C type
// has several.
#include "lang/python/emitter.h"

#include "pass/abi/abi.h"
#include "pass/layout.h"

static void write_name(Emitter *e, const char *name)
{
    bool is_hidden = e->members && map_get(e->members, name);
    if (is_hidden && !map_get(&e->is_aliased, name)) {
        map_put(e->arena, &e->is_aliased, name, name);
        LIST_PUSH(e->arena, &e->aliased_types, name);
    }
    BUF_CAT(e->stub, is_hidden ? "_type_named_" : "", name);
}

static const char *number_name(const Type *type)
{
    if (type->kind == TYPE_COMPLEX)
        return "_b.complex";
    if (type->kind == TYPE_BOOL)
        return "_b.bool";
    return type->kind == TYPE_FLOAT ? "float" : "int";
}

static void write_element(Emitter *e, const char *container, const Type *element)
{
    BUF_CAT(e->stub, container, "[");
    if (layout_is_char(e->plan, element))
        buf_puts(e->stub, "_c.c_char");
    else if (python_text_kind(e, element) == TEXT_BUFFER)
        buf_puts(e->stub, "_c.c_char_p");
    else
        python_hint(e, element, HINT_CLASS);
    buf_putc(e->stub, ']');
}

static void write_callable(Emitter *e, const char *container, const Signature *signature)
{
    BUF_CAT(e->stub, container, "[_abc.Callable[", signature->is_variadic ? "..." : "[");
    FOR_EACH (param, signature->params) {
        if (signature->is_variadic)
            break;
        buf_puts(e->stub, param_index ? ", " : "");
        const char *counted = python_counted_character(e, signature, param_index);
        if (counted)
            BUF_CAT(e->stub, "_c._Pointer[", counted, "]");
        else
            python_hint(e, param.type, HINT_READ);
    }
    buf_puts(e->stub, signature->is_variadic ? ", " : "], ");
    python_hint(e, signature->result, HINT_ARGUMENT);
    buf_puts(e->stub, "]]");
}

static bool is_address(const Emitter *e, const Type *type)
{
    const Signature *signature = type_signature(type);
    if (signature)
        return abi_problem(e->plan, signature).kind;
    return type->kind == TYPE_POINTER && python_underlying_type(e, type->inner)->kind == TYPE_VOID;
}

static void write_pointer_class(Emitter *e, const Type *type)
{
    TextKind text = python_text_kind(e, type);
    if (text == TEXT_STRING || text == TEXT_WIDE_STRING)
        buf_puts(e->stub, text == TEXT_STRING ? "_c.c_char_p" : "_c.c_wchar_p");
    else if (is_address(e, type))
        buf_puts(e->stub, "_c.c_void_p");
    else if (type->kind == TYPE_FUNCTION)
        write_callable(e, "_FunctionPointer", type->function);
    else if (type_signature(type))
        python_hint(e, type->inner, HINT_CLASS);
    else
        write_element(e, type_record(type->inner) ? "_RecordPointer" : "_c._Pointer", type->inner);
}

static void write_class(Emitter *e, const Type *type)
{
    type = python_visible_type(e, type);
    if (layout_is_bytes(e->plan, type))
        buf_puts(e->stub, "_Array[_c.c_ubyte]");
    else if (python_is_boxed(e, type))
        BUF_CAT(e->stub, "_Box[", number_name(type), "]");
    else if (type->kind == TYPE_VOID)
        buf_puts(e->stub, "None");
    else if (type->kind == TYPE_NAMED)
        write_name(e, name_of(e->plan, type->named));
    else if (type->kind == TYPE_POINTER || type->kind == TYPE_FUNCTION)
        write_pointer_class(e, type);
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR)
        write_element(e, "_Array", type->array.of);
    else if (type->kind == TYPE_COMPLEX)
        write_element(e, "_Array", type->inner);
    else
        buf_puts(e->stub, python_scalar_name(type));
}

static void write_read_pointer(Emitter *e, const Type *declared)
{
    const Type *type = python_underlying_type(e, declared);
    TextKind text = python_text_kind(e, type);
    if (text == TEXT_STRING || text == TEXT_WIDE_STRING)
        buf_puts(e->stub, text == TEXT_STRING ? "_String | None" : "_WideString | None");
    else if (is_address(e, type))
        buf_puts(e->stub, "int | None");
    else
        write_class(e, declared);
}

static void write_given_pointer(Emitter *e, const Type *declared)
{
    const Type *type = python_underlying_type(e, declared),
               *target = python_underlying_type(e, type->inner);
    const Decl *record = type_record(target);
    TextKind text = python_text_kind(e, type);
    bool is_byte = target->kind == TYPE_INT && target->size == 1;
    if (text == TEXT_STRING || text == TEXT_WIDE_STRING) {
        buf_puts(e->stub, text == TEXT_STRING ? "_Text" : "_WideText");
    } else if (is_address(e, type) || is_byte) {
        BUF_CAT(e->stub, is_byte ? "_Bytes" : "_Address",
                type->inner->is_const ? " | _b.bytes" : "");
    } else if (type_signature(type)) {
        write_callable(e, "_Callback", type_signature(type));
    } else if (record && decl_is_incomplete(record)) {
        write_element(e, python_roles(e, record).is_stream ? "_Stream" : "_Opaque", type->inner);
    } else {
        write_element(e, "_Reference", type->inner);
        TextKind inner_text = python_text_kind(e, target);
        if (inner_text == TEXT_STRING || inner_text == TEXT_BUFFER)
            buf_puts(e->stub, " | _Texts");
        // An array of a handle's own class is not one of its base's.
        else if (is_address(e, target) || python_is_device_pointer(e, type->inner))
            buf_puts(e->stub, " | _c.Array[_t.Any]");
    }
}

static void write_array(Emitter *e, const Type *declared, HintRole role)
{
    const Type *type = python_underlying_type(e, declared);
    if (type_is_empty_array(type))
        write_element(e, "_c._Pointer", type->array.of);
    else if (layout_is_char(e->plan, type->array.of))
        buf_puts(e->stub, role == HINT_READ ? "_Chars" : "_b.bytes | _c.Array[_c.c_char]");
    else if (role == HINT_READ)
        write_class(e, declared);
    else
        write_element(e, "_Elements", type->array.of);
}

static void write_given_number(Emitter *e, const Type *declared)
{
    const Type *type = python_underlying_type(e, declared);
    if (type->kind == TYPE_COMPLEX)
        buf_puts(e->stub, "_b.complex");
    else
        buf_puts(e->stub, type->kind == TYPE_FLOAT ? "_Real" : "_Integer");
    if (python_is_device_pointer(e, declared))
        buf_puts(e->stub, " | _DeviceArray");
    if (python_is_boxed(e, type)) {
        buf_puts(e->stub, " | ");
        write_class(e, type);
    }
}

void python_hint(Emitter *e, const Type *type, HintRole role)
{
    const Type *inner = python_underlying_type(e, type);
    bool is_enum = inner->kind == TYPE_NAMED && plan_is_distinct_enum(e->plan, inner->named);
    bool is_number = inner->kind == TYPE_BOOL || inner->kind == TYPE_INT ||
                     (inner->kind == TYPE_FLOAT && !layout_is_bytes(e->plan, inner)) ||
                     python_is_boxed(e, inner);
    if (role == HINT_CLASS) {
        write_class(e, type);
    } else if (inner->kind == TYPE_POINTER) {
        (role == HINT_READ ? write_read_pointer : write_given_pointer)(e, type);
    } else if (inner->kind == TYPE_ARRAY || inner->kind == TYPE_VECTOR) {
        write_array(e, type, role);
    } else if (is_number && role == HINT_READ) {
        buf_puts(e->stub, number_name(inner));
    } else if (is_number) {
        write_given_number(e, type);
    } else {
        write_class(e, type);
        buf_puts(e->stub, is_enum && role == HINT_ARGUMENT ? " | _PlainInteger" : "");
    }
}
