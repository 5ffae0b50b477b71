#include "pass/handles.h"

// Looks for numbers in a constant, and in each of its elements and fields.
static void mark_types_of_numbers(Plan *plan, const Value *value, const Type *type)
{
    if (value->kind == VALUE_INTEGER && type->resolved && type_is_void_pointer(type)) {
        const Decl *named = type->named;
        while (named->is_macro && named->type->resolved)
            named = named->type->named;
        binding_of(plan, named)->alias.is_integer_handle = true;
    }
    const Decl *record = type_record(type);
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->list.count; i++) {
        const Value *item = value->list.items[i];
        // A null member is written without a cast, and says nothing of its type.
        if (item && (item->kind != VALUE_INTEGER || item->integer.low))
            mark_types_of_numbers(plan, item,
                                  record ? record->record.fields.items[i]->type
                                         : type_resolve(type)->array.of);
    }
}

void choose_integer_handles(Plan *plan, const Patterns *asked)
{
    FOR_EACH (decl, plan->model->decls) {
        if (decl->problem.kind)
            continue;
        if (decl->kind == DECL_CONSTANT)
            mark_types_of_numbers(plan, decl->constant.value, decl->type);
        else if (decl->kind == DECL_TYPEDEF && type_is_void_pointer(decl->type))
            binding_of(plan, decl)->alias.is_integer_handle |=
                filter_match_type(plan->arena, asked, decl) || decl->alias.holds_numbers;
    }
    filter_report_patterns(&plan->settings->filter, asked, plan->diags);
}

bool is_integer_handle(const Plan *plan, const Type *type)
{
    while (type->resolved || type->kind == TYPE_ATOMIC) {
        if (type->resolved && binding_of(plan, type->named)->alias.is_integer_handle)
            return true;
        type = type->resolved ? type->named->type : type->inner;
    }
    return false;
}
