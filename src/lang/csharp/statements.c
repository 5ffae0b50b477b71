// The statements of a translated body, and the method around them.
#include "lang/csharp/bodies.h"

// A larger body is left to the JIT's own judgement.
enum { MOST_INLINED_NODES = 200 };

static void write_statement(CsBody *b, const Node *node);

static void write_block(CsBody *b, const Node *block)
{
    cs_open(b->e);
    FOR_EACH (statement, block->operands)
        write_statement(b, statement);
    cs_close(b->e);
}

static const char *record_type(CsBody *b, const Node *value)
{
    return cs_type(b->e, value->kind == NODE_CALL ? value->decl->type->function->result
                                                  : b->signature->params.items[value->index].type);
}

static void write_store(CsBody *b, const Node *node)
{
    const Node *address = node_operand(node, 0), *value = node_operand(node, 1);
    const char *text = cs_expression(b, value);
    if (cs_is_saved_errno(b->e->plan, address)) {
        CS_LINE(b->e, "__LastError.Saved = ", text, ";");
    } else if (node->order == ORDER_PLAIN) {
        const char *type =
            value->repr == REPR_RECORD ? record_type(b, value) : cs_repr(value->repr);
        CS_LINE(b->e, cs_place(b, address, type), " = ", text, ";");
    } else {
        const char *type = cs_volatile_type(value->repr);
        CS_LINE(b->e, "global::System.Threading.Volatile.Write(ref ", cs_place(b, address, type),
                ", (", type, ")(", text, "));");
    }
    if (node->order == ORDER_SEQUENTIAL)
        write_statement(b, &(Node){.kind = NODE_FENCE});
}

static void write_section(CsBody *b, const Node *block)
{
    cs_open(b->e);
    FOR_EACH (statement, block->operands)
        write_statement(b, statement);
    if (!node_leaves(block))
        CS_LINE(b->e, "break;");
    cs_close(b->e);
}

static void write_switch(CsBody *b, const Node *node)
{
    CS_LINE(b->e, "switch (", cs_expression(b, node_operand(node, 0)), ")");
    cs_open(b->e);
    FOR_EACH (each, node_cases(node)) {
        FOR_EACH (label, node_labels(each))
            CS_LINE(b->e, "case ", cs_expression(b, label), ":");
        write_section(b, node_last(each));
    }
    CS_LINE(b->e, "default:");
    write_section(b, node_last(node));
    cs_close(b->e);
}

static void write_statement(CsBody *b, const Node *node)
{
    CsEmitter *e = b->e;
    const Node *first = node->operands.count ? node_operand(node, 0) : node;
    switch (node->kind) {
    case NODE_SET:
        CS_LINE(e, b->locals[node->index], " = ", cs_expression(b, first), ";");
        break;
    case NODE_STORE:
        write_store(b, node);
        break;
    case NODE_COPY:
    case NODE_FILL:
        CS_LINE(e, node->kind == NODE_COPY ? "__Machine.Copy(" : "__Machine.Fill(",
                cs_expression(b, first), ", ", cs_expression(b, node_operand(node, 1)), ", ",
                cs_expression(b, node_operand(node, 2)), ");");
        break;
    case NODE_EVALUATE:
        // A discard would assign to a parameter that is called `_`.
        if (first->repr == REPR_VOID)
            CS_LINE(e, cs_expression(b, first), ";");
        else
            CS_LINE(e, "__Machine.Discard(", cs_expression(b, first), ");");
        break;
    case NODE_IF:
        CS_LINE(e, "if (", cs_expression(b, first), ")");
        write_block(b, node_operand(node, 1));
        if (node_operand(node, 2)->operands.count) {
            CS_LINE(e, "else");
            write_block(b, node_operand(node, 2));
        }
        break;
    case NODE_LOOP:
        CS_LINE(e, "while (true)");
        write_block(b, node);
        break;
    case NODE_SWITCH:
        write_switch(b, node);
        break;
    case NODE_BREAK:
        CS_LINE(e, "break;");
        break;
    case NODE_RETURN:
        CS_LINE(e, node->operands.count ? "return " : "return",
                node->operands.count ? cs_typed(b, first, b->signature->result) : "", ";");
        break;
    case NODE_TRAP:
        CS_LINE(e,
                "throw new global::System.InvalidOperationException(\"the C code traps here\");");
        break;
    case NODE_FENCE:
        CS_LINE(e, "global::System.Threading.Interlocked.MemoryBarrier();");
        break;
    case NODE_EXPRESSIONS:
    case NODE_BLOCK:
    case NODE_CASE:
        break;
    }
}

// Returns how the body spells the local, which for storage is its address.
static const char *declare_local(CsEmitter *e, Local local, const char *name)
{
    enum { WORD = sizeof(uint64_t) };
    if (local.repr != REPR_RECORD) {
        CS_LINE(e, cs_repr(local.repr), " ", name, " = default;");
        return name;
    }
    bool is_over_aligned = local.align > e->plan->model->target.pointer_size;
    uint64_t size = align_up(local.size + (is_over_aligned ? local.align : 0), WORD);
    const Type word = {.kind = TYPE_INT, .size = WORD, .integer.rank = INT_LONG_LONG};
    const Type words = {
        .kind = TYPE_ARRAY, .size = size, .array = {.of = &word, .count = size / WORD}};
    CS_LINE(e, cs_type(e, &words), " ", name, " = default;");
    if (is_over_aligned)
        return CONCAT(e->arena, "__Memory.AlignUp((byte*)&", name, ", ", cs_number(e, local.align),
                      ")");
    return CONCAT(e->arena, "(byte*)&", name);
}

static bool exceeds_count(void *context, const Node *node)
{
    (void)node;
    return ++*(size_t *)context > MOST_INLINED_NODES;
}

static void write_method(CsEmitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const Signature *signature = decl->type->function;
    const Body *body = callee->body;
    BodyNames names = translation_names(e->plan, callee);
    CsBody b = {e, signature, body, names.params, names.locals};
    if (!node_any(body->block, exceeds_count, &(size_t){0}))
        CS_LINE(e, "[MethodImpl(MethodImplOptions.AggressiveInlining)]");
    CS_START(e, "public static ", cs_outer_type(e, signature->result), " ",
             cs_name(e, name_of(e->plan, decl)), "(");
    FOR_EACH (param, signature->params) {
        b.params[param_index] = cs_name(e, b.params[param_index]);
        BUF_CAT(e->out, param_index ? ", " : "", cs_outer_type(e, param.type), " ",
                b.params[param_index]);
    }
    buf_puts(e->out, ")\n");
    cs_open(e);
    FOR_EACH (local, body->locals)
        b.locals[local_index] = declare_local(e, local, cs_name(e, b.locals[local_index]));
    CS_LINE(e, "unchecked");
    write_block(&b, body->block);
    cs_close(e);
}

void cs_translations(CsEmitter *e)
{
    if (!e->plan->translations.count)
        return;
    cs_separate(e);
    CS_LINE(e, "// C allows code that is idle or cannot be reached.");
    CS_LINE(e, "#pragma warning disable CS0162, CS0219, CS0652, CS0675, CS1717, CS1718");
    FOR_EACH (callee, e->plan->translations) {
        if (!cs_has_c_shape(e, callee->decl))
            continue;
        cs_separate(e);
        cs_decl_notes(e, callee->decl, NULL);
        write_method(e, callee);
    }
}
