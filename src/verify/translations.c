// Runs a translated body on boundary values, and claims that C gives the same results. Only a body
// that is a pure function of integers can be run here, and decided by the compiler without running
// anything. Arguments for which C leaves the result undefined are passed over.
#include "verify/verify.h"

#include "lang/c/declarator.h"

enum { MOST_STEPS = 100000, MOST_CALL_DEPTH = 16 };

typedef struct {
    Arena *arena;
    unsigned steps, depth;
    bool has_given_up;
} Machine;

typedef struct {
    const uint64_t *arguments;
    uint64_t *locals, result;
} Frame;

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_RETURN } Flow;

static uint64_t run_function(Machine *m, const Decl *function, const uint64_t *arguments);

static uint64_t give_up(Machine *m)
{
    m->has_given_up = true;
    return 0;
}

static uint64_t fitted(uint64_t bits, Repr repr)
{
    return integer_truncate(integer_from(bits, false), repr_bits(repr), repr_is_signed(repr)).low;
}

static bool overflows(NodeKind kind, Repr repr, int64_t a, int64_t b)
{
    int64_t exact = 0;
    bool is_too_wide = (kind == NODE_ADD && __builtin_add_overflow(a, b, &exact)) ||
                       (kind == NODE_SUBTRACT && __builtin_sub_overflow(a, b, &exact)) ||
                       (kind == NODE_MULTIPLY && __builtin_mul_overflow(a, b, &exact));
    return repr_is_signed(repr) &&
           (is_too_wide || fitted((uint64_t)exact, repr) != (uint64_t)exact);
}

static uint64_t divide(Machine *m, const Node *node, uint64_t a, uint64_t b)
{
    bool is_signed = repr_is_signed(node->repr);
    if (!b || (b == UINT64_MAX && overflows(NODE_SUBTRACT, node->repr, 0, (int64_t)a)))
        return give_up(m);
    uint64_t quotient = is_signed ? (uint64_t)((int64_t)a / (int64_t)b) : a / b;
    return node->kind == NODE_DIVIDE ? quotient : a - quotient * b;
}

static uint64_t shift(Machine *m, const Node *node, uint64_t a, uint64_t count)
{
    unsigned bits = repr_bits(node->repr);
    bool is_signed = repr_is_signed(node->repr);
    if (count >= bits || (node->kind == NODE_SHIFT_LEFT && is_signed && a >> (bits - 1 - count)))
        return give_up(m);
    if (node->kind == NODE_SHIFT_LEFT)
        return a << count;
    return is_signed ? (uint64_t)((int64_t)a >> count) : a >> count;
}

static uint64_t operate(Machine *m, const Node *node, uint64_t a, uint64_t b)
{
    Repr operands = node_operand(node, 0)->repr;
    bool is_less = repr_is_signed(operands) ? (int64_t)a < (int64_t)b : a < b;
    unsigned spare = repr_is_integer(operands) ? 64 - repr_bits(operands) : 0;
    switch (node->kind) {
    case NODE_NEGATE:
        return overflows(NODE_SUBTRACT, operands, 0, (int64_t)a) ? give_up(m) : -a;
    case NODE_COMPLEMENT:
        return ~a;
    case NODE_SWAP_BYTES:
        return __builtin_bswap64(a) >> spare;
    case NODE_LEADING_ZEROS:
        return a ? (unsigned)__builtin_clzll(a) - spare : give_up(m);
    case NODE_TRAILING_ZEROS:
        return a ? (unsigned)__builtin_ctzll(a) : give_up(m);
    case NODE_COUNT_ONES:
        return (unsigned)__builtin_popcountll(a);
    case NODE_ADD:
    case NODE_SUBTRACT:
    case NODE_MULTIPLY:
        if (overflows(node->kind, operands, (int64_t)a, (int64_t)b))
            return give_up(m);
        return node->kind == NODE_MULTIPLY ? a * b : a + (node->kind == NODE_ADD ? b : -b);
    case NODE_DIVIDE:
    case NODE_REMAINDER:
        return divide(m, node, a, b);
    case NODE_BIT_AND:
        return a & b;
    case NODE_BIT_OR:
        return a | b;
    case NODE_BIT_XOR:
        return a ^ b;
    case NODE_SHIFT_LEFT:
    case NODE_SHIFT_RIGHT:
        return shift(m, node, a, b);
    case NODE_EQUAL:
    case NODE_NOT_EQUAL:
        return (a == b) == (node->kind == NODE_EQUAL);
    case NODE_LESS:
    case NODE_GREATER_EQUAL:
        return is_less == (node->kind == NODE_LESS);
    case NODE_LESS_EQUAL:
    case NODE_GREATER:
        return (is_less || a == b) == (node->kind == NODE_LESS_EQUAL);
    case NODE_NOT:
        return !a;
    case NODE_CONVERT:
        return a;
    default: // it needs memory
        return give_up(m);
    }
}

