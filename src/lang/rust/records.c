// Structs and unions, and the typedefs that need a struct of their own.
#include "lang/rust/emitter.h"

static void write_repr(Emitter *e, const Layout *layout)
{
    START(e, "#[repr(C");
    if (layout->is_packed && layout->align == 1) {
        buf_puts(e->out, ", packed");
    } else if (layout->is_packed || layout->is_aligned) {
        buf_puts(e->out, layout->is_packed ? ", packed(" : ", align(");
        buf_number(e->out, layout->align);
        buf_putc(e->out, ')');
    }
    buf_puts(e->out, ")]\n");
}

static void finish_with_wrapped_type(Emitter *e, const Slot *slot, const Type *type,
                                     const char *wrapper, const char *ending)
{
    e->uses[SUPPORT_UNALIGNED] |= slot->is_unaligned;
    if (!slot->is_unaligned && !wrapper) {
        rust_finish_with_type(e, type, ending);
        return;
    }
    BUF_CAT(e->out, slot->is_unaligned ? "__Unaligned<" : "", wrapper ? wrapper : "",
            wrapper ? "<" : "");
    rust_type(e, type);
    BUF_CAT(e->out, wrapper ? ">" : "", slot->is_unaligned ? ">" : "", ending, "\n");
}

static void start_field(Emitter *e, const Decl *decl, size_t index)
{
    const Field *field = decl->record.fields.items[index];
    const char *name = binding_of(e->plan, decl)->record.field_names[index];
    rust_notes(e, field->notes.comment, field->notes.deprecated);
    rust_attribute_lines(e, rust_field_attributes(e, decl, field, name));
    START(e, rust_visibility_keyword(e, rust_field_visibility(e, decl, field)), name, ": ");
    rust_override_abi(e, name, field->type);
}

static void write_field(Emitter *e, const Decl *decl, const Slot *slot)
{
    const Type *type = decl->record.fields.items[slot->first_field]->type;
    start_field(e, decl, slot->first_field);
    if (style_of(e->plan, decl)->union_style == UNION_MANUALLY_DROP) {
        BUF_CAT(e->out, rust_std(e, STD_MANUALLY_DROP), "<");
        finish_with_wrapped_type(e, slot, type, NULL, ">,");
    } else if (slot == rust_unsized_tail(e, decl)) {
        buf_puts(e->out, "FAM,\n");
    } else if (type_is_empty_array(type) && !decl->record.is_union) {
        e->uses[SUPPORT_FLEXIBLE_ARRAY] = true;
        finish_with_wrapped_type(e, slot, type->array.of, "__IncompleteArrayField", ",");
    } else {
        finish_with_wrapped_type(e, slot, type, NULL, ",");
    }
}

static void write_union_wrapper(Emitter *e, const Decl *decl, const Layout *layout)
{
    const Slot *storage = layout->slots.items[0];
    e->uses[SUPPORT_UNION_FIELD] = true;
    FOR_EACH (field, decl->record.fields) {
        if (field->is_bitfield)
            continue;
        start_field(e, decl, field_index);
        finish_with_wrapped_type(e, storage, field->type, "__BindgenUnionField", ",");
    }
    const char *unit = rust_primitive_integer(layout->align, false);
    START(e, "pub ", storage->name, ": ");
    if (layout->size == layout->align)
        BUF_CAT(e->out, unit, ",\n");
    else
        buf_printf(e->out, "[%s; %llu],\n", unit,
                   (unsigned long long)(layout->size / layout->align));
}

// Where bindgen makes one integer of padding, its users' literals expect one.
static bool is_integer_padding(const Emitter *e, const Layout *layout, const Slot *slot)
{
    size_t count = layout->slots.count;
    if (layout->is_opaque || layout->is_union)
        return false;
    bool follows_last_bits = count > 1 && slot == layout->slots.items[count - 1] &&
                             layout->slots.items[count - 2]->kind == SLOT_BITS;
    return slot->size == 1 || (follows_last_bits && !e->rust->has_explicit_padding &&
                               slot->size <= layout->align && (slot->size == 2 || slot->size == 4));
}

