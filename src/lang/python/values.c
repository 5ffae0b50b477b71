// Constants and their values.
#include "lang/python/emitter.h"

#include "pass/layout.h"
#include "pass/skips.h"

#include <math.h>

static void write_value(Emitter *e, const Value *value, const Type *type);

static void write_float(Buf *out, double real)
{
    if (isfinite(real))
        real_write(out, real, false);
    else
        BUF_CAT(out, "float(\"", signbit(real) ? "-" : "", isinf(real) ? "inf" : "nan", "\")");
}

static void write_character(Buf *out, uint32_t c)
{
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    if (c < 0x80 && is_one_of((char)c, escaped))
        buf_write(out, (char[]){'\\', letters[strchr(escaped, (char)c) - escaped]}, 2);
    else if (c >= ' ' && c <= '~')
        buf_putc(out, (char)c);
    else if (c <= 0xff)
        buf_printf(out, "\\x%02x", (unsigned)c);
    else
        buf_printf(out, c <= 0xffff ? "\\u%04x" : "\\U%08x", (unsigned)c);
}

static bool is_unicode(const Value *string)
{
    for (size_t i = 0; i < string->string.count; i++)
        if (string->string.units[i] > 0x10ffff)
            return false;
    return true;
}

// Writes the string without its terminator: as bytes, or as str if it is wide.
static void write_string(Buf *out, const Value *value)
{
    const uint32_t *units = value->string.units;
    size_t count = string_length(value);
    unsigned unit_size = value->string.unit_size;

    buf_puts(out, unit_size == 1 ? "b\"" : "\"");
    for (size_t i = 0; i < count; i++) {
        uint32_t c = unit_size == 1 ? units[i] & 0xff : units[i];
        if (unit_size == 2 && c >> 10 == 0x36 && i + 1 < count && units[i + 1] >> 10 == 0x37)
            c = 0x10000 + ((c & 0x3ff) << 10 | (units[++i] & 0x3ff));
        write_character(out, c);
    }
    buf_putc(out, '"');
}

static void write_units(Emitter *e, const Value *value)
{
    if (value->string.unit_size == 1) {
        buf_puts(e->out, "*");
        write_string(e->out, value);
        return;
    }
    for (size_t i = 0; i < value->string.count; i++) {
        buf_puts(e->out, i ? ", " : "");
        buf_number(e->out, value->string.units[i]);
    }
}

static void write_address(Emitter *e, const Value *value)
{
    if (value->kind == VALUE_INTEGER) {
        buf_printf(e->out, "0x%llx", (unsigned long long)value->integer.low);
    } else if (value->kind == VALUE_ADDRESS) {
        const Decl *decl = value->address_of;
        buf_puts(e->out, "_LIBRARIES[");
        python_string(e->out,
                      e->plan->loading.libraries.items[callee_of(e->plan, decl)->library].name);
        buf_puts(e->out, "].address(");
        python_string(e->out, callee_of(e->plan, decl)->symbol);
        if (callee_of(e->plan, decl)->version)
            BUF_CAT(e->out, ", \"", callee_of(e->plan, decl)->version, "\"");
        buf_putc(e->out, ')');
    } else if (value->string.unit_size == 1) {
        write_string(e->out, value);
    } else {
        buf_printf(e->out, "(_c.c_uint%u * %zu)(", value->string.unit_size * 8,
                   value->string.count);
        write_units(e, value);
        buf_putc(e->out, ')');
    }
}

void python_members(Emitter *e, const Decl *record, const Value *value, const char *separator)
{
    const char **names = binding_of(e->plan, record)->record.field_names;
    FOR_EACH (field, record->record.fields) {
        const Value *item = value->list.items[field_index];
        if (!item || !names[field_index] || type_is_empty_array(type_resolve(field->type)))
            continue;
        BUF_CAT(e->out, separator, names[field_index], "=");
        write_value(e, item, field->type);
        separator = ", ";
    }
}

