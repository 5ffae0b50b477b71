// The expressions of a translated body.
#include "lang/go/bodies.h"

static const Scalar *scalar_of(Repr repr)
{
    static const char letters[] = {
        [REPR_TRUTH] = 'b', [REPR_I8] = 'c',  [REPR_U8] = 'C',  [REPR_I16] = 's',
        [REPR_U16] = 'S',   [REPR_I32] = 'i', [REPR_U32] = 'I', [REPR_I64] = 'l',
        [REPR_U64] = 'L',   [REPR_F32] = 'f', [REPR_F64] = 'd', [REPR_ADDRESS] = 'u'};
    return go_scalar(letters[repr]);
}

const char *go_repr(Repr repr)
{
    return scalar_of(repr)->in_go;
}

static const char *apply(GoBody *b, const char *function, const char *argument)
{
    return CONCAT(b->e->arena, function, "(", argument, ")");
}

static const char *bare_number(GoBody *b, const Node *node)
{
    return repr_is_float(node->repr) ? go_float(b->e, node->real, node->repr == REPR_F32)
                                     : node_digits(b->e->arena, node);
}

static const char *text_place(GoBody *b, const Value *text)
{
    unsigned size = text->string.unit_size;
    bool is_big_endian = b->e->plan->model->target.is_big_endian;
    Buf bytes = buf_new(b->e->arena), out = buf_new(b->e->arena);
    for (size_t i = 0; i < text->string.count; i++)
        for (unsigned byte = 0; byte < size; byte++)
            buf_putc(&bytes,
                     (char)(text->string.units[i] >> 8 * (is_big_endian ? size - 1 - byte : byte)));
    go_quote_bytes(&out, buf_text(&bytes), bytes.length);
    return apply(b, size == 1 ? "literalAt" : "wideLiteralAt", buf_text(&out));
}

static const Type *param_type(const GoBody *b, const Node *parameter)
{
    return b->signature->params.items[parameter->index].type;
}

// Whether the address is in memory that Go may own.
static bool is_rooted(const GoBody *b, const Node *address)
{
    while (address->kind == NODE_OFFSET)
        address = node_operand(address, 0);
    return address->kind == NODE_STORAGE ||
           (address->kind == NODE_PARAMETER && go_is_pointer(b->e, param_type(b, address)));
}

const char *go_place(GoBody *b, const Node *address, unsigned depth)
{
    if (address->kind == NODE_TEXT)
        return text_place(b, address->text);
    if (!is_rooted(b, address))
        return apply(b, "pointerAt", go_expression(b, address, depth));
    if (address->kind == NODE_OFFSET)
        return CONCAT(b->e->arena, "offsetBy(", go_place(b, node_operand(address, 0), depth + 1),
                      ", ", go_expression(b, node_operand(address, 1), depth + 1), ")");
    if (address->kind == NODE_PARAMETER)
        return apply(b, "unsafe.Pointer", b->params[address->index]);
    b->local_uses[address->index].is_read = true;
    return apply(b, "unsafe.Pointer", b->locals[address->index]);
}

// An opaque typedef is a struct in Go, whatever it is in C.
static bool is_opaque(const Emitter *e, const Type *type)
{
    return plan_is_opaque_typedef(e->plan, go_underlying(e, type));
}

static const char *reinterpreted(GoBody *b, const char *type, const char *value)
{
    return apply(b, CONCAT(b->e->arena, "reinterpret[", type, "]"), value);
}

// The opposite of go_typed().
static const char *untyped(GoBody *b, const char *value, const Type *type, Repr repr)
{
    if (repr == REPR_VOID || repr == REPR_RECORD || text_equal(go_type(b->e, type), go_repr(repr)))
        return value;
    if (is_opaque(b->e, type))
        return reinterpreted(b, go_repr(repr), value);
    if (go_underlying(b->e, type)->kind == TYPE_BOOL)
        value = apply(b, "wordOfBool", value);
    else if (go_is_pointer(b->e, type))
        value = apply(b, "unsafe.Pointer", value);
    return apply(b, go_repr(repr), value);
}

const char *go_typed(GoBody *b, const Node *node, const Type *type, unsigned depth)
{
    Arena *arena = b->e->arena;
    const char *name = go_type(b->e, type);
    if (node->kind == NODE_PARAMETER && text_equal(go_type(b->e, param_type(b, node)), name))
        return b->params[node->index];
    if (node->repr == REPR_RECORD)
        return CONCAT(arena, "*(*", name, ")(", go_place(b, node_operand(node, 0), GO_OUTERMOST),
                      ")");
    if (go_is_pointer(b->e, type) && node->kind == NODE_NUMBER && !node->bits)
        return "nil";
    if (go_is_pointer(b->e, type))
        return CONCAT(arena, "(", name, ")(", go_place(b, node, depth), ")");
    const char *value = go_expression(b, node, depth);
    if (is_opaque(b->e, type))
        return reinterpreted(b, name, value);
    if (go_underlying(b->e, type)->kind == TYPE_BOOL)
        return apply(b, "isTrue", value);
    return text_equal(name, go_repr(node->repr)) ? value : apply(b, name, value);
}