static void write_slot(Emitter *e, const Decl *decl, const Layout *layout, const Slot *slot)
{
    if (slot->kind == SLOT_FIELD) {
        write_field(e, decl, slot);
        return;
    }
    Visibility visibility = VISIBILITY_PUBLIC;
    if (slot->kind == SLOT_BITS)
        visibility = rust_bits_visibility(e, decl, slot);
    else if (slot->kind == SLOT_PADDING && !layout->is_opaque)
        visibility = (Visibility)e->rust->visibility;
    START(e, rust_visibility_keyword(e, visibility), slot->name, ": ");
    unsigned long long size = slot->size;
    if (slot->kind == SLOT_BITS)
        buf_printf(e->out, "__BindgenBitfieldUnit<[u8; %llu]>,\n", size);
    else if (slot->kind == SLOT_ALIGNER)
        BUF_CAT(e->out, "[", rust_primitive_integer(layout->align, false), "; 0],\n");
    else if (slot->is_float)
        buf_printf(e->out, "[f32; %llu],\n", size / sizeof(float));
    else if (is_integer_padding(e, layout, slot))
        BUF_CAT(e->out, rust_primitive_integer(size, false), ",\n");
    else
        buf_printf(e->out, "[u8; %llu],\n", size);
    e->uses[SUPPORT_BITFIELDS] |= slot->kind == SLOT_BITS;
}

static void write_members(Emitter *e, const Decl *decl, const Layout *layout, bool is_union)
{
    const Slot *tail = rust_unsized_tail(e, decl);
    ITEM_START(e, is_union ? "pub union " : "pub struct ", name_of(e->plan, decl),
               rust_parameters(e, decl, ""));
    if (tail) {
        BUF_CAT(e->out, "<FAM: ?", e->std, "::marker::Sized = ");
        rust_type(e, decl->record.fields.items[tail->first_field]->type);
        buf_putc(e->out, '>');
    }
    buf_puts(e->out, " {\n");
    e->indent += INDENT;
    rust_phantom_fields(e, decl);
    if (style_of(e->plan, decl)->union_style == UNION_WRAPPER)
        write_union_wrapper(e, decl, layout);
    else
        FOR_EACH (slot, layout->slots)
            write_slot(e, decl, layout, slot);
    rust_close(e);
    rust_bitfield_accessors(e, decl);
    if (!tail)
        rust_field_accessors(e, decl);
    if (tail)
        rust_unsized_impls(e, decl, tail);
}

void rust_record(Emitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    const char *name = name_of(e->plan, decl);
    if (rust_is_generic_instance(e->plan, decl)) {
        rust_instance_alias(e, decl);
        return;
    }
    bool is_union = layout && layout->is_union && layout->slots.count; // Rust has no empty union
    rust_separate(e);
    rust_decl_notes(e, decl);
    write_repr(e, layout ? layout : &(Layout){0});
    rust_type_attributes(e, decl, is_union ? KIND_UNION : KIND_STRUCT);
    if (!layout) {
        ITEM_OPEN(e, "pub struct ", name);
        LINE(e, rust_visibility_keyword(e, VISIBILITY_PRIVATE), "_unused: [u8; 0],");
        rust_close(e);
    } else if (decl->kind == DECL_TYPEDEF && !layout->is_opaque) {
        ITEM_START(e, "pub struct ", name, "(pub ");
        finish_with_wrapped_type(e, layout->slots.items[0], decl->type, NULL, ");");
        rust_end_item(e);
    } else {
        write_members(e, decl, layout, is_union);
    }
    rust_trait_impls(e, decl);
    rust_methods(e, decl);
    rust_separate(e);
}
