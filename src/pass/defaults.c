
#include "pass/skips.h"

static const Value *default_of(Plan *plan, const Type *type, bool *is_done);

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

static const Value *default_of_record(Plan *plan, const Decl *decl, bool *is_done)
{
    Binding *binding = binding_of(plan, decl);
    const Record *record = &decl->record;
    if (is_done[decl->index] || !binding->layout || binding->layout->is_opaque ||
        !decl_is_selected(decl))
        return binding->record.default_value;
    is_done[decl->index] = true;

    Value *members = NULL;
    const Value *given = record->default_value;
    // A union does not say which of its members is meant.
    bool takes_members = !record->is_union && (!given || record->has_partial_default);
    FOR_EACH (field, record->fields) {
        const Value *item = takes_members && given ? given->list.items[field_index] : NULL;
        if (takes_members)
            store(plan, &members, record->fields.count, field_index,
                  item ? item : default_of(plan, field->type, is_done));
    }
    binding->record.default_value = takes_members ? members : given;

    const Type type = {.kind = TYPE_NAMED, .named = decl};
    if (binding->record.default_value)
        binding->record.default_problem = value_problem(plan, binding->record.default_value, &type);
    return binding->record.default_value;
}

static const Value *default_of(Plan *plan, const Type *type, bool *is_done)
{
    type = type_resolve(type);
    if (type_record(type))
        return default_of_record(plan, type->named, is_done);
    const Value *element =
        type->kind == TYPE_ARRAY ? default_of(plan, type->array.of, is_done) : NULL;
    Value *elements = NULL;
    for (size_t i = 0; element && i < type->array.count; i++)
        store(plan, &elements, (size_t)type->array.count, i, element);
    return elements;
}

void choose_defaults(Plan *plan)
{
    bool *is_done = ARENA_ARRAY(plan->arena, bool, plan->model->decls.count);
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_RECORD)
            default_of_record(plan, decl, is_done);
}