static uint64_t evaluate(Machine *m, const Frame *frame, const Node *node)
{
    if (m->has_given_up || ++m->steps > MOST_STEPS ||
        (node->repr != REPR_TRUTH && !repr_is_integer(node->repr)))
        return give_up(m);
    if (node->kind == NODE_NUMBER)
        return node->bits;
    if (node->kind == NODE_PARAMETER || node->kind == NODE_LOCAL)
        return node->kind == NODE_LOCAL ? frame->locals[node->index]
                                        : frame->arguments[node->index];
    if (node->kind == NODE_CALL) {
        uint64_t *arguments = ARENA_ARRAY(m->arena, uint64_t, node->operands.count);
        FOR_EACH (operand, node->operands)
            arguments[operand_index] = evaluate(m, frame, operand);
        return run_function(m, node->decl, arguments);
    }
    uint64_t first = evaluate(m, frame, node_operand(node, 0));
    if (node->kind == NODE_SELECT)
        return evaluate(m, frame, node_operand(node, first ? 1 : 2));
    if (node->kind == NODE_AND || node->kind == NODE_OR)
        return first == (node->kind == NODE_OR) ? first : evaluate(m, frame, node_operand(node, 1));
    uint64_t second = node->operands.count > 1 ? evaluate(m, frame, node_operand(node, 1)) : 0;
    uint64_t result = m->has_given_up ? 0 : operate(m, node, first, second);
    return node->repr == REPR_TRUTH ? result : fitted(result, node->repr);
}

static const Node *branch_for(const Node *node, uint64_t value)
{
    FOR_EACH (each, node_cases(node))
        FOR_EACH (label, node_labels(each))
            if (label->bits == value)
                return node_last(each);
    return node_last(node);
}

static Flow execute(Machine *m, Frame *frame, const Node *node)
{
    Flow flow = FLOW_ON;
    if (node->kind == NODE_BLOCK || node->kind == NODE_LOOP) {
        for (size_t i = 0; i < node->operands.count && flow == FLOW_ON; i++)
            flow = execute(m, frame, node_operand(node, i));
        // A compiler need not unroll a loop that goes round again.
        m->has_given_up |= node->kind == NODE_LOOP && flow == FLOW_ON;
        return node->kind == NODE_LOOP && flow == FLOW_BREAK ? FLOW_ON : flow;
    }
    if (node->kind == NODE_BREAK)
        return FLOW_BREAK;
    uint64_t value = node->operands.count ? evaluate(m, frame, node_operand(node, 0)) : give_up(m);
    if (m->has_given_up || node->kind == NODE_RETURN) {
        frame->result = value;
        return FLOW_RETURN;
    }
    if (node->kind == NODE_SET)
        frame->locals[node->index] = value;
    if (node->kind == NODE_SWITCH) {
        flow = execute(m, frame, branch_for(node, value));
        return flow == FLOW_BREAK ? FLOW_ON : flow;
    }
    return node->kind == NODE_IF ? execute(m, frame, node_operand(node, value ? 1 : 2)) : FLOW_ON;
}