// Operators

static bool is_float_product(const Node *node)
{
    return node->kind == NODE_MULTIPLY && repr_is_float(node->repr);
}

static const char *operand(GoBody *b, const Node *node, unsigned depth)
{
    bool is_prefixed = node->kind == NODE_NEGATE || node->kind == NODE_COMPLEMENT ||
                       (node->kind == NODE_LOAD && node->order == ORDER_PLAIN);
    bool is_infix = node->operands.count == 2 && node_operator(node->kind);
    if (!is_prefixed && (!is_infix || is_float_product(node)))
        return go_expression(b, node, depth);
    return apply(b, "", go_expression(b, node, depth > GO_OUTERMOST ? depth - 1 : depth));
}

static const char *infix(GoBody *b, const Node *node, unsigned depth)
{
    const Node *left = node_operand(node, 0), *right = node_operand(node, 1);
    const char *symbol = node_operator(node->kind), *second;
    bool is_shift = node->kind == NODE_SHIFT_LEFT || node->kind == NODE_SHIFT_RIGHT;
    bool is_literal = right->kind == NODE_NUMBER && repr_is_integer(right->repr);
    if (is_literal && is_shift) {
        second = number_text(b->e->arena, right->bits % repr_bits(node->repr));
    } else if (is_literal && right->bits <= INT32_MAX) {
        second = bare_number(b, right);
    } else if (node->kind == NODE_OFFSET) {
        second = apply(b, "byteDistance", go_expression(b, right, depth + 1));
    } else {
        second = operand(b, right, depth + 1);
    }
    const char *space = node->repr == REPR_TRUTH || depth == GO_OUTERMOST ? " " : "";
    const char *text =
        CONCAT(b->e->arena, operand(b, left, depth + 1), space, symbol, space, second);
    // Only a conversion keeps Go from fusing a product with a sum, which rounds differently.
    return is_float_product(node) ? apply(b, go_repr(node->repr), text) : text;
}

static bool may_trap_or_act(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_LOAD || node->kind == NODE_SYMBOL || node->kind == NODE_DIVIDE ||
           node->kind == NODE_REMAINDER || node->kind == NODE_CALL ||
           node->kind == NODE_CALL_ADDRESS || node_is_atomic(node);
}

// Calls a helper with the node's operands. `has_place` says that the first is to be a pointer.
static const char *helper_call(GoBody *b, const char *helper, const Node *node, bool has_place,
                               unsigned depth)
{
    Strings arguments = {0};
    depth += node->operands.count > 1;
    FOR_EACH (each, node->operands)
        LIST_PUSH(b->e->arena, &arguments,
                  (has_place && !each_index ? go_place : go_expression)(b, each, depth));
    return apply(b, helper, strings_join(b->e->arena, arguments, ", "));
}

// Go has no `?:`, so only a function literal can leave one side unevaluated.
static const char *selection(GoBody *b, const Node *node, unsigned depth)
{
    if (!node_any(node_operand(node, 1), may_trap_or_act, NULL) &&
        !node_any(node_operand(node, 2), may_trap_or_act, NULL))
        return helper_call(b, "eitherOf", node, false, depth);
    Arena *arena = b->e->arena;
    const char *outer = b->indent, *inner = CONCAT(arena, outer, "\t");
    b->indent = inner;
    const char *condition = go_expression(b, node_operand(node, 0), GO_OUTERMOST);
    const char *otherwise = go_expression(b, node_operand(node, 2), GO_OUTERMOST);
    b->indent = CONCAT(arena, inner, "\t");
    const char *chosen = go_expression(b, node_operand(node, 1), GO_OUTERMOST);
    b->indent = outer;
    return CONCAT(arena, "func() ", go_repr(node->repr), " {\n", inner, "if ", condition, " {\n",
                  inner, "\treturn ", chosen, "\n", inner, "}\n", inner, "return ", otherwise, "\n",
                  outer, "}()");
}

static const char *load(GoBody *b, const Node *node, unsigned depth)
{
    const char *type = go_repr(node->repr);
    if (node->order == ORDER_PLAIN)
        return CONCAT(b->e->arena, "*(*", type, ")(",
                      go_place(b, node_operand(node, 0), GO_OUTERMOST), ")");
    const char *helper = node->order == ORDER_VOLATILE ? "loadVolatile[" : "loadAtomic[";
    return helper_call(b, CONCAT(b->e->arena, helper, type, "]"), node, true, depth);
}

