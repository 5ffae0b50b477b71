#include "model/value.h"

#include <stdio.h>
#include <stdlib.h>

Integer integer_from(uint64_t bits, bool is_signed)
{
    return (Integer){bits, is_signed && bits >> 63 ? UINT64_MAX : 0};
}

static uint64_t truncate_word(uint64_t bits, unsigned width, bool is_signed)
{
    if (width == 0 || width >= 64)
        return bits;
    uint64_t excess = UINT64_MAX << width;
    return is_signed && (bits >> (width - 1) & 1) ? bits | excess : bits & ~excess;
}

Integer integer_truncate(Integer integer, unsigned width, bool is_signed)
{
    if (width > 64)
        return (Integer){integer.low, truncate_word(integer.high, width - 64, is_signed)};
    return integer_from(truncate_word(integer.low, width, is_signed), is_signed);
}

bool integer_equal(Integer a, Integer b)
{
    return a.low == b.low && a.high == b.high;
}

bool integer_is_negative(Integer integer, bool is_signed)
{
    return is_signed && integer.high >> 63;
}

void integer_write(Buf *out, Integer integer, bool is_signed)
{
    if (integer_is_negative(integer, is_signed)) {
        buf_putc(out, '-');
        integer = (Integer){-integer.low, ~integer.high + (integer.low == 0)};
    }
    if (integer.high == 0) {
        buf_number(out, integer.low);
        return;
    }
    // Long division by ten, 32 bits at a time.
    uint64_t upper = (integer.high % 10) << 32 | integer.low >> 32;
    uint64_t lower = (upper % 10) << 32 | (integer.low & UINT32_MAX);
    integer_write(out, (Integer){(upper / 10) << 32 | lower / 10, integer.high / 10}, false);
    buf_number(out, lower % 10);
}

const char *integer_text(Arena *arena, Integer integer, bool is_signed)
{
    Buf text = buf_new(arena);
    integer_write(&text, integer, is_signed);
    return buf_text(&text);
}

void real_write(Buf *out, double real, bool is_single)
{
    char text[48];
    for (int digits = is_single ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (is_single ? strtof(text, NULL) == (float)real : strtod(text, NULL) == real)
            break;
    }
    BUF_CAT(out, text, strpbrk(text, ".e") ? "" : ".0");
}

void value_visit_decls(const Value *value, DeclVisitor *visit, void *context)
{
    if (value && value->kind == VALUE_ADDRESS)
        visit(context, value->address_of);
    for (size_t i = 0; value && value->kind == VALUE_LIST && i < value->list.count; i++)
        value_visit_decls(value->list.items[i], visit, context);
}

static void note_address(void *found, const Decl *decl)
{
    (void)decl;
    *(bool *)found = true;
}

bool value_holds_address(const Value *value)
{
    bool found = false;
    value_visit_decls(value, note_address, &found);
    return found;
}

size_t string_length(const Value *string)
{
    size_t count = string->string.count;
    return count && !string->string.units[count - 1] ? count - 1 : count;
}

Integer string_unit(const Value *string, size_t position, bool is_signed)
{
    Integer unit = integer_from(string->string.units[position], false);
    return integer_truncate(unit, string->string.unit_size * 8, is_signed);
}
