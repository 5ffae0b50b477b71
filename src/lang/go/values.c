// Constants, enums and their values.
#include "lang/go/emitter.h"

#include "pass/layout.h"
#include "pass/skips.h"

#include <math.h>

void go_quote_bytes(Buf *out, const char *bytes, size_t length)
{
    buf_putc(out, '"');
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\')
            buf_putc(out, '\\');
        if (bytes[i] >= ' ' && bytes[i] <= '~')
            buf_putc(out, bytes[i]);
        else
            buf_printf(out, "\\x%02x", (unsigned char)bytes[i]);
    }
    buf_putc(out, '"');
}

void go_quote(Buf *out, const char *text)
{
    go_quote_bytes(out, text, strlen(text));
}

// Go's constants have no infinity, NaN or negative zero.
static bool is_constant_float(double real)
{
    return isfinite(real) && (real != 0 || !signbit(real));
}

const char *go_float(const Emitter *e, double real, bool is_single)
{
    Buf text = buf_new(e->arena);
    const char *name = isnan(real) ? "notANumber" : "infinity";
    if (is_constant_float(real))
        real_write(&text, real, is_single);
    else
        BUF_CAT(&text, is_single ? "float32(" : "", signbit(real) ? "-" : "",
                real == 0 ? "floatZero" : name, is_single ? ")" : "");
    return buf_text(&text);
}

static void write_bytes(Emitter *e, const Value *string, size_t count)
{
    char *bytes = arena_alloc(e->arena, count + 1);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (char)string->string.units[i];
    go_quote_bytes(e->out, bytes, count);
}

static void write_units(Emitter *e, const Value *string, bool is_signed)
{
    for (size_t i = 0; i < string->string.count; i++) {
        buf_puts(e->out, i ? ", " : "");
        integer_write(e->out, string_unit(string, i, is_signed), is_signed);
    }
}

static void write_address(Emitter *e, const Value *value)
{
    if (value->kind == VALUE_INTEGER)
        buf_printf(e->out, "0x%llx", (unsigned long long)value->integer.low);
    else if (value->kind == VALUE_ADDRESS)
        buf_puts(e->out, go_address_of(e, value->address_of));
}

static void write_pointer(Emitter *e, const Value *value, const Type *type)
{
    bool is_pointer = go_is_pointer(e, type);
    if (value->kind == VALUE_INTEGER && !value->integer.low) {
        buf_puts(e->out, is_pointer ? "nil" : "0");
        return;
    }
    BUF_CAT(e->out, is_pointer ? "(" : "", go_type(e, type), is_pointer ? ")(" : "(");
    if (value->kind != VALUE_STRING) {
        buf_puts(e->out, is_pointer ? "pointerAt(" : "");
        write_address(e, value);
        buf_puts(e->out, is_pointer ? "))" : ")");
    } else if (value->string.unit_size == 1) {
        buf_puts(e->out, "literalAt(");
        write_bytes(e, value, value->string.count);
        buf_puts(e->out, "))");
    } else {
        buf_printf(e->out, "unsafe.Pointer(&[...]uint%u{", value->string.unit_size * 8);
        write_units(e, value, false);
        buf_puts(e->out, "}))");
    }
}

static bool is_given(const Field *field, const Value *item)
{
    return item && field->type->size && (field->name || !field->is_bitfield);
}

static void write_record(Emitter *e, const Value *value, const Decl *record)
{
    const Accessors *accessors = go_accessors(e, record);
    const char *name = name_of(e->plan, record), *separator = "";
    FOR_EACH (field, record->record.fields)
        if (is_given(field, value->list.items[field_index]) &&
            !go_field_name(e, record, field_index))
            buf_puts(e->out, "withMember(");
    BUF_CAT(e->out, name, "{");
    FOR_EACH (field, record->record.fields) {
        const Value *item = value->list.items[field_index];
        if (is_given(field, item) && go_field_name(e, record, field_index)) {
            BUF_CAT(e->out, separator, go_field_name(e, record, field_index), ": ");
            go_value(e, item, field->type);
            separator = ", ";
        }
    }
    buf_putc(e->out, '}');
    FOR_EACH (field, record->record.fields) {
        const Value *item = value->list.items[field_index];
        FOR_EACH (accessor, *accessors) {
            if (accessor.field != field || !is_given(field, item))
                continue;
            BUF_CAT(e->out, ", (*", name, ").", accessor.setter, ", ");
            go_value(e, item, field->type);
            buf_putc(e->out, ')');
        }
    }
}

static bool is_signed_element(const Type *element)
{
    return type_is_signed(element) && type_resolve(element)->integer.rank != INT_PLAIN_CHAR;
}

static void write_array(Emitter *e, const Value *value, const Type *type)
{
    const Type *element = type->array.of;
    bool is_byte = layout_is_char(e->plan, element);
    BUF_CAT(e->out, go_type(e, type), "{");
    if (value->kind == VALUE_STRING)
        write_units(e, value, is_signed_element(element));
    const char *separator = "";
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->list.count; i++) {
        if (!value->list.items[i])
            continue;
        buf_puts(e->out, separator);
        if (i && !value->list.items[i - 1])
            buf_printf(e->out, "%zu: ", i);
        if (is_byte)
            buf_number(e->out, value->list.items[i]->integer.low & 0xff);
        else
            go_value(e, value->list.items[i], element);
        separator = ", ";
    }
    buf_putc(e->out, '}');
}

