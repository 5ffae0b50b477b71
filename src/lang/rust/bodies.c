// Inline functions and macros, as Rust functions. Inside one, every address is a `*mut u8`, and
// values take their declared types only as they enter or leave.
#include "lang/rust/body_demands.h"

#include "pass/translations.h"

#include <math.h>

enum { CONST_EXTERN_SINCE = 62, CONST_POINTERS_SINCE = 83, ADDR_OF_SINCE = 51 };

const char *rust_refuses_node(const Plan *plan, const Node *node)
{
    if (!rust_is_at_least(rust_settings(plan), ADDR_OF_SINCE))
        return "code that needs --rust-target 1.51";
    bool is_variadic = node->kind == NODE_SYMBOL && node->decl->kind == DECL_FUNCTION &&
                       node->decl->type->function->is_variadic;
    return is_variadic && plan->settings->is_dynamic ? "the address of a variadic function" : NULL;
}

// Expressions

typedef struct {
    Emitter *e;
    const Signature *signature;
    BodyNames names;
} Printer;

static const char *expression(Printer *p, const Node *node, bool is_operand);

#define TEXT(p, ...) CONCAT((p)->e->arena, __VA_ARGS__)

static const char *repr_name(Repr repr)
{
    if (repr == REPR_ADDRESS)
        return "*mut u8";
    return repr == REPR_TRUTH ? "bool" : repr_names[repr];
}

static const char *value_at(Printer *p, const Node *node, size_t position)
{
    return expression(p, node_operand(node, position), false);
}

static const char *operand_at(Printer *p, const Node *node, size_t position)
{
    return expression(p, node_operand(node, position), true);
}

static const char *grouped(Printer *p, const char *text, bool is_operand)
{
    return is_operand ? TEXT(p, "(", text, ")") : text;
}

static const char *number(Printer *p, const Node *node, bool is_operand)
{
    const char *type = repr_name(node->repr);
    Buf text = buf_new(p->e->arena);
    if (node->repr == REPR_TRUTH)
        return node->bits ? "true" : "false";
    if (node->repr == REPR_ADDRESS && !node->bits)
        return TEXT(p, p->e->std, "::ptr::null_mut::<u8>()");
    if (repr_is_float(node->repr) && !isfinite(node->real))
        return grouped(p,
                       TEXT(p, signbit(node->real) ? "-" : "", type,
                            isinf(node->real) ? "::INFINITY" : "::NAN"),
                       is_operand);
    if (repr_is_float(node->repr))
        real_write(&text, node->real, node->repr == REPR_F32);
    else
        buf_puts(&text, node_digits(p->e->arena, node));
    bool is_negative = repr_is_float(node->repr) ? signbit(node->real)
                                                 : repr_is_signed(node->repr) && node->bits >> 63;
    BUF_CAT(&text, node->repr == REPR_ADDRESS ? "_usize as " : "_", type);
    return grouped(p, buf_text(&text), is_operand && (is_negative || node->repr == REPR_ADDRESS));
}

static const char *constant_data(Printer *p, const Value *value)
{
    Buf text = buf_new(p->e->arena), *out = p->e->out;
    if (value->string.unit_size == 1) {
        p->e->out = &text;
        buf_putc(&text, 'b');
        rust_bytes(p->e, value->string.units, value->string.count);
        p->e->out = out;
    } else {
        // A borrowed array of literals lasts for ever.
        for (size_t i = 0; i < value->string.count; i++)
            buf_printf(&text, "%s%u_u%u", i ? ", " : "(&[", (unsigned)value->string.units[i],
                       value->string.unit_size * 8);
        buf_puts(&text, "])");
    }
    return TEXT(p, buf_text(&text), ".as_ptr() as *mut u8");
}

// `text` has the declared type, and binds as tightly as a call.
static const char *from_declared(Printer *p, const char *text, const Type *type, Repr repr,
                                 bool is_operand)
{
    switch (rust_crossing(p->e, type)) {
    case CROSS_BY_CAST:
    case CROSS_FROM_BOOL:
        return grouped(p, TEXT(p, text, " as ", repr_name(repr)), is_operand);
    case CROSS_BY_TRANSMUTE:
        return TEXT(p, p->e->std, "::mem::transmute::<_, ", repr_name(repr), ">(", text, ")");
    case CROSS_AS_IT_IS:
        break;
    }
    return text;
}

