// Constants and their values.
#include "lang/csharp/emitter.h"

#include "pass/names.h"

#include <math.h>

static const char *integer_literal(CsEmitter *e, Integer integer, const Type *type)
{
    bool is_signed = type_is_signed(type);
    if (type->size > sizeof(uint64_t))
        return arena_printf(e->arena, "new %s(0x%llx, 0x%llx)",
                            cs_integer_type(type->size, is_signed),
                            (unsigned long long)integer.high, (unsigned long long)integer.low);
    return integer_text(e->arena, integer, is_signed);
}

// C# has a constant for only one NaN, and its sign is negative.
static bool is_positive_nan(double real)
{
    return isnan(real) && !signbit(real);
}

const char *cs_real(CsEmitter *e, double real, bool is_single)
{
    const char *type = is_single ? "float" : "double";
    if (isinf(real))
        return CONCAT(e->arena, type, real > 0 ? ".PositiveInfinity" : ".NegativeInfinity");
    if (is_positive_nan(real))
        return CONCAT(e->arena, type, ".CopySign(", type, ".NaN, 1)");
    if (isnan(real))
        return CONCAT(e->arena, type, ".NaN");
    Buf text = buf_new(e->arena);
    real_write(&text, real, is_single);
    buf_puts(&text, is_single ? "f" : "");
    return buf_text(&text);
}

// Narrow text is bytes in C#, whichever sign char has.
static bool has_signed_units(const Value *string, const Type *unit)
{
    return string->string.unit_size > 1 && type_is_signed(unit);
}

static const char *unit_type(const Value *string, const Type *unit)
{
    return cs_integer_type(string->string.unit_size, has_signed_units(string, unit));
}

// A ReadOnlySpan of the characters, without the terminator that follows them in memory.
static const char *string_span(CsEmitter *e, const Value *value, const Type *unit)
{
    size_t count = string_length(value);
    char *text = ARENA_ARRAY(e->arena, char, count + 1);
    bool is_plain = value->string.unit_size == 1 && count;
    for (size_t i = 0; i < count; i++) {
        is_plain &= value->string.units[i] && value->string.units[i] < 0x80;
        text[i] = (char)value->string.units[i];
    }
    if (is_plain)
        return CONCAT(e->arena, cs_string(e, text), "u8");
    bool is_signed = has_signed_units(value, unit);
    Buf list = buf_new(e->arena);
    BUF_CAT(&list, "((ReadOnlySpan<", unit_type(value, unit), ">)[");
    for (size_t i = 0; i < count; i++)
        BUF_CAT(&list, integer_text(e->arena, string_unit(value, i, is_signed), is_signed), ", ");
    buf_puts(&list, "0])[..^1]");
    return buf_text(&list);
}

const char *cs_address(CsEmitter *e, const Value *value, const Type *pointer)
{
    if (value->kind == VALUE_ADDRESS)
        return cs_address_of(e, value->address_of);
    if (value->kind == VALUE_STRING)
        return CONCAT(e->arena, "__Memory.Literal(", string_span(e, value, pointer->inner), ")");
    return arena_printf(e->arena, "unchecked((nuint)0x%llx)",
                        (unsigned long long)value->integer.low);
}

bool cs_needs_run_time(const CsEmitter *e, const Value *value, const Type *type)
{
    if (value->kind == VALUE_FLOAT)
        return is_positive_nan(value->real);
    // A constant nint or nuint must fit 32 bits, because C# does not know the platform's width.
    return cs_kind(e, type) == CS_NATIVE_INTEGER && value->integer.low > INT32_MAX;
}

const char *cs_scalar(CsEmitter *e, const Value *value, const Type *type)
{
    const Type *resolved = type_resolve(type);
    const char *spelled = cs_type(e, type);
    if (resolved->kind == TYPE_POINTER)
        return CONCAT(e->arena, "(", spelled, ")", cs_address(e, value, resolved));
    if (resolved->kind == TYPE_FLOAT)
        return cs_real(e, value->real, resolved->size == sizeof(float));
    const Type *integer = type_integer(type);
    const char *text = integer_literal(e, value->integer, integer);
    if (cs_kind(e, type) == CS_INTEGER)
        return text;
    if (type_enum(type) && integer_is_negative(value->integer, type_is_signed(type)) &&
        type->size <= sizeof(uint64_t))
        return CONCAT(e->arena, "(", spelled, ")(", text, ")");
    if (type_enum(type))
        return CONCAT(e->arena, "(", spelled, ")", text);
    return cs_needs_run_time(e, value, type)
               ? CONCAT(e->arena, "unchecked((", spelled, ")(", text, "))")
               : text;
}

