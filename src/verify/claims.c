// Writes values as conditions in C, for an optimiser to decide.
#include "verify/verify.h"

#include <math.h>

// Compilers take seconds over a longer condition.
enum { MOST_TERMS = 1024 };

typedef struct {
    Arena *arena;
    Strings terms;
} Claim;

static void add_term(Claim *claim, const char *term)
{
    if (claim->terms.count < MOST_TERMS)
        LIST_PUSH(claim->arena, &claim->terms, term);
}

static const char *element(const Claim *claim, const char *object, size_t index)
{
    return arena_printf(claim->arena, "%s[%zu]", object, index);
}

static void claim_integer(Claim *claim, const char *object, Integer value, const Type *type)
{
    Arena *arena = claim->arena;
    const char *cast = type->kind == TYPE_POINTER ? "__UINTPTR_TYPE__" : "unsigned long long";
    add_term(claim, arena_printf(arena, "(%s)%s == %#llxULL", cast, object,
                                 (unsigned long long)value.low));
    if (type->size > sizeof(uint64_t))
        add_term(claim, arena_printf(arena, "(%s)(%s >> 64) == %#llxULL", cast, object,
                                     (unsigned long long)value.high));
}

static void claim_real(Claim *claim, const char *object, double real)
{
    Arena *arena = claim->arena;
    const char *sign = signbit(real) ? "-" : "";
    if (isnan(real))
        add_term(claim, CONCAT(arena, object, " != ", object));
    else if (isinf(real))
        add_term(claim, CONCAT(arena, object, " == ", sign, "__builtin_inf()"));
    else
        add_term(claim, arena_printf(arena, "%s == %a", object, real));
}

static void claim_string(Claim *claim, const char *object, const Value *value)
{
    static const char *const units[] = {
        [1] = "unsigned char", [2] = "unsigned short", [4] = "unsigned"};
    const char *cast = units[value->string.unit_size];
    // The string may have been cast to a pointer to anything.
    object = CONCAT(claim->arena, "((const ", cast, " *)", object, ")");
    for (size_t i = 0; i < value->string.count && i < MOST_TERMS; i++)
        add_term(claim, arena_printf(claim->arena, "%s == %luU", element(claim, object, i),
                                     (unsigned long)value->string.units[i]));
}

const char *claim_copy(Arena *arena, const char *type, const char *bitfield)
{
    return CONCAT(arena, "(__extension__({ ", type, " __copy = (", type, ")", bitfield,
                  "; __copy; }))");
}

const char *claim_read_bits(Arena *arena, const BitField *field, BitRange range, bool is_inverted)
{
    Buf out = buf_new(arena);
    buf_printf(&out,
               "(__extension__({ typedef %s __record; "
               "alignas(__record) unsigned char __bytes[sizeof(__record)]; "
               "__builtin_memset(__bytes, %u, sizeof __bytes); ",
               field->record, is_inverted ? 0xffU : 0);
    for (uint64_t at = range.offset, end = at + range.width; at < end;) {
        unsigned long long byte = at / 8;
        unsigned mask = 0;
        for (; at < end && at / 8 == byte; at++)
            mask |= 1U << (field->is_big_endian ? 7 - at % 8 : at % 8);
        buf_printf(&out, "__bytes[%llu] = %u; ", byte, is_inverted ? mask ^ 0xff : mask);
    }
    BUF_CAT(&out, "double __copy = (double)((__record *)__bytes)->", field->name, "; __copy; }))");
    return buf_text(&out);
}

static void claim_part(Claim *claim, const char *object, const Value *value, const Type *type);

static void claim_members(Claim *claim, const char *object, const Value *value, const Decl *record)
{
    FOR_EACH (field, record->record.fields) {
        const Value *item = value ? value->list.items[field_index] : NULL;
        if (!item && record->record.is_union)
            continue;
        const char *part = field->name ? CONCAT(claim->arena, object, ".", field->name) : object;
        if (field->is_bitfield && type_integer(field->type))
            part = claim_copy(claim->arena, type_keywords(type_integer(field->type)), part);
        if (field->name || !field->is_bitfield)
            claim_part(claim, part, item, field->type);
    }
}

// `value` is NULL for zero.
static void claim_part(Claim *claim, const char *object, const Value *value, const Type *type)
{
    type = type_resolve(type);
    if (claim->terms.count == MOST_TERMS)
        return;
    if (value && value->kind == VALUE_STRING)
        claim_string(claim, object, value);
    else if (value && value->kind == VALUE_ADDRESS)
        add_term(claim, CONCAT(claim->arena, "(void *)", object, " == (void *)&",
                               decl_qualified_name(claim->arena, value->address_of)));
    else if (type_record(type))
        claim_members(claim, object, value, type->named);
    else if (type->kind == TYPE_FLOAT)
        claim_real(claim, object, value ? value->real : 0);
    else if (type->kind == TYPE_POINTER || type_integer(type))
        claim_integer(claim, object, value ? value->integer : (Integer){0}, type);
    else if (type->kind == TYPE_ARRAY)
        for (size_t i = 0; i < type->array.count && i < MOST_TERMS; i++)
            claim_part(claim, element(claim, object, i), value ? value->list.items[i] : NULL,
                       type->array.of);
}

const char *claim_value(Arena *arena, const char *object, const Value *value, const Type *type)
{
    Claim claim = {.arena = arena};
    object = CONCAT(arena, "(", object, ")");
    // A string that is an array here may be a pointer in the header.
    if (value->kind != VALUE_STRING)
        add_term(&claim,
                 arena_printf(arena, "sizeof%s == %llu", object, (unsigned long long)type->size));
    claim_part(&claim, object, value, type);
    return strings_join(arena, claim.terms, " && ");
}