static const char *to_declared(Printer *p, const Node *node, const Type *type)
{
    switch (rust_crossing(p->e, type)) {
    case CROSS_BY_CAST:
        return TEXT(p, expression(p, node, true), " as _");
    case CROSS_FROM_BOOL:
        return TEXT(p, expression(p, node, true), " != 0");
    case CROSS_BY_TRANSMUTE:
        return TEXT(p, p->e->std, "::mem::transmute(", expression(p, node, false), ")");
    case CROSS_AS_IT_IS:
        break;
    }
    return expression(p, node, false);
}

static const char *symbol_address(Printer *p, const Decl *decl)
{
    const char *name = rust_path(p->e, decl);
    if (decl->kind == DECL_VARIABLE)
        name = callee_of(p->e->plan, decl)->is_looked_up
                   ? TEXT(p, name, "()")
                   : TEXT(p, p->e->std, "::ptr::addr_of!(", name, ")");
    return TEXT(p, name, " as *mut u8");
}

static const char *call(Printer *p, const Node *node, bool is_operand)
{
    const Signature *signature = node->decl->type->function;
    Strings arguments = {0};
    FOR_EACH (argument, node->operands)
        LIST_PUSH(p->e->arena, &arguments,
                  argument_index < signature->params.count
                      ? to_declared(p, argument, signature->params.items[argument_index].type)
                      : expression(p, argument, false));
    const char *text =
        TEXT(p, rust_path(p->e, node->decl), "(", strings_join(p->e->arena, arguments, ", "), ")");
    return from_declared(p, text, signature->result, node->repr, is_operand);
}

static const char *call_address(Printer *p, const Node *node)
{
    Strings types = {0}, arguments = {0};
    for (size_t i = 1; i < node->operands.count; i++) {
        LIST_PUSH(p->e->arena, &types, repr_name(node_operand(node, i)->repr));
        LIST_PUSH(p->e->arena, &arguments, value_at(p, node, i));
    }
    return TEXT(p, p->e->std, "::mem::transmute::<*mut u8, unsafe extern \"C\" fn(",
                strings_join(p->e->arena, types, ", "), ")",
                node->repr == REPR_VOID ? "" : TEXT(p, " -> ", repr_name(node->repr)), ">(",
                value_at(p, node, 0), ")(", strings_join(p->e->arena, arguments, ", "), ")");
}

static const char *atomic_at(Printer *p, const Node *node, Repr repr)
{
    return arena_printf(p->e->arena, "(*%s.cast::<%s::sync::atomic::AtomicU%u>())",
                        operand_at(p, node, 0), p->e->std, repr_bits(repr));
}

static const char *ordering(Printer *p, MemoryOrder order, bool is_load)
{
    const char *const names[] = {[ORDER_RELAXED] = "Relaxed",
                                 [ORDER_ACQUIRE_RELEASE] = is_load ? "Acquire" : "Release",
                                 [ORDER_SEQUENTIAL] = "SeqCst"};
    return TEXT(p, p->e->std, "::sync::atomic::Ordering::", names[order]);
}

static const char *load(Printer *p, const Node *node)
{
    if (node->repr == REPR_RECORD)
        return TEXT(p, p->e->std, "::ptr::read_unaligned(", operand_at(p, node, 0), ".cast())");
    if (node_is_atomic(node))
        return TEXT(p, atomic_at(p, node, node->repr), ".load(", ordering(p, node->order, true),
                    ")");
    return TEXT(p, operand_at(p, node, 0), ".cast::<", repr_name(node->repr),
                node->order == ORDER_VOLATILE ? ">().read_volatile()" : ">().read_unaligned()");
}

static const char *offset(Printer *p, const Node *node)
{
    const Node *bytes = node_operand(node, 1);
    const char *count = bytes->kind == NODE_NUMBER && bytes->bits <= INT16_MAX
                            ? number_text(p->e->arena, bytes->bits)
                            : TEXT(p, expression(p, bytes, true), " as isize");
    return TEXT(p, operand_at(p, node, 0), ".wrapping_offset(", count, ")");
}

