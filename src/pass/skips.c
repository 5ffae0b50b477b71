#include "pass/skips.h"

#include "pass/abi.h"
#include "pass/c_layout.h"
#include "pass/layout.h"

static const char USE_WRAPPER[] = "write a C function around it that uses pointers or plain types";
static const char USE_GETTER[] = "write a C function that returns it";

static void check(Plan *plan, const Decl *decl);

static void skip(Binding *binding, const char *reason, const char *hint)
{
    binding->skipped = reason;
    binding->hint = hint;
}

static bool is_bound(Plan *plan, const Decl *decl)
{
    check(plan, decl);
    return plan_declares(plan, decl);
}

static void check_wrapped_function(Plan *plan, const Decl *decl, Binding *binding)
{
    const Settings *settings = plan->settings;
    const Signature *signature = decl->type->function;
    const Decl *original = decl->alias_of ? decl->alias_of : decl;
    if (signature->is_variadic || signature->convention != CONVENTION_C)
        skip(binding, "it has no symbol to link, and its arguments cannot be forwarded",
             "write a C function around it that has fixed parameters");
    else if (!settings->wraps_static_functions)
        skip(binding, "it has no symbol to link",
             "pass --wrap-static-fns to generate a C wrapper for it");
    else if (original != decl && !is_bound(plan, original))
        skip(binding, "the function that it renames is not bound", "allow that function too");
    else
        binding->symbol = CONCAT(plan->arena, original->name,
                                 settings->wrapper_suffix ? settings->wrapper_suffix : "__extern");
}

static void check_function(Plan *plan, const Decl *decl, Binding *binding)
{
    const char *problem = abi_problem(plan, decl->type->function);
    if (!problem && plan->language->is_c)
        problem = c_call_problem(plan, decl->type->function);
    if (problem)
        skip(binding, problem, USE_WRAPPER);
    else if (!decl->linkage.symbol)
        check_wrapped_function(plan, decl, binding);
}

bool value_is_sentinel_function(const Value *value, const Type *type)
{
    return type_signature(type) && value->kind == VALUE_INTEGER && value->integer.low != 0;
}

// A pointer to a function or an incomplete type is an integer in a language with a collector.
static bool is_sentinel_pointer(const Value *value, const Type *type)
{
    enum { PAGE_SIZE = 4096 };
    type = type_resolve(type);
    if (type->kind != TYPE_POINTER || value->kind != VALUE_INTEGER || type_signature(type))
        return false;
    const Decl *record = type_record(type->inner);
    return value->integer.low && value->integer.low < PAGE_SIZE &&
           !(record && decl_is_incomplete(record));
}

static void note_address(void *found, const Decl *decl)
{
    (void)decl;
    *(bool *)found = true;
}

bool value_holds_address(const Value *value)
{
    bool found = false;
    value_visit_decls(value, note_address, &found);
    return found;
}

static const char *list_problem(Plan *plan, const Value *list, const Type *type)
{
    const Decl *record = type_record(type);
    for (size_t i = 0; i < list->list.count; i++) {
        const Value *item = list->list.items[i];
        const Type *item_type = record ? record->record.fields.items[i]->type : type->array.of;
        const char *problem = item ? value_problem(plan, item, item_type) : NULL;
        if (problem)
            return problem;
        if (item && value_is_sentinel_function(item, item_type) && !plan->language->always_loads)
            return "it holds a function pointer that is only a number";
        if (item && plan->language->has_collector && is_sentinel_pointer(item, item_type))
            return "it holds a pointer that is only a small number";
    }
    return NULL;
}

// Rust's constants can name only the wrappers that --dynamic defines.
static bool has_no_constant_address(const Plan *plan, const Decl *decl)
{
    return plan->settings->is_dynamic && !plan->language->always_loads &&
           (decl->kind == DECL_VARIABLE || decl->type->function->is_variadic);
}

