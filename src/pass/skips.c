#include "pass/skips.h"

#include "pass/abi/abi.h"
#include "pass/layout.h"
#include "pass/tables.h"
#include "pass/translations.h"

// Values

static Problem problem_in_value(const Plan *plan, const Value *value, const Type *type,
                                bool is_item);

static Problem list_problem(const Plan *plan, const Value *list, const Type *type)
{
    const Decl *record = type_record(type);
    Problem problem = PROBLEM(NONE);
    for (size_t i = 0; i < list->list.count && !problem.kind; i++) {
        const Type *item_type = record ? record->record.fields.items[i]->type : type->array.of;
        if (list->list.items[i])
            problem = problem_in_value(plan, list->list.items[i], item_type, true);
    }
    return problem;
}

static Problem problem_in_value(const Plan *plan, const Value *value, const Type *type,
                                bool is_item)
{
    const Type *declared = plan_passed_type(plan, type);
    type = plan_look_through(plan, declared);
    if (type->kind == TYPE_NAMED) {
        const Decl *decl = type->named;
        const Layout *layout = binding_of(plan, decl)->layout;
        if (plan_leaves_to_user(plan, decl) || (layout && layout->is_opaque))
            return (Problem){decl_is_selected(decl) ? PROBLEM_OPAQUE_TYPE : PROBLEM_UNBOUND_TYPE,
                             decl_describe(plan->arena, decl)};
    }
    if (type->kind == TYPE_FLOAT && !plan->abilities.has_every_c_type &&
        (layout_is_raw_storage(type) || type->real == FLOAT_HALF))
        return PROBLEM_WITH(MISSING_SCALAR, type_keywords(type));
    if (value->kind == VALUE_ADDRESS && !plan_declares(plan, value->address_of))
        return PROBLEM_WITH(POINTS_TO_UNBOUND, value->address_of->name);
    if (value->kind == VALUE_STRING && type_signature(type))
        return PROBLEM(STRING_AS_FUNCTION);
    if (value->kind == VALUE_STRING && type->kind == TYPE_ARRAY)
        return value_problem(plan, &(Value){.kind = VALUE_INTEGER}, type->array.of);
    if (value->kind == VALUE_LIST)
        return list_problem(plan, value, type);
    const Language *language = plan->language;
    return language->refuses_value ? language->refuses_value(plan, value, declared, is_item)
                                   : PROBLEM(NONE);
}

Problem value_problem(const Plan *plan, const Value *value, const Type *type)
{
    return problem_in_value(plan, value, type, false);
}

// Declarations

Problem call_problem(const Plan *plan, const Signature *signature)
{
    Problem problem = abi_problem(plan, signature);
    if (!problem.kind && plan->language->refuses_call)
        problem = plan->language->refuses_call(plan, signature);
    return problem;
}

static Problem function_problem(Plan *plan, const Decl *decl)
{
    const Signature *signature = decl->type->function;
    if (decl->alias_of && binding_of(plan, decl->alias_of)->skipped.kind == PROBLEM_IN_TABLE)
        return binding_of(plan, decl->alias_of)->skipped;
    Problem problem = call_problem(plan, signature);
    if (problem.kind || decl_symbol(decl) || decl->function.method.is_dispatched)
        return problem;

    // With no symbol and no translation, it can be reached only through a C wrapper.
    problem = translation_problem(plan, decl);
    if (!problem.kind || problem.kind == PROBLEM_TAKES_ARGUMENTS)
        return problem;
    if ((signature->is_variadic && !decl->function.va_list_position) ||
        signature->convention != CONVENTION_C)
        return PROBLEM(CANNOT_WRAP);
    if (!plan->settings->wraps_static_functions)
        return problem;
    bool has_wrapper = !decl->alias_of || plan_declares(plan, decl->alias_of);
    return has_wrapper ? PROBLEM(NONE) : PROBLEM(RENAMES_UNBOUND);
}

// Also chooses the type that the constant is declared with.
static Problem check_constant(Plan *plan, const Decl *decl)
{
    const Value *value = decl->constant.value;
    const Type *type = decl->type;
    bool is_untyped = decl->constant.form != FORM_TYPED && plan->abilities.types_numbers_by_value;
    if (is_untyped || (value->kind == VALUE_STRING && type_resolve(type)->kind == TYPE_ARRAY))
        return PROBLEM(NONE);
    Problem problem = value_problem(plan, value, type);
    // A number can do without its type's name.
    bool falls_back = problem.kind && type_integer(type);
    binding_of(plan, decl)->constant_type = falls_back ? type_integer(type) : type;
    return falls_back ? PROBLEM(NONE) : problem;
}