void go_value(Emitter *e, const Value *value, const Type *type)
{
    const Type *inner = go_underlying(e, type);
    bool is_big_endian = e->plan->model->target.is_big_endian;
    if (inner->kind == TYPE_POINTER)
        write_pointer(e, value, type);
    else if (value->kind == VALUE_FLOAT)
        buf_puts(e->out, go_float(e, value->real, inner->size == sizeof(float)));
    else if (type_record(inner))
        write_record(e, value, type_record(inner));
    else if (value->kind != VALUE_INTEGER)
        write_array(e, value, inner);
    else if (inner->kind == TYPE_BOOL)
        buf_puts(e->out, value->integer.low ? "true" : "false");
    else if (inner->size <= 8)
        integer_write(e->out, value->integer, type_is_signed(inner));
    else
        buf_printf(e->out, "[2]uint64{0x%llx, 0x%llx}",
                   (unsigned long long)(is_big_endian ? value->integer.high : value->integer.low),
                   (unsigned long long)(is_big_endian ? value->integer.low : value->integer.high));
}

static bool is_narrow_string(const Value *value)
{
    return value->kind == VALUE_STRING && value->string.unit_size == 1;
}

void go_named_value(Emitter *e, const char *name, const Value *value, const Type *type,
                    const char *type_name)
{
    bool is_integer = value->kind == VALUE_INTEGER;
    if (is_narrow_string(value)) {
        BUF_CAT(e->out, "const ", name, " = ");
        write_bytes(e, value, string_length(value));
    } else if (is_integer && type->size > 8) {
        BUF_CAT(e->out, "const ", name, " = ");
        integer_write(e->out, value->integer, type_is_signed(type));
    } else if (is_integer && type_resolve(type)->kind == TYPE_POINTER) {
        BUF_CAT(e->out, "const ", name, " ", go_is_pointer(e, type) ? "uintptr" : type_name, " = ");
        write_address(e, value);
    } else if (value_holds_address(value)) {
        BUF_CAT(e->out, "func ", name, "() ", type_name, " {\n\treturn ");
        go_value(e, value, type);
        buf_puts(e->out, "\n}");
    } else {
        if (is_integer || (value->kind == VALUE_FLOAT && is_constant_float(value->real)))
            BUF_CAT(e->out, "const ", name, " ", type_name, " = ");
        else
            BUF_CAT(e->out, "var ", name, " = ");
        go_value(e, value, type);
    }
    buf_putc(e->out, '\n');
}

void go_constant(Emitter *e, const Decl *decl)
{
    const Type *type = binding_of(e->plan, decl)->constant_type;
    type = type ? type : decl->type;
    go_start(e, decl);
    go_named_value(e, name_of(e->plan, decl), decl->constant.value, type, go_type(e, type));
}

static const char *enumerator_type(Emitter *e, const Decl *decl, Integer value)
{
    if (plan_is_distinct_enum(e->plan, decl))
        return CONCAT(e->arena, name_of(e->plan, decl), " ");
    if (integer_equal(integer_truncate(value, 32, true), value))
        return "int32 ";
    return decl->type->size > 8 ? "" : CONCAT(e->arena, go_type(e, type_resolve(decl->type)), " ");
}

// Each has a blank line before it, or gofmt would align the names, the types and the values.
static void write_enumerators(Emitter *e, const Decl *decl)
{
    const char **names = binding_of(e->plan, decl)->enumeration.enumerator_names;
    bool is_open = false;
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        if (!names[enumerator_index])
            continue;
        buf_puts(e->out, is_open ? "\n" : "\nconst (\n");
        is_open = true;
        go_doc(e, enumerator->notes.comment, enumerator->notes.deprecated, "\t");
        BUF_CAT(e->out, "\t", names[enumerator_index], " ",
                enumerator_type(e, decl, enumerator->value), "= ");
        integer_write(e->out, enumerator->value, type_is_signed(decl->type));
        buf_putc(e->out, '\n');
    }
    buf_puts(e->out, is_open ? ")\n" : "");
}

void go_name_cases(Emitter *e, const Type *integer, NamedIntegers names)
{
    FOR_EACH (each, names) {
        buf_puts(e->out, "\tcase ");
        integer_write(e->out, each.value, type_is_signed(integer));
        buf_puts(e->out, ":\n\t\treturn ");
        go_quote(e->out, each.name);
        buf_putc(e->out, '\n');
    }
}

void go_string_method(Emitter *e, const char *name, const Type *integer, NamedIntegers enumerators)
{
    BUF_CAT(e->out, "\n// String returns the value's name in C.\nfunc (value ", name,
            ") String() string {\n\tswitch value {\n");
    go_name_cases(e, integer, lookup_first_names(e->arena, enumerators));
    BUF_CAT(e->out, "\t}\n\treturn unknownEnumerator(\"", name, "\", value)\n}\n");
}

void go_enum(Emitter *e, const Decl *decl)
{
    if (plan_is_distinct_enum(e->plan, decl)) {
        const Type *integer = type_resolve(decl->type);
        go_start(e, decl);
        BUF_CAT(e->out, "type ", name_of(e->plan, decl), " ",
                integer->kind == TYPE_BOOL ? "uint8" : go_type(e, integer), "\n");
    }
    pieces_cut(e->cutter, e->out);
    write_enumerators(e, decl);
    if (!plan_is_distinct_enum(e->plan, decl))
        return;
    NamedIntegers named = {0};
    lookup_enumerators(e->arena, decl, &named);
    go_string_method(e, name_of(e->plan, decl), decl->type, named);
}
