// The expressions of a translated body.
#include "lang/rust/bodies.h"

#include <math.h>

static const char *expression(RustBody *b, const Node *node, bool is_operand);

#define TEXT(b, ...) CONCAT((b)->e->arena, __VA_ARGS__)

const char *rust_repr(Repr repr)
{
    if (repr == REPR_ADDRESS)
        return "*mut u8";
    return repr == REPR_TRUTH ? "bool" : repr_names[repr];
}

const char *rust_value_at(RustBody *b, const Node *node, size_t position)
{
    return expression(b, node_operand(node, position), false);
}

const char *rust_operand_at(RustBody *b, const Node *node, size_t position)
{
    return expression(b, node_operand(node, position), true);
}

static const char *grouped(RustBody *b, const char *text, bool is_operand)
{
    return is_operand ? TEXT(b, "(", text, ")") : text;
}

const char *rust_number(RustBody *b, const Node *node, bool is_operand)
{
    const char *type = rust_repr(node->repr);
    Buf text = buf_new(b->e->arena);
    if (node->repr == REPR_TRUTH)
        return node->bits ? "true" : "false";
    if (node->repr == REPR_ADDRESS && !node->bits)
        return TEXT(b, b->e->std, "::ptr::null_mut::<u8>()");
    if (repr_is_float(node->repr) && !isfinite(node->real))
        return grouped(b,
                       TEXT(b, signbit(node->real) ? "-" : "", type,
                            isinf(node->real) ? "::INFINITY" : "::NAN"),
                       is_operand);
    if (repr_is_float(node->repr))
        real_write(&text, node->real, node->repr == REPR_F32);
    else
        buf_puts(&text, node_digits(b->e->arena, node));
    bool is_negative = repr_is_float(node->repr) ? signbit(node->real)
                                                 : repr_is_signed(node->repr) && node->bits >> 63;
    BUF_CAT(&text, node->repr == REPR_ADDRESS ? "_usize as " : "_", type);
    return grouped(b, buf_text(&text), is_operand && (is_negative || node->repr == REPR_ADDRESS));
}

static const char *constant_data(RustBody *b, const Value *value)
{
    Buf text = buf_new(b->e->arena), *out = b->e->out;
    if (value->string.unit_size == 1) {
        b->e->out = &text;
        buf_putc(&text, 'b');
        rust_bytes(b->e, value->string.units, value->string.count);
        b->e->out = out;
    } else {
        // A borrowed array of literals lasts for ever.
        for (size_t i = 0; i < value->string.count; i++)
            buf_printf(&text, "%s%u_u%u", i ? ", " : "(&[", (unsigned)value->string.units[i],
                       value->string.unit_size * 8);
        buf_puts(&text, "])");
    }
    return TEXT(b, buf_text(&text), ".as_ptr() as *mut u8");
}

// `text` has the declared type, and binds as tightly as a call.
static const char *untyped(RustBody *b, const char *text, const Type *type, Repr repr,
                           bool is_operand)
{
    switch (rust_conversion_of(b->e, type)) {
    case CONVERT_BY_CAST:
    case CONVERT_BOOL:
        return grouped(b, TEXT(b, text, " as ", rust_repr(repr)), is_operand);
    case CONVERT_BY_TRANSMUTE:
        return TEXT(b, b->e->std, "::mem::transmute::<_, ", rust_repr(repr), ">(", text, ")");
    case CONVERT_NOTHING:
        break;
    }
    return text;
}

const char *rust_typed(RustBody *b, const Node *node, const Type *type)
{
    switch (rust_conversion_of(b->e, type)) {
    case CONVERT_BY_CAST:
        return TEXT(b, expression(b, node, true), " as _");
    case CONVERT_BOOL:
        return TEXT(b, expression(b, node, true), " != 0");
    case CONVERT_BY_TRANSMUTE:
        return TEXT(b, b->e->std, "::mem::transmute(", expression(b, node, false), ")");
    case CONVERT_NOTHING:
        break;
    }
    return expression(b, node, false);
}

static const char *symbol_address(RustBody *b, const Decl *decl)
{
    const char *name = rust_path(b->e, decl);
    if (decl->kind == DECL_VARIABLE)
        name = callee_of(b->e->plan, decl)->is_looked_up
                   ? TEXT(b, name, "()")
                   : TEXT(b, b->e->std, "::ptr::addr_of!(", name, ")");
    return TEXT(b, name, " as *mut u8");
}

