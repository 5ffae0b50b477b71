// Works out which traits each type can derive, from those of its members.
#include "lang/rust/bindgen/annotations.h"
#include "lang/rust/emitter.h"

// The standard library has Default for arrays up to this length.
enum { LONGEST_DEFAULT_ARRAY = 32 };

static const unsigned FLOAT_TRAITS = TRAITS_ALL & ~(TRAIT_HASH | TRAIT_EQ | TRAIT_ORD);
static const unsigned COMPARISONS = TRAIT_PARTIAL_EQ | TRAIT_EQ | TRAIT_PARTIAL_ORD | TRAIT_ORD;

static unsigned array_traits(unsigned of_element, uint64_t count)
{
    return count > LONGEST_DEFAULT_ARRAY ? of_element & ~(unsigned)TRAIT_DEFAULT : of_element;
}

unsigned rust_traits_of(Emitter *e, const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
        return 0;
    case TYPE_BOOL:
    case TYPE_INT:
        return TRAITS_ALL;
    case TYPE_FLOAT:
        return FLOAT_TRAITS;
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
        return rust_traits_of(e, type->inner);
    case TYPE_POINTER:
    case TYPE_FUNCTION:
        return rust_is_function_pointer(e, type) && !rust_is_never_null(e->plan, type)
                   ? TRAITS_ALL
                   : TRAITS_ALL & ~TRAIT_DEFAULT;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        return array_traits(rust_traits_of(e, type->array.of), type->array.count);
    case TYPE_NAMED:
        return rust_decl_traits(e, type->named)->implemented;
    case TYPE_FOREIGN:
        return array_traits(FLOAT_TRAITS, type->size);
    }
    return 0;
}

unsigned rust_slot_traits(Emitter *e, const Decl *decl, const Slot *slot)
{
    if (slot->kind != SLOT_FIELD)
        return array_traits(slot->is_float ? FLOAT_TRAITS : TRAITS_ALL, slot->size);
    bool is_record = decl->kind == DECL_RECORD;
    const Type *type = is_record ? decl->record.fields.items[slot->first_field]->type : decl->type;
    bool is_marker = is_record && !decl->record.is_union && type_is_empty_array(type);
    unsigned traits = is_marker ? TRAIT_DEBUG | TRAIT_DEFAULT : rust_traits_of(e, type);
    // A packed field is copied out before it is read.
    return slot->is_unaligned && !(traits & TRAIT_COPY) ? 0 : traits;
}

// Each comparison brings those that it is built on.
static unsigned wanted_comparisons(const RustSettings *rust)
{
    if (rust->derives_ord)
        return COMPARISONS;
    return (rust->derives_partial_eq ? TRAIT_PARTIAL_EQ : 0U) |
           (rust->derives_eq ? TRAIT_PARTIAL_EQ | TRAIT_EQ : 0U) |
           (rust->derives_partial_ord ? TRAIT_PARTIAL_EQ | TRAIT_PARTIAL_ORD : 0U);
}

static unsigned wanted_traits(const Emitter *e, const Decl *decl)
{
    const RustSettings *rust = e->rust;
    Annotations said = annotations_of(e->arena, decl);
    const struct {
        unsigned traits;
        const Patterns *exceptions;
    } requests[] = {
        {rust->no_debug || said.no_debug ? 0 : TRAIT_DEBUG, &rust->without_debug},
        {rust->derives_default && !said.no_default ? TRAIT_DEFAULT : 0, &rust->without_default},
        {rust->derives_hash ? TRAIT_HASH : 0, &rust->without_hash},
        {wanted_comparisons(rust), &rust->without_partial_eq},
    };
    unsigned wanted = 0;
    for (size_t i = 0; i < COUNT(requests); i++)
        if (!filter_match_type(e->arena, requests[i].exceptions, decl))
            wanted |= requests[i].traits;
    bool is_copy = rust_is_copy(e->plan, &(Type){.kind = TYPE_NAMED, .named = decl});
    return wanted | (is_copy ? TRAIT_COPY : 0);
}

static Traits traits_of_layout(Emitter *e, const Decl *decl, const Binding *binding)
{
    const Layout *layout = binding->layout;
    unsigned wanted = wanted_traits(e, decl), derived = wanted;
    if (decl->kind == DECL_RECORD &&
        (binding->record.default_problem.kind || decl->problem.kind ||
         rust_lacks_default(e->plan, &(Type){.kind = TYPE_NAMED, .named = decl})))
        derived = wanted &= ~(unsigned)TRAIT_DEFAULT;
    FOR_EACH (slot, layout->slots)
        derived &= rust_slot_traits(e, decl, slot);
    if (layout->is_union)
        derived &= TRAIT_COPY;
    if (style_of(e->plan, decl)->union_style == UNION_WRAPPER)
        derived &= ~(unsigned)(TRAIT_PARTIAL_ORD | TRAIT_ORD);
    if (layout->is_packed && !(derived & TRAIT_COPY))
        derived &= TRAIT_DEFAULT;
    // A derived Default would ask one of each parameter.
    if (plan_default(e->plan, decl) || style_of(e->plan, decl)->parameters)
        derived &= ~(unsigned)TRAIT_DEFAULT;
    unsigned by_hand = TRAIT_DEFAULT | (e->rust->implements_debug ? TRAIT_DEBUG : 0U);
    return (Traits){.derived = derived, .implemented = derived | (wanted & by_hand)};
}

