// Constants, and the types that bindgen's rules give to macros.
#include "lang/rust/emitter.h"

#include "pass/skips.h"

// bindgen's rule: the first of u32, i32, u64 and i64 that holds the value.
static const char *type_by_value(const Emitter *e, const Decl *decl)
{
    Integer integer = decl->constant.value->integer;
    bool is_negative = integer_is_negative(integer, type_is_signed(decl->type));
    if (decl->constant.form == FORM_CHARACTER && !is_negative && integer.low <= UINT8_MAX)
        return "u8";
    bool prefers_signed = is_negative || e->rust->macro_type == MACRO_TYPE_SIGNED;
    for (unsigned width = e->rust->fits_macros ? 8 : 32; width <= 128; width *= 2) {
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

// Answers that name one of C's integers, or one of Rust's. NULL for any other name.
static const char *known_integer(Emitter *e, const char *name, unsigned *width)
{
    const Target *target = &e->plan->model->target;
    unsigned long_width = target->os == OS_WINDOWS ? 32 : target->pointer_size * 8;
    const struct {
        const char *name;
        StdName id;
        unsigned width;
    } integers[] = {
        {"c_char", STD_C_CHAR, 8},
        {"c_schar", STD_C_SCHAR, 8},
        {"c_uchar", STD_C_UCHAR, 8},
        {"c_short", STD_C_SHORT, 16},
        {"c_ushort", STD_C_USHORT, 16},
        {"c_int", STD_C_INT, 32},
        {"c_uint", STD_C_UINT, 32},
        {"c_long", STD_C_LONG, long_width},
        {"c_ulong", STD_C_ULONG, long_width},
        {"c_longlong", STD_C_LONGLONG, 64},
        {"c_ulonglong", STD_C_ULONGLONG, 64},
    };
    for (size_t i = 0; i < COUNT(integers); i++) {
        if (text_equal(name, integers[i].name)) {
            *width = integers[i].width;
            return rust_std(e, integers[i].id);
        }
    }
    for (*width = 8; *width <= 128; *width *= 2)
        if (is_one_of(*name, "iu") &&
            text_equal(name + 1, rust_primitive_integer(*width / 8, true) + 1))
            return name;
    return NULL;
}

// Writes the number in the type that the callbacks choose, unless that would lose some of its bits.
static bool write_chosen_integer(Emitter *e, const Decl *decl)
{
    Integer integer = decl->constant.value->integer;
    const Callbacks *callbacks = e->rust->callbacks;
    const ChosenInteger *chosen = callbacks ? map_get(&callbacks->macro_types, decl->name) : NULL;
    if (!chosen)
        return false;
    if (text_equal(chosen->name, "bool")) {
        buf_puts(e->out, integer.low ? "bool = true" : "bool = false");
        return true;
    }
    unsigned width = 0;
    const char *type = known_integer(e, chosen->name, &width);
    if (!type) {
        type = chosen->name;
        width = decl->type->size > 8 ? 128 : 64;
        e->names_users_items = true;
    }
    if (!integer_equal(integer_truncate(integer, width, true), integer) &&
        !integer_equal(integer_truncate(integer, width, false), integer)) {
        diag_warn(callbacks->diags, decl->loc,
                  "'%s' keeps its default type: its value does not fit the %s that int_macro chose",
                  decl->name, chosen->name);
        return false;
    }
    BUF_CAT(e->out, type, " = ");
    integer_write(e->out, integer_truncate(integer, width, chosen->is_signed), chosen->is_signed);
    return true;
}

static bool is_c_string(const Value *value)
{
    size_t length = 0;
    while (length < value->string.count && value->string.units[length])
        length++;
    return value->string.unit_size == 1 && length + 1 == value->string.count;
}

static void write_c_string(Emitter *e, const Value *value)
{
    const char *type = CONCAT(e->arena, e->std, "::ffi::CStr");
    bool has_literals = rust_is_at_least(e->rust, 77) && e->rust->edition != EDITION_2018;
    BUF_CAT(e->out, "&", type, " = ");
    if (has_literals)
        buf_putc(e->out, 'c');
    else
        BUF_CAT(e->out, "unsafe { ", type, "::from_bytes_with_nul_unchecked(b");
    rust_bytes(e, value->string.units, value->string.count - has_literals);
    buf_puts(e->out, has_literals ? "" : ") }");
}

static void write_string(Emitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    unsigned size = value->string.unit_size;
    bool is_signed = size > 1 && type_is_signed(type_resolve(decl->type)->array.of);
    buf_printf(e->out, "&[%s; %zu] = %c", rust_primitive_integer(size, is_signed),
               value->string.count, size == 1 ? 'b' : '&');
    if (size == 1)
        rust_bytes(e, value->string.units, value->string.count);
    else
        rust_units(e, value, is_signed, "");
}

static void write_untyped(Emitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    if (value->kind == VALUE_FLOAT) {
        BUF_CAT(e->out, e->rust->keeps_float_names ? rust_std(e, STD_C_DOUBLE) : "f64", " = ");
        rust_float(e, value->real, false);
    } else if (value->kind == VALUE_STRING && e->rust->has_c_strings && is_c_string(value)) {
        write_c_string(e, value);
    } else if (value->kind == VALUE_STRING) {
        write_string(e, decl);
    } else if (!write_chosen_integer(e, decl)) {
        BUF_CAT(e->out, type_by_value(e, decl), " = ");
        integer_write(e->out, value->integer, type_is_signed(decl->type));
    }
}

void rust_constant(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const Type *type = binding->constant_type;
    const Value *value = decl->constant.value;
    bool is_loaded = rust_loaded_target(e->plan, value);
    if (is_loaded && e->rust->library_struct)
        return; // it is a method
    rust_decl_notes(e, decl);
    // rustc rejects a constant function pointer that points to no function.
    if (is_loaded ||
        (type && value_is_sentinel_function(value, type) && rust_is_function_pointer(e, type))) {
        ITEM_START(e, "pub fn ", binding->name, "() -> ");
        rust_finish_with_type(e, type, " {");
        START(e, "    ");
        rust_value(e, value, type);
        buf_putc(e->out, '\n');
        LINE(e, "}");
        rust_end_item(e);
        return;
    }
    ITEM_START(e, "pub const ", binding->name, ": ");
    if (type) {
        rust_type(e, type);
        buf_puts(e->out, " = ");
        rust_value(e, value, type);
    } else {
        write_untyped(e, decl);
    }
    buf_puts(e->out, ";\n");
    rust_end_item(e);
}