static const char *call(RustBody *b, const Node *node, bool is_operand)
{
    const Signature *signature = node->decl->type->function;
    Strings arguments = {0};
    FOR_EACH (argument, node->operands)
        LIST_PUSH(b->e->arena, &arguments,
                  argument_index < signature->params.count
                      ? rust_typed(b, argument, signature->params.items[argument_index].type)
                      : expression(b, argument, false));
    const char *text =
        TEXT(b, rust_path(b->e, node->decl), "(", strings_join(b->e->arena, arguments, ", "), ")");
    return untyped(b, text, signature->result, node->repr, is_operand);
}

static const char *call_address(RustBody *b, const Node *node)
{
    Strings types = {0}, arguments = {0};
    for (size_t i = 1; i < node->operands.count; i++) {
        LIST_PUSH(b->e->arena, &types, rust_repr(node_operand(node, i)->repr));
        LIST_PUSH(b->e->arena, &arguments, rust_value_at(b, node, i));
    }
    return TEXT(b, b->e->std, "::mem::transmute::<*mut u8, unsafe extern \"C\" fn(",
                strings_join(b->e->arena, types, ", "), ")",
                node->repr == REPR_VOID ? "" : TEXT(b, " -> ", rust_repr(node->repr)), ">(",
                rust_value_at(b, node, 0), ")(", strings_join(b->e->arena, arguments, ", "), ")");
}

const char *rust_atomic_at(RustBody *b, const Node *node, Repr repr)
{
    return arena_printf(b->e->arena, "(*%s.cast::<%s::sync::atomic::AtomicU%u>())",
                        rust_operand_at(b, node, 0), b->e->std, repr_bits(repr));
}

const char *rust_ordering(RustBody *b, MemoryOrder order, bool is_load)
{
    const char *const names[] = {[ORDER_RELAXED] = "Relaxed",
                                 [ORDER_ACQUIRE_RELEASE] = is_load ? "Acquire" : "Release",
                                 [ORDER_SEQUENTIAL] = "SeqCst"};
    return TEXT(b, b->e->std, "::sync::atomic::Ordering::", names[order]);
}

static const char *load(RustBody *b, const Node *node)
{
    if (node->repr == REPR_RECORD)
        return TEXT(b, b->e->std, "::ptr::read_unaligned(", rust_operand_at(b, node, 0),
                    ".cast())");
    if (node_is_atomic(node))
        return TEXT(b, rust_atomic_at(b, node, node->repr), ".load(",
                    rust_ordering(b, node->order, true), ")");
    return TEXT(b, rust_operand_at(b, node, 0), ".cast::<", rust_repr(node->repr),
                node->order == ORDER_VOLATILE ? ">().read_volatile()" : ">().read_unaligned()");
}

static const char *offset(RustBody *b, const Node *node)
{
    const Node *bytes = node_operand(node, 1);
    const char *count = bytes->kind == NODE_NUMBER && bytes->bits <= INT16_MAX
                            ? number_text(b->e->arena, bytes->bits)
                            : TEXT(b, expression(b, bytes, true), " as isize");
    return TEXT(b, rust_operand_at(b, node, 0), ".wrapping_offset(", count, ")");
}

static const char *conversion(RustBody *b, const Node *node)
{
    bool has_address = node->repr == REPR_ADDRESS || node_operand(node, 0)->repr == REPR_ADDRESS;
    return TEXT(b, rust_operand_at(b, node, 0), has_address ? " as usize as " : " as ",
                rust_repr(node->repr));
}

