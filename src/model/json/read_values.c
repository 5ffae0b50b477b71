// Reads values. Each is read as its type says, so none can disagree with its type.
#include "base/text.h"
#include "model/json/reader.h"

#include <math.h>
#include <stdlib.h>

// Returns false if the result needs more than 128 bits.
static bool append_digit(Integer *integer, unsigned digit)
{
    uint64_t lower = (integer->low & UINT32_MAX) * 10 + digit;
    uint64_t upper = (integer->low >> 32) * 10 + (lower >> 32);
    if (integer->high > (UINT64_MAX - (upper >> 32)) / 10)
        return false;
    *integer = (Integer){upper << 32 | (lower & UINT32_MAX), integer->high * 10 + (upper >> 32)};
    return true;
}

bool integer_parse(const char *text, unsigned width, bool is_signed, Integer *into)
{
    bool is_negative = *text == '-';
    Integer integer = {0};
    text += is_negative;
    do {
        if (!is_digit(*text) || !append_digit(&integer, (unsigned)(*text - '0')))
            return false;
    } while (*++text);
    if (is_negative)
        integer = (Integer){-integer.low, ~integer.high + (integer.low == 0)};
    *into = integer;
    return integer_is_negative(integer, is_signed) == is_negative &&
           integer_equal(integer_truncate(integer, width, is_signed), integer);
}

// `width` is a bit-field's, or 0.
Integer saved_integer(ModelReader *r, const cJSON *node, const Type *type, unsigned width)
{
    if (!type)
        saved_fault(r, node, "an enum with constants needs a type");
    const Type *holder = type_integer(type);
    if (!width)
        width = holder ? (unsigned)holder->size * 8 : 64;
    if (holder && holder->kind == TYPE_BOOL)
        width = 1;
    Integer integer;
    if (!integer_parse(saved_string(r, node), width, type_is_signed(type), &integer))
        saved_fault(r, node, "%s is not an integer that its type can hold",
                    json_quote(r->arena, node->valuestring));
    return integer;
}

static double read_real(ModelReader *r, const cJSON *node, const Type *type)
{
    const char *text = saved_string(r, node);
    char *end;
    double real = strtod(text, &end);
    bool overflows = type->size == sizeof(float) ? isinf((float)real) : isinf(real);
    if (end == text || *end || (overflows && !strstr(text, "inf")))
        saved_fault(r, node, "%s is not a number that its type can hold",
                    json_quote(r->arena, text));
    return real;
}

typedef struct {
    const char *text;
    const Decl *address;
    unsigned unit_size;
} ValueObject;

static const Property value_properties[] = {
    {"text", PROPERTY_TEXT, .offset = offsetof(ValueObject, text)},
    {"address", PROPERTY_DECL, .offset = offsetof(ValueObject, address)},
    {"unit_size", PROPERTY_COUNT, .offset = offsetof(ValueObject, unit_size)},
    {"units", .kind = PROPERTY_OWN},
    {0},
};

static Value read_string(ModelReader *r, const cJSON *node, ValueObject given)
{
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(node, "units");
    unsigned size = given.text ? 1 : given.unit_size;
    if (given.text ? list != NULL : !cJSON_IsArray(list) || (size != 1 && size != 2 && size != 4))
        saved_fault(r, node, "a string needs \"text\", or \"units\" of 1, 2 or 4 bytes");
    size_t count = given.text ? strlen(given.text) + 1 : (size_t)cJSON_GetArraySize(list);
    uint32_t *units = ARENA_ARRAY(r->arena, uint32_t, count), *next = units;
    for (size_t i = 0; given.text && i < count; i++)
        units[i] = (unsigned char)given.text[i];
    for (const cJSON *unit = list ? list->child : NULL; unit; unit = unit->next)
        *next++ = (uint32_t)saved_number(r, unit, UINT32_MAX >> (32 - size * 8));
    return (Value){.kind = VALUE_STRING, .string = {units, count, size}};
}

static Value read_string_or_address(ModelReader *r, const cJSON *node, const Type *type)
{
    ValueObject given = {0};
    saved_read_object(r, node, value_properties, &given);
    if (given.address) {
        DeclKind kind = given.address->kind;
        if (type->kind != TYPE_POINTER || (kind != DECL_FUNCTION && kind != DECL_VARIABLE))
            saved_fault(r, node, "an address must be a pointer to a function or a variable");
        return (Value){.kind = VALUE_ADDRESS, .address_of = given.address};
    }
    Value value = read_string(r, node, given);
    size_t count = value.string.count;
    bool fits = type->kind == TYPE_POINTER ? count && !value.string.units[count - 1]
                                           : count == type->array.count &&
                                                 type_resolve(type->array.of)->kind == TYPE_INT &&
                                                 type->array.of->size == value.string.unit_size;
    if (!fits)
        saved_fault(r, node, "this string does not fit its type");
    return value;
}

static Value *read_item(ModelReader *r, const cJSON *node, const Type *aggregate, size_t position)
{
    if (cJSON_IsNull(node))
        return NULL;
    const Decl *record = type_record(aggregate);
    const Field *field = record ? record->record.fields.items[position] : NULL;
    if (!field || !field->is_bitfield)
        return saved_value(r, node, item_type_of(aggregate, position));
    Value *value = ARENA_NEW(r->arena, Value);
    value->integer = saved_integer(r, node, field->type, field->bit_width);
    return value;
}

static Value read_items(ModelReader *r, const cJSON *node, const Type *type)
{
    const Decl *record = type_record(type);
    uint64_t expected = record ? record->record.fields.count : type->array.count;
    size_t count = (size_t)cJSON_GetArraySize(node), position = 0;
    if (!cJSON_IsArray(node) || count != expected || !saved_is_object(type))
        saved_fault(r, node, "this value must be a list of %llu", (unsigned long long)expected);
    Value **items = ARENA_ARRAY(r->arena, Value *, count);
    for (const cJSON *item = node->child; item; item = item->next, position++)
        items[position] = read_item(r, item, type, position);
    return (Value){.kind = VALUE_LIST, .list = {items, count}};
}

Value *saved_value(ModelReader *r, const cJSON *node, const Type *type)
{
    Value *value = ARENA_NEW(r->arena, Value);
    type = type_resolve(type);
    if (cJSON_IsObject(node) && (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY))
        *value = read_string_or_address(r, node, type);
    else if (type->kind == TYPE_POINTER || type_integer(type))
        *value = (Value){.kind = VALUE_INTEGER, .integer = saved_integer(r, node, type, 0)};
    else if (type->kind == TYPE_FLOAT)
        *value = (Value){.kind = VALUE_FLOAT, .real = read_real(r, node, type)};
    else if (type->kind == TYPE_ARRAY || type_record(type))
        *value = read_items(r, node, type);
    else
        saved_fault(r, node, "a constant of this type cannot have a value");
    return value;
}
