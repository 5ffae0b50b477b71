// Compile-time checks that rustc lays records out as C does. One table compiles much faster than
// an assertion for each fact.
#include "lang/rust/emitter.h"

static void finish_fact(Emitter *e, uint64_t expected)
{
    buf_number(e->out, expected);
    buf_puts(e->out, "),\n");
    rust_end_item(e);
}

static void write_facts(Emitter *e, const Decl *decl, const Layout *layout)
{
    const char *name = name_of(e->plan, decl);
    bool is_generic = rust_is_generic_instance(e->plan, decl);
    if (is_generic) {
        Buf spelling = buf_new(e->arena), *out = e->out;
        e->out = &spelling;
        rust_write_instance(e, decl);
        e->out = out;
        name = buf_text(&spelling);
    }
    const char *label = name_of(e->plan, decl);
    START(e, "(\"size of ", label, "\", ", rust_std(e, STD_SIZE_OF), "::<", name, ">(), ");
    finish_fact(e, layout->size);
    START(e, "(\"alignment of ", label, "\", ", rust_std(e, STD_ALIGN_OF), "::<", name, ">(), ");
    finish_fact(e, layout->align);
    // repr(C) puts a first member, and all of a union's, at zero. Old Rust has no offset_of.
    FOR_EACH (slot, layout->slots) {
        if (is_generic || slot->kind == SLOT_PADDING || slot->offset == 0 ||
            !rust_is_at_least(e->rust, 77))
            continue;
        START(e, "(\"offset of ", name, ".", slot->name, "\", ", rust_std(e, STD_OFFSET_OF), "!(",
              name, ", ", slot->name, "), ");
        finish_fact(e, slot->offset);
    }
}

void rust_layout_assertions(Emitter *e)
{
    bool is_open = false;
    FOR_EACH (decl, e->plan->model->decls) {
        const Layout *layout = binding_of(e->plan, decl)->layout;
        if (!layout || !plan_declares(e->plan, decl) || !rust_holds(e, decl) ||
            decl->selection.imported_from || decl->generic.is_dependent ||
            style_of(e->plan, decl)->module != e->module)
            continue;
        // The user need not supply a template that only this would name.
        if (rust_is_generic_instance(e->plan, decl) &&
            plan_leaves_to_user(e->plan, decl->generic.instance_of))
            continue;
        if (!is_open) {
            rust_separate(e);
            const Target *target = &e->plan->model->target;
            rust_comment(e,
                         CONCAT(e->arena, "// The build fails here if Rust's layout is not C's on ",
                                target->arch, " ", target_os_names[target->os], "."));
            ITEM_START(e, "const _: () = ", e->support, "::check_layouts(&[\n");
            e->indent += INDENT;
            rust_start_block(e);
            is_open = e->uses[SUPPORT_LAYOUTS] = true;
        }
        write_facts(e, decl, layout);
    }
    if (is_open) {
        e->indent -= INDENT;
        size_t start = e->out->length;
        LINE(e, "]);");
        rust_record_closing(e, start);
    }
}
