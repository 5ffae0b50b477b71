// Checks a body against the rules and the limits in body.h. Each one is checked when it is made and
// whenever it is read from a file, so that no printer needs to.
#include "model/model.h"

typedef struct {
    const Body *body;
    const Signature *signature;
    size_t node_count;
    unsigned loops; // and switches, around the node
} Checker;

static bool is_number(Repr repr)
{
    return repr_is_integer(repr) || repr_is_float(repr);
}

static bool is_scalar(Repr repr)
{
    return is_number(repr) || repr == REPR_ADDRESS;
}

static bool is_wide_integer(Repr repr)
{
    return repr >= REPR_I32 && repr <= REPR_U64;
}

static bool is_unsigned(Repr repr)
{
    return repr_is_integer(repr) && !repr_is_signed(repr);
}

static Repr repr_at(const Node *node, size_t position)
{
    return node_operand(node, position)->repr;
}

static bool holds_type(Repr repr, const Type *type)
{
    Repr wanted;
    return repr_of_type(type, &wanted) && repr == wanted;
}

static bool passes_as(const Node *node, const Type *type)
{
    return holds_type(node->repr, type) && (node->repr != REPR_RECORD || node->kind == NODE_LOAD);
}

static bool is_good_number(const Node *node)
{
    if (!repr_is_integer(node->repr))
        return node->repr == REPR_TRUTH ? node->bits <= 1 : is_scalar(node->repr);
    Integer integer = integer_from(node->bits, false);
    return integer_truncate(integer, repr_bits(node->repr), repr_is_signed(node->repr)).low ==
           node->bits;
}

static bool is_good_access(MemoryOrder order, Repr address, Repr value)
{
    return address == REPR_ADDRESS &&
           (order >= ORDER_RELAXED
                ? is_unsigned(value)
                : is_scalar(value) || (value == REPR_RECORD && order == ORDER_PLAIN));
}

static bool is_good_conversion(Repr from, Repr to)
{
    if (from == REPR_ADDRESS || to == REPR_ADDRESS)
        return from == REPR_U64 || to == REPR_U64;
    return from == REPR_TRUTH ? repr_is_integer(to) : is_number(from) && is_number(to);
}

static bool is_good_arithmetic(const Node *node, bool takes_floats)
{
    bool is_shift = node->kind == NODE_SHIFT_LEFT || node->kind == NODE_SHIFT_RIGHT;
    bool divides = node->kind == NODE_DIVIDE || node->kind == NODE_REMAINDER;
    bool has_variable = false;
    FOR_EACH (operand, node->operands) {
        bool is_second = operand_index == 1;
        if (operand->repr != (is_shift && is_second ? REPR_U32 : node->repr) ||
            (divides && is_second && operand->kind == NODE_NUMBER && !operand->bits))
            return false;
        has_variable |= operand->kind != NODE_NUMBER;
    }
    return has_variable &&
           (is_wide_integer(node->repr) || (takes_floats && repr_is_float(node->repr)));
}

static bool is_good_call(const Node *node)
{
    if (node->decl->kind != DECL_FUNCTION)
        return false;
    const Signature *signature = node->decl->type->function;
    size_t count = signature->params.count;
    if (node->operands.count < count || (node->operands.count > count && !signature->is_variadic))
        return false;
    FOR_EACH (argument, node->operands) {
        bool is_promoted = is_wide_integer(argument->repr) || argument->repr == REPR_F64 ||
                           argument->repr == REPR_ADDRESS;
        if (argument_index < count
                ? !passes_as(argument, signature->params.items[argument_index].type)
                : !is_promoted)
            return false;
    }
    return holds_type(node->repr, signature->result);
}

static bool is_good_indirect_call(const Node *node)
{
    FOR_EACH (operand, node->operands)
        if (!is_scalar(operand->repr))
            return false;
    return node->operands.count && repr_at(node, 0) == REPR_ADDRESS &&
           (node->repr == REPR_VOID || is_scalar(node->repr));
}

static bool is_good_return(const Node *node, const Signature *signature)
{
    if (node->operands.count != 1)
        return !node->operands.count && holds_type(REPR_VOID, signature->result) &&
               !signature->is_noreturn;
    return repr_at(node, 0) != REPR_VOID && passes_as(node_operand(node, 0), signature->result);
}

