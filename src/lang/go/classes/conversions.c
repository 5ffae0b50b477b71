// Spells C++'s types in Go, and converts values to their wire form and back. A container is
// converted by a generic function of support/crossing.go, which takes the function for its items:
//
//     cppGiveSlice(cppCall, lines, cppConvert3)
#include "lang/go/classes/classes.h"

const char *go_frame(Emitter *e)
{
    e->classes->uses_frame = true;
    return "cppCall";
}

static bool is_number(const ApiType *type)
{
    return type->kind == API_NUMBER || type->kind == API_ENUM;
}

bool go_is_struct_value(const ApiType *type, ValuePlace place)
{
    if (type->kind != API_OBJECT || !type->class->is_plain)
        return false;
    bool is_address = type->is_nullable || type->reference || place == PLACE_OF_MEMBER;
    return type->hold == HOLD_COPY || (type->hold == HOLD_BORROWED && !is_address);
}

static bool is_owner(const ApiType *type)
{
    return type->hold == HOLD_OWNED || type->hold == HOLD_SHARED;
}

static bool takes_subclasses(const Emitter *e, const ApiType *type, ValuePlace place)
{
    return place == PLACE_OF_ARGUMENT && go_class(e, type->class)->any_name &&
           !go_is_struct_value(type, place) && !(type->class->is_plain && is_owner(type));
}

static bool is_copied_text(const ApiType *type)
{
    return type->kind == API_OPTIONAL && type->is_view;
}

// Whether Go has it as a pointer that cannot be nil, so that nil is free to stand for none.
static bool is_optional_object(const ApiType *type)
{
    const ApiType *item = type->item;
    return item->kind == API_OBJECT && !item->is_nullable && !item->class->is_plain;
}

// Go would compare any other key by its address.
static bool is_go_map(const ApiType *type)
{
    return type->is_map && (is_number(type->item->item) || type->item->item->kind == API_STRING);
}

// Types

static const char *object_type(Emitter *e, const ApiType *type, ValuePlace place)
{
    const GoClass *class = go_class(e, type->class);
    if (go_is_struct_value(type, place))
        return class->name;
    if (type->class->is_plain && is_owner(type))
        return CONCAT(e->arena, "*", go_helper(e, "Owned"), "[", class->name, "]");
    return takes_subclasses(e, type, place) ? class->any_name : CONCAT(e->arena, "*", class->name);
}

static const char *item_type(Emitter *e, const ApiType *type)
{
    return go_api_type(e, type, PLACE_OF_ITEM);
}

static const char *element_type(Emitter *e, const ApiType *type)
{
    return type->kind == API_NUMBER ? go_element_type(e, type->c_type) : item_type(e, type);
}

const char *go_callback_signature(Emitter *e, const ApiCallback *callback, const char **names)
{
    Strings params = {0};
    FOR_EACH (param, callback->params)
        LIST_PUSH(e->arena, &params,
                  CONCAT(e->arena, names ? names[param_index] : "", names ? " " : "",
                         item_type(e, param.type)));
    bool has_result = callback->result->kind != API_VOID;
    return CONCAT(e->arena, "(", strings_join(e->arena, params, ", "), has_result ? ") " : ")",
                  item_type(e, callback->result));
}

const char *go_api_type(Emitter *e, const ApiType *type, ValuePlace place)
{
    switch (type->kind) {
    case API_VOID:
        break;
    case API_NUMBER:
    case API_POINTER:
        return type->is_size ? "uintptr" : go_type(e, type->c_type);
    case API_ENUM:
        return go_api_name(e, type->enumeration);
    case API_C_STRING:
    case API_STRING:
        return "string";
    case API_OBJECT:
        return object_type(e, type, place);
    case API_SEQUENCE:
        if (is_go_map(type))
            return CONCAT(e->arena, "map[", item_type(e, type->item->item), "]",
                          item_type(e, type->item->second));
        return CONCAT(e->arena, "[]", element_type(e, type->item));
    case API_OPTIONAL:
        return CONCAT(e->arena, is_copied_text(type) || is_optional_object(type) ? "" : "*",
                      item_type(e, type->item));
    case API_PAIR:
        return CONCAT(e->arena, go_helper(e, "Pair"), "[", item_type(e, type->item), ", ",
                      item_type(e, type->second), "]");
    case API_FUNCTION:
        return CONCAT(e->arena, "func", go_callback_signature(e, type->callback, NULL));
    case API_CELL:
        return CONCAT(e->arena, "*", item_type(e, type->item));
    }
    return "";
}