static Problem typedef_problem(const Plan *plan, const Decl *decl)
{
    if (typedef_form_of(plan, decl) != TYPEDEF_SEE_THROUGH)
        return PROBLEM(NONE);
    return PROBLEM_WITH(ODD_ALIGNMENT, arena_printf(plan->arena, "size %llu and alignment %llu",
                                                    (unsigned long long)decl->type->size,
                                                    (unsigned long long)decl->alias.align));
}

// Whether it is a named type or a constant, and takes no room.
static bool is_empty(const Decl *decl)
{
    if (decl->kind == DECL_RECORD)
        return decl->record.is_complete && !decl->record.size && decl_c_name(decl);
    bool has_own_name = decl->kind == DECL_TYPEDEF && !typedef_repeated_tag(decl);
    return (has_own_name || decl->kind == DECL_CONSTANT) && decl->type->align && !decl->type->size;
}

static bool is_too_large(const Plan *plan, const Decl *decl)
{
    uint64_t size = decl->type ? decl->type->size : 0;
    if (decl->kind == DECL_RECORD)
        size = decl->record.size;
    return plan->abilities.largest_type && size > plan->abilities.largest_type &&
           !typedef_repeated_tag(decl);
}

static bool needs_unknown_size(const Plan *plan, const Decl *decl)
{
    if (decl->kind == DECL_VARIABLE || decl->kind == DECL_CONSTANT)
        return plan_has_unknown_size(plan, decl->type);
    return binding_of(plan, decl)->has_unknown_size;
}

static Problem check(Plan *plan, const Decl *decl)
{
    if (plan->abilities.includes_standard_headers && decl_header(decl))
        return PROBLEM(NONE);
    if (needs_unknown_size(plan, decl))
        return PROBLEM(DISPUTED_LAYOUT);
    if (decl->problem.kind && !decl_is_tag(decl))
        return decl->problem;
    if (decl->problem.kind == PROBLEM_OBJECTIVE_C || problem_is_difference(decl->problem))
        return decl->problem;
    if (plan->abilities.lacks_empty_types && is_empty(decl))
        return PROBLEM(EMPTY_TYPE);
    if (is_too_large(plan, decl))
        return PROBLEM(LARGE_TYPE);
    switch (decl->kind) {
    case DECL_FUNCTION:
        return function_problem(plan, decl);
    case DECL_VARIABLE:
        return decl->variable.is_thread_local ? PROBLEM(THREAD_LOCAL) : PROBLEM(NONE);
    case DECL_CONSTANT:
        return check_constant(plan, decl);
    case DECL_TYPEDEF:
        return typedef_problem(plan, decl);
    case DECL_RECORD:
    case DECL_ENUM:
    case DECL_MACRO:
        break;
    }
    return binding_of(plan, decl)->skipped;
}

// A macro may rename a function, and a constant may point to one, so those two are checked last.
static void check_all(Plan *plan, bool are_dependent)
{
    FOR_EACH (decl, plan->model->decls) {
        bool is_dependent = decl->is_macro || decl->kind == DECL_CONSTANT;
        if (is_dependent == are_dependent && decl_is_selected(decl) && decl->kind != DECL_MACRO)
            binding_of(plan, decl)->skipped = check(plan, decl);
    }
}

// Placeholders

typedef struct {
    Plan *plan;
    bool *is_visited; // by Decl.index
} PlaceholderSearch;

static void add_placeholder(void *context, const Decl *decl)
{
    PlaceholderSearch *search = context;
    if (!decl_is_type(decl) || decl_is_selected(decl) || search->is_visited[decl->index])
        return;
    search->is_visited[decl->index] = true;
    // A typedef or an enum needs none, because what it stands for can be spelled.
    if (decl->kind == DECL_TYPEDEF)
        type_visit_decls(decl->type, add_placeholder, search);
    else if (!binding_of(search->plan, decl)->has_unknown_size)
        binding_of(search->plan, decl)->is_placeholder =
            decl->kind == DECL_RECORD || decl_is_incomplete(decl);
}

void skip_inexpressible(Plan *plan)
{
    check_all(plan, false);
    choose_tables(plan);       // which needs to know that a table's loader is bound
    translations_settle(plan); // before constants, which may point to inline functions
    check_all(plan, true);
    translations_settle(plan); // now for macros
    if (plan->abilities.keeps_macros)
        keep_macros(plan);
    if (!plan->abilities.has_placeholders)
        return;
    PlaceholderSearch search = {plan, ARENA_ARRAY(plan->arena, bool, plan->model->decls.count)};
    FOR_EACH (decl, plan->model->decls) {
        const Binding *binding = binding_of(plan, decl);
        bool is_opaque = binding->layout && binding->layout->is_opaque;
        bool is_bound = !binding->skipped.kind || binding->skipped.kind == PROBLEM_IN_TABLE;
        if (decl_is_selected(decl) && is_bound && !is_opaque)
            decl_visit_needs(decl, add_placeholder, &search);
    }
}
