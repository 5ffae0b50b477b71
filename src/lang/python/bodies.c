// Inline functions and macros, as the bodies that support/translations.py describes. Python's
// integers have no limit, so each result that could leave its C type is brought back into it.
#include "lang/python/emitter.h"

#include "pass/names.h"

#include <math.h>

// ctypes keeps errno in a place of its own, which can be read and written but has no address.
static bool accesses_errno(const Node *node)
{
    return (node->kind == NODE_LOAD || node->kind == NODE_STORE) &&
           node_locates_errno(node_operand(node, 0));
}

const char *python_refuses_node(const Plan *plan, const Node *node)
{
    (void)plan;
    FOR_EACH (operand, node->operands)
        if (node_locates_errno(operand) && (operand_index || !accesses_errno(node)))
            return "the address of errno";
    return node_is_atomic(node) ? "atomic operations" : NULL;
}

typedef struct {
    Emitter *e;
    const Signature *signature;
    size_t indent;
} Printer;

#define TEXT(p, ...) CONCAT((p)->e->arena, __VA_ARGS__)
#define FORMAT(p, ...) arena_printf((p)->e->arena, __VA_ARGS__)

// Each one binds as tightly as a call does.
static const char *expression(Printer *p, const Node *node);

static const char *operand_at(Printer *p, const Node *node, size_t position)
{
    return expression(p, node_operand(node, position));
}

static const char *code_of(Repr repr)
{
    static const char *const codes[] = {"",  "?", "b", "B", "h", "H", "i",
                                        "I", "q", "Q", "f", "d", "P", "R"};
    return codes[repr];
}

static const char *wrapped(Printer *p, const char *text, Repr repr)
{
    unsigned bits =
        repr == REPR_ADDRESS ? p->e->plan->model->target.pointer_size * 8 : repr_bits(repr);
    unsigned long long mask = UINT64_MAX >> (64 - bits), half = mask / 2 + 1;
    if (repr_is_float(repr))
        return TEXT(p, repr == REPR_F32 ? "single(" : "(", text, ")");
    if (repr_is_signed(repr))
        return FORMAT(p, "(((%s) + %#llx & %#llx) - %#llx)", text, half, mask, half);
    return FORMAT(p, "((%s) & %#llx)", text, mask);
}

static const char *number(Printer *p, const Node *node)
{
    Buf text = buf_new(p->e->arena);
    bool is_negative = repr_is_float(node->repr) ? signbit(node->real)
                                                 : repr_is_signed(node->repr) && node->bits >> 63;
    if (!repr_is_float(node->repr))
        integer_write(&text, integer_from(node->bits, is_negative), is_negative);
    else if (isfinite(node->real))
        real_write(&text, node->real, false);
    else
        BUF_CAT(&text, "float(\"", is_negative ? "-" : "", isinf(node->real) ? "inf" : "nan",
                "\")");
    return is_negative ? TEXT(p, "(", buf_text(&text), ")") : buf_text(&text);
}

static const char *constant_data(Printer *p, const Value *value)
{
    bool is_bytes = value->string.unit_size == 1;
    Buf text = buf_new(p->e->arena);
    BUF_CAT(&text, "text(\"", code_of(repr_of_integer(value->string.unit_size, false)),
            is_bytes ? "\", b\"" : "\", (");
    for (size_t i = 0; i < value->string.count; i++) {
        unsigned unit = value->string.units[i];
        if (is_bytes && unit >= ' ' && unit <= '~' && !is_one_of((char)unit, "\"'\\"))
            buf_putc(&text, (char)unit);
        else
            buf_printf(&text, is_bytes ? "\\x%02x" : "%u, ", unit);
    }
    buf_puts(&text, is_bytes ? "\")" : "))");
    return buf_text(&text);
}

// A string inside the body's own quotes, which are ''' and take backslashes as they are.
static const char *quoted(Printer *p, const char *text)
{
    Buf plain = buf_new(p->e->arena), safe = buf_new(p->e->arena);
    python_string(&plain, text);
    backslash_escape(&safe, buf_text(&plain), "'");
    return buf_text(&safe);
}