static const char *wire_type(Emitter *e, const ApiType *type)
{
    return api_type_is_value(type) ? "cppValue" : go_type(e, type->c_type);
}

// Functions for items

static const char *converter(Emitter *e, const char *from, const char *to, const char *expression)
{
    ClassLayer *layer = e->classes;
    const char *text = CONCAT(e->arena, "(cppCall *cppFrame, item ", from, ") ", to,
                              " {\n\treturn ", expression, "\n}\n");
    const char *name = map_get(&layer->converters, text);
    if (name)
        return name;
    name = arena_printf(e->arena, "cppConvert%zu", layer->converter_texts.count);
    map_put(e->arena, &layer->converters, text, name);
    LIST_PUSH(e->arena, &layer->converter_texts, CONCAT(e->arena, "\nfunc ", name, text));
    return name;
}

static const char *string_giver(const ApiType *type)
{
    return type->is_view ? "cppGiveView" : "cppGiveString";
}

const char *go_giver(Emitter *e, const ApiType *type)
{
    if (type->kind == API_STRING)
        return string_giver(type);
    return converter(e, item_type(e, type), wire_type(e, type),
                     go_give(e, type, "item", PLACE_OF_ITEM));
}

const char *go_taker(Emitter *e, const ApiType *type)
{
    if (type->kind == API_STRING)
        return "cppTakeString";
    return converter(e, wire_type(e, type), item_type(e, type),
                     go_take(e, type, "item", PLACE_OF_ITEM));
}

void go_converters(Emitter *e)
{
    FOR_EACH (text, e->classes->converter_texts)
        buf_puts(e->out, text);
}

// Conversions

static const char *apply(Emitter *e, const char *function, const char *value, const char *more)
{
    return CONCAT(e->arena, function, "(", go_frame(e), ", ", value, more ? ", " : "",
                  more ? more : "", ")");
}

static const char *converted(Emitter *e, const char *value, const char *from, const char *to)
{
    return text_equal(from, to) ? value : CONCAT(e->arena, to, "(", value, ")");
}

// Gives an unsafe.Pointer. The frame keeps the memory in place, and a result may keep it longer.
static const char *give_address(Emitter *e, const ApiType *type, const char *pointer)
{
    if (!type->is_nullable)
        pointer = CONCAT(e->arena, "cppNotNil(", pointer, ")");
    return CONCAT(e->arena, go_frame(e), ".lend(unsafe.Pointer(", pointer, "))");
}

static const char *give_pointer(Emitter *e, const ApiType *type, const char *value)
{
    const char *spelled = go_type(e, type->c_type);
    if (!go_is_pointer(e, type->c_type))
        return value;
    if (*spelled != '*')
        return CONCAT(e->arena, go_frame(e), ".lend(", value, ")");
    return CONCAT(e->arena, "(", spelled, ")(", give_address(e, type, value), ")");
}

static const char *give_object(Emitter *e, const ApiType *type, const char *value, ValuePlace place)
{
    Arena *arena = e->arena;
    if (go_is_struct_value(type, place))
        return CONCAT(arena, "unsafe.Pointer(&", value, ")");
    if (takes_subclasses(e, type, place))
        value = CONCAT(arena, "cppAs_", go_class(e, type->class)->name, "(", value, ")");
    if (type->class->is_plain && !is_owner(type))
        return give_address(e, type, value);
    const char *object = CONCAT(
        arena, value, type->is_const || type->hold == HOLD_COPY ? ".cpp()" : ".cpp().changed()");
    switch (type->hold) {
    case HOLD_OWNED:
        return CONCAT(arena, go_frame(e), ".gift(", object, ")");
    case HOLD_SHARED:
        return CONCAT(arena, object, ".shared()");
    case HOLD_COPY:
        return CONCAT(arena, go_frame(e), ".copyOf(", object, ")");
    case HOLD_BORROWED:
    case HOLD_MOVED:
        break;
    }
    return CONCAT(arena, object, type->is_nullable ? ".pointerOrNil()" : ".pointer()");
}