const char *value_problem(Plan *plan, const Value *value, const Type *type)
{
    Arena *arena = plan->arena;
    type = plan_look_through(plan, plan_passed_type(plan, type));
    if (type->kind == TYPE_NAMED) {
        const Layout *layout = binding_of(plan, type->named)->layout;
        if (plan_leaves_to_user(plan, type->named) || (layout && layout->is_opaque))
            return CONCAT(arena, "the type '", decl_describe(arena, type->named), "' is ",
                          decl_is_selected(type->named) ? "opaque" : "not bound");
    }
    if (type->kind == TYPE_FLOAT && !plan->language->is_c &&
        (layout_is_raw_storage(type) || type->real == FLOAT_HALF))
        return CONCAT(arena, plan->language->title, " has no ", type_keywords(type));
    if (value->kind == VALUE_ADDRESS && !is_bound(plan, value->address_of))
        return CONCAT(arena, "it points to '", value->address_of->name, "', which is not bound");
    if (value->kind == VALUE_ADDRESS && has_no_constant_address(plan, value->address_of))
        return CONCAT(arena, "it points to '", value->address_of->name,
                      "', which is looked up at run time");
    if (value->kind == VALUE_STRING && type_signature(type))
        return "it is a function pointer to a string";
    if (value->kind == VALUE_STRING && type->kind == TYPE_ARRAY)
        return value_problem(plan, &(Value){.kind = VALUE_INTEGER}, type->array.of);
    return value->kind == VALUE_LIST ? list_problem(plan, value, type) : NULL;
}

static void check_constant(Plan *plan, const Decl *decl, Binding *binding)
{
    const Value *value = decl->constant.value;
    const Type *type = decl->type;
    binding->constant_type = type;
    bool is_untyped = decl->constant.form != FORM_TYPED && plan->language->has_bindgen_names &&
                      plan->settings->macro_type != MACRO_TYPE_C;
    if (is_untyped || (value->kind == VALUE_STRING && type_resolve(type)->kind == TYPE_ARRAY)) {
        binding->constant_type = NULL;
        return;
    }
    const char *problem = value_problem(plan, value, type);
    // A number can do without its type's name.
    if (problem && type_integer(type))
        binding->constant_type = type_integer(type);
    else if (problem)
        skip(binding, problem, USE_GETTER);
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
    return plan->language->largest_type && size > plan->language->largest_type &&
           !typedef_repeated_tag(decl);
}

static void check(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    if (binding->is_checked || !decl_is_selected(decl) || decl->kind == DECL_MACRO)
        return;
    binding->is_checked = true;
    if (decl->kind == DECL_FUNCTION || decl->kind == DECL_VARIABLE)
        binding->symbol = decl->linkage.symbol;

    if (plan->language->is_c && decl->standard_header)
        return;
    if (decl->problem && !decl_is_tag(decl))
        skip(binding, decl->problem, decl->kind == DECL_FUNCTION ? NULL : USE_GETTER);
    else if (plan->language->lacks_empty_types && is_empty(decl))
        skip(binding, CONCAT(plan->arena, plan->language->title, " has no type of size 0"),
             "records that hold it are still right, and a pointer to it is untyped");
    else if (is_too_large(plan, decl))
        skip(binding, CONCAT(plan->arena, plan->language->title, " has no type so large"),
             "a pointer to it is untyped; write C functions that reach into it");
    else if (decl->kind == DECL_FUNCTION)
        check_function(plan, decl, binding);
    else if (decl->kind == DECL_CONSTANT)
        check_constant(plan, decl, binding);
    else if (decl->kind == DECL_VARIABLE && decl->linkage.is_thread_local)
        skip(binding, "it is thread-local", "write a C function that returns its address");
    else if (binding->typedef_form == TYPEDEF_SEE_THROUGH)
        skip(binding,
             arena_printf(plan->arena, "%s has no type of size %llu and alignment %llu",
                          plan->language->title, (unsigned long long)decl->type->size,
                          (unsigned long long)decl->typedef_align),
             "records that hold it are still right; align it yourself if you allocate one alone");
}

static void add_placeholder(void *context, const Decl *decl)
{
    Plan *plan = context;
    Binding *binding = binding_of(plan, decl);
    if (!decl_is_type(decl) || decl_is_selected(decl) || binding->is_checked)
        return;
    binding->is_checked = true;
    // A typedef or an enum needs none, because what it stands for can be spelled.
    if (decl->kind == DECL_TYPEDEF)
        type_visit_decls(decl->type, add_placeholder, plan);
    else
        binding->is_placeholder = decl->kind == DECL_RECORD || decl_is_incomplete(decl);
}

void skip_inexpressible(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls)
        check(plan, decl);
    if (!plan->language->has_placeholders)
        return;
    FOR_EACH (decl, plan->model->decls) {
        const Binding *binding = binding_of(plan, decl);
        bool is_opaque = binding->layout && binding->layout->is_opaque;
        if (decl_is_selected(decl) && !binding->skipped && !is_opaque)
            decl_visit_needs(decl, add_placeholder, plan);
    }
}
