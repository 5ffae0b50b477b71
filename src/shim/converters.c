// Spells types in the shim, and chooses the converter for each.
#include "shim/writer.h"

#include "base/text.h"

const char *shim_type(Arena *arena, const char *cpp)
{
    bool is_simple = !strpbrk(cpp, "([");
    return is_simple ? cpp : CONCAT(arena, "sdkbind::type<", cpp, ">");
}

const char *shim_wire_type(const Type *type)
{
    if (type->kind == TYPE_POINTER)
        return type->inner->kind == TYPE_NAMED ? "sdkbind::value *" : "void *";
    return type->kind == TYPE_BOOL ? "bool" : type_keywords(type);
}

const char *shim_slot(Arena *arena, ApiSlots slots, ApiSlotKind kind, const ApiParam *param)
{
    FOR_EACH (slot, slots)
        if (slot.kind == kind && slot.param == param)
            return CONCAT(arena, param ? "p_" : "a_", slot.name); // apart from our locals
    return NULL;
}

static const char *instance(Arena *arena, const char *name, const ApiType *type, const char *more)
{
    return CONCAT(arena, "sdkbind::", name, "<", type->cpp, more ? ", " : "", more ? more : "",
                  ">");
}

static const char *object_converter(Arena *arena, const ApiType *type)
{
    // A unique_ptr's deleter may be private, and giving one out does not need its name.
    if (type->hold == HOLD_SHARED && text_starts_with(type->cpp, "std::unique_ptr<"))
        return "sdkbind::shared<std::shared_ptr<const void>, std::shared_ptr<const void>>";
    if (type->hold == HOLD_SHARED)
        return instance(arena, "shared", type, "std::shared_ptr<const void>");
    if (type->is_smart)
        return instance(arena, type->hold == HOLD_OWNED ? "unique" : "peeked", type, NULL);
    if (type->is_pointer)
        return instance(arena, "pointer", type, NULL);
    return instance(arena, type->hold == HOLD_COPY ? "copied" : "referred", type, NULL);
}

static const char *sequence_name(const ApiType *type)
{
    if (!type->is_view)
        return "sequence";
    if (type->is_initializer_list)
        return "span";
    ApiKind item = type->item ? type->item->kind : API_VOID;
    return item == API_NUMBER || item == API_ENUM ? "number_span" : "span";
}

const char *shim_converter(Arena *arena, const ApiType *type)
{
    const char *item = type->item ? shim_converter(arena, type->item) : NULL;
    switch (type->kind) {
    case API_NUMBER:
    case API_ENUM:
        return instance(arena, "number", type, shim_wire_type(type->c_type));
    case API_POINTER:
    case API_C_STRING:
        return instance(arena, type->is_pointer ? "pointer" : "referred", type, NULL);
    case API_OBJECT:
        return object_converter(arena, type);
    case API_STRING:
        if (type->is_stream)
            return "sdkbind::text<std::string, false>";
        return instance(arena, "text", type, type->is_view ? "true" : "false");
    case API_SEQUENCE:
        return instance(arena, sequence_name(type), type, item);
    case API_OPTIONAL:
        if (type->is_view)
            return "sdkbind::c_text";
        return instance(arena, type->is_pointer ? "pointed" : "optional", type, item);
    case API_PAIR:
        return instance(arena, "pair", type,
                        CONCAT(arena, item, ", ", shim_converter(arena, type->second)));
    case API_CELL:
        return item;
    case API_VOID:
    case API_FUNCTION:
        break;
    }
    return NULL;
}
