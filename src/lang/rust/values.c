// Values, as expressions of their types.
#include "lang/rust/emitter.h"

#include "pass/layout.h"

#include <math.h>

void rust_float(Emitter *e, double real, bool is_single)
{
    const char *type = is_single ? "f32" : "f64";
    if (isfinite(real))
        real_write(e->out, real, is_single);
    else if (isinf(real))
        BUF_CAT(e->out, type, real > 0 ? "::INFINITY" : "::NEG_INFINITY");
    else
        BUF_CAT(e->out, signbit(real) ? "-" : "", type, "::NAN");
}

void rust_bytes(Emitter *e, const uint32_t *bytes, size_t count)
{
    buf_putc(e->out, '"');
    for (size_t i = 0; i < count; i++) {
        static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt0";
        char c = (char)bytes[i];
        // "\0" before a digit would look like an octal escape.
        bool precedes_digit = i + 1 < count && is_digit((char)bytes[i + 1]);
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

void rust_units(Emitter *e, const Value *value, bool is_signed, const char *suffix)
{
    e->indent += INDENT;
    buf_putc(e->out, '[');
    for (size_t i = 0; i < value->string.count; i++) {
        next_item(e, i, false);
        integer_write(e->out, string_unit(value, i, is_signed), is_signed);
        buf_puts(e->out, i ? "" : suffix);
    }
    buf_putc(e->out, ']');
    e->indent -= INDENT;
}

static void write_loaded_address(Emitter *e, const Decl *target)
{
    const char *name = rust_path(e, target);
    if (e->rust->library_struct)
        buf_puts(e->out, rust_struct_pointer(e, target));
    else if (target->kind == DECL_VARIABLE)
        BUF_CAT(e->out, name, "()");
    else
        BUF_CAT(e->out, "*", name);
    buf_puts(e->out, " as *const ()");
}

// An expression of some pointer or integer type that has the pointer's address.
static void write_address(Emitter *e, const Value *value)
{
    if (value->kind == VALUE_INTEGER) {
        buf_printf(e->out, "0x%llx_usize", (unsigned long long)value->integer.low);
    } else if (rust_loaded_target(e->plan, value)) {
        write_loaded_address(e, value->address_of);
    } else if (value->kind == VALUE_ADDRESS && value->address_of->kind == DECL_FUNCTION) {
        BUF_CAT(e->out, rust_path(e, value->address_of), " as *const ()");
    } else if (value->kind == VALUE_ADDRESS) {
        const char *name = rust_path(e, value->address_of);
        if (rust_is_at_least(e->rust, 82))
            BUF_CAT(e->out, "&raw const ", name);
        else
            BUF_CAT(e->out, "unsafe { ", e->std, "::ptr::addr_of!(", name, ") }");
    } else {
        if (value->string.unit_size == 1) {
            buf_putc(e->out, 'b');
            rust_bytes(e, value->string.units, value->string.count);
        } else {
            rust_units(e, value, false, rust_primitive_integer(value->string.unit_size, false));
        }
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
    if (!value) {
        buf_printf(e->out, "[(); %llu].map(|()| ", (unsigned long long)type->array.count);
        rust_value(e, NULL, element);
        buf_putc(e->out, ')');
        return;
    }
    if (value->kind == VALUE_STRING) {
        rust_units(e, value, type_is_signed(element), "");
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
    for (size_t i = 0; record && slot->size && i < slot->field_count; i++)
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

static bool can_be_zero(const Emitter *e, const Decl *decl, const Slot *slot)
{
    return slot->kind != SLOT_FIELD ||
           rust_can_be_zero(e->plan, decl->record.fields.items[slot->first_field]->type);
}

static void write_slot(Emitter *e, const Decl *decl, const Slot *slot, const Value *record)
{
    if (!is_given(slot, record) && can_be_zero(e, decl, slot)) {
        write_zeroed(e);
        return;
    }
    if (slot->kind == SLOT_BITS) {
        const uint8_t *bytes = layout_bits_of(e->plan, decl, slot, record);
        buf_puts(e->out, "__BindgenBitfieldUnit::new([");
        for (size_t i = 0; i < slot->size; i++)
            buf_printf(e->out, "%s0x%02x", i ? ", " : "", bytes[i]);
        buf_puts(e->out, "])");
        return;
    }
    const Field *field = decl->record.fields.items[slot->first_field];
    bool is_wrapped = style_of(e->plan, decl)->union_style == UNION_MANUALLY_DROP;
    if (is_wrapped)
        BUF_CAT(e->out, rust_std(e, STD_MANUALLY_DROP), "::new(");
    write_unaligned(e, slot, record ? record->list.items[slot->first_field] : NULL, field->type);
    buf_puts(e->out, is_wrapped ? ")" : "");
}

// A union literal would leave the bytes beyond its member undefined, where C has zeros.
static void write_union(Emitter *e, const Decl *decl, const Value *value)
{
    const char *local = names_local(e->plan, "value");
    buf_puts(e->out, "{\n");
    e->indent += INDENT;
    START(e, "let mut ", local, ": ", rust_path(e, decl), " = ");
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
    // Zeros cannot fill in the rest of a record that would be invalid as all zeros.
    bool names_all = !rust_can_be_zero(e->plan, &(Type){.kind = TYPE_NAMED, .named = decl});
    size_t given = 0;
    FOR_EACH (slot, layout->slots)
        given += names_all || is_given(slot, value);
    if (!given) {
        write_zeroed(e);
        return;
    }
    if (layout->is_union) {
        write_union(e, decl, value);
        return;
    }
    BUF_CAT(e->out, rust_path(e, decl), " {\n");
    e->indent += INDENT;
    FOR_EACH (slot, layout->slots) {
        if (names_all || is_given(slot, value)) {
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

static void write_enum(Emitter *e, const Value *value, const Decl *decl)
{
    if (style_is_rust_enum(style_of(e->plan, decl)->enum_style)) {
        const Variant *variant = rust_variant(e->plan, decl, value ? value->integer : (Integer){0});
        for (size_t i = 0; !variant; i++)
            variant = style_of(e->plan, decl)->variants[i].name
                          ? &style_of(e->plan, decl)->variants[i]
                          : NULL;
        BUF_CAT(e->out, rust_path(e, decl), "::", variant->name);
        return;
    }
    bool is_newtype = style_is_newtype(style_of(e->plan, decl)->enum_style);
    BUF_CAT(e->out, is_newtype ? rust_path(e, decl) : "", is_newtype ? "(" : "");
    rust_value(e, value, type_resolve(decl->type));
    buf_puts(e->out, is_newtype ? ")" : "");
}

static void write_named(Emitter *e, const Value *value, const Type *type)
{
    const Decl *decl = type->named;
    const Binding *binding = binding_of(e->plan, decl);
    if (decl->kind == DECL_ENUM && (value || !plan_leaves_to_user(e->plan, decl))) {
        write_enum(e, value, decl);
    } else if (!value && rust_can_be_zero(e->plan, type)) {
        write_zeroed(e);
    } else if (decl->kind == DECL_RECORD) {
        write_record(e, decl, value);
    } else {
        BUF_CAT(e->out, rust_path(e, decl), "(");
        write_unaligned(e, binding->layout->slots.items[0], value, decl->type);
        buf_putc(e->out, ')');
    }
}

static void write_bare_value(Emitter *e, const Value *value, const Type *type)
{
    Integer integer = value ? value->integer : (Integer){0};
    if (type->kind == TYPE_BOOL)
        buf_puts(e->out, integer.low ? "true" : "false");
    else if (type->kind == TYPE_INT)
        integer_write(e->out, integer, type->integer.is_signed);
    else if (type->kind == TYPE_POINTER)
        write_pointer(e, value, type);
    else if (type->kind == TYPE_NAMED)
        write_named(e, value, type);
    else if (!value && rust_can_be_zero(e->plan, type))
        write_zeroed(e);
    else if (value && type->kind == TYPE_FLOAT)
        rust_float(e, value->real, type->size == sizeof(float));
    else
        write_array(e, value, type);
}

void rust_value(Emitter *e, const Value *value, const Type *type)
{
    size_t depth = 0;
    for (const Decl *alias = rust_newtype_alias(e->plan, type); alias;
         alias = rust_newtype_alias(e->plan, alias->type), depth++)
        BUF_CAT(e->out, rust_path(e, alias), "(");
    write_bare_value(e, value, plan_look_through(e->plan, type));
    buf_repeat(e->out, ')', depth);
}

const char *rust_value_text(Emitter *e, const Value *value, const Type *type)
{
    Buf text = buf_new(e->arena), *out = e->out;
    e->out = &text;
    rust_value(e, value, type);
    e->out = out;
    return buf_text(&text);
}