static const char *symbol_address(Printer *p, const Decl *decl)
{
    const Plan *plan = p->e->plan;
    const Callee *callee = callee_of(plan, decl);
    if (callee->via == VIA_BODY)
        return TEXT(p, "entry(\"", name_of(plan, decl), "\")");
    return TEXT(p, "symbol(", quoted(p, plan->loading.libraries.items[callee->library].name), ", ",
                quoted(p, callee->symbol), callee->version ? ", " : "",
                callee->version ? quoted(p, callee->version) : "", ")");
}

static const char *passed(Printer *p, const Node *node, const Type *type)
{
    if (node->repr != REPR_RECORD)
        return expression(p, node);
    return FORMAT(p, "ctypes.string_at(%s, %llu)", operand_at(p, node, 0),
                  (unsigned long long)type->size);
}

static const char *call(Printer *p, const Node *node)
{
    bool is_direct = node->kind == NODE_CALL;
    Strings arguments = {0};
    const char *codes = "";
    for (size_t i = !is_direct; i < node->operands.count; i++) {
        const Node *argument = node_operand(node, i);
        const Type *type =
            argument->repr == REPR_RECORD ? node->decl->type->function->params.items[i].type : NULL;
        codes = TEXT(p, codes, code_of(argument->repr));
        LIST_PUSH(p->e->arena, &arguments, passed(p, argument, type));
    }
    const char *target = is_direct ? TEXT(p, "function(\"", name_of(p->e->plan, node->decl), "\"")
                                   : TEXT(p, "function_at(", operand_at(p, node, 0));
    return TEXT(p, target, ", \"", codes, ">", code_of(node->repr), "\")(",
                strings_join(p->e->arena, arguments, ", "), ")");
}

// The place that a load or a store reaches. No address that is used can have wrapped around.
static const char *place(Printer *p, const Node *access, Repr repr)
{
    const Node *address = node_operand(access, 0);
    const char *text = address->kind == NODE_OFFSET
                           ? TEXT(p, operand_at(p, address, 0), " + ", operand_at(p, address, 1))
                           : expression(p, address);
    return TEXT(p, "at_", code_of(repr), "(", text, ").value");
}

static const char *conversion(Printer *p, const Node *node)
{
    Repr from = node_operand(node, 0)->repr, to = node->repr;
    const char *value = operand_at(p, node, 0);
    if (from == REPR_TRUTH)
        return TEXT(p, "(1 if ", value, " else 0)");
    if (repr_is_float(from))
        return wrapped(p, repr_is_float(to) ? value : TEXT(p, "int(", value, ")"), to);
    if (repr_is_float(to))
        return TEXT(p, to == REPR_F32 ? "single_of_integer(" : "float(", value, ")");
    bool always_fits =
        from == REPR_ADDRESS || (to != REPR_ADDRESS && repr_bits(from) < repr_bits(to) &&
                                 (repr_is_signed(to) || !repr_is_signed(from)));
    return always_fits ? value : wrapped(p, value, to);
}

static const char *shift_count(Printer *p, const Node *shift)
{
    const Node *count = node_operand(shift, 1);
    unsigned most = repr_bits(shift->repr) - 1;
    return count->kind == NODE_NUMBER ? FORMAT(p, "%u", (unsigned)count->bits & most)
                                      : FORMAT(p, "(%s & %u)", expression(p, count), most);
}