static uint64_t run_function(Machine *m, const Decl *function, const uint64_t *arguments)
{
    const Body *body = function->function.body;
    if (!body || m->depth == MOST_CALL_DEPTH)
        return give_up(m);
    Frame frame = {arguments, ARENA_ARRAY(m->arena, uint64_t, body->locals.count), 0};
    m->depth++;
    execute(m, &frame, body->block);
    m->depth--;
    return frame.result;
}

// A number of that repr, as C writes it.
static const char *literal(Arena *arena, uint64_t bits, Repr repr)
{
    return arena_printf(arena, "(__%sINT%u_TYPE__)%#llxULL", repr_is_signed(repr) ? "" : "U",
                        repr_bits(repr), (unsigned long long)bits);
}

static bool integer_repr(const Type *type, Repr *into)
{
    return repr_of_type(type, into) && repr_is_integer(*into);
}

// In C++ the arguments alone may choose another overload, or none.
static const char *overload(Arena *arena, const Decl *function, const char *name)
{
    const char *pointer = c_function_declaration(arena, function->type->function, "(*)", NULL);
    return CONCAT(arena, "static_cast<", pointer, ">(", name, ")");
}

const char *claim_translation(Arena *arena, const Decl *function, const char *name, bool is_cpp)
{
    static const uint64_t values[] = {0,
                                      1,
                                      3,
                                      31,
                                      0xff,
                                      0x8000,
                                      INT32_MAX,
                                      0x80000000,
                                      UINT32_MAX,
                                      INT64_MAX,
                                      UINT64_MAX,
                                      (uint64_t)INT32_MIN,
                                      (uint64_t)INT64_MIN};
    const Signature *signature = function->type->function;
    size_t count = signature->params.count;
    bool has_parentheses =
        !function->is_macro || function->function.macro.is_function_like || count;
    Repr result, repr;
    if (!function->function.body || !integer_repr(signature->result, &result))
        return NULL;
    // A prototype may have given a macro's result another type than its own.
    const Type *integer = type_integer(signature->result);
    const char *conversion =
        integer->kind == TYPE_BOOL ? "!!" : CONCAT(arena, "(", type_keywords(integer), ")");
    if (is_cpp && !function->is_macro)
        name = overload(arena, function, name);
    Strings claims = {0};
    uint64_t *arguments = ARENA_ARRAY(arena, uint64_t, count);
    // First every argument has the same value, and then each has another.
    for (size_t turn = 0; turn < (count ? COUNT(values) * (count > 1 ? 2 : 1) : 1); turn++) {
        Strings texts = {0};
        FOR_EACH (param, signature->params) {
            if (!integer_repr(param.type, &repr))
                return NULL;
            uint64_t value = values[(turn + turn / COUNT(values) * param_index) % COUNT(values)];
            bool is_bool = type_integer(param.type)->kind == TYPE_BOOL;
            arguments[param_index] = is_bool ? value & 1 : fitted(value, repr);
            const char *text = literal(arena, arguments[param_index], repr);
            // C++ makes no enum of a number unless it is told to.
            if (is_cpp && type_enum(param.type))
                text = CONCAT(arena, "(", c_spell(&(CSpelling){.arena = arena}, param.type, ""),
                              ")", text);
            LIST_PUSH(arena, &texts, CONCAT(arena, "(", text, ")"));
        }
        Machine machine = {.arena = arena};
        uint64_t value = run_function(&machine, function, arguments);
        const char *call = has_parentheses
                               ? CONCAT(arena, name, "(", strings_join(arena, texts, ", "), ")")
                               : name;
        if (!machine.has_given_up)
            LIST_PUSH(arena, &claims,
                      CONCAT(arena, conversion, "(", call, ") == ", literal(arena, value, result)));
    }
    return claims.count ? CONCAT(arena, "(", strings_join(arena, claims, " && "), ")") : NULL;
}
