#include "pass/defaults.h"

#include "pass/skips.h"

static const Value *default_of(Plan *plan, const Type *type);

// Stores an item in a list that is made when its first item that is not zero arrives.
static void store(Plan *plan, Value **list, size_t count, size_t at, const Value *item)
{
    if (!item)
        return;
    if (!*list) {
        *list = ARENA_NEW(plan->arena, Value);
        **list =
            (Value){.kind = VALUE_LIST, .list = {ARENA_ARRAY(plan->arena, Value *, count), count}};
    }
    (*list)->list.items[at] = (Value *)item;
}

static const Value *default_of_record(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    const Record *record = &decl->record;
    if (binding->has_default_value || !binding->layout || binding->layout->is_opaque ||
        !decl_is_selected(decl))
        return binding->default_value;
    binding->has_default_value = true;

    Value *members = NULL;
    // A union does not say which of its members is meant.
    FOR_EACH (field, record->fields)
        if (!record->is_union && !record->default_value)
            store(plan, &members, record->fields.count, field_index, default_of(plan, field->type));
    binding->default_value = record->default_value ? record->default_value : members;

    const Type type = {.kind = TYPE_NAMED, .named = decl};
    if (binding->default_value)
        binding->default_problem = value_problem(plan, binding->default_value, &type);
    return binding->default_value;
}

static const Value *default_of(Plan *plan, const Type *type)
{
    type = type_resolve(type);
    if (type_record(type))
        return default_of_record(plan, type->named);
    const Value *element = type->kind == TYPE_ARRAY ? default_of(plan, type->array.of) : NULL;
    Value *elements = NULL;
    for (size_t i = 0; element && i < type->array.count; i++)
        store(plan, &elements, (size_t)type->array.count, i, element);
    return elements;
}

void choose_defaults(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_RECORD)
            default_of_record(plan, decl);
}