const char *go_give(Emitter *e, const ApiType *type, const char *value, ValuePlace place)
{
    const ApiType *item = type->item;
    switch (type->kind) {
    case API_NUMBER:
    case API_ENUM:
        return converted(e, value, item_type(e, type), wire_type(e, type));
    case API_POINTER:
        return give_pointer(e, type, value);
    case API_C_STRING:
        return apply(e, "cppGiveText", value, NULL);
    case API_OBJECT:
        return give_object(e, type, value, place);
    case API_STRING:
        return apply(e, string_giver(type), value, NULL);
    case API_SEQUENCE:
        if (!is_number(item))
            return apply(e, is_go_map(type) ? "cppGiveMap" : "cppGiveSlice", value,
                         go_giver(e, item));
        return type->is_view ? apply(e, "cppGiveSpan", value, NULL)
                             : CONCAT(e->arena, "cppGiveNumbers(", value, ")");
    case API_OPTIONAL:
        return apply(e, is_optional_object(type) ? "cppGiveOptionalObject" : "cppGiveOptional",
                     value, go_giver(e, item));
    case API_PAIR:
        return apply(e, "cppGivePair", value,
                     CONCAT(e->arena, go_giver(e, item), ", ", go_giver(e, type->second)));
    case API_VOID: // calls.c passes closures and cells
    case API_FUNCTION:
    case API_CELL:
        break;
    }
    return value;
}

static const char *take_object(Emitter *e, const ApiType *type, const char *wire, ValuePlace place)
{
    Arena *arena = e->arena;
    const char *name = go_class(e, type->class)->name, *spelled = object_type(e, type, place);
    const char *class = CONCAT(arena, "&cppClass_", name);
    if (go_is_struct_value(type, place))
        return type->hold == HOLD_COPY
                   ? CONCAT(arena, "cppTakePlain[", name, "](", wire, ", ", class, ")")
                   : CONCAT(arena, "*(*", name, ")(", wire, ")");
    if (is_owner(type) || type->hold == HOLD_COPY)
        wire = CONCAT(arena, go_frame(e), type->hold == HOLD_SHARED ? ".ownShare(" : ".own(", wire,
                      ", ", class, ")");
    else if (!type->class->is_plain)
        wire = CONCAT(arena, go_frame(e), ".borrow(", wire, ")");
    if (type->is_const && (!type->class->is_plain || is_owner(type)))
        wire = CONCAT(arena, "cppConst(", wire, ")");
    return CONCAT(arena, "(", spelled, ")(", wire, ")");
}

const char *go_take(Emitter *e, const ApiType *type, const char *wire, ValuePlace place)
{
    const ApiType *item = type->item;
    switch (type->kind) {
    case API_NUMBER:
    case API_ENUM:
        return converted(e, wire, wire_type(e, type), item_type(e, type));
    case API_C_STRING:
        return apply(e, "cppTakeText", wire, NULL);
    case API_OBJECT:
        return take_object(e, type, wire, place);
    case API_STRING:
        return apply(e, "cppTakeString", wire, NULL);
    case API_SEQUENCE:
        if (!is_number(item))
            return apply(e, is_go_map(type) ? "cppTakeMap" : "cppTakeSlice", wire,
                         go_taker(e, item));
        return CONCAT(e->arena, type->is_writable ? "cppTakeSpan[" : "cppTakeNumbers[",
                      element_type(e, item), "](", wire, ")");
    case API_OPTIONAL:
        if (is_copied_text(type))
            return apply(e, "cppTakeCopiedText", wire, NULL);
        return apply(e, is_optional_object(type) ? "cppTakeOptionalObject" : "cppTakeOptional",
                     wire, go_taker(e, item));
    case API_PAIR:
        return apply(e, "cppTakePair", wire,
                     CONCAT(e->arena, go_taker(e, item), ", ", go_taker(e, type->second)));
    case API_POINTER:
    case API_VOID:
    case API_FUNCTION:
    case API_CELL:
        break;
    }
    return wire;
}