static void assign_members(CsEmitter *e, const char *place, const CsMembers *members,
                           const Decl *record, const Value *list)
{
    FOR_EACH (field, record->record.fields) {
        const Value *item = list->list.items[field_index];
        if (item && field_anonymous_record(field))
            assign_members(e, place, members, type_record(field->type), item);
        if (!item || !field->type->size)
            continue;
        FOR_EACH (member, members->all) {
            if (member.field != field)
                continue;
            const char *part = CONCAT(e->arena, place, ".", member.name);
            if (field->is_bitfield && cs_is_bool(field->type))
                CS_LINE(e, part, item->integer.low ? " = true;" : " = false;");
            else
                cs_assign(e, part, item, field->type);
        }
    }
}

static void assign_elements(CsEmitter *e, const char *place, const Value *value,
                            const Type *element)
{
    bool is_string = value->kind == VALUE_STRING;
    for (size_t i = 0; i < (is_string ? value->string.count : value->list.count); i++) {
        Value unit = {.integer = is_string ? string_unit(value, i, type_is_signed(element))
                                           : (Integer){0}};
        const Value *item = is_string ? &unit : value->list.items[i];
        const char *part = CONCAT(e->arena, place, "[", cs_number(e, i), "]");
        if (item && type_resolve(element)->kind == TYPE_POINTER)
            CS_LINE(e, part, " = (nint)", cs_scalar(e, item, element), ";");
        else if (item && (!is_string || unit.integer.low))
            cs_assign(e, part, item, element);
    }
}

void cs_assign(CsEmitter *e, const char *place, const Value *value, const Type *type)
{
    const Type *resolved = type_resolve(type);
    if (type_record(type))
        assign_members(e, place, cs_members(e, resolved->named), resolved->named, value);
    else if (resolved->kind == TYPE_ARRAY || resolved->kind == TYPE_VECTOR)
        assign_elements(e, place, value, resolved->array.of);
    else
        CS_LINE(e, place, " = ", cs_scalar(e, value, type), ";");
}

static bool is_number(const Type *type)
{
    return (type_integer(type) || type_resolve(type)->kind == TYPE_FLOAT) &&
           type->size <= sizeof(uint64_t);
}

// The element is resolved, because C# cannot keep a table of nint or nuint in the assembly's data.
static void write_table(CsEmitter *e, const char *name, const Value *list, const Type *element)
{
    const char *type = cs_type(e, element), *cast = "";
    for (size_t i = 0; i < list->list.count; i++)
        if (!*cast && list->list.items[i] && cs_needs_run_time(e, list->list.items[i], element))
            cast = CONCAT(e->arena, "(", type, "[])");
    CS_START(e, "public static ReadOnlySpan<", type, "> ", name, " => ", cast, "[");
    for (size_t i = 0; i < list->list.count; i++) {
        enum { PER_LINE = 10 };
        if (list->list.count > PER_LINE && i % PER_LINE == 0) {
            buf_puts(e->out, i ? ",\n" : "\n");
            CS_START(e, "    ");
        } else if (i) {
            buf_puts(e->out, ", ");
        }
        buf_puts(e->out, list->list.items[i] ? cs_scalar(e, list->list.items[i], element) : "0");
    }
    buf_puts(e->out, "];\n");
}

static void write_aggregate(CsEmitter *e, const char *name, const Value *value, const Type *type)
{
    const char *spelled = cs_type(e, type);
    cs_separate(e);
    CS_LINE(e, "public static ", spelled, " ", name);
    cs_open(e);
    CS_LINE(e, "get");
    cs_open(e);
    CS_LINE(e, spelled, " result = default;");
    cs_assign(e, "result", value, type);
    CS_LINE(e, "return result;");
    cs_close(e);
    cs_close(e);
    cs_separate(e);
}

// What cannot be `const` is a property, so that the class has nothing to initialise.
void cs_constant(CsEmitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    const Type *chosen = binding_of(e->plan, decl)->constant_type;
    const Type *type = chosen ? chosen : decl->type, *resolved = type_resolve(type);
    const char *name = cs_name(e, name_of(e->plan, decl));
    cs_decl_notes(e, decl, NULL);
    if (resolved->kind == TYPE_BOOL) {
        CS_LINE(e, "public const bool ", name, value->integer.low ? " = true;" : " = false;");
        return;
    }
    const char *scalar = value->kind != VALUE_LIST && chosen ? cs_scalar(e, value, type) : NULL;
    if (scalar && is_number(type) && !cs_needs_run_time(e, value, type)) {
        CS_LINE(e, "public const ", cs_type(e, type), " ", name, " = ", scalar, ";");
        return;
    }
    name = cs_property_name(e, decl);
    if (scalar)
        CS_LINE(e, "public static ", cs_type(e, type), " ", name, " => ", scalar, ";");
    else if (value->kind == VALUE_STRING)
        CS_LINE(e, "public static ReadOnlySpan<", unit_type(value, resolved->array.of), "> ", name,
                " => ", string_span(e, value, resolved->array.of), ";");
    else if (resolved->kind == TYPE_ARRAY && is_number(resolved->array.of))
        write_table(e, name, value, type_resolve(resolved->array.of));
    else
        write_aggregate(e, name, value, type);
}
