// Expressions that convert between C#'s types and their wire form. They use a `__call` in scope.
#include "lang/csharp/classes/classes.h"

const char *cs_wire_type(CsClasses *c, const ApiType *type, CsPlace place)
{
    if (type->kind == API_NUMBER || type->kind == API_ENUM)
        return cs_is_character(type, place) ? "byte" : cs_api_type(c, type, place);
    return api_type_is_value(type) ? "__Value" : "nint";
}

static const char *use_of(CsClasses *c, Strings flags)
{
    return JOIN(c, "__Use.", flags.count ? strings_join(c->arena, flags, " | __Use.") : "Read");
}

const char *cs_use_of_given(CsClasses *c, const ApiType *type)
{
    Strings flags = {0};
    if (type->hold == HOLD_COPY)
        LIST_PUSH(c->arena, &flags, "Copy");
    else if (!type->is_const)
        LIST_PUSH(c->arena, &flags, "Change");
    if (type->is_nullable)
        LIST_PUSH(c->arena, &flags, "Nullable");
    if (type->hold == HOLD_OWNED)
        LIST_PUSH(c->arena, &flags, "Owned");
    return use_of(c, flags);
}

const char *cs_use_of_received(CsClasses *c, const ApiType *type, CsPlace place)
{
    Strings flags = {0};
    bool is_borrowed = type->hold == HOLD_BORROWED || type->hold == HOLD_MOVED;
    if (!type->is_const)
        LIST_PUSH(c->arena, &flags, "Change");
    if (!is_borrowed)
        LIST_PUSH(c->arena, &flags, "Owned");
    // A pointer is often to something that lasts, which a callback may well save.
    else if (place == AT_CALLBACK_PARAMETER && !type->is_nullable)
        LIST_PUSH(c->arena, &flags, "Brief");
    else if (place == AT_VALUE && !type->is_nullable && !type->reference)
        LIST_PUSH(c->arena, &flags, "Part");
    return use_of(c, flags);
}

static bool is_its_own_wire(const ApiType *item)
{
    return item->kind == API_NUMBER || item->kind == API_ENUM || item->kind == API_POINTER;
}

// A view is left pointing at the memory that it was made from.
static const char *closing(const ApiType *type)
{
    return type->is_view ? ", isCopied: false)" : ")";
}

static const char *sequence_to_wire(CsClasses *c, const ApiType *type, const char *value)
{
    if (type->is_writable)
        return JOIN(c, "__call.Pin(", value, ")");
    if (is_its_own_wire(type->item))
        return JOIN(c, "__call.Numbers(", value, closing(type));
    if (cs_is_dictionary(type))
        value = JOIN(c, "__Wire.Pairs(", value, ")");
    return JOIN(c, "__call.Items(", value, ", __item => ",
                cs_to_wire(c, type->item, AT_ITEM, "__item"), ")");
}

static const char *optional_to_wire(CsClasses *c, const ApiType *item, const char *value)
{
    const char *inner = cs_is_struct(item) ? JOIN(c, value, ".Value") : value;
    if (cs_has_null(item))
        inner = JOIN(c, value, ".Value.Item1");
    return JOIN(c, "(", value, " is null ? default : __call.Item(",
                cs_to_wire(c, item, AT_ITEM, inner), "))");
}

const char *cs_to_wire(CsClasses *c, const ApiType *type, CsPlace place, const char *value)
{
    switch (type->kind) {
    case API_NUMBER:
        return cs_is_character(type, place) ? JOIN(c, "__Wire.Character(", value, ")") : value;
    case API_POINTER:
        return place == AT_ITEM ? value : JOIN(c, "(nint)", value);
    case API_C_STRING:
        return JOIN(c, "__call.CString(", value, ")");
    case API_OBJECT:
        return JOIN(c, type->hold == HOLD_SHARED ? "__call.Shared(" : "__call.Object(", value, ", ",
                    cs_descriptor(c, type->class), ", ", cs_use_of_given(c, type), ")");
    case API_STRING:
        return JOIN(c, "__call.String(", value, closing(type));
    case API_SEQUENCE:
        return sequence_to_wire(c, type, value);
    case API_OPTIONAL:
        return optional_to_wire(c, type->item, value);
    case API_PAIR:
        return JOIN(c, "__call.Pair(", cs_to_wire(c, type->item, AT_ITEM, JOIN(c, value, ".Item1")),
                    ", ", cs_to_wire(c, type->second, AT_ITEM, JOIN(c, value, ".Item2")), ")");
    case API_FUNCTION:
        return JOIN(c, "__call.Closure(", value, ")");
    case API_CELL: // a variable that is yet to be filled may be null
        if (type->item->kind == API_STRING || type->item->kind == API_SEQUENCE)
            return JOIN(c, value,
                        " is null ? default : ", cs_to_wire(c, type->item, AT_ITEM, value));
        return cs_to_wire(c, type->item, AT_ITEM, value);
    case API_VOID:
    case API_ENUM:
        break;
    }
    return value;
}

