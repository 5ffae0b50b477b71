// Typedefs, as aliases or as newtypes.
#include "lang/rust/emitter.h"

static void write_deref(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    rust_separate(e);
    ITEM_OPEN(e, "impl ", e->std, "::ops::Deref for ", name);
    START(e, "type Target = ");
    rust_finish_with_type(e, decl->type, ";");
    rust_separate(e);
    LINE(e, "#[inline]");
    OPEN(e, "fn deref(&self) -> &Self::Target");
    LINE(e, "&self.0");
    rust_close(e);
    rust_close(e);
    rust_separate(e);
    ITEM_OPEN(e, "impl ", e->std, "::ops::DerefMut for ", name);
    LINE(e, "#[inline]");
    OPEN(e, "fn deref_mut(&mut self) -> &mut Self::Target");
    LINE(e, "&mut self.0");
    rust_close(e);
    rust_close(e);
}

static void write_newtype(Emitter *e, const Decl *decl)
{
    const Field inner = {.name = "0", .type = decl->type};
    rust_separate(e);
    rust_decl_notes(e, decl);
    LINE(e, "#[repr(transparent)]");
    rust_type_attributes(e, decl, KIND_STRUCT);
    ITEM_START(e, "pub struct ", name_of(e->plan, decl), "(");
    Strings attributes = rust_field_attributes(e, decl, &inner, inner.name);
    FOR_EACH (attribute, attributes)
        BUF_CAT(e->out, attribute, " ");
    buf_puts(e->out, rust_visibility_keyword(e, rust_field_visibility(e, decl, &inner)));
    rust_finish_with_type(e, decl->type, ");");
    rust_end_item(e);
    if (style_of(e->plan, decl)->alias_style == ALIAS_NEWTYPE_DEREF)
        write_deref(e, decl);
    rust_separate(e);
}

// Unlike an alias, an import can be called as a newtype's constructor, and lends an enum's
// variants.
static bool is_import(const Emitter *e, const Decl *decl)
{
    const Type *core = typedef_target(e->plan, decl);
    return core->kind == TYPE_NAMED && !style_of(e->plan, decl)->newtype_alias &&
           !plan_leaves_to_user(e->plan, core->named) &&
           style_is_own_type(style_of(e->plan, core->named)->enum_style);
}

bool rust_is_opaque_integer(const Emitter *e, const Decl *decl)
{
    if (typedef_form_of(e->plan, decl) != TYPEDEF_OPAQUE || type_record(decl->type))
        return false;
    const Type *type = type_resolve(decl->type);
    return type->size <= sizeof(uint64_t) && decl->alias.align == type->align &&
           (type->size == type->align || type_integer(type));
}

void rust_typedef(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    rust_override_abi(e, decl->name, decl->type);
    if (style_of(e->plan, decl)->alias_style != ALIAS_PLAIN) {
        write_newtype(e, decl);
        return;
    }
    if (decl->notes.comment)
        rust_separate(e);
    if (binding->layout) {
        rust_decl_notes(e, decl);
        ITEM_LINE(e, "pub type ", binding->name, " = ",
                  rust_primitive_integer(decl->type->size, false), ";");
        return;
    }
    if (is_import(e, decl)) {
        bool is_direct =
            decl->type->kind == TYPE_NAMED && plan_declares(e->plan, decl->type->named);
        const Type *named = is_direct ? decl->type : typedef_target(e->plan, decl);
        bool is_outside = e->is_in_macros || !rust_holds(e, named->named);
        ITEM_LINE(e, "pub use ", is_outside ? "super::" : "self::", rust_path(e, named->named),
                  " as ", binding->name, ";");
        return;
    }
    rust_decl_notes(e, decl);
    ITEM_START(e, "pub type ", binding->name, rust_parameters(e, decl, ""), " = ");
    rust_finish_with_type(e, decl->type, ";");
    rust_end_item(e);
}
