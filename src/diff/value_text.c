// Spells values as C does, to compare them and to show them.
#include "base/text.h"
#include "diff/comparer.h"
#include "model/json/derived.h"

#include <math.h>

static void write_value(Buf *out, const Value *value, const Type *type);

static void write_string(Buf *out, const Value *value)
{
    static const char *const prefixes[] = {[1] = "\"", [2] = "u\"", [4] = "U\""};
    size_t count = value->string.count;
    buf_puts(out, prefixes[value->string.unit_size]);
    for (size_t i = 0; i < count - (count && !value->string.units[count - 1]); i++) {
        uint32_t unit = value->string.units[i];
        if (unit >= ' ' && unit <= '~' && !is_one_of((char)unit, "\"\\"))
            buf_putc(out, (char)unit);
        else
            buf_printf(out, "\\x{%x}", (unsigned)unit);
    }
    buf_putc(out, '"');
}

// An item that is left out is zero, so every way to write zero must come out alike.
static void write_list(Buf *out, const Value *value, const Type *type)
{
    size_t start = out->length, end = start;
    for (size_t i = 0; i < value->list.count; i++) {
        buf_puts(out, i ? ", " : "{");
        size_t item = out->length;
        write_value(out, value->list.items[i], item_type_of(type, i));
        const char *text = buf_text(out) + item;
        if (text_equal(text, "0") || text_equal(text, "0.0"))
            out->length = item + 1;
        else
            end = out->length;
    }
    out->length = end;
    buf_putc(out, end == start ? '0' : '}');
}

static void write_value(Buf *out, const Value *value, const Type *type)
{
    if (!value)
        buf_putc(out, '0');
    else if (value->kind == VALUE_INTEGER)
        integer_write(out, value->integer, type_is_signed(type));
    else if (value->kind == VALUE_FLOAT && isfinite(value->real))
        real_write(out, value->real, false);
    else if (value->kind == VALUE_FLOAT)
        buf_printf(out, "%g", value->real);
    else if (value->kind == VALUE_STRING)
        write_string(out, value);
    else if (value->kind == VALUE_ADDRESS)
        BUF_CAT(out, "&", value->address_of->name);
    else
        write_list(out, value, type);
}

const char *value_text(Arena *arena, const Value *value, const Type *type)
{
    Buf out = buf_new(arena);
    write_value(&out, value, type);
    return buf_text(&out);
}
