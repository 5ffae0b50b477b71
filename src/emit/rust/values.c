// Constants and their values.
#include "emit/rust/emitter.h"

#include "pass/layout.h"
#include "pass/names.h"
#include "pass/skips.h"

#include <math.h>

static void write_float(Emitter *e, double real, bool is_single)
{
    const char *type = is_single ? "f32" : "f64";
    if (isfinite(real))
        real_write(e->out, real, is_single);
    else if (isinf(real))
        BUF_CAT(e->out, type, real > 0 ? "::INFINITY" : "::NEG_INFINITY");
    else
        BUF_CAT(e->out, signbit(real) ? "-" : "", type, "::NAN");
}

static void write_byte_string(Emitter *e, const Value *value)
{
    buf_puts(e->out, "b\"");
    for (size_t i = 0; i < value->string.count; i++) {
        static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt0";
        char c = (char)value->string.units[i];
        // "\0" before a digit would look like an octal escape.
        bool precedes_digit =
            i + 1 < value->string.count && is_digit((char)value->string.units[i + 1]);
        const char *known = c == '\0' && precedes_digit ? NULL : strchr(escaped, c);
        if (known)
            buf_write(e->out, (char[]){'\\', letters[known - escaped]}, 2);
        else if (c >= ' ' && c <= '~')
            buf_putc(e->out, c);
        else
            buf_printf(e->out, "\\x%02x", (unsigned char)c);
    }
    buf_putc(e->out, '"');
}

// Starts the next item of a list in brackets, on a new line if this one is nearly full.
static void next_item(Emitter *e, size_t index, bool has_own_line)
{
    enum { ROOM_FOR_AN_ITEM = 12 };
    buf_puts(e->out, index ? "," : "");
    if (has_own_line || !rust_fits(e, ROOM_FOR_AN_ITEM)) {
        buf_putc(e->out, '\n');
        buf_repeat(e->out, ' ', e->indent);
    } else if (index) {
        buf_putc(e->out, ' ');
    }
}

static void write_units(Emitter *e, const Value *value, bool is_signed, const char *suffix)
{
    e->indent += INDENT;
    buf_putc(e->out, '[');
    for (size_t i = 0; i < value->string.count; i++) {
        Integer unit = integer_from(value->string.units[i], false);
        next_item(e, i, false);
        integer_write(e->out, integer_truncate(unit, value->string.unit_size * 8, is_signed),
                      is_signed);
        buf_puts(e->out, i ? "" : suffix);
    }
    buf_putc(e->out, ']');
    e->indent -= INDENT;
}

// An expression of some pointer or integer type that has the pointer's address.
static void write_address(Emitter *e, const Value *value)
{
    if (value->kind == VALUE_INTEGER) {
        buf_printf(e->out, "0x%llx_usize", (unsigned long long)value->integer.low);
    } else if (value->kind == VALUE_ADDRESS && value->address_of->kind == DECL_FUNCTION) {
        BUF_CAT(e->out, name_of(e->plan, value->address_of), " as *const ()");
    } else if (value->kind == VALUE_ADDRESS) {
        BUF_CAT(e->out, "&raw const ", name_of(e->plan, value->address_of));
    } else {
        if (value->string.unit_size == 1)
            write_byte_string(e, value);
        else
            write_units(e, value, false, rust_primitive_integer(value->string.unit_size, false));
        buf_puts(e->out, ".as_ptr()");
    }
}

static void write_pointer(Emitter *e, const Value *value, const Type *type)
{
    bool is_null = !value || (value->kind == VALUE_INTEGER && value->integer.low == 0);
    bool is_function = rust_is_function_pointer(e, type);
    bool is_const = type->inner->is_const && !type_signature(type);
    if (is_null && is_function) {
        buf_puts(e->out, rust_std(e, STD_NONE));
    } else if (is_null) {
        BUF_CAT(e->out, rust_std(e, is_const ? STD_NULL : STD_NULL_MUT), "()");
    } else if (is_function) {
        BUF_CAT(e->out, "unsafe { ", rust_std(e, STD_TRANSMUTE), "(");
        write_address(e, value);
        buf_puts(e->out, ") }");
    } else {
        write_address(e, value);
        buf_puts(e->out, " as ");
        rust_type(e, type);
    }
}

