#include "pass/plan.h"

#include "pass/layout.h"
#include "pass/lower.h"
#include "pass/names.h"
#include "pass/roles/idioms.h"
#include "pass/skips.h"
#include "pass/statuses.h"
#include "pass/tables.h"

static void run_hook(void (*hook)(Plan *), Plan *plan)
{
    if (hook)
        hook(plan);
}

Plan *plan_make(Arena *arena, const Model *model, const LanguageSetup *setup)
{
    const Language *language = setup->language;
    Plan *plan = ARENA_NEW(arena, Plan);
    *plan = (Plan){.arena = arena,
                   .diags = setup->diags,
                   .model = model,
                   .settings = setup->settings,
                   .language = language,
                   .abilities = language->abilities,
                   .naming = language->naming,
                   .bindings = ARENA_ARRAY(arena, Binding, model->decls.count),
                   .own_settings = setup->own_settings};
    if (language->declines_translations)
        plan->abilities.lacks_translations = language->declines_translations(setup);
    run_hook(language->configure, plan);
    names_read_keywords(plan);
    layout_types(plan);
    run_hook(language->choose_forms, plan);
    skip_inexpressible(plan); // after layouts, which decide what can be passed by value
    choose_defaults(plan);    // after skips, because a default may hold a function's address
    choose_names(plan);       // late, so that what is left out takes no name
    run_hook(language->after_naming, plan);
    lower_tables(plan); // after naming, because a table's name gives way to the headers'
    lower_statuses(plan);
    lower(plan);        // late, because it is about only what is declared
    lower_idioms(plan); // after that, because an idiom is built on callees and their libraries
    lower_wrapper_library(plan); // last, so that a wrapper keeps the statuses of its own library
    return plan;
}

bool plan_declares(const Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    if (decl_is_unnamed_dependent(decl))
        return false;
    if (!decl_is_selected(decl) || binding->skipped.kind)
        return binding->is_placeholder;
    switch (decl->kind) {
    case DECL_RECORD:
    case DECL_ENUM:
    case DECL_FUNCTION:
    case DECL_VARIABLE:
    case DECL_CONSTANT:
        return true;
    case DECL_TYPEDEF:
        return binding->alias.form != TYPEDEF_OF_OWN_TAG && binding->alias.form != TYPEDEF_STANDARD;
    case DECL_MACRO:
        break;
    }
    return false;
}

bool plan_leaves_to_user(const Plan *plan, const Decl *decl)
{
    TypedefForm form = typedef_form_of(plan, decl);
    if (form == TYPEDEF_OF_OWN_TAG)
        return plan_leaves_to_user(plan, decl->type->named);
    return decl_is_type(decl) && !decl_is_selected(decl) && !decl_is_unnamed_dependent(decl) &&
           form != TYPEDEF_STANDARD && form != TYPEDEF_SEE_THROUGH;
}

bool plan_has_unknown_size(const Plan *plan, const Type *type)
{
    while (type->kind == TYPE_ARRAY || type->kind == TYPE_ATOMIC)
        type = type->kind == TYPE_ARRAY ? type->array.of : type->inner;
    return type->kind == TYPE_NAMED && binding_of(plan, type->named)->has_unknown_size;
}

const Type *plan_look_through(const Plan *plan, const Type *type)
{
    static const Type nothing = {.kind = TYPE_VOID};
    if (plan_has_unknown_size(plan, type))
        return &nothing;
    const Type *target = type->resolved ? typedef_target(plan, type->named) : NULL;
    return target ? target : type;
}

bool plan_is_opaque_typedef(const Plan *plan, const Type *type)
{
    type = plan_look_through(plan, type);
    return type->resolved && binding_of(plan, type->named)->layout;
}

const Type *plan_passed_type(const Plan *plan, const Type *type)
{
    for (;;) {
        const Type *inner = plan_look_through(plan, type);
        if (!inner->resolved || typedef_form_of(plan, inner->named) != TYPEDEF_REALIGNED)
            return type;
        type = inner->named->type;
    }
}
