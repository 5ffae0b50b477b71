// Enums and typedefs.
#include "emit/rust/emitter.h"

static void write_enumerators(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    const Type type = {.kind = TYPE_NAMED, .named = decl};
    FOR_EACH (enumerator, decl->enumerators) {
        const char *name = binding->member_names[enumerator_index];
        if (!name)
            continue;
        rust_notes(e, enumerator->notes.comment, enumerator->notes.deprecated);
        START(e, "pub const ", name, ": ", binding->name, " = ");
        rust_value(e, &(Value){.kind = VALUE_INTEGER, .integer = enumerator->value}, &type);
        buf_puts(e->out, ";\n");
    }
}

void rust_enum(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    rust_separate(e);
    rust_decl_notes(e, decl);
    if (binding->enum_style == ENUM_CONSTS) {
        START(e, "pub type ", binding->name, " = ");
        rust_finish_with_type(e, plan_passed_type(e->plan, decl->type), ";");
    } else {
        if (binding->must_use)
            LINE(e, "#[must_use]");
        LINE(e, "#[repr(transparent)]");
        rust_derive(e, decl);
        START(e, "pub struct ", binding->name, "(pub ");
        rust_finish_with_type(e, plan_passed_type(e->plan, decl->type), ");");
        rust_separate(e);
    }
    write_enumerators(e, decl);
    rust_separate(e);
}

void rust_typedef(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    if (decl->notes.comment)
        rust_separate(e);
    // Unlike an alias, an import can be called as the newtype's constructor.
    const Type *core = binding->stands_for;
    bool is_import = core->kind == TYPE_NAMED && !plan_leaves_to_user(e->plan, core->named) &&
                     binding_of(e->plan, core->named)->enum_style != ENUM_CONSTS;
    if (is_import) {
        LINE(e, "pub use self::", name_of(e->plan, core->named), " as ", binding->name, ";");
        return;
    }
    rust_decl_notes(e, decl);
    START(e, "pub type ", binding->name, " = ");
    rust_finish_with_type(e, decl->type, ";");
}