static void write_zeroed(Emitter *e)
{
    BUF_CAT(e->out, "unsafe { ", rust_std(e, STD_ZEROED), "() }");
}

static void write_array(Emitter *e, const Value *value, const Type *type)
{
    const Type *element = type->array.of;
    if (value->kind == VALUE_STRING) {
        write_units(e, value, type_is_signed(element), "");
        return;
    }
    bool are_numbers = type_integer(element) || type_resolve(element)->kind == TYPE_FLOAT;
    buf_putc(e->out, '[');
    e->indent += INDENT;
    for (size_t i = 0; i < value->list.count; i++) {
        next_item(e, i, !are_numbers);
        rust_value(e, value->list.items[i], element);
    }
    e->indent -= INDENT;
    if (!are_numbers && value->list.count) {
        buf_puts(e->out, ",\n");
        START(e, "");
    }
    buf_putc(e->out, ']');
}

static bool is_given(const Slot *slot, const Value *record)
{
    for (size_t i = 0; slot->size && i < slot->field_count; i++)
        if (record->list.items[slot->first_field + i])
            return true;
    return false;
}

static void write_unaligned(Emitter *e, const Slot *slot, const Value *value, const Type *type)
{
    buf_puts(e->out, slot->is_unaligned ? "__Unaligned(" : "");
    rust_value(e, value, type);
    buf_puts(e->out, slot->is_unaligned ? ")" : "");
}

static void write_slot(Emitter *e, const Decl *decl, const Slot *slot, const Value *record)
{
    if (slot->kind == SLOT_BITS) {
        const uint8_t *bytes = layout_bits_of(e->plan, decl, slot, record);
        buf_puts(e->out, "__BindgenBitfieldUnit::new([");
        for (size_t i = 0; i < slot->size; i++)
            buf_printf(e->out, "%s0x%02x", i ? ", " : "", bytes[i]);
        buf_puts(e->out, "])");
        return;
    }
    const Field *field = decl->record.fields.items[slot->first_field];
    bool is_wrapped = rust_needs_manual_drop(e, decl, field);
    if (is_wrapped)
        BUF_CAT(e->out, rust_std(e, STD_MANUALLY_DROP), "::new(");
    write_unaligned(e, slot, record->list.items[slot->first_field], field->type);
    buf_puts(e->out, is_wrapped ? ")" : "");
}

// A union literal would leave the bytes beyond its member undefined, where C has zeros.
static void write_union(Emitter *e, const Decl *decl, const Value *value)
{
    const char *local = names_local(e->plan, "value");
    buf_puts(e->out, "{\n");
    e->indent += INDENT;
    START(e, "let mut ", local, ": ", name_of(e->plan, decl), " = ");
    write_zeroed(e);
    buf_puts(e->out, ";\n");
    FOR_EACH (slot, binding_of(e->plan, decl)->layout->slots) {
        if (is_given(slot, value)) {
            START(e, local, ".", slot->name, " = ");
            write_slot(e, decl, slot, value);
            buf_puts(e->out, ";\n");
        }
    }
    LINE(e, local);
    e->indent -= INDENT;
    START(e, "}");
}

static void write_record(Emitter *e, const Decl *decl, const Value *value)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    size_t given = 0;
    FOR_EACH (slot, layout->slots)
        given += is_given(slot, value);
    if (!given) {
        write_zeroed(e);
        return;
    }
    if (layout->is_union) {
        write_union(e, decl, value);
        return;
    }
    BUF_CAT(e->out, name_of(e->plan, decl), " {\n");
    e->indent += INDENT;
    FOR_EACH (slot, layout->slots) {
        if (is_given(slot, value)) {
            START(e, slot->name, ": ");
            write_slot(e, decl, slot, value);
            buf_puts(e->out, ",\n");
        }
    }
    if (given < layout->slots.count)
        LINE(e, "..unsafe { ", rust_std(e, STD_ZEROED), "() }");
    e->indent -= INDENT;
    START(e, "}");
}

