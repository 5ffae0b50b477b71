// Structs and unions, and the typedefs that need a struct of their own.
#include "emit/rust/emitter.h"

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

static void write_field(Emitter *e, const Decl *decl, const Slot *slot)
{
    const Field *field = decl->record.fields.items[slot->first_field];
    const Type *type = field->type;
    rust_notes(e, field->notes.comment, field->notes.deprecated);
    START(e, "pub ", slot->name, ": ");
    if (rust_needs_manual_drop(e, decl, field)) {
        BUF_CAT(e->out, rust_std(e, STD_MANUALLY_DROP), "<");
        finish_with_wrapped_type(e, slot, type, NULL, ">,");
    } else if (type_is_empty_array(type) && !decl->record.is_union) {
        e->uses[SUPPORT_FLEXIBLE_ARRAY] = true;
        finish_with_wrapped_type(e, slot, type->array.of, "__IncompleteArrayField", ",");
    } else {
        finish_with_wrapped_type(e, slot, type, NULL, ",");
    }
}

static void write_slot(Emitter *e, const Decl *decl, const Layout *layout, const Slot *slot)
{
    if (slot->kind == SLOT_FIELD) {
        write_field(e, decl, slot);
        return;
    }
    START(e, "pub ", slot->name, ": ");
    unsigned long long size = slot->size;
    if (slot->kind == SLOT_BITS)
        buf_printf(e->out, "__BindgenBitfieldUnit<[u8; %llu]>,\n", size);
    else if (slot->kind == SLOT_ALIGNER)
        BUF_CAT(e->out, "[", rust_primitive_integer(layout->align, false), "; 0],\n");
    else if (slot->is_float)
        buf_printf(e->out, "[f32; %llu],\n", size / sizeof(float));
    else
        buf_printf(e->out, "[u8; %llu],\n", size);
    e->uses[SUPPORT_BITFIELDS] |= slot->kind == SLOT_BITS;
}

static void write_default(Emitter *e, const Decl *decl)
{
    const Traits *traits = rust_decl_traits(e, decl);
    if (!(traits->implemented & ~traits->derived & TRAIT_DEFAULT))
        return;
    rust_separate(e);
    OPEN(e, "impl ", rust_std(e, STD_DEFAULT), " for ", name_of(e->plan, decl));
    OPEN(e, "fn default() -> Self");
    START(e, "");
    rust_value(e, binding_of(e->plan, decl)->default_value,
               &(Type){.kind = TYPE_NAMED, .named = decl});
    buf_putc(e->out, '\n');
    rust_close(e);
    rust_close(e);
}

void rust_record(Emitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    const char *name = name_of(e->plan, decl);
    rust_separate(e);
    rust_decl_notes(e, decl);
    write_repr(e, layout ? layout : &(Layout){0});
    rust_derive(e, decl);
    if (!layout) {
        OPEN(e, "pub struct ", name);
        LINE(e, "pub(super) _unused: [u8; 0],");
        rust_close(e);
    } else if (decl->kind == DECL_TYPEDEF && !layout->is_opaque) {
        START(e, "pub struct ", name, "(pub ");
        finish_with_wrapped_type(e, layout->slots.items[0], decl->type, NULL, ");");
    } else {
        // Rust has no empty union.
        OPEN(e, layout->is_union && layout->slots.count ? "pub union " : "pub struct ", name);
        FOR_EACH (slot, layout->slots)
            write_slot(e, decl, layout, slot);
        rust_close(e);
        rust_bitfield_accessors(e, decl);
    }
    write_default(e, decl);
    rust_separate(e);
}