static void write_elements(Emitter *e, const Value *value, const Type *element)
{
    size_t count = value->list.count;
    while (count && !value->list.items[count - 1])
        count--;
    bool is_char = layout_is_char(e->plan, element);
    for (size_t i = 0; i < count; i++) {
        const Value *item = value->list.items[i];
        buf_puts(e->out, ", ");
        if (!item) {
            buf_puts(e->out, "None");
        } else if (is_char) {
            buf_number(e->out, item->integer.low & 0xff);
        } else if (python_text_kind(e, element) == TEXT_BUFFER) {
            buf_puts(e->out, "_c.cast(");
            write_address(e, item);
            buf_puts(e->out, ", _c.c_char_p)");
        } else {
            write_value(e, item, element);
        }
    }
}

static void write_value(Emitter *e, const Value *value, const Type *type)
{
    const Type *resolved = type_resolve(type);
    if (resolved->kind == TYPE_POINTER) {
        buf_puts(e->out, "_c.cast(");
        write_address(e, value);
        buf_puts(e->out, ", ");
        python_type(e, type);
        buf_putc(e->out, ')');
    } else if (value->kind == VALUE_FLOAT) {
        write_float(e->out, value->real);
    } else if (value->kind == VALUE_INTEGER && resolved->kind == TYPE_BOOL) {
        buf_puts(e->out, value->integer.low ? "True" : "False");
    } else if (value->kind == VALUE_INTEGER) {
        integer_write(e->out, value->integer, type_is_signed(type));
    } else {
        buf_puts(e->out, "_value(");
        python_type(e, type);
        if (value->kind == VALUE_STRING) {
            buf_puts(e->out, ", ");
            write_units(e, value);
        } else if (type_record(type)) {
            python_members(e, type_record(type), value, ", ");
        } else {
            write_elements(e, value, resolved->array.of);
        }
        buf_putc(e->out, ')');
    }
}

void python_literal(Emitter *e, const Value *value, const Type *type)
{
    if (value->kind == VALUE_STRING)
        write_string(e->out, value);
    else
        write_value(e, value, type);
}

// The enum whose names the constant prints by, or NULL.
static const Decl *enum_of_constant(Emitter *e, const Decl *decl)
{
    const Decl *enumeration = type_enum(decl->type);
    if (enumeration || !decl->constant.enumerator)
        return enumeration && plan_is_distinct_enum(e->plan, enumeration) ? enumeration : NULL;
    bool is_indexed = e->enums_by_enumerator.count;
    FOR_EACH (each, e->plan->model->decls)
        if (!is_indexed && plan_is_distinct_enum(e->plan, each))
            FOR_EACH (enumerator, each->enumeration.enumerators)
                map_put(e->arena, &e->enums_by_enumerator, enumerator->name, each);
    return map_get(&e->enums_by_enumerator, decl->constant.enumerator);
}

static bool is_text(const Emitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    TextKind kind = python_text_kind(e, decl->type);
    return value->kind == VALUE_STRING && is_unicode(value) &&
           (type_resolve(decl->type)->kind == TYPE_ARRAY || kind != TEXT_NONE);
}

void python_constant(Emitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    const char *name = name_of(e->plan, decl);
    const Decl *enumeration = value->kind == VALUE_INTEGER ? enum_of_constant(e, decl) : NULL;
    const Type *type = type_integer(decl->type) ? type_integer(decl->type) : decl->type;
    if (value_holds_address(value))
        LIST_PUSH(e->arena, &e->unlisted, name);

    python_start_entry(e, name);
    BUF_CAT(e->stub, name, ": _t.Final[");
    if (is_text(e, decl)) {
        write_string(e->out, value);
        buf_puts(e->stub, value->string.unit_size == 1 ? "_b.bytes" : "_b.str");
    } else if (enumeration) {
        BUF_CAT(e->out, "lambda: _named(_m.", name_of(e->plan, enumeration), ", ");
        write_value(e, value, type);
        buf_putc(e->out, ')');
        buf_puts(e->stub, name_of(e->plan, enumeration));
    } else if (type_integer(type) || value->kind == VALUE_FLOAT) {
        write_value(e, value, type);
        python_hint(e, type_resolve(type), HINT_READ);
    } else {
        buf_puts(e->out, "lambda: ");
        write_value(e, value, type);
        python_hint(e, type, HINT_CLASS);
    }
    buf_puts(e->out, ",\n");
    buf_puts(e->stub, "]\n");
    python_document_attribute(e, decl->notes, "");
}