static unsigned traits_of_users_type(const Emitter *e, const Decl *decl)
{
    const char *comparing = rust_ask_trait(e->plan, decl, "PartialEqOrPartialOrd");
    unsigned traits = text_equal(comparing, "yes") ? COMPARISONS : 0;
    if (text_equal(comparing, "manually") && e->rust->implements_partial_eq)
        traits = TRAIT_PARTIAL_EQ;
    if (text_equal(rust_ask_trait(e->plan, decl, "Debug"), "yes"))
        traits |= TRAIT_DEBUG;
    if (text_equal(rust_ask_trait(e->plan, decl, "Default"), "yes"))
        traits |= TRAIT_DEFAULT;
    if (text_equal(rust_ask_trait(e->plan, decl, "Hash"), "yes"))
        traits |= TRAIT_HASH;
    bool is_copy = rust_is_copy(e->plan, &(Type){.kind = TYPE_NAMED, .named = decl});
    return traits | (is_copy ? TRAIT_COPY : 0);
}

// A derive asks the same of each of a generic's arguments.
static unsigned traits_of_instance(Emitter *e, const Decl *instance)
{
    const Decl *template = instance->generic.instance_of;
    unsigned traits = rust_decl_traits(e, template)->implemented;
    FOR_EACH (argument, instance->generic.arguments)
        if (argument_index < MOST_TYPE_PARAMETERS &&
            style_of(e->plan, template)->parameters >> argument_index & 1)
            traits &= (argument->type ? rust_traits_of(e, argument->type) : 0) | TRAIT_DEFAULT;
    const Type named = {.kind = TYPE_NAMED, .named = instance};
    return traits & ~((rust_lacks_default(e->plan, &named) ? TRAIT_DEFAULT : 0U) |
                      (rust_is_copy(e->plan, &named) ? 0U : TRAIT_COPY));
}

static Traits traits_of_decl(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    if (decl->generic.is_parameter)
        return (Traits){.implemented = TRAITS_ALL & ~TRAIT_DEFAULT};
    if (rust_is_unspellable(e->plan, decl) &&
        (decl->kind != DECL_RECORD || decl->generic.instance_of))
        return (Traits){0};
    if (rust_is_generic_instance(e->plan, decl))
        return (Traits){.implemented = traits_of_instance(e, decl)};
    if (plan_leaves_to_user(e->plan, decl))
        return (Traits){.implemented = traits_of_users_type(e, decl)};
    if (binding->layout)
        return traits_of_layout(e, decl, binding);
    unsigned derived = 0;
    if (decl_is_incomplete(decl)) {
        derived = TRAIT_DEBUG | (wanted_traits(e, decl) & TRAIT_COPY);
    } else if (style_is_own_type(style_of(e->plan, decl)->enum_style)) {
        derived = wanted_traits(e, decl) | TRAIT_HASH | TRAIT_PARTIAL_EQ | TRAIT_EQ;
        // bindgen gives no enum a default, and its users write their own.
        if (e->rust->default_enums.is_users ||
            style_of(e->plan, decl)->enum_style != ENUM_NEWTYPE_GLOBAL)
            derived &= ~(unsigned)TRAIT_DEFAULT;
    } else if (style_of(e->plan, decl)->alias_style != ALIAS_PLAIN) {
        derived = wanted_traits(e, decl) & rust_traits_of(e, decl->type);
    } else {
        return (Traits){.implemented = rust_traits_of(e, decl->type)};
    }
    return (Traits){.derived = derived, .implemented = derived};
}

const Traits *rust_decl_traits(Emitter *e, const Decl *decl)
{
    Traits *traits = &e->traits[decl->index];
    if (!traits->is_known) {
        traits->is_known = true; // as having none, since a class may be an argument of its own base
        *traits = traits_of_decl(e, decl);
        traits->is_known = true;
    }
    return traits;
}

Strings rust_derived_names(Emitter *e, const Decl *decl)
{
    static const char *const names[] = {"Debug",      "Default", "Copy",      "Hash",
                                        "PartialOrd", "Ord",     "PartialEq", "Eq"};
    unsigned derived = rust_decl_traits(e, decl)->derived;
    bool is_enum = style_is_own_type(style_of(e->plan, decl)->enum_style);
    Strings list = {0};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (derived >> i & 1)
            LIST_PUSH(e->arena, &list, names[i]);
        if (1U << i == TRAIT_COPY && (derived & TRAIT_COPY || is_enum))
            LIST_PUSH(e->arena, &list, "Clone");
    }
    return list;
}