// Calls

// Goes straight to the engine, so that no address has to pass through a pointer of Go's.
static const char *call_with_words(GoBody *b, const Node *node, const char *symbol, size_t first,
                                   unsigned depth)
{
    Emitter *e = b->e;
    CallShape shape = {0};
    Strings arguments = {0};
    LIST_PUSH(e->arena, &arguments, symbol);
    for (size_t i = first; i < node->operands.count; i++) {
        LIST_PUSH(e->arena, &shape.params, scalar_of(node_operand(node, i)->repr));
        LIST_PUSH(e->arena, &arguments, go_expression(b, node_operand(node, i), depth));
    }
    if (node->repr != REPR_VOID)
        LIST_PUSH(e->arena, &shape.results, scalar_of(node->repr));
    return apply(b, CONCAT(e->arena, "cEngine.", go_use_shape(e, shape)),
                 strings_join(e->arena, arguments, ", "));
}

static const char *indirect_call(GoBody *b, const Node *node, unsigned depth)
{
    depth += node->operands.count > 1;
    const char *target = apply(b, "symbolAt", go_expression(b, node_operand(node, 0), depth));
    return call_with_words(b, node, target, 1, depth);
}

static const char *call(GoBody *b, const Node *node, unsigned depth)
{
    Emitter *e = b->e;
    const Signature *signature = node->decl->type->function;
    if (go_passes_number_as_pointer(e->plan, node))
        return call_with_words(b, node, CONCAT(e->arena, "&", go_symbol_of(e, node->decl)), 0,
                               depth + 1);
    Strings arguments = {0};
    depth += node->operands.count > 1;
    FOR_EACH (argument, node->operands)
        LIST_PUSH(e->arena, &arguments,
                  argument_index < signature->params.count
                      ? go_typed(b, argument, signature->params.items[argument_index].type, depth)
                      : go_expression(b, argument, depth));
    // The result may point into an argument, and outlive the call as a number.
    FOR_EACH (argument, node->operands)
        if (node->repr != REPR_VOID && argument->repr == REPR_ADDRESS)
            go_expose(b, argument);
    return untyped(b,
                   apply(b, go_raw_name(e, name_of(e->plan, node->decl)),
                         strings_join(e->arena, arguments, ", ")),
                   signature->result, node->repr);
}

const char *go_expression(GoBody *b, const Node *node, unsigned depth)
{
    const Node *first = node->operands.count ? node_operand(node, 0) : node;
    switch (node->kind) {
    case NODE_NUMBER:
        if (node->repr == REPR_TRUTH)
            return node->bits ? "true" : "false";
        return apply(b, go_repr(node->repr), bare_number(b, node));
    case NODE_TEXT:
    case NODE_STORAGE:
        go_expose(b, node);
        return apply(b, "uintptr", go_place(b, node, depth));
    case NODE_PARAMETER:
        go_expose(b, node);
        return untyped(b, b->params[node->index], param_type(b, node), node->repr);
    case NODE_LOCAL:
        b->local_uses[node->index].is_read = true;
        return b->locals[node->index];
    case NODE_SYMBOL:
        return go_address_of(b->e, node->decl);
    case NODE_LOAD:
        return load(b, node, depth);
    case NODE_CONVERT:
        return apply(b, go_repr(node->repr),
                     first->repr == REPR_TRUTH ? helper_call(b, "wordOfBool", node, false, depth)
                                               : go_expression(b, first, depth));
    case NODE_NEGATE:
        return CONCAT(b->e->arena, "-", operand(b, first, depth));
    case NODE_COMPLEMENT:
        return CONCAT(b->e->arena, "^", operand(b, first, depth));
    case NODE_NOT:
        return CONCAT(b->e->arena, "!", operand(b, first, depth));
    case NODE_SWAP_BYTES:
        return helper_call(b, "swapBytes", node, false, depth);
    case NODE_LEADING_ZEROS:
        return helper_call(b, "leadingZeros", node, false, depth);
    case NODE_TRAILING_ZEROS:
        return helper_call(b, "trailingZeros", node, false, depth);
    case NODE_COUNT_ONES:
        return helper_call(b, "countOnes", node, false, depth);
    case NODE_INFIXES:
        return infix(b, node, depth);
    case NODE_SELECT:
        return selection(b, node, depth);
    case NODE_CALL:
        return call(b, node, depth);
    case NODE_CALL_ADDRESS:
        return indirect_call(b, node, depth);
    case NODE_ATOMIC_ADD:
        return helper_call(b, "addAtomic", node, true, depth);
    case NODE_COMPARE_EXCHANGE:
        return helper_call(b, "compareExchange", node, true, depth);
    case NODE_STATEMENTS:
        break;
    }
    return NULL;
}
