// The statements of a translated body, and the function around them.
#include "lang/rust/bodies.h"

enum { CONST_EXTERN_SINCE = 62, CONST_POINTERS_SINCE = 83 };

static void write_statement(RustBody *b, const Node *node, bool is_last);

static void write_block(RustBody *b, const Node *block)
{
    b->e->indent += INDENT;
    FOR_EACH (statement, block->operands)
        write_statement(b, statement, false);
    b->e->indent -= INDENT;
}

static void write_store(RustBody *b, const Node *node)
{
    Repr repr = node_operand(node, 1)->repr;
    const char *value = rust_value_at(b, node, 1);
    if (repr == REPR_RECORD)
        LINE(b->e, b->e->std, "::ptr::write_unaligned(", rust_operand_at(b, node, 0), ".cast(), ",
             value, ");");
    else if (node_is_atomic(node))
        LINE(b->e, rust_atomic_at(b, node, repr), ".store(", value, ", ",
             rust_ordering(b, node->order, false), ");");
    else
        LINE(b->e, rust_operand_at(b, node, 0), ".cast::<", rust_repr(repr),
             node->order == ORDER_VOLATILE ? ">().write_volatile(" : ">().write_unaligned(", value,
             ");");
}

static void write_match(RustBody *b, const Node *node)
{
    Emitter *e = b->e;
    LINE(e, "match ", rust_value_at(b, node, 0), " {");
    e->indent += INDENT;
    FOR_EACH (each, node_cases(node)) {
        Strings labels = {0};
        FOR_EACH (label, node_labels(each))
            LIST_PUSH(e->arena, &labels, rust_number(b, label, false));
        LINE(e, strings_join(e->arena, labels, " | "), " => {");
        write_block(b, node_last(each));
        LINE(e, "}");
    }
    LINE(e, "_ => {");
    write_block(b, node_last(node));
    LINE(e, "}");
    e->indent -= INDENT;
    LINE(e, "}");
}

// A break cannot leave a match.
static void write_match_in_loop(RustBody *b, const Node *node)
{
    LINE(b->e, "loop {");
    b->e->indent += INDENT;
    write_match(b, node);
    LINE(b->e, "break;");
    b->e->indent -= INDENT;
    LINE(b->e, "}");
}

static void write_statement(RustBody *b, const Node *node, bool is_last)
{
    Emitter *e = b->e;
    switch (node->kind) {
    case NODE_SET:
        LINE(e, b->names.locals[node->index], " = ", rust_value_at(b, node, 0), ";");
        break;
    case NODE_STORE:
        write_store(b, node);
        break;
    case NODE_COPY:
    case NODE_FILL:
        LINE(e, rust_operand_at(b, node, 0),
             node->kind == NODE_COPY ? ".copy_from(" : ".write_bytes(", rust_value_at(b, node, 1),
             ", ", rust_operand_at(b, node, 2), " as usize);");
        break;
    case NODE_EVALUATE:
        LINE(e,
             node_operand(node, 0)->repr == REPR_VOID ? "" : "let _ = ", rust_value_at(b, node, 0),
             ";");
        break;
    case NODE_IF:
        LINE(e, "if ", rust_value_at(b, node, 0), " {");
        write_block(b, node_operand(node, 1));
        if (node_operand(node, 2)->operands.count)
            LINE(e, "} else {");
        write_block(b, node_operand(node, 2));
        LINE(e, "}");
        break;
    case NODE_LOOP:
        LINE(e, "loop {");
        write_block(b, node);
        LINE(e, "}");
        break;
    case NODE_SWITCH:
        (node_has_break(node) ? write_match_in_loop : write_match)(b, node);
        break;
    case NODE_BREAK:
        LINE(e, "break;");
        break;
    case NODE_RETURN:
        if (node->operands.count)
            LINE(e, is_last ? "" : "return ",
                 rust_typed(b, node_operand(node, 0), b->signature->result), is_last ? "" : ";");
        else
            LINE(e, "return;");
        break;
    case NODE_TRAP:
        LINE(e, e->std, "::panic!();");
        break;
    case NODE_FENCE:
        LINE(e, e->std, "::sync::atomic::fence(", rust_ordering(b, ORDER_SEQUENTIAL, false), ");");
        break;
    case NODE_BLOCK:
    case NODE_CASE:
    case NODE_EXPRESSIONS:
        break;
    }
}

static void write_locals(RustBody *b, const Body *body)
{
    Emitter *e = b->e;
    FOR_EACH (local, body->locals) {
        const char *name = b->names.locals[local_index];
        if (local.repr != REPR_RECORD) {
            LINE(e, "let mut ", name, " = ", rust_number(b, &(Node){.repr = local.repr}, false),
                 ";");
            continue;
        }
        LINE(e, "let mut ", name, " = ", rust_use_aligned(e, local.align), "([0_u8; ",
             number_text(e->arena, local.size), "]);");
        LINE(e, "let ", name, " = ", name, ".0.as_mut_ptr();");
    }
}

static void write_function(Emitter *e, const Callee *callee, Demands demands)
{
    const Decl *decl = callee->decl;
    RustBody b = {e, decl->type->function, translation_names(e->plan, callee)};
    Signature signature = rust_signature_to_define(e, b.signature);
    bool is_const = !demands.cannot_be_const &&
                    rust_is_at_least(e->rust, demands.needs_new_const ? CONST_POINTERS_SINCE
                                                                      : CONST_EXTERN_SINCE);
    rust_separate(e);
    rust_decl_notes(e, decl);
    rust_must_use_attribute(e, decl);
    LINE(e, "#[inline]");
    if (!e->is_flat)
        LINE(e, "#[allow(warnings)]");
    ITEM_START(e, is_const ? "pub const " : "pub ", demands.is_unsafe ? "unsafe " : "", "extern \"",
               rust_abi_of(e, decl), "\" fn ", name_of(e->plan, decl));
    rust_finish_with_signature(e, &signature, " {");
    e->indent += INDENT;
    write_locals(&b, callee->body);
    if (demands.has_unsafe_code)
        OPEN(e, "unsafe");
    Nodes statements = callee->body->block->operands;
    FOR_EACH (statement, statements)
        write_statement(&b, statement, statement_index + 1 == statements.count);
    if (demands.has_unsafe_code) {
        e->indent -= INDENT;
        LINE(e, "}");
    }
    rust_close(e);
}

void rust_translations(Emitter *e)
{
    const Demands *demands = rust_demands(e);
    FOR_EACH (callee, e->plan->translations)
        if (rust_declares_here(e, callee->decl))
            write_function(e, callee, demands[callee->decl->index]);
}