static const char *sequence_from_wire(CsClasses *c, const ApiType *type, const char *wire)
{
    const char *item_wire = cs_wire_type(c, type->item, AT_ITEM);
    if (is_its_own_wire(type->item))
        return JOIN(c, "__Wire.Span<", item_wire, ">(", wire,
                    type->is_writable ? ")" : ").ToArray()");
    return JOIN(c, cs_is_dictionary(type) ? "__Wire.Map(" : "__Wire.Items(", wire, ", (", item_wire,
                " __item) => ", cs_from_wire(c, type->item, AT_ITEM, "__item"), ")");
}

static const char *optional_from_wire(CsClasses *c, const ApiType *type, const char *wire)
{
    const ApiType *item = type->item;
    const char *value = cs_from_wire(
        c, item, AT_ITEM, JOIN(c, "__Wire.Item<", cs_wire_type(c, item, AT_ITEM), ">(", wire, ")"));
    if (cs_has_null(item))
        value = JOIN(c, "global::System.ValueTuple.Create(", value, ")");
    return JOIN(c, "(", wire, ".Size == 0 ? null : (", cs_api_type(c, type, AT_ITEM), ")", value,
                ")");
}

static const char *half_from_wire(CsClasses *c, const ApiType *half, const char *pair,
                                  const char *index)
{
    return cs_from_wire(
        c, half, AT_ITEM,
        JOIN(c, "__Wire.Half<", cs_wire_type(c, half, AT_ITEM), ">(", pair, ", ", index, ")"));
}

const char *cs_from_wire(CsClasses *c, const ApiType *type, CsPlace place, const char *wire)
{
    switch (type->kind) {
    case API_NUMBER:
        return cs_is_character(type, place) ? JOIN(c, "(char)", wire) : wire;
    case API_POINTER:
        if (cs_is_ref(type, place))
            return JOIN(c, "ref *(", cs_referred_type(c, type), "*)", wire);
        return place == AT_ITEM ? wire : JOIN(c, "(", cs_api_type(c, type, place), ")", wire);
    case API_C_STRING:
        return JOIN(c, "__Wire.CString(", wire, ")");
    case API_OBJECT:
        return JOIN(c, "(", cs_api_type(c, type, place),
                    type->hold == HOLD_SHARED ? ")__call.WrapShared(" : ")__call.Wrap(", wire, ", ",
                    cs_descriptor(c, type->class), ", ", cs_use_of_received(c, type, place), ")");
    case API_STRING:
        return JOIN(c, "__Wire.String(", wire, ")");
    case API_SEQUENCE:
        return sequence_from_wire(c, type, wire);
    case API_OPTIONAL:
        return optional_from_wire(c, type, wire);
    case API_PAIR:
        return JOIN(c, "(", half_from_wire(c, type->item, wire, "0"), ", ",
                    half_from_wire(c, type->second, wire, "1"), ")");
    case API_CELL:
        return cs_from_wire(c, type->item, AT_ITEM, wire);
    case API_VOID:
    case API_ENUM:
    case API_FUNCTION:
        break;
    }
    return wire;
}

static bool is_bool(const ApiType *type)
{
    return type->c_type->kind == TYPE_BOOL;
}

const char *cs_to_c(CsClasses *c, const ApiType *type, const char *wire)
{
    if (is_bool(type))
        return type->kind == API_ENUM ? JOIN(c, wire, " != 0") : wire;
    const char *spelled = cs_type(c->e, type->c_type);
    if (text_equal(spelled, cs_wire_type(c, type, AT_VALUE)))
        return wire;
    return JOIN(c, "unchecked((", spelled, ")", wire, ")");
}

const char *cs_from_c(CsClasses *c, const ApiType *type, CsPlace place, const char *value)
{
    const char *wire = cs_wire_type(c, type, place);
    if (text_equal(wire, cs_outer_type(c->e, type->c_type)))
        return value;
    if (is_bool(type))
        return JOIN(c, "(", wire, ")(", value, " ? 1 : 0)");
    return JOIN(c, "unchecked((", wire, ")", value, ")");
}
