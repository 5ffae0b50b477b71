#include "model/body.h"

#include "base/text.h"
#include "model/model.h"

const NodeForm node_forms[] = {
#define X(id, name, payload, operand_count) {name, PAYLOAD_##payload, operand_count},
    NODE_KINDS(X)
#undef X
        {0},
};

const char *const repr_names[] = {"void", "truth", "i8",  "u8",  "i16",     "u16",    "i32", "u32",
                                  "i64",  "u64",   "f32", "f64", "address", "record", NULL};

const char *const memory_order_names[] = {"plain",           "volatile",   "relaxed",
                                          "acquire_release", "sequential", NULL};

unsigned repr_bits(Repr repr)
{
    if (repr_is_float(repr))
        return repr == REPR_F32 ? 32 : 64;
    return 8U << (repr - REPR_I8) / 2;
}

Repr repr_of_integer(uint64_t size, bool is_signed)
{
    static const Repr reprs[][2] = {
        {REPR_U8, REPR_I8}, {REPR_U16, REPR_I16}, {REPR_U32, REPR_I32}, {REPR_U64, REPR_I64}};
    return reprs[(size > 1) + (size > 2) + (size > 4)][is_signed];
}

bool repr_of_type(const Type *type, Repr *into)
{
    type = type_resolve(type);
    if (type_integer(type)) {
        *into = repr_of_integer(type->size, type_is_signed(type));
        return type->size <= sizeof(uint64_t);
    }
    if (type->kind == TYPE_FLOAT) {
        *into = type->real == FLOAT_SINGLE ? REPR_F32 : REPR_F64;
        return type->real == FLOAT_SINGLE || type->size == sizeof(double);
    }
    if (type_record(type)) {
        *into = REPR_RECORD;
        return type->size && !type->named->problem.kind;
    }
    *into = type->kind == TYPE_POINTER ? REPR_ADDRESS : REPR_VOID;
    return type->kind == TYPE_POINTER || type->kind == TYPE_VOID;
}

bool node_any(const Node *node, NodeTest *test, void *context)
{
    if (test(context, node))
        return true;
    FOR_EACH (operand, node->operands)
        if (node_any(operand, test, context))
            return true;
    return false;
}

bool node_has_break(const Node *node)
{
    FOR_EACH (inner, node->operands) {
        bool is_branch =
            inner->kind == NODE_IF || inner->kind == NODE_CASE || inner->kind == NODE_BLOCK;
        if (inner->kind == NODE_BREAK || (is_branch && node_has_break(inner)))
            return true;
    }
    return false;
}

static bool switch_leaves(const Node *node)
{
    FOR_EACH (each, node_cases(node))
        if (!node_leaves(node_last(each)))
            return false;
    return node_leaves(node_last(node)) && !node_has_break(node);
}

bool node_leaves(const Node *statement)
{
    NodeKind kind = statement->kind;
    if (kind == NODE_BLOCK)
        return statement->operands.count && node_leaves(node_last(statement));
    return kind == NODE_BREAK || kind == NODE_RETURN || kind == NODE_TRAP ||
           (kind == NODE_LOOP && !node_has_break(statement)) ||
           (kind == NODE_SWITCH && switch_leaves(statement));
}

bool node_is_atomic(const Node *node)
{
    return node->kind == NODE_ATOMIC_ADD || node->kind == NODE_COMPARE_EXCHANGE ||
           node->kind == NODE_FENCE ||
           (node_forms[node->kind].payload == PAYLOAD_ORDER && node->order >= ORDER_RELAXED);
}

const char *node_operator(NodeKind kind)
{
    static const char *const symbols[] = {[NODE_OFFSET] = "+",
                                          [NODE_ADD] = "+",
                                          [NODE_SUBTRACT] = "-",
                                          [NODE_MULTIPLY] = "*",
                                          [NODE_DIVIDE] = "/",
                                          [NODE_REMAINDER] = "%",
                                          [NODE_BIT_AND] = "&",
                                          [NODE_BIT_OR] = "|",
                                          [NODE_BIT_XOR] = "^",
                                          [NODE_SHIFT_LEFT] = "<<",
                                          [NODE_SHIFT_RIGHT] = ">>",
                                          [NODE_EQUAL] = "==",
                                          [NODE_NOT_EQUAL] = "!=",
                                          [NODE_LESS] = "<",
                                          [NODE_LESS_EQUAL] = "<=",
                                          [NODE_GREATER] = ">",
                                          [NODE_GREATER_EQUAL] = ">=",
                                          [NODE_AND] = "&&",
                                          [NODE_OR] = "||"};
    return kind < COUNT(symbols) ? symbols[kind] : NULL;
}

bool node_locates_errno(const Node *node)
{
    static const char *const names[] = {"__errno_location", "__error", "_errno", "__errno", NULL};
    return node->kind == NODE_CALL && text_index(node->decl->name, names) >= 0;
}

static void visit_decls(const Node *node, DeclVisitor *visit, void *context)
{
    if (node_forms[node->kind].payload == PAYLOAD_DECL)
        visit(context, node->decl);
    FOR_EACH (operand, node->operands)
        visit_decls(operand, visit, context);
}

void body_visit_decls(const Body *body, DeclVisitor *visit, void *context)
{
    if (body)
        visit_decls(body->block, visit, context);
}

static bool payloads_equal(const Node *a, const Node *b)
{
    switch (node_forms[a->kind].payload) {
    case PAYLOAD_NUMBER:
        return a->bits == b->bits;
    case PAYLOAD_TEXT:
        return a->text->string.unit_size == b->text->string.unit_size &&
               a->text->string.count == b->text->string.count &&
               memcmp(a->text->string.units, b->text->string.units,
                      a->text->string.count * sizeof(uint32_t)) == 0;
    case PAYLOAD_INDEX:
        return a->index == b->index;
    case PAYLOAD_DECL:
        return text_equal(a->decl->name, b->decl->name);
    case PAYLOAD_ORDER:
        return a->order == b->order;
    case PAYLOAD_NONE:
        break;
    }
    return true;
}

static bool nodes_equal(const Node *a, const Node *b)
{
    if (a->kind != b->kind || a->repr != b->repr || a->operands.count != b->operands.count ||
        !payloads_equal(a, b))
        return false;
    FOR_EACH (operand, a->operands)
        if (!nodes_equal(operand, node_operand(b, operand_index)))
            return false;
    return true;
}

// The tree shows only the address of a record that is a local, and not how large it is.
static bool locals_equal(const Body *a, const Body *b)
{
    if (a->locals.count != b->locals.count)
        return false;
    FOR_EACH (local, a->locals) {
        Local other = b->locals.items[local_index];
        if (local.repr == REPR_RECORD && (local.size != other.size || local.align != other.align))
            return false;
    }
    return true;
}

bool body_equal(const Body *a, const Body *b)
{
    return a && b ? nodes_equal(a->block, b->block) && locals_equal(a, b) : a == b;
}