static const char *operation(RustBody *b, const Node *node, bool is_operand)
{
    static const struct {
        const char *symbol, *method; // integers use the method, if there is one
    } spellings[] = {
        [NODE_NEGATE] = {"-", "wrapping_neg"},
        [NODE_COMPLEMENT] = {"!", NULL},
        [NODE_SWAP_BYTES] = {NULL, "swap_bytes"},
        [NODE_LEADING_ZEROS] = {NULL, "leading_zeros"},
        [NODE_TRAILING_ZEROS] = {NULL, "trailing_zeros"},
        [NODE_COUNT_ONES] = {NULL, "count_ones"},
        [NODE_ADD] = {"+", "wrapping_add"},
        [NODE_SUBTRACT] = {"-", "wrapping_sub"},
        [NODE_MULTIPLY] = {"*", "wrapping_mul"},
        [NODE_DIVIDE] = {"/", "wrapping_div"},
        [NODE_REMAINDER] = {NULL, "wrapping_rem"},
        [NODE_BIT_AND] = {"&", NULL},
        [NODE_BIT_OR] = {"|", NULL},
        [NODE_BIT_XOR] = {"^", NULL},
        [NODE_SHIFT_LEFT] = {NULL, "wrapping_shl"},
        [NODE_SHIFT_RIGHT] = {NULL, "wrapping_shr"},
        [NODE_EQUAL] = {"==", NULL},
        [NODE_NOT_EQUAL] = {"!=", NULL},
        [NODE_LESS] = {"<", NULL},
        [NODE_LESS_EQUAL] = {"<=", NULL},
        [NODE_GREATER] = {">", NULL},
        [NODE_GREATER_EQUAL] = {">=", NULL},
        [NODE_NOT] = {"!", NULL},
        [NODE_AND] = {"&&", NULL},
        [NODE_OR] = {"||", NULL},
    };
    const char *symbol = spellings[node->kind].symbol, *method = spellings[node->kind].method;
    const char *first = rust_operand_at(b, node, 0);
    bool is_binary = node->operands.count == 2;
    if (!method || repr_is_float(node->repr))
        return grouped(b,
                       is_binary ? TEXT(b, first, " ", symbol, " ", rust_operand_at(b, node, 1))
                                 : TEXT(b, symbol, first),
                       is_operand);
    const char *text =
        TEXT(b, first, ".", method, "(", is_binary ? rust_value_at(b, node, 1) : "", ")");
    bool counts = node->kind >= NODE_LEADING_ZEROS && node->kind <= NODE_COUNT_ONES;
    return counts && node->repr == REPR_U64 ? grouped(b, TEXT(b, text, " as u64"), is_operand)
                                            : text;
}

// An operand is in parentheses unless a method could be called on it.
static const char *expression(RustBody *b, const Node *node, bool is_operand)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return rust_number(b, node, is_operand);
    case NODE_TEXT:
        return grouped(b, constant_data(b, node->text), is_operand);
    case NODE_PARAMETER:
        return untyped(b, b->names.params[node->index],
                       b->signature->params.items[node->index].type, node->repr, is_operand);
    case NODE_LOCAL:
    case NODE_STORAGE:
        return b->names.locals[node->index];
    case NODE_SYMBOL:
        return grouped(b, symbol_address(b, node->decl), is_operand);
    case NODE_LOAD:
        return load(b, node);
    case NODE_OFFSET:
        return offset(b, node);
    case NODE_CONVERT:
        return grouped(b, conversion(b, node), is_operand);
    case NODE_SELECT:
        return grouped(b,
                       TEXT(b, "if ", rust_value_at(b, node, 0), " { ", rust_value_at(b, node, 1),
                            " } else { ", rust_value_at(b, node, 2), " }"),
                       is_operand);
    case NODE_CALL:
        return call(b, node, is_operand);
    case NODE_CALL_ADDRESS:
        return call_address(b, node);
    case NODE_ATOMIC_ADD:
        return TEXT(b, rust_atomic_at(b, node, node->repr), ".fetch_add(",
                    rust_value_at(b, node, 1), ", ", rust_ordering(b, ORDER_SEQUENTIAL, false),
                    ")");
    case NODE_COMPARE_EXCHANGE:
        return TEXT(b, rust_atomic_at(b, node, node->repr), ".compare_exchange(",
                    rust_value_at(b, node, 1), ", ", rust_value_at(b, node, 2), ", ",
                    rust_ordering(b, ORDER_SEQUENTIAL, false), ", ",
                    rust_ordering(b, ORDER_SEQUENTIAL, false), ").unwrap_or_else(", b->e->std,
                    "::convert::identity)");
    case NODE_OPERATIONS:
        return operation(b, node, is_operand);
    case NODE_STATEMENTS:
        break;
    }
    return "";
}
