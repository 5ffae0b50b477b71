// The traits that a type cannot derive, and the methods of a record that can be unsized.
#include "lang/rust/emitter.h"

static void write_default(Emitter *e, const Decl *decl)
{
    rust_separate(e);
    ITEM_OPEN(e, rust_impl_heading(e, decl, rust_std(e, STD_DEFAULT)));
    OPEN(e, "fn default() -> Self");
    START(e, "");
    rust_value(e, plan_default(e->plan, decl), &(Type){.kind = TYPE_NAMED, .named = decl});
    buf_putc(e->out, '\n');
    rust_close(e);
    rust_close(e);
}

// How to read the field for printing, or NULL if it cannot be printed.
static const char *printable_field(Emitter *e, const Decl *decl, const Slot *slot, size_t index)
{
    const Binding *binding = binding_of(e->plan, decl);
    const Field *field = decl->record.fields.items[index];
    const char *name = binding->record.field_names[index];
    if (slot->kind == SLOT_BITS)
        return rust_has_accessors(field) &&
                       !map_get(&style_of(e->plan, decl)->method_names, name) &&
                       rust_traits_of(e, field->type) & TRAIT_DEBUG
                   ? CONCAT(e->arena, "&self.", name, "()")
                   : NULL;
    unsigned traits = rust_slot_traits(e, decl, slot);
    bool is_packed = binding->layout->is_packed;
    if (!(traits & TRAIT_DEBUG) || (is_packed && !(traits & TRAIT_COPY)))
        return NULL;
    return CONCAT(e->arena, is_packed ? "&{ self." : "&self.", name, is_packed ? " }" : "");
}

static void write_debug(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const char *out = names_local(e->plan, "out");
    rust_separate(e);
    const char *trait = CONCAT(e->arena, e->std, "::fmt::Debug");
    ITEM_OPEN(e, "impl", rust_parameters(e, decl, CONCAT(e->arena, ": ", trait)), " ", trait,
              " for ", binding->name, rust_parameters(e, decl, ""));
    OPEN(e, "fn fmt(&self, ", out, ": &mut ", e->std, "::fmt::Formatter<'_>) -> ", e->std,
         "::fmt::Result");
    if (decl->kind != DECL_RECORD || decl->record.is_union || binding->layout->is_opaque) {
        bool is_union = decl->kind == DECL_RECORD && decl->record.is_union;
        LINE(e, out, ".write_str(\"", binding->name, is_union ? " { union }\")" : " { opaque }\")");
    } else {
        LINE(e, out, ".debug_struct(\"", binding->name, "\")");
        FOR_EACH (slot, binding->layout->slots) {
            for (size_t i = slot->first_field; i < slot->first_field + slot->field_count; i++) {
                const char *read = printable_field(e, decl, slot, i);
                if (read)
                    LINE(e, "    .field(\"", binding->record.field_names[i], "\", ", read, ")");
            }
        }
        LINE(e, "    .finish()");
    }
    rust_close(e);
    rust_close(e);
}

void rust_trait_impls(Emitter *e, const Decl *decl)
{
    const Traits *traits = rust_decl_traits(e, decl);
    unsigned by_hand = traits->implemented & ~traits->derived;
    if (by_hand & TRAIT_DEFAULT)
        write_default(e, decl);
    if (by_hand & TRAIT_DEBUG)
        write_debug(e, decl);
}

const Slot *rust_unsized_tail(const Emitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    if (!e->rust->has_unsized_records || decl->kind != DECL_RECORD || !layout ||
        decl->generic.is_dependent || !layout->slots.count || layout->is_union || layout->is_packed)
        return NULL;
    const Slot *last = layout->slots.items[layout->slots.count - 1];
    bool is_array = last->kind == SLOT_FIELD && !last->is_unaligned &&
                    type_is_empty_array(decl->record.fields.items[last->first_field]->type);
    return is_array ? last : NULL;
}

void rust_unsized_impls(Emitter *e, const Decl *decl, const Slot *tail)
{
    const Binding *binding = binding_of(e->plan, decl);
    const Type *element = decl->record.fields.items[tail->first_field]->type->array.of;
    e->uses[SUPPORT_UNSIZED] = true;
    rust_separate(e);
    START(e, e->support, "::unsized_record!(", binding->name, ", ", tail->name, ", ");
    rust_type(e, element);
    buf_printf(e->out, ", %llu);\n", (unsigned long long)tail->offset);
    rust_end_item(e);
}