static bool has_only(const Node *node, size_t first, Repr repr)
{
    for (size_t i = first; i < node->operands.count; i++)
        if (repr_at(node, i) != repr)
            return false;
    return true;
}

static bool is_local(const Checker *c, size_t index, Repr repr)
{
    return index < c->body->locals.count && c->body->locals.items[index].repr == repr;
}

static bool is_first_with_label(const Node *node, const Node *const *label)
{
    FOR_EACH (each, node_cases(node))
        for (const Node *const *other = each->operands.items; (*other)->kind == NODE_NUMBER;
             other++)
            if ((*other)->bits == (*label)->bits)
                return other == label;
    return false;
}

static bool is_good_switch(const Node *node)
{
    if (node->operands.count < 2 || !is_wide_integer(repr_at(node, 0)))
        return false;
    FOR_EACH (each, node_cases(node))
        FOR_EACH (label, node_labels(each))
            if (label->repr != repr_at(node, 0) ||
                !is_first_with_label(node, each->operands.items + label_index))
                return false;
    return true;
}

static bool is_well_typed(const Checker *c, const Node *node)
{
    Repr repr = node->repr, first = node->operands.count ? repr_at(node, 0) : REPR_VOID;
    switch (node->kind) {
    case NODE_NUMBER:
        return is_good_number(node);
    case NODE_TEXT:
        return repr == REPR_ADDRESS && node->text->kind == VALUE_STRING && node->text->string.count;
    case NODE_PARAMETER:
        return node->index < c->signature->params.count &&
               holds_type(repr, c->signature->params.items[node->index].type);
    case NODE_LOCAL:
        return repr != REPR_RECORD && is_local(c, node->index, repr);
    case NODE_STORAGE:
        return repr == REPR_ADDRESS && is_local(c, node->index, REPR_RECORD);
    case NODE_SYMBOL:
        return repr == REPR_ADDRESS && decl_linkage(node->decl);
    case NODE_LOAD:
        return is_good_access(node->order, first, repr);
    case NODE_OFFSET:
        return repr == REPR_ADDRESS && first == repr && repr_at(node, 1) == REPR_I64;
    case NODE_CONVERT:
        return is_good_conversion(first, repr) && node_operand(node, 0)->kind != NODE_NUMBER;
    case NODE_SWAP_BYTES:
    case NODE_LEADING_ZEROS:
    case NODE_TRAILING_ZEROS:
    case NODE_COUNT_ONES:
        return is_unsigned(repr) && is_good_arithmetic(node, false);
    case NODE_NEGATE:
    case NODE_ADD:
    case NODE_SUBTRACT:
    case NODE_MULTIPLY:
    case NODE_DIVIDE:
        return is_good_arithmetic(node, true);
    case NODE_COMPLEMENT:
    case NODE_REMAINDER:
    case NODE_BIT_AND:
    case NODE_BIT_OR:
    case NODE_BIT_XOR:
    case NODE_SHIFT_LEFT:
    case NODE_SHIFT_RIGHT:
        return is_good_arithmetic(node, false);
    case NODE_EQUAL:
    case NODE_NOT_EQUAL:
        return repr == REPR_TRUTH && is_scalar(first) && has_only(node, 1, first);
    case NODE_LESS:
    case NODE_LESS_EQUAL:
    case NODE_GREATER:
    case NODE_GREATER_EQUAL:
        return repr == REPR_TRUTH && is_number(first) && has_only(node, 1, first);
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        return repr == REPR_TRUTH && has_only(node, 0, repr);
    case NODE_SELECT:
        return first == REPR_TRUTH && is_scalar(repr) && has_only(node, 1, repr);
    case NODE_CALL:
        return is_good_call(node);
    case NODE_CALL_ADDRESS:
        return is_good_indirect_call(node);
    case NODE_ATOMIC_ADD:
    case NODE_COMPARE_EXCHANGE:
        return first == REPR_ADDRESS && is_unsigned(repr) && has_only(node, 1, repr);
    case NODE_SET:
        return first != REPR_RECORD && is_local(c, node->index, first);
    case NODE_STORE:
        return is_good_access(node->order, first, repr_at(node, 1)) &&
               (repr_at(node, 1) != REPR_RECORD || node_operand(node, 1)->kind != NODE_LOAD);
    case NODE_COPY:
    case NODE_FILL:
        return first == REPR_ADDRESS && repr_at(node, 2) == REPR_U64 &&
               repr_at(node, 1) == (node->kind == NODE_COPY ? REPR_ADDRESS : REPR_U8);
    case NODE_EVALUATE:
        return first != REPR_RECORD;
    case NODE_IF:
        return first == REPR_TRUTH && node_operand(node, 1)->operands.count;
    case NODE_SWITCH:
        return is_good_switch(node);
    case NODE_CASE:
        return node->operands.count > 1;
    case NODE_BREAK:
        return c->loops > 0;
    case NODE_RETURN:
        return is_good_return(node, c->signature);
    case NODE_BLOCK:
    case NODE_LOOP:
    case NODE_TRAP:
    case NODE_FENCE:
        break;
    }
    return true;
}

