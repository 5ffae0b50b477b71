// Finds the calls that lend the objects in a container or a unique_ptr, and those that replace
// them.
//
// The two meet at a place, which is an offset from the call's object. A field's is its own. The
// field behind `beads()` and `set_beads(x)` is not known, so those get a place that no real field
// can have.
#include "shim/shim.h"

#include "base/text.h"

#include <ctype.h>

// Addresses have no more bits than this, and what is left of an int64_t numbers the accessors.
enum { ADDRESS_BITS = 48, MOST_ACCESSORS = (1 << (63 - ADDRESS_BITS)) - 1 };

typedef struct {
    Arena *arena;
    Map without_items; // the classes that are known to have none
    uint64_t variables_end, accessor_count;
} Placer;

static bool is_held_object(const ApiType *type)
{
    return type->kind == API_OBJECT && type->hold == HOLD_BORROWED && !type->is_pointer &&
           !type->reference;
}

// Fields

static bool lends_items(const ApiField *field)
{
    const ApiType *type = field->get->result;
    return type->kind == API_OBJECT ? type->is_smart && is_held_object(type)
                                    : api_type_any(type, is_held_object);
}

static bool has_items(Placer *placer, const ApiClass *class);

static bool has_items_within(Placer *placer, const ApiField *field)
{
    const ApiType *type = field->get->result;
    return is_held_object(type) && !type->is_smart && has_items(placer, type->class);
}

static bool has_items(Placer *placer, const ApiClass *class)
{
    if (map_get_address(&placer->without_items, class))
        return false;
    FOR_EACH (field, class->scope->fields)
        if (field->get->has_self && (lends_items(field) || has_items_within(placer, field)))
            return true;
    FOR_EACH (ancestor, class->ancestors)
        if (ancestor->is_direct && has_items(placer, ancestor->class))
            return true;
    map_put_address(placer->arena, &placer->without_items, class, class);
    return false;
}

// Variables are placed as if they were the fields of one object at the null address.
static void place_field(Placer *placer, const ApiField *field)
{
    if (!lends_items(field) && !has_items_within(placer, field))
        return;
    ApiPlace place = {field->offset, field->size};
    if (!field->get->has_self) {
        place.offset = placer->variables_end;
        placer->variables_end += field->size * (field->count ? field->count : 1);
    }
    field->get->lends_items = lends_items(field);
    if (field->get->lends_items)
        field->get->items_place = place;
    else if (!field->get->has_self && !field->count) // its items were lent from a real address
        place = (ApiPlace){0, INT64_MAX};
    if (field->set)
        field->set->items_place = place;
}

// Accessors

// "beads" for `get_beads`, `GetBeads` or `beads`, if the verb is "get".
static const char *property_of(Arena *arena, const char *name, const char *verb)
{
    Buf letters = buf_new(arena);
    for (; *name; name++)
        if (*name != '_')
            buf_putc(&letters, (char)tolower((unsigned char)*name));
    const char *text = buf_text(&letters);
    return text_starts_with(text, verb) ? text + strlen(verb) : text;
}

static bool is_setter(const ApiCall *call)
{
    return call->has_self && !call->field && !call->is_const && call->params.count == 1 &&
           (text_starts_with(call->name, "set") || text_starts_with(call->name, "Set"));
}

// Whether the objects that a getter shows cannot outlast its setter's taking this.
static bool replaces(const ApiType *given, const ApiType *shown)
{
    if (shown->kind != API_OBJECT)
        return api_type_any(shown, is_held_object) && api_type_is_converted(given);
    return shown->hold == HOLD_BORROWED && given->kind == API_OBJECT && given->hold == HOLD_OWNED;
}

static ApiPlace new_accessor_place(Placer *placer)
{
    uint64_t number = placer->accessor_count++ % MOST_ACCESSORS + 1;
    return (ApiPlace){number << ADDRESS_BITS, 1};
}

static void place_accessors(Placer *placer, ApiCall *setter)
{
    Arena *arena = placer->arena;
    const char *property = property_of(arena, setter->name, "set");
    FOR_EACH (getter, setter->scope->calls) {
        if (!getter->has_self || getter->params.count ||
            !replaces(setter->params.items[0].type, getter->result) ||
            !text_equal(property_of(arena, getter->name, "get"), property))
            continue;
        // Overloads of either share one place.
        if (getter->lends_items)
            setter->items_place = getter->items_place;
        else if (!setter->items_place.size)
            setter->items_place = new_accessor_place(placer);
        getter->items_place = setter->items_place;
        getter->lends_items = true;
    }
}

void shim_place_items(const Shim *shim, ApiCalls calls)
{
    Placer placer = {.arena = shim->arena};
    FOR_EACH (call, calls) {
        bool is_assignment = call->operator_token && text_equal(call->operator_token, "=");
        if (call->kind == CALL_GET)
            place_field(&placer, call->field);
        else if (is_assignment && has_items(&placer, call->scope->class))
            call->items_place.size = call->scope->class->size;
        else if (is_setter(call) && !call->scope->class->is_plain)
            place_accessors(&placer, call);
    }
}
