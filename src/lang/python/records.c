// Records and typedefs.
#include "lang/python/emitter.h"

#include "pass/layout.h"

static bool has_members(const Emitter *e, const Decl *decl)
{
    return decl && decl->kind == DECL_RECORD && !binding_of(e->plan, decl)->layout->is_opaque;
}

static void write_members(Emitter *e, const Decl *decl)
{
    const char **names = binding_of(e->plan, decl)->record.field_names;
    FOR_EACH (field, decl->record.fields) {
        if (!names[field_index])
            continue;
        BUF_CAT(e->out, "\n        (\"", names[field_index], "\", ");
        python_marked_type(e, python_field_type(field));
        buf_puts(e->out, ", ");
        buf_number(e->out, field->is_bitfield ? field->bit_offset : field->bit_offset / 8);
        if (field->is_bitfield)
            buf_printf(e->out, ", %u", field->bit_width);
        buf_puts(e->out, "),");
    }
    buf_puts(e->out, "\n    ");
}

static void write_member_options(Emitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    Strings anonymous = {0};
    bool has_renamed = false;
    FOR_EACH (field, decl->record.fields) {
        const char *name = binding->record.field_names[field_index];
        if (has_members(e, field_anonymous_record(field)))
            LIST_PUSH(e->arena, &anonymous, name);
        if (!field->name || text_equal(field->name, name))
            continue;
        buf_puts(e->out, has_renamed ? ", " : ", c_names={");
        python_string(e->out, field->name);
        BUF_CAT(e->out, ": \"", name, "\"");
        has_renamed = true;
    }
    BUF_CAT(e->out, has_renamed ? "}" : "", anonymous.count ? ", anonymous=" : "");
    if (anonymous.count)
        python_strings(e->out, anonymous);
    if (plan_default(e->plan, decl)) {
        buf_puts(e->out, ", default=lambda: dict(");
        python_members(e, decl, binding->record.default_value, "");
        buf_putc(e->out, ')');
    }
}

void python_end_class(Emitter *e, const Decl *decl, const char *base, bool has_body)
{
    BUF_CAT(e->stub, "class ", name_of(e->plan, decl), "(", base, "):");
    python_document(e, decl, has_body ? "\n" : " ...\n\n");
    buf_puts(e->out, "),\n");
}

void python_record(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    const Layout *layout = binding_of(e->plan, decl)->layout;
    python_start_entry(e, name);
    if (!layout) {
        BUF_CAT(e->out, "lambda: _incomplete(\"", name, "\"",
                python_roles(e, decl).is_stream ? ", is_stream=True" : "");
        python_end_class(e, decl, "_c.Structure", false);
        return;
    }
    buf_printf(e->out, "lambda: _record(\"%s\", %llu, %llu, lambda: [", name,
               (unsigned long long)layout->size, (unsigned long long)layout->align);
    if (has_members(e, decl))
        write_members(e, decl);
    BUF_CAT(e->out, "]", layout->is_union ? ", is_union=True" : "");
    if (layout_align_in_c(e->plan, decl) != layout->align)
        buf_printf(e->out, ", c_align=%llu", (unsigned long long)layout_align_in_c(e->plan, decl));
    if (has_members(e, decl))
        write_member_options(e, decl);
    python_end_class(e, decl, layout->is_union ? "_c.Union" : "_c.Structure", true);
    python_stub_members(e, decl);
}

static void write_handle(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    const Decl *inner = decl->type->resolved ? decl->type->named : NULL;
    python_start_entry(e, name);
    if (inner && python_is_handle(e, inner)) {
        BUF_CAT(e->out, "lambda: _m.", name_of(e->plan, inner), ",\n");
        BUF_CAT(e->stub, name, ": _te.TypeAlias = ", name_of(e->plan, inner), "\n");
        python_document_attribute(e, decl->notes, "");
        return;
    }
    const Type *type = type_resolve(decl->type);
    const char *base = type->kind == TYPE_POINTER ? "_c.c_void_p" : python_scalar_name(type);
    BUF_CAT(e->out, "lambda: _handle(\"", name, "\", ", base);
    python_end_class(e, decl, CONCAT(e->arena, "_Handle, ", base), false);
}

void python_typedef(Emitter *e, const Decl *decl)
{
    if (python_is_handle(e, decl)) {
        write_handle(e, decl);
        return;
    }
    const char *name = name_of(e->plan, decl);
    // Going straight to the end of a chain of typedefs keeps Python's stack shallow.
    const Type *type = typedef_target(e->plan, decl);
    bool is_realigned = python_is_realigned(e, decl);
    python_start_entry(e, name);
    buf_puts(e->out, "lambda: ");
    if (is_realigned)
        BUF_CAT(e->out, "_realigned(\"", name, "\", ");
    python_type(e, type);
    if (is_realigned)
        buf_printf(e->out, ", %llu)", (unsigned long long)decl->alias.align);
    buf_puts(e->out, ",\n");
    BUF_CAT(e->stub, name, ": _te.TypeAlias = ");
    python_hint(e, type, HINT_CLASS);
    buf_putc(e->stub, '\n');
    python_document_attribute(e, decl->notes, "");
}
