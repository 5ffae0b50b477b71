#include "pass/lower.h"

#include "base/text.h"
#include "pass/translations.h"

// Functions and variables

// Overloads share a name, so all but the first have a number in their wrappers' symbols.
static const char *overload_mark(const Plan *plan, const Decl *function)
{
    unsigned count = 0;
    for (size_t i = 0; plan->model->is_cpp && i < function->index; i++) {
        const Decl *other = plan->model->decls.items[i];
        count += other->kind == DECL_FUNCTION && !other->is_macro &&
                 text_equal(other->name, function->name);
    }
    return count ? arena_printf(plan->arena, "__%u", count) : "";
}

static void lower_callee(Plan *plan, const Decl *decl)
{
    bool is_translated = binding_of(plan, decl)->is_translated;
    const Decl *target = is_translated ? translation_forwards_to(plan, decl) : NULL;
    const Linkage *linkage = decl_linkage(target ? target : decl);
    const Decl *original = decl->alias_of ? decl->alias_of : decl;
    const Abilities *abilities = &plan->abilities;
    bool loads = abilities->access != ACCESS_LINKER;

    Callee *callee = &binding_of(plan, decl)->callee;
    *callee = (Callee){.decl = decl,
                       .symbol = linkage->symbol,
                       .version = linkage->version,
                       .is_verbatim = linkage->is_verbatim,
                       .is_weak = linkage->is_weak,
                       .is_dllimport = linkage->is_dllimport,
                       .library = decl_linkage(target ? target : original)->library};
    if (abilities->includes_standard_headers && decl_header(decl)) {
        callee->via = VIA_HEADER;
    } else if (linkage->symbol) {
        callee->via = VIA_SYMBOL;
        callee->is_looked_up = loads;
    } else if (is_translated) {
        callee->via = VIA_BODY;
        callee->body = translation_body(decl);
        LIST_PUSH(plan->arena, &plan->translations, callee);
        return;
    } else {
        const char *suffix = plan->settings->wrapper_suffix;
        callee->via = VIA_WRAPPER;
        callee->symbol = CONCAT(plan->arena, original->name,
                                original->is_macro ? "_macro" : overload_mark(plan, original),
                                suffix ? suffix : "__extern");
        callee->is_looked_up = loads && !abilities->links_wrappers;
    }
    LIST_PUSH(plan->arena, &plan->callees, callee);
}

const char *callee_lookup_name(Arena *arena, const Callee *callee)
{
    return callee->version ? CONCAT(arena, callee->symbol, "@", callee->version) : callee->symbol;
}

const char *callee_word(Arena *arena, const Callee *callee)
{
    const char *name = callee->decl->name, *symbol = callee_lookup_name(arena, callee);
    return text_equal(name, symbol) ? name : CONCAT(arena, name, "=", symbol);
}

// Records and enums

static bool has_members(const Plan *plan, const Decl *decl)
{
    const Layout *layout =
        decl && decl->kind == DECL_RECORD ? binding_of(plan, decl)->layout : NULL;
    return layout && !layout->is_opaque;
}

static void add_members(const Plan *plan, const Decl *record, Member outer, Members *members)
{
    const char **names = binding_of(plan, record)->record.field_names;
    FOR_EACH (field, record->record.fields) {
        if (!names[field_index])
            continue;
        const Decl *anonymous = field_anonymous_record(field);
        Member member = {.field = field,
                         .name = names[field_index],
                         .holder = outer.field,
                         .top = outer.top ? outer.top : field,
                         .bit_offset = outer.bit_offset + field->bit_offset,
                         .anonymous = has_members(plan, anonymous) ? anonymous : NULL};
        LIST_PUSH(plan->arena, members, member);
        if (member.anonymous)
            add_members(plan, member.anonymous, member, members);
    }
}

Members lower_members(const Plan *plan, const Decl *record)
{
    Members members = {0};
    if (has_members(plan, record))
        add_members(plan, record, (Member){0}, &members);
    return members;
}

static void mark_anonymous_members(Plan *plan, const Decl *record)
{
    FOR_EACH (field, record->record.fields) {
        const Decl *inner = field_anonymous_record(field);
        if (inner && !decl_c_name(inner))
            binding_of(plan, inner)->record.is_anonymous_member = true;
    }
}

// An enum with no name at the top of a header only declares constants, so it needs no type.
static bool is_distinct_enum(const Plan *plan, const Decl *decl)
{
    const Abilities *abilities = &plan->abilities;
    bool is_used_as_type = decl_c_name(decl) || (decl->parent && !abilities->lacks_member_enums);
    return is_used_as_type && plan_declares(plan, decl) && decl->type &&
           decl->type->size <= sizeof(uint64_t) &&
           (!decl->selection.opaque_by || abilities->has_opaque_enums);
}

void lower(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls) {
        switch (decl->kind) {
        case DECL_RECORD:
            mark_anonymous_members(plan, decl);
            break;
        case DECL_ENUM:
            binding_of(plan, decl)->enumeration.is_distinct = is_distinct_enum(plan, decl);
            break;
        case DECL_FUNCTION:
        case DECL_VARIABLE:
            if (plan_declares(plan, decl) &&
                !(decl->kind == DECL_FUNCTION && decl->function.method.is_dispatched))
                lower_callee(plan, decl);
            break;
        case DECL_TYPEDEF:
        case DECL_CONSTANT:
        case DECL_MACRO:
            break;
        }
    }
    if (plan->abilities.access != ACCESS_LINKER)
        lower_loading(plan);
}
