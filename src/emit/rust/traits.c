// Works out which traits each type can derive, from those of its members.
#include "emit/rust/emitter.h"

// The standard library has Default for arrays up to this length.
enum { LONGEST_DEFAULT_ARRAY = 32 };

static const unsigned FLOAT_TRAITS = TRAITS_ALL & ~(TRAIT_HASH | TRAIT_EQ);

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
        return rust_is_function_pointer(e, type) ? TRAITS_ALL : TRAITS_ALL & ~TRAIT_DEFAULT;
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

static unsigned slot_traits(Emitter *e, const Decl *decl, const Slot *slot)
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

static unsigned wanted_traits(const Emitter *e)
{
    return TRAIT_DEBUG | TRAIT_COPY | (e->plan->settings->derives_default ? TRAIT_DEFAULT : 0);
}

static Traits traits_of_layout(Emitter *e, const Decl *decl, const Binding *binding)
{
    const Layout *layout = binding->layout;
    unsigned derived = wanted_traits(e);
    FOR_EACH (slot, layout->slots)
        derived &= slot_traits(e, decl, slot);
    if (layout->is_union)
        derived &= TRAIT_COPY;
    if (layout->is_packed && !(derived & TRAIT_COPY))
        derived &= TRAIT_DEFAULT;
    if (binding->default_value)
        derived &= ~(unsigned)TRAIT_DEFAULT;
    unsigned by_hand = binding->default_problem ? 0 : wanted_traits(e) & TRAIT_DEFAULT;
    return (Traits){.derived = derived, .implemented = derived | by_hand};
}

static Traits traits_of_decl(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    if (plan_leaves_to_user(e->plan, decl))
        return (Traits){0};
    if (decl_is_incomplete(decl))
        return (Traits){.derived = TRAIT_DEBUG | TRAIT_COPY,
                        .implemented = TRAIT_DEBUG | TRAIT_COPY};
    if (binding->layout)
        return traits_of_layout(e, decl, binding);
    if (binding->enum_style == ENUM_CONSTS)
        return (Traits){.implemented = rust_traits_of(e, decl->type)};
    unsigned derived = wanted_traits(e) | TRAIT_HASH | TRAIT_PARTIAL_EQ | TRAIT_EQ;
    return (Traits){.derived = derived, .implemented = derived};
}

const Traits *rust_decl_traits(Emitter *e, const Decl *decl)
{
    Traits *traits = &e->traits[decl->index];
    if (!traits->is_known) {
        *traits = traits_of_decl(e, decl);
        traits->is_known = true;
    }
    return traits;
}

void rust_derive(Emitter *e, const Decl *decl)
{
    static const char *const names[] = {"Debug", "Default",   "Copy, Clone",
                                        "Hash",  "PartialEq", "Eq"};
    unsigned derived = rust_decl_traits(e, decl)->derived;
    if (!derived)
        return;
    START(e, "#[derive(");
    for (size_t i = 0; i < COUNT(names); i++)
        if (derived >> i & 1)
            BUF_CAT(e->out, names[i], derived >> i > 1 ? ", " : ")]\n");
}

bool rust_needs_manual_drop(Emitter *e, const Decl *record, const Field *field)
{
    return record->record.is_union && !(rust_traits_of(e, field->type) & TRAIT_COPY);
}