static void write_named(Emitter *e, const Value *value, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    if (!value && (decl->kind != DECL_ENUM || plan_leaves_to_user(e->plan, decl))) {
        write_zeroed(e);
    } else if (decl->kind == DECL_RECORD) {
        write_record(e, decl, value);
    } else if (decl->kind == DECL_TYPEDEF) {
        BUF_CAT(e->out, binding->name, "(");
        write_unaligned(e, binding->layout->slots.items[0], value, decl->type);
        buf_putc(e->out, ')');
    } else {
        bool is_newtype = binding->enum_style != ENUM_CONSTS;
        BUF_CAT(e->out, is_newtype ? binding->name : "", is_newtype ? "(" : "");
        rust_value(e, value, type_resolve(decl->type));
        buf_puts(e->out, is_newtype ? ")" : "");
    }
}

void rust_value(Emitter *e, const Value *value, const Type *type)
{
    type = plan_look_through(e->plan, type);
    Integer integer = value ? value->integer : (Integer){0};
    if (type->kind == TYPE_BOOL)
        buf_puts(e->out, integer.low ? "true" : "false");
    else if (type->kind == TYPE_INT)
        integer_write(e->out, integer, type->integer.is_signed);
    else if (type->kind == TYPE_POINTER)
        write_pointer(e, value, type);
    else if (type->kind == TYPE_NAMED)
        write_named(e, value, type->named);
    else if (!value)
        write_zeroed(e);
    else if (type->kind == TYPE_FLOAT)
        write_float(e, value->real, type->size == sizeof(float));
    else
        write_array(e, value, type);
}

// bindgen's rule: the first of u32, i32, u64 and i64 that holds the value.
static const char *type_by_value(const Emitter *e, const Decl *decl)
{
    Integer integer = decl->constant.value->integer;
    bool is_negative = integer_is_negative(integer, type_is_signed(decl->type));
    if (decl->constant.form == FORM_CHARACTER && !is_negative && integer.low <= UINT8_MAX)
        return "u8";
    bool prefers_signed = is_negative || e->plan->settings->macro_type == MACRO_TYPE_SIGNED;
    for (unsigned width = 32; width <= 128; width *= 2) {
        Integer as_signed = integer_truncate(integer, width, true);
        if (prefers_signed && integer_equal(as_signed, integer) &&
            integer_is_negative(as_signed, true) == is_negative)
            return rust_primitive_integer(width / 8, true);
        if (!is_negative && (!prefers_signed || width > 32) &&
            integer_equal(integer_truncate(integer, width, false), integer))
            return rust_primitive_integer(width / 8, false);
    }
    return "u128";
}

static void write_untyped(Emitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    if (value->kind == VALUE_FLOAT) {
        buf_puts(e->out, "f64 = ");
        write_float(e, value->real, false);
    } else if (value->kind == VALUE_INTEGER) {
        BUF_CAT(e->out, type_by_value(e, decl), " = ");
        integer_write(e->out, value->integer, type_is_signed(decl->type));
    } else {
        unsigned size = value->string.unit_size;
        bool is_signed = size > 1 && type_is_signed(type_resolve(decl->type)->array.of);
        buf_printf(e->out, "&[%s; %zu] = ", rust_primitive_integer(size, is_signed),
                   value->string.count);
        if (size == 1) {
            write_byte_string(e, value);
        } else {
            buf_putc(e->out, '&');
            write_units(e, value, is_signed, "");
        }
    }
}

void rust_constant(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const Type *type = binding->constant_type;
    const Value *value = decl->constant.value;
    rust_decl_notes(e, decl);
    // rustc rejects a constant function pointer that points to no function.
    if (type && value_is_sentinel_function(value, type) && rust_is_function_pointer(e, type)) {
        START(e, "pub fn ", binding->name, "() -> ");
        rust_finish_with_type(e, type, " {");
        START(e, "    ");
        rust_value(e, value, type);
        buf_putc(e->out, '\n');
        LINE(e, "}");
        return;
    }
    START(e, "pub const ", binding->name, ": ");
    if (type) {
        rust_type(e, type);
        buf_puts(e->out, " = ");
        rust_value(e, value, type);
    } else {
        write_untyped(e, decl);
    }
    buf_puts(e->out, ";\n");
}