static bool is_in_place(const Node *parent, size_t position)
{
    const Node *node = node_operand(parent, position);
    bool is_last = position + 1 == parent->operands.count;
    if (parent->kind == NODE_IF && position > 0)
        return node->kind == NODE_BLOCK;
    if (parent->kind == NODE_SWITCH && !is_last)
        return node->kind == (position ? NODE_CASE : NODE_LOCAL);
    if (parent->kind == NODE_SWITCH || parent->kind == NODE_CASE)
        return node->kind == (is_last ? NODE_BLOCK : NODE_NUMBER);
    bool holds_statements = parent->kind == NODE_BLOCK || parent->kind == NODE_LOOP;
    return node->kind != NODE_BLOCK && node->kind != NODE_CASE &&
           node_is_statement(node) == holds_statements;
}

static const char *node_fault(Checker *c, const Node *node, unsigned statements,
                              unsigned expressions)
{
    bool takes_break = node->kind == NODE_LOOP || node->kind == NODE_SWITCH;
    statements += takes_break || node->kind == NODE_IF || node->kind == NODE_CASE;
    expressions += !node_is_statement(node);
    c->loops += takes_break;
    if (++c->node_count > MOST_BODY_NODES)
        return "more than 20,000 operations";
    if (statements > MOST_STATEMENT_DEPTH || c->loops > MOST_LOOP_DEPTH)
        return "statements that are more than 64 deep, or loops more than 16";
    if (expressions > MOST_EXPRESSION_DEPTH)
        return "an expression that is more than 48 deep";
    int count = node_forms[node->kind].operand_count;
    if (count != ANY_OPERANDS && (size_t)count != node->operands.count)
        return "an operation with the wrong number of operands";
    FOR_EACH (operand, node->operands) {
        const char *fault = is_in_place(node, operand_index)
                                ? node_fault(c, operand, statements, expressions)
                                : "a statement or an expression in the place of the other";
        if (fault)
            return fault;
    }
    c->loops -= takes_break;
    return is_well_typed(c, node) ? NULL : "an operation on the wrong kind of value";
}

static const char *locals_fault(const Body *body)
{
    uint64_t bytes = 0;
    FOR_EACH (local, body->locals) {
        bool is_aligned =
            local.align && local.align <= MOST_STORAGE_ALIGN && !(local.align & (local.align - 1));
        if (local.repr == REPR_VOID || (local.repr == REPR_RECORD && !(local.size && is_aligned)))
            return "a local that is empty, or aligned to more than 64 bytes";
        bytes += local.repr == REPR_RECORD ? local.size : sizeof(uint64_t);
    }
    return bytes > MOST_STORAGE_BYTES ? "more than 64 KiB of locals" : NULL;
}

const char *body_fault(const Body *body, const Signature *signature)
{
    Repr repr;
    bool is_plain = !signature->is_variadic && repr_of_type(signature->result, &repr);
    bool must_leave = is_plain && (repr != REPR_VOID || signature->is_noreturn);
    FOR_EACH (param, signature->params)
        is_plain &= repr_of_type(param.type, &repr);
    if (!is_plain)
        return "a parameter or a result that is not a number, a pointer or a plain record";
    const char *fault = locals_fault(body);
    if (!fault)
        fault = node_fault(&(Checker){body, signature, 0, 0}, body->block, 0, 0);
    if (!fault && (body->block->kind != NODE_BLOCK || (must_leave && !node_leaves(body->block))))
        return "no return at its end";
    return fault;
}