static const char *conversion(Printer *p, const Node *node)
{
    bool has_address = node->repr == REPR_ADDRESS || node_operand(node, 0)->repr == REPR_ADDRESS;
    return TEXT(p, operand_at(p, node, 0), has_address ? " as usize as " : " as ",
                repr_name(node->repr));
}

static const char *operation(Printer *p, const Node *node, bool is_operand)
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
    const char *first = operand_at(p, node, 0);
    bool is_binary = node->operands.count == 2;
    if (!method || repr_is_float(node->repr))
        return grouped(p,
                       is_binary ? TEXT(p, first, " ", symbol, " ", operand_at(p, node, 1))
                                 : TEXT(p, symbol, first),
                       is_operand);
    const char *text = TEXT(p, first, ".", method, "(", is_binary ? value_at(p, node, 1) : "", ")");
    bool counts = node->kind >= NODE_LEADING_ZEROS && node->kind <= NODE_COUNT_ONES;
    return counts && node->repr == REPR_U64 ? grouped(p, TEXT(p, text, " as u64"), is_operand)
                                            : text;
}

// An operand is in parentheses unless a method could be called on it.
static const char *expression(Printer *p, const Node *node, bool is_operand)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return number(p, node, is_operand);
    case NODE_TEXT:
        return grouped(p, constant_data(p, node->text), is_operand);
    case NODE_PARAMETER:
        return from_declared(p, p->names.params[node->index],
                             p->signature->params.items[node->index].type, node->repr, is_operand);
    case NODE_LOCAL:
    case NODE_STORAGE:
        return p->names.locals[node->index];
    case NODE_SYMBOL:
        return grouped(p, symbol_address(p, node->decl), is_operand);
    case NODE_LOAD:
        return load(p, node);
    case NODE_OFFSET:
        return offset(p, node);
    case NODE_CONVERT:
        return grouped(p, conversion(p, node), is_operand);
    case NODE_SELECT:
        return grouped(p,
                       TEXT(p, "if ", value_at(p, node, 0), " { ", value_at(p, node, 1),
                            " } else { ", value_at(p, node, 2), " }"),
                       is_operand);
    case NODE_CALL:
        return call(p, node, is_operand);
    case NODE_CALL_ADDRESS:
        return call_address(p, node);
    case NODE_ATOMIC_ADD:
        return TEXT(p, atomic_at(p, node, node->repr), ".fetch_add(", value_at(p, node, 1), ", ",
                    ordering(p, ORDER_SEQUENTIAL, false), ")");
    case NODE_COMPARE_EXCHANGE:
        return TEXT(p, atomic_at(p, node, node->repr), ".compare_exchange(", value_at(p, node, 1),
                    ", ", value_at(p, node, 2), ", ", ordering(p, ORDER_SEQUENTIAL, false), ", ",
                    ordering(p, ORDER_SEQUENTIAL, false), ").unwrap_or_else(", p->e->std,
                    "::convert::identity)");
    case NODE_OPERATIONS:
        return operation(p, node, is_operand);
    case NODE_STATEMENTS:
        break;
    }
    return "";
}

// Statements

static void write_statement(Printer *p, const Node *node, bool is_last);

static void write_block(Printer *p, const Node *block)
{
    p->e->indent += INDENT;
    FOR_EACH (statement, block->operands)
        write_statement(p, statement, false);
    p->e->indent -= INDENT;
}

static void write_store(Printer *p, const Node *node)
{
    Repr repr = node_operand(node, 1)->repr;
    const char *value = value_at(p, node, 1);
    if (repr == REPR_RECORD)
        LINE(p->e, p->e->std, "::ptr::write_unaligned(", operand_at(p, node, 0), ".cast(), ", value,
             ");");
    else if (node_is_atomic(node))
        LINE(p->e, atomic_at(p, node, repr), ".store(", value, ", ",
             ordering(p, node->order, false), ");");
    else
        LINE(p->e, operand_at(p, node, 0), ".cast::<", repr_name(repr),
             node->order == ORDER_VOLATILE ? ">().write_volatile(" : ">().write_unaligned(", value,
             ");");
}