static const char *operation(Printer *p, const Node *node)
{
    static const struct {
        const char *symbol;
        bool may_overflow;
    } spellings[] = {
        [NODE_NEGATE] = {"-", true},      [NODE_COMPLEMENT] = {"~", true},
        [NODE_ADD] = {"+", true},         [NODE_SUBTRACT] = {"-", true},
        [NODE_MULTIPLY] = {"*", true},    [NODE_DIVIDE] = {"//", false},
        [NODE_REMAINDER] = {"%", false},  [NODE_BIT_AND] = {"&", false},
        [NODE_BIT_OR] = {"|", false},     [NODE_BIT_XOR] = {"^", false},
        [NODE_SHIFT_LEFT] = {"<<", true}, [NODE_SHIFT_RIGHT] = {">>", false},
        [NODE_EQUAL] = {"==", false},     [NODE_NOT_EQUAL] = {"!=", false},
        [NODE_LESS] = {"<", false},       [NODE_LESS_EQUAL] = {"<=", false},
        [NODE_GREATER] = {">", false},    [NODE_GREATER_EQUAL] = {">=", false},
        [NODE_NOT] = {"not ", false},     [NODE_AND] = {"and", false},
        [NODE_OR] = {"or", false},
    };
    const char *symbol = spellings[node->kind].symbol, *left = operand_at(p, node, 0);
    if (!symbol)
        return FORMAT(p, "%s(%s, %u)", node_forms[node->kind].name, left, repr_bits(node->repr));
    bool is_shift = node->kind == NODE_SHIFT_LEFT || node->kind == NODE_SHIFT_RIGHT;
    const char *right = NULL;
    if (node->operands.count == 2)
        right = is_shift ? shift_count(p, node) : operand_at(p, node, 1);
    // Python's own division rounds down, and raises an error for a float zero.
    if (node->kind == NODE_DIVIDE && repr_is_float(node->repr))
        return wrapped(p, TEXT(p, "divide(", left, ", ", right, ")"), node->repr);
    if ((node->kind == NODE_DIVIDE || node->kind == NODE_REMAINDER) && repr_is_signed(node->repr))
        return TEXT(p, node->kind == NODE_DIVIDE ? "quotient(" : "remainder(", left, ", ", right,
                    ")");
    const char *text = right ? TEXT(p, left, " ", symbol, " ", right) : TEXT(p, symbol, left);
    return spellings[node->kind].may_overflow ? wrapped(p, text, node->repr)
                                              : TEXT(p, "(", text, ")");
}

static const char *expression(Printer *p, const Node *node)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return number(p, node);
    case NODE_TEXT:
        return constant_data(p, node->text);
    case NODE_PARAMETER:
        return FORMAT(p, "a%zu", node->index);
    case NODE_LOCAL:
    case NODE_STORAGE:
        return FORMAT(p, "v%zu", node->index);
    case NODE_SYMBOL:
        return symbol_address(p, node->decl);
    case NODE_LOAD:
        return accesses_errno(node) ? "ctypes.get_errno()" : place(p, node, node->repr);
    case NODE_OFFSET:
        return wrapped(p, TEXT(p, operand_at(p, node, 0), " + ", operand_at(p, node, 1)),
                       node->repr);
    case NODE_CONVERT:
        return conversion(p, node);
    case NODE_SELECT:
        return TEXT(p, "(", operand_at(p, node, 1), " if ", operand_at(p, node, 0), " else ",
                    operand_at(p, node, 2), ")");
    case NODE_CALL:
    case NODE_CALL_ADDRESS:
        return call(p, node);
    case NODE_OPERATIONS:
        return operation(p, node);
    case NODE_ATOMIC_ADD: // these two are refused
    case NODE_COMPARE_EXCHANGE:
    case NODE_STATEMENTS:
        break;
    }
    return "";
}

// Statements

#define LINE(p, ...)                                                                               \
    (buf_repeat((p)->e->out, ' ', 4 * (p)->indent), BUF_CAT((p)->e->out, __VA_ARGS__, "\n"))

static void write_statement(Printer *p, const Node *node);

static void write_block(Printer *p, const Node *block)
{
    p->indent++;
    if (!block->operands.count)
        LINE(p, "pass");
    FOR_EACH (statement, block->operands)
        write_statement(p, statement);
    p->indent--;
}

static void write_store(Printer *p, const Node *node)
{
    Repr repr = node_operand(node, 1)->repr;
    if (accesses_errno(node)) {
        LINE(p, "ctypes.set_errno(", operand_at(p, node, 1), ")");
    } else if (repr == REPR_RECORD) {
        LINE(p, "record = ", operand_at(p, node, 1));
        LINE(p, "ctypes.memmove(", operand_at(p, node, 0), ", record, len(record))");
    } else {
        LINE(p, place(p, node, repr), " = ", operand_at(p, node, 1));
    }
}

static void write_branch(Printer *p, const Node *block)
{
    FOR_EACH (statement, block->operands)
        write_statement(p, statement);
    if (!node_leaves(block))
        LINE(p, "break");
}

