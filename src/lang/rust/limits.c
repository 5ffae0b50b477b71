// The values that a Rust constant cannot hold.
#include "lang/rust/emitter.h"

bool value_is_sentinel_function(const Value *value, const Type *type)
{
    return type_signature(type) && value->kind == VALUE_INTEGER && value->integer.low != 0;
}

typedef struct {
    const Plan *plan;
    const Decl *found;
} LoadedSearch;

static void note_loaded(void *context, const Decl *target)
{
    LoadedSearch *search = context;
    // With --dynamic, a constant can name the functions that get a wrapper.
    bool has_wrapper = search->plan->abilities.access == ACCESS_LOADER &&
                       target->kind == DECL_FUNCTION && !target->type->function->is_variadic;
    if (search->plan->abilities.access != ACCESS_LINKER && decl_symbol(target) && !has_wrapper)
        search->found = target;
}

const Decl *rust_loaded_target(const Plan *plan, const Value *value)
{
    LoadedSearch search = {.plan = plan};
    value_visit_decls(value, note_loaded, &search);
    return search.found;
}

Problem rust_refuses_value(const Plan *plan, const Value *value, const Type *type, bool is_item)
{
    // Only the program that runs can tell whether that address is null.
    const Linkage *target = value->kind == VALUE_ADDRESS ? decl_linkage(value->address_of) : NULL;
    if (target && target->is_weak && plan->abilities.access == ACCESS_LINKER)
        return PROBLEM_WITH(POINTS_TO_WEAK, value->address_of->name);
    // On its own, such a value becomes a function that returns it.
    return is_item && value_is_sentinel_function(value, type) ? PROBLEM(SENTINEL_FUNCTION)
                                                              : PROBLEM(NONE);
}

// Why the value cannot be written under the chosen styles, if there is a reason.
static Problem style_problem(const Plan *plan, const Value *value, const Type *type,
                             bool is_constant)
{
    const RustSettings *rust = rust_settings(plan);
    const Decl *enumeration = type_enum(type), *record = type_record(type);
    if (!value)
        return !is_constant || rust_can_be_zero(plan, type) ? PROBLEM(NONE) : PROBLEM(NO_VARIANT);
    if (enumeration && style_is_rust_enum(style_of(plan, enumeration)->enum_style))
        return rust_variant(plan, enumeration, value->integer) ? PROBLEM(NONE)
                                                               : PROBLEM(NO_VARIANT);
    if (value->kind == VALUE_ADDRESS && is_constant && !rust_is_at_least(rust, 83) &&
        !rust_loaded_target(plan, value))
        return PROBLEM_WITH(HOLDS_ADDRESS, "--rust-target 1.83");
    if (value->kind != VALUE_LIST)
        return PROBLEM(NONE);
    if (record && is_constant && !rust_is_at_least(rust, 75))
        return PROBLEM_WITH(HOLDS_RECORD, "--rust-target 1.75");
    for (size_t i = 0; i < value->list.count; i++) {
        const Field *field = record ? record->record.fields.items[i] : NULL;
        const Value *item = value->list.items[i];
        if (field && (field->is_bitfield || (!item && record->record.is_union)))
            continue;
        Problem problem = style_problem(
            plan, item, field ? field->type : type_resolve(type)->array.of, is_constant);
        if (problem.kind)
            return problem;
    }
    return PROBLEM(NONE);
}

static void check_default(const Plan *plan, const Decl *decl)
{
    RecordBinding *record = &binding_of(plan, decl)->record;
    if (!rust_settings(plan)->derives_default)
        *record = (RecordBinding){.field_names = record->field_names};
    const Decl *loaded = rust_loaded_target(plan, plan_default(plan, decl));
    if (loaded && rust_settings(plan)->library_struct)
        record->default_problem = PROBLEM_WITH(POINTS_TO_LOADED, loaded->name);
    else if (plan_default(plan, decl))
        record->default_problem = style_problem(plan, record->default_value,
                                                &(Type){.kind = TYPE_NAMED, .named = decl}, false);
}

static void check_constant(const Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    const Type *type = binding->constant_type;
    const Value *value = decl->constant.value;
    Problem problem = type ? style_problem(plan, value, type, true) : PROBLEM(NONE);
    // A number can do without its type's name.
    if (problem.kind && type_integer(type))
        binding->constant_type = type_integer(type);
    else
        binding->skipped = problem;
}

void rust_check_constants(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls) {
        if (decl->kind == DECL_RECORD)
            check_default(plan, decl);
        else if (decl->kind == DECL_CONSTANT && plan_declares(plan, decl))
            check_constant(plan, decl);
    }
}

const char *rust_refuses_node(const Plan *plan, const Node *node)
{
    enum { ADDR_OF_SINCE = 51 };
    if (!rust_is_at_least(rust_settings(plan), ADDR_OF_SINCE))
        return "code that needs --rust-target 1.51";
    bool is_variadic = node->kind == NODE_SYMBOL && node->decl->kind == DECL_FUNCTION &&
                       node->decl->type->function->is_variadic;
    return is_variadic && plan->settings->is_dynamic ? "the address of a variadic function" : NULL;
}
