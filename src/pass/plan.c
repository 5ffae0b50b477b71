#include "pass/plan.h"

#include "base/text.h"
#include "pass/defaults.h"
#include "pass/layout.h"
#include "pass/names.h"
#include "pass/skips.h"
#include "pass/styles.h"

// A typedef of a status type is one too, and naming an enum's typedef means the enum.
static void mark_status_types(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls) {
        if (!filter_match_type(plan->arena, &plan->settings->must_use_types, decl))
            continue;
        binding_of(plan, decl)->must_use = true;
        if (decl->kind == DECL_TYPEDEF && type_enum(decl->type))
            binding_of(plan, type_enum(decl->type))->must_use = true;
    }
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_TYPEDEF && decl->type->kind == TYPE_NAMED)
            binding_of(plan, decl)->must_use |= binding_of(plan, decl->type->named)->must_use;
}

Plan *plan_make(Arena *arena, const Model *model, const Settings *settings,
                const Language *language)
{
    Plan *plan = ARENA_NEW(arena, Plan);
    *plan = (Plan){.arena = arena,
                   .model = model,
                   .settings = settings,
                   .language = language,
                   .callbacks = language->has_bindgen_names ? settings->callbacks : NULL,
                   .bindings = ARENA_ARRAY(arena, Binding, model->decls.count)};
    FOR_EACH (decl, model->decls)
        binding_of(plan, decl)->union_style = UNION_PLAIN;

    styles_choose_enums(plan);
    mark_status_types(plan);
    layout_types(plan);
    styles_choose_aliases_and_unions(plan);
    skip_inexpressible(plan); // after layouts, which decide what can be passed by value
    choose_defaults(plan);    // after skips, because a default may hold a function's address
    choose_names(plan);       // late, so that what is left out takes no name
    styles_check_values(plan);
    return plan;
}

bool plan_declares(const Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    if (!decl_is_selected(decl) || binding->skipped || decl->kind == DECL_MACRO)
        return binding->is_placeholder;
    return decl->kind != DECL_TYPEDEF || (binding->typedef_form != TYPEDEF_OF_OWN_TAG &&
                                          binding->typedef_form != TYPEDEF_STANDARD);
}

bool plan_is_standard_integer(const Plan *plan, const Decl *decl)
{
    bool is_kept = plan->settings->rust.keeps_size_t && plan->language->has_bindgen_names &&
                   text_ends_with(decl->name, "size_t");
    return !is_kept && typedef_standard_integer(decl, &plan->model->target) != STANDARD_NONE;
}

bool plan_leaves_to_user(const Plan *plan, const Decl *decl)
{
    TypedefForm form = binding_of(plan, decl)->typedef_form;
    if (form == TYPEDEF_OF_OWN_TAG)
        return plan_leaves_to_user(plan, decl->type->named);
    return decl_is_type(decl) && !decl_is_selected(decl) && form != TYPEDEF_STANDARD &&
           form != TYPEDEF_SEE_THROUGH;
}

const Type *plan_look_through(const Plan *plan, const Type *type)
{
    const Binding *binding = type->resolved ? binding_of(plan, type->named) : NULL;
    return binding && binding->stands_for ? binding->stands_for : type;
}

const Type *plan_passed_type(const Plan *plan, const Type *type)
{
    for (;;) {
        const Type *inner = plan_look_through(plan, type);
        if (!inner->resolved || binding_of(plan, inner->named)->typedef_form != TYPEDEF_REALIGNED)
            return type;
        type = inner->named->type;
    }
}
