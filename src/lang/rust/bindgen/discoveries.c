// Tells the callbacks of each item that is bound, under its final name.
#include "base/text.h"
#include "lang/rust/bindgen/bindgen.h"

static const char *kind_of(const Decl *decl)
{
    switch (decl->kind) {
    case DECL_RECORD:
    case DECL_ENUM:
    case DECL_TYPEDEF:
    case DECL_VARIABLE:
        return decl_kind_name(decl);
    case DECL_FUNCTION:
        return decl->function.method.kind ? "method" : "function";
    case DECL_CONSTANT:
    case DECL_MACRO:
        break;
    }
    return "constant";
}

// A type with no declaration, such as int, gets a number that no item has.
static size_t related_to(const Plan *plan, const Decl *decl)
{
    if (decl->kind == DECL_FUNCTION && decl->owner)
        return decl->owner->index;
    const Type *type = decl->kind == DECL_TYPEDEF ? decl->type : NULL;
    if (!type || type->kind != TYPE_NAMED)
        return plan->model->decls.count + decl->index;
    const Decl *named = type->named;
    return (typedef_form_of(plan, named) == TYPEDEF_OF_OWN_TAG ? named->type->named : named)->index;
}

void bindgen_announce_items(const Plan *plan)
{
    Arena *arena = plan->arena;
    FOR_EACH (decl, plan->model->decls) {
        if (!plan_declares(plan, decl))
            continue;
        const char *original = decl->own_name ? decl->own_name : decl->name;
        ASK(rust_settings(plan)->callbacks, QUESTION_NEW_ITEM, name_of(plan, decl), kind_of(decl),
            number_text(arena, decl->index), number_text(arena, related_to(plan, decl)),
            original ? original : "", decl->loc.file ? decl->loc.file : "",
            number_text(arena, decl->loc.line), number_text(arena, decl->loc.column));
    }
}
