// The statements of a translated body, and the function around them.
#include "lang/go/bodies.h"

#define LINE(b, ...) BUF_CAT((b)->e->out, (b)->indent, __VA_ARGS__, "\n")

void go_expose(GoBody *b, const Node *address)
{
    while (address->kind == NODE_OFFSET)
        address = node_operand(address, 0);
    if (address->kind == NODE_STORAGE)
        b->local_uses[address->index].is_exposed = true;
    else if (address->kind == NODE_PARAMETER)
        b->param_uses[address->index].is_exposed = true;
}

// Whether what follows the statement cannot be reached, which go vet would report.
static bool never_falls_through(const Node *node)
{
    if (node->kind == NODE_IF)
        return never_falls_through(node_operand(node, 1)) &&
               never_falls_through(node_operand(node, 2));
    if (node->kind == NODE_LOOP)
        return !node_has_break(node);
    if (node->kind == NODE_SWITCH) {
        FOR_EACH (each, node_cases(node))
            if (!never_falls_through(node_last(each)))
                return false;
        return never_falls_through(node_last(node)) && !node_has_break(node);
    }
    FOR_EACH (statement, node->operands)
        if (node->kind == NODE_BLOCK && never_falls_through(statement))
            return true;
    return node->kind == NODE_RETURN || node->kind == NODE_TRAP || node->kind == NODE_BREAK;
}

static void write_statement(GoBody *b, const Node *node);

static void write_block(GoBody *b, const Node *block)
{
    const char *outer = b->indent;
    b->indent = CONCAT(b->e->arena, outer, "\t");
    FOR_EACH (statement, block->operands) {
        write_statement(b, statement);
        if (never_falls_through(statement))
            break;
    }
    b->indent = outer;
}

static void write_store(GoBody *b, const Node *node)
{
    const Node *address = node_operand(node, 0), *value = node_operand(node, 1);
    if (node->order == ORDER_PLAIN && value->repr != REPR_RECORD) {
        LINE(b, "*(*", go_repr(value->repr), ")(", go_place(b, address, GO_OUTERMOST),
             ") = ", go_expression(b, value, GO_OUTERMOST));
        return;
    }
    const char *helper = node->order == ORDER_VOLATILE ? "storeVolatile(" : "storeAtomic(";
    LINE(b, value->repr == REPR_RECORD ? "storeRecord(" : helper,
         go_place(b, address, GO_OUTERMOST + 1), ", ", go_expression(b, value, GO_OUTERMOST + 1),
         ")");
}

static void write_if(GoBody *b, const Node *node)
{
    LINE(b, "if ", go_expression(b, node_operand(node, 0), GO_OUTERMOST), " {");
    write_block(b, node_operand(node, 1));
    if (node_operand(node, 2)->operands.count) {
        LINE(b, "} else {");
        write_block(b, node_operand(node, 2));
    }
    LINE(b, "}");
}

static void write_switch(GoBody *b, const Node *node)
{
    LINE(b, "switch ", go_expression(b, node_operand(node, 0), GO_OUTERMOST), " {");
    FOR_EACH (each, node_cases(node)) {
        Strings labels = {0};
        FOR_EACH (label, node_labels(each))
            LIST_PUSH(b->e->arena, &labels, go_expression(b, label, GO_OUTERMOST));
        LINE(b, "case ", strings_join(b->e->arena, labels, ", "), ":");
        write_block(b, node_last(each));
    }
    LINE(b, "default:");
    write_block(b, node_last(node));
    LINE(b, "}");
}

static void write_statement(GoBody *b, const Node *node)
{
    const unsigned among_several = GO_OUTERMOST + 1;
    const Node *first = node->operands.count ? node_operand(node, 0) : node;
    switch (node->kind) {
    case NODE_SET:
        b->local_uses[node->index].is_written = true;
        LINE(b, b->locals[node->index], " = ", go_expression(b, first, GO_OUTERMOST));
        break;
    case NODE_STORE:
        write_store(b, node);
        break;
    case NODE_COPY:
    case NODE_FILL:
        LINE(b, node->kind == NODE_COPY ? "copyBytes(" : "fillBytes(",
             go_place(b, first, among_several), ", ",
             (node->kind == NODE_COPY ? go_place : go_expression)(b, node_operand(node, 1),
                                                                  among_several),
             ", ", go_expression(b, node_operand(node, 2), among_several), ")");
        break;
    case NODE_EVALUATE:
        LINE(b, first->repr == REPR_VOID ? "" : "_ = ", go_expression(b, first, GO_OUTERMOST));
        break;
    case NODE_IF:
        write_if(b, node);
        break;
    case NODE_LOOP:
        LINE(b, "for {");
        write_block(b, node);
        LINE(b, "}");
        break;
    case NODE_SWITCH:
        write_switch(b, node);
        break;
    case NODE_BREAK:
        LINE(b, "break");
        break;
    case NODE_RETURN:
        LINE(b, node->operands.count ? "return " : "return",
             node->operands.count ? go_typed(b, first, b->signature->result, GO_OUTERMOST) : "");
        break;
    case NODE_TRAP:
        LINE(b, "panic(\"the C code traps here\")");
        break;
    case NODE_FENCE:
        LINE(b, "memoryFence()");
        break;
    case NODE_EXPRESSIONS:
    case NODE_BLOCK:
    case NODE_CASE:
        break;
    }
}

static void declare_local(GoBody *b, size_t index)
{
    Local local = b->body->locals.items[index];
    const char *name = b->locals[index];
    unsigned words = (local.size + 7) / 8;
    if (local.repr != REPR_RECORD)
        BUF_CAT(b->e->out, "\tvar ", name, " ", go_repr(local.repr), "\n");
    else if (local.align > b->e->plan->model->target.pointer_size)
        buf_printf(b->e->out, "\t%s := alignedCopy([%u]uint64{}, %u)\n", name, words, local.align);
    else
        buf_printf(b->e->out, "\t%s := new([%u]uint64)\n", name, words);
    if (b->local_uses[index].is_exposed)
        BUF_CAT(b->e->out, "\tdefer keep(", name, ")\n");
    else if (!b->local_uses[index].is_read)
        BUF_CAT(b->e->out, "\t_ = ", name, "\n");
}

static void write_function(Emitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const Signature *signature = decl->type->function;
    const Body *body = callee->body;
    BodyNames names = translation_names(e->plan, callee);
    GoBody b = {e,
                signature,
                body,
                names.params,
                names.locals,
                ARENA_ARRAY(e->arena, GoUse, signature->params.count),
                ARENA_ARRAY(e->arena, GoUse, body->locals.count),
                .indent = ""};

    // The statements come first, because they tell what must be declared and kept alive.
    Buf statements = buf_new(e->arena), *out = e->out;
    e->out = &statements;
    write_block(&b, body->block);
    e->out = out;

    BUF_CAT(out, go_signature(e, signature, b.params), " {\n");
    FOR_EACH (param, signature->params)
        if (b.param_uses[param_index].is_exposed && go_holds_pointer(e, param.type))
            BUF_CAT(out, "\tdefer keep(", b.params[param_index], ")\n");
    for (size_t i = 0; i < body->locals.count; i++)
        if (b.local_uses[i].is_read || b.local_uses[i].is_written)
            declare_local(&b, i);
    BUF_CAT(out, buf_text(&statements), "}\n");
}

void go_translations(Emitter *e)
{
    FOR_EACH (callee, e->plan->translations) {
        pieces_start(e->cutter, e->out, callee->decl);
        go_each_form(e, callee, write_function);
    }
}
