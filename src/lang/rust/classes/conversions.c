// Expressions that turn Rust's values into their wire forms, and back. A container is converted by
// a function of support/wire.rs, which is given a closure for its items:
//
//     __arrays.sequence(&names, |__x| __cpp::Value::of_bytes(&*__x))
#include "lang/rust/classes/classes.h"

bool classes_needs_arrays(const ApiType *type)
{
    if (type->kind == API_CELL)
        return classes_needs_arrays(type->item);
    return type->kind == API_OPTIONAL || type->kind == API_PAIR ||
           (type->kind == API_SEQUENCE && type->item->kind != API_NUMBER);
}

static const char *give_object(Classes *c, const ApiType *type, const char *place)
{
    switch (type->hold) {
    case HOLD_COPY:
        return CONCAT(c->arena, "__cpp::borrowed::<", classes_path(c, type->class->scope), ">(&",
                      place, ")");
    case HOLD_OWNED:
        return CONCAT(c->arena, type->is_nullable ? "__cpp::disown_any(&" : "__cpp::disown(&",
                      place, ")");
    case HOLD_SHARED:
        return CONCAT(c->arena, "__cpp::Value::of_share::<", classes_path(c, type->class->scope),
                      ">(&", place, ")");
    case HOLD_BORROWED:
    case HOLD_MOVED:
        break;
    }
    return CONCAT(c->arena, "__cpp::address(&", place, ")");
}

static const char *giver(Classes *c, const ApiType *item)
{
    return CONCAT(c->arena, "|__x| ", classes_give(c, item, "(*__x)"));
}

const char *classes_give(Classes *c, const ApiType *type, const char *place)
{
    switch (type->kind) {
    case API_ENUM:
        return CONCAT(c->arena, place, ".0");
    case API_C_STRING:
        return CONCAT(c->arena, "__cpp::AsChars::start(&", place, ")");
    case API_OBJECT:
        return give_object(c, type, place);
    case API_STRING:
        return CONCAT(c->arena, "__cpp::Value::of_bytes(&", place, ")");
    case API_SEQUENCE:
        if (type->item->kind == API_NUMBER)
            return CONCAT(c->arena, "__cpp::Value::of(&", place, ")");
        return CONCAT(c->arena, "__arrays.sequence(&", place, ", ", giver(c, type->item), ")");
    case API_OPTIONAL:
        return CONCAT(c->arena, "__arrays.optional(&", place, ", ", giver(c, type->item), ")");
    case API_PAIR:
        return CONCAT(c->arena, "__arrays.pair(&", place, ", ", giver(c, type->item), ", ",
                      giver(c, type->second), ")");
    case API_VOID:
    case API_NUMBER:
    case API_POINTER:
    case API_FUNCTION: // these two have slots of their own
    case API_CELL:
        break;
    }
    return type->is_size ? CONCAT(c->arena, place, " as _") : place;
}

// What a callback is lent is never a copy, so a copy here is always Rust's to destroy.
static const char *take_object(Classes *c, const ApiType *type, const char *wire)
{
    if (type->hold == HOLD_SHARED)
        return CONCAT(c->arena, wire, ".to_shared()");
    if (classes_is_struct_value(type))
        return CONCAT(c->arena, "__cpp::unboxed(", wire, ")");
    if (!classes_is_owned(type))
        return CONCAT(c->arena, "__cpp::object(", wire, ")");
    const char *class = classes_path(c, type->class->scope);
    const char *destructor = type->class->destroy
                                 ? CONCAT(c->arena, "__cpp::destructor::<", class, ">()")
                                 : "__cpp::None";
    bool is_nullable = type->is_nullable && type->hold == HOLD_OWNED;
    return CONCAT(c->arena, is_nullable ? "__cpp::owned_if_any(" : "__cpp::owned(", wire, ", ",
                  destructor, ")");
}

static const char *taker(Classes *c, const ApiType *item, Position position)
{
    return CONCAT(c->arena, "|__x: ", classes_wire_type(c, item), "| ",
                  classes_take(c, item, position == AS_LENT ? AS_LENT_ITEM : position, "__x"));
}

const char *classes_take(Classes *c, const ApiType *type, Position position, const char *wire)
{
    switch (type->kind) {
    case API_ENUM:
        return CONCAT(c->arena, classes_enum_path(c, type->enumeration), "(", wire, ")");
    case API_C_STRING:
        return CONCAT(c->arena, "__cpp::object(", wire, " as _)");
    case API_OBJECT:
        return take_object(c, type, wire);
    case API_STRING:
    case API_SEQUENCE:
        if (type->kind == API_SEQUENCE && type->item->kind != API_NUMBER)
            return CONCAT(c->arena, wire, ".to_vec(", taker(c, type->item, position), ")");
        if (position != AS_LENT)
            return CONCAT(c->arena, wire, ".items().to_vec()");
        return CONCAT(c->arena, wire, type->is_writable ? ".items_mut()" : ".items()");
    case API_OPTIONAL:
        return CONCAT(c->arena, wire, ".to_option(", taker(c, type->item, position), ")");
    case API_PAIR:
        return CONCAT(c->arena, wire, ".to_pair(", taker(c, type->item, position), ", ",
                      taker(c, type->second, position), ")");
    case API_VOID:
    case API_NUMBER:
    case API_POINTER:
    case API_FUNCTION:
    case API_CELL:
        break;
    }
    return type->is_size ? CONCAT(c->arena, wire, " as usize") : wire;
}

const char *classes_placeholder(Classes *c, const ApiType *type)
{
    if (type->kind == API_PAIR)
        return CONCAT(c->arena, "(", classes_placeholder(c, type->item), ", ",
                      classes_placeholder(c, type->second), ")");
    if (classes_is_owned(type) && !type->is_nullable)
        return "__cpp::nothing()";
    if (classes_is_owned(type) || api_type_is_value(type))
        return "__cpp::Default::default()";
    return "unsafe { __cpp::zeroed() }";
}