static void write_match(Printer *p, const Node *node)
{
    Emitter *e = p->e;
    LINE(e, "match ", value_at(p, node, 0), " {");
    e->indent += INDENT;
    FOR_EACH (each, node_cases(node)) {
        Strings labels = {0};
        FOR_EACH (label, node_labels(each))
            LIST_PUSH(e->arena, &labels, number(p, label, false));
        LINE(e, strings_join(e->arena, labels, " | "), " => {");
        write_block(p, node_last(each));
        LINE(e, "}");
    }
    LINE(e, "_ => {");
    write_block(p, node_last(node));
    LINE(e, "}");
    e->indent -= INDENT;
    LINE(e, "}");
}

// A break cannot leave a match.
static void write_match_in_loop(Printer *p, const Node *node)
{
    LINE(p->e, "loop {");
    p->e->indent += INDENT;
    write_match(p, node);
    LINE(p->e, "break;");
    p->e->indent -= INDENT;
    LINE(p->e, "}");
}

static void write_statement(Printer *p, const Node *node, bool is_last)
{
    Emitter *e = p->e;
    switch (node->kind) {
    case NODE_SET:
        LINE(e, p->names.locals[node->index], " = ", value_at(p, node, 0), ";");
        break;
    case NODE_STORE:
        write_store(p, node);
        break;
    case NODE_COPY:
    case NODE_FILL:
        LINE(e, operand_at(p, node, 0), node->kind == NODE_COPY ? ".copy_from(" : ".write_bytes(",
             value_at(p, node, 1), ", ", operand_at(p, node, 2), " as usize);");
        break;
    case NODE_EVALUATE:
        LINE(e, node_operand(node, 0)->repr == REPR_VOID ? "" : "let _ = ", value_at(p, node, 0),
             ";");
        break;
    case NODE_IF:
        LINE(e, "if ", value_at(p, node, 0), " {");
        write_block(p, node_operand(node, 1));
        if (node_operand(node, 2)->operands.count)
            LINE(e, "} else {");
        write_block(p, node_operand(node, 2));
        LINE(e, "}");
        break;
    case NODE_LOOP:
        LINE(e, "loop {");
        write_block(p, node);
        LINE(e, "}");
        break;
    case NODE_SWITCH:
        (node_has_break(node) ? write_match_in_loop : write_match)(p, node);
        break;
    case NODE_BREAK:
        LINE(e, "break;");
        break;
    case NODE_RETURN:
        if (node->operands.count)
            LINE(e, is_last ? "" : "return ",
                 to_declared(p, node_operand(node, 0), p->signature->result), is_last ? "" : ";");
        else
            LINE(e, "return;");
        break;
    case NODE_TRAP:
        LINE(e, e->std, "::panic!();");
        break;
    case NODE_FENCE:
        LINE(e, e->std, "::sync::atomic::fence(", ordering(p, ORDER_SEQUENTIAL, false), ");");
        break;
    case NODE_BLOCK:
    case NODE_CASE:
    case NODE_EXPRESSIONS:
        break;
    }
}

static void write_locals(Printer *p, const Body *body)
{
    Emitter *e = p->e;
    FOR_EACH (local, body->locals) {
        const char *name = p->names.locals[local_index];
        if (local.repr != REPR_RECORD) {
            LINE(e, "let mut ", name, " = ", number(p, &(Node){.repr = local.repr}, false), ";");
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
    Printer p = {e, decl->type->function, translation_names(e->plan, callee)};
    Signature signature = rust_signature_to_define(e, p.signature);
    bool is_const = !demands.runs_only_late &&
                    rust_is_at_least(e->rust, demands.needs_new_const ? CONST_POINTERS_SINCE
                                                                      : CONST_EXTERN_SINCE);
    rust_separate(e);
    rust_decl_notes(e, decl);
    if (rust_must_use_result(e, decl))
        LINE(e, "#[must_use]");
    LINE(e, "#[inline]");
    if (!e->is_flat)
        LINE(e, "#[allow(warnings)]");
    ITEM_START(e, is_const ? "pub const " : "pub ", demands.is_unsafe ? "unsafe " : "", "extern \"",
               rust_abi_of(e, decl), "\" fn ", name_of(e->plan, decl));
    rust_finish_with_signature(e, &signature, " {");
    e->indent += INDENT;
    write_locals(&p, callee->body);
    if (demands.has_unsafe_code)
        OPEN(e, "unsafe");
    Nodes statements = callee->body->block->operands;
    FOR_EACH (statement, statements)
        write_statement(&p, statement, statement_index + 1 == statements.count);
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
