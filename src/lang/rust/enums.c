// Enums, in each of bindgen's styles.
#include "lang/rust/emitter.h"

static const Type *declared_integer(const Emitter *e, const Decl *decl)
{
    const Type *type = plan_passed_type(e->plan, decl->type);
    return rust_newtype_alias(e->plan, type) ? type_resolve(type) : type;
}

// Ends an item with the enum's integer type, and then `ending`.
static void finish_with_integer(Emitter *e, const Decl *decl, const char *ending)
{
    const Type *integer = type_resolve(decl->type);
    if (e->rust->translates_enum_integers && integer->kind == TYPE_INT)
        BUF_CAT(e->out, rust_primitive_integer(integer->size, type_is_signed(integer)), ending,
                "\n");
    else
        rust_finish_with_type(e, declared_integer(e, decl), ending);
    rust_end_item(e);
}

const char *rust_enum_repr(const Decl *decl)
{
    return rust_primitive_integer(decl->type->size, type_is_signed(decl->type));
}

static void write_constant(Emitter *e, const Decl *decl, const Enumerator *enumerator,
                           const char *name, const char *type)
{
    rust_notes(e, enumerator->notes.comment, enumerator->notes.deprecated);
    ITEM_START(e, "pub const ", name, ": ", type, " = ");
    rust_value(e, &(Value){.kind = VALUE_INTEGER, .integer = enumerator->value},
               &(Type){.kind = TYPE_NAMED, .named = decl});
    buf_puts(e->out, ";\n");
    rust_end_item(e);
}

// Writes the constants that are inside the enum's module or its impl block.
static void write_inner_constants(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    bool is_module = style_of(e->plan, decl)->enum_style == ENUM_MODULE, has_impl = false;
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        const Variant *variant = &style_of(e->plan, decl)->variants[enumerator_index];
        if (!variant->name ||
            (style_is_rust_enum(style_of(e->plan, decl)->enum_style) && !variant->repeats))
            continue;
        if (!is_module && !has_impl) {
            rust_separate(e);
            BLOCK_OPEN(e, "impl ", binding->name);
            has_impl = true;
        }
        write_constant(e, decl, enumerator, variant->name, is_module ? "Type" : binding->name);
    }
    if (has_impl)
        rust_close(e);
}

static void write_module(Emitter *e, const Decl *decl)
{
    BLOCK_OPEN(e, "pub mod ", name_of(e->plan, decl));
    ITEM_LINE(e, "use super::*;");
    rust_separate(e);
    ITEM_START(e, "pub type Type = ");
    finish_with_integer(e, decl, ";");
    write_inner_constants(e, decl);
    rust_close(e);
}

static void write_rust_enum(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    LINE(e, "#[repr(", rust_enum_repr(decl), ")]");
    if (style_of(e->plan, decl)->enum_style == ENUM_RUST_NON_EXHAUSTIVE)
        LINE(e, "#[non_exhaustive]");
    rust_type_attributes(e, decl, KIND_ENUM);
    ITEM_OPEN(e, "pub enum ", binding->name);
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        const Variant *variant = &style_of(e->plan, decl)->variants[enumerator_index];
        if (!variant->name || variant->repeats)
            continue;
        rust_notes(e, enumerator->notes.comment, enumerator->notes.deprecated);
        START(e, variant->name, " = ");
        integer_write(e->out, enumerator->value, type_is_signed(decl->type));
        buf_puts(e->out, ",\n");
    }
    rust_close(e);
    write_inner_constants(e, decl);
}

static void write_operator(Emitter *e, const char *name, const char *trait, const char *method,
                           const char *symbol)
{
    const char *other = names_local(e->plan, "other");
    rust_separate(e);
    ITEM_OPEN(e, "impl ", e->std, "::ops::", trait, " for ", name);
    LINE(e, "type Output = Self;");
    rust_separate(e);
    LINE(e, "#[inline]");
    OPEN(e, "fn ", method, "(self, ", other, ": Self) -> Self");
    LINE(e, "Self(self.0 ", symbol, " ", other, ".0)");
    rust_close(e);
    rust_close(e);
    rust_separate(e);
    ITEM_OPEN(e, "impl ", e->std, "::ops::", trait, "Assign for ", name);
    LINE(e, "#[inline]");
    OPEN(e, "fn ", method, "_assign(&mut self, ", other, ": Self)");
    LINE(e, "self.0 ", symbol, "= ", other, ".0;");
    rust_close(e);
    rust_close(e);
}

static void write_newtype(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    LINE(e, "#[repr(transparent)]");
    rust_type_attributes(e, decl, KIND_ENUM);
    ITEM_START(e, "pub struct ", binding->name, "(pub ");
    finish_with_integer(e, decl, ");");
    if (rust_debugs_by_name(e, decl))
        rust_debug_by_name(e, decl);
    write_inner_constants(e, decl);
    EnumStyle style = style_of(e->plan, decl)->enum_style;
    if (style == ENUM_BITFIELD || style == ENUM_BITFIELD_GLOBAL) {
        write_operator(e, binding->name, "BitOr", "bitor", "|");
        write_operator(e, binding->name, "BitAnd", "bitand", "&");
    }
}

void rust_enum(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    rust_separate(e);
    rust_decl_notes(e, decl);
    EnumStyle style = style_of(e->plan, decl)->enum_style;
    if (style == ENUM_CONSTS) {
        ITEM_START(e, "pub type ", binding->name, " = ");
        finish_with_integer(e, decl, ";");
    } else {
        if (style == ENUM_MODULE)
            write_module(e, decl);
        else if (style_is_rust_enum(style))
            write_rust_enum(e, decl);
        else
            write_newtype(e, decl);
        rust_separate(e);
    }
    FOR_EACH (enumerator, decl->enumeration.enumerators)
        if (binding->enumeration.enumerator_names[enumerator_index])
            write_constant(e, decl, enumerator,
                           binding->enumeration.enumerator_names[enumerator_index], binding->name);
    rust_separate(e);
}