// A loop that runs once. Python could not compile a long chain of `elif`.
static void write_switch(Printer *p, const Node *node)
{
    LINE(p, "while True:");
    p->indent++;
    FOR_EACH (each, node_cases(node)) {
        Strings labels = {0};
        for (size_t i = 0; i < node_labels(each).count; i++)
            LIST_PUSH(p->e->arena, &labels, operand_at(p, each, i));
        LINE(p, "if ", operand_at(p, node, 0), " in {", strings_join(p->e->arena, labels, ", "),
             "}:");
        p->indent++;
        write_branch(p, node_last(each));
        p->indent--;
    }
    write_branch(p, node_last(node));
    p->indent--;
}

static void write_statement(Printer *p, const Node *node)
{
    switch (node->kind) {
    case NODE_SET:
        LINE(p, FORMAT(p, "v%zu = ", node->index), operand_at(p, node, 0));
        break;
    case NODE_STORE:
        write_store(p, node);
        break;
    case NODE_COPY:
    case NODE_FILL:
        LINE(p, node->kind == NODE_COPY ? "ctypes.memmove(" : "ctypes.memset(",
             operand_at(p, node, 0), ", ", operand_at(p, node, 1), ", ", operand_at(p, node, 2),
             ")");
        break;
    case NODE_EVALUATE:
        LINE(p, operand_at(p, node, 0));
        break;
    case NODE_IF:
        LINE(p, "if ", operand_at(p, node, 0), ":");
        write_block(p, node_operand(node, 1));
        if (node_operand(node, 2)->operands.count) {
            LINE(p, "else:");
            write_block(p, node_operand(node, 2));
        }
        break;
    case NODE_LOOP:
        LINE(p, "while True:");
        write_block(p, node);
        break;
    case NODE_SWITCH:
        write_switch(p, node);
        break;
    case NODE_BREAK:
        LINE(p, "break");
        break;
    case NODE_RETURN:
        LINE(p, "return ",
             node->operands.count ? passed(p, node_operand(node, 0), p->signature->result)
                                  : "None");
        break;
    case NODE_TRAP:
        LINE(p, "os.abort()");
        break;
    case NODE_FENCE: // refused
    case NODE_BLOCK:
    case NODE_CASE:
    case NODE_EXPRESSIONS:
        break;
    }
}

static void write_body(Printer *p, const Body *body)
{
    Buf *out = p->e->out;
    buf_puts(out, "r'''\ndef body(");
    for (size_t i = 0; i < p->signature->params.count; i++)
        buf_printf(out, "%sa%zu", i ? ", " : "", i);
    buf_puts(out, "):\n");
    FOR_EACH (local, body->locals) {
        if (local.repr == REPR_RECORD)
            buf_printf(out, "    room%zu, v%zu = storage(%u, %u)\n", local_index, local_index,
                       local.size, local.align);
        else
            buf_printf(out, "    v%zu = %s\n", local_index,
                       repr_is_float(local.repr) ? "0.0" : "0");
    }
    write_block(p, body->block);
    buf_puts(out, "'''");
}

static void write_code_of_type(Emitter *e, const Type *type)
{
    Repr repr;
    repr_of_type(type, &repr);
    buf_puts(e->out, code_of(repr));
}

void python_translation(Emitter *e, const Callee *callee)
{
    const Signature *signature = callee->decl->type->function;
    const char *name = name_of(e->plan, callee->decl);
    const char **params = names_of_params(e->plan, signature, false);
    python_start_entry(e, name);
    BUF_CAT(e->out, "lambda: _translated(\"", name, "\", ");
    python_prototype(e, signature, false);
    buf_puts(e->out, ", \"");
    for (size_t i = 0; i < signature->params.count; i++)
        BUF_CAT(e->out, i ? " " : "", params[i]);
    buf_puts(e->out, "\", \"");
    FOR_EACH (param, signature->params)
        write_code_of_type(e, param.type);
    buf_putc(e->out, '>');
    write_code_of_type(e, signature->result);
    buf_puts(e->out, "\", ");
    write_body(&(Printer){e, signature, 0}, callee->body);
    python_declare_function(e, callee->decl);
    buf_puts(e->out, "),\n");
}
