// The methods that lend a record's fields, which the annotation `accessor` asks for.
#include "lang/rust/bindgen/annotations.h"
#include "lang/rust/emitter.h"

static void write_accessor(Emitter *e, const Field *field, const char *name, bool is_unsafe,
                           bool is_mutable)
{
    const char *borrow = is_mutable ? "&mut " : "&";
    rust_separate(e);
    LINE(e, "#[inline]");
    START(e, is_unsafe ? "pub unsafe fn get_" : "pub fn get_", name, is_mutable ? "_mut(" : "(",
          borrow, "self) -> ", borrow);
    rust_finish_with_type(e, field->type, " {");
    e->indent += INDENT;
    LINE(e, borrow, "self.", name);
    rust_close(e);
}

void rust_field_accessors(Emitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    // Safe Rust cannot borrow a field of a union or of a packed record.
    if (layout->is_union || layout->is_packed)
        return;
    Accessors usual = annotations_of(e->arena, decl).accessors;
    bool is_open = false;
    FOR_EACH (slot, layout->slots) {
        if (slot->kind != SLOT_FIELD || slot->is_unaligned)
            continue;
        const Field *field = decl->record.fields.items[slot->first_field];
        Accessors own = annotations_in(e->arena, field->notes).accessors;
        Accessors wanted = own == ACCESSORS_UNSAID ? usual : own;
        if (wanted <= ACCESSORS_NONE || type_is_empty_array(field->type))
            continue;
        if (!is_open) {
            rust_separate(e);
            BLOCK_OPEN(e, rust_impl_heading(e, decl, NULL));
        }
        is_open = true;
        write_accessor(e, field, slot->name, wanted == ACCESSORS_UNSAFE, false);
        if (wanted != ACCESSORS_GETTER)
            write_accessor(e, field, slot->name, wanted == ACCESSORS_UNSAFE, true);
    }
    if (is_open)
        rust_close(e);
}
