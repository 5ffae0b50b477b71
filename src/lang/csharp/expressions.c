// The expressions of a translated body.
#include "lang/csharp/bodies.h"

const char *cs_repr(Repr repr)
{
    static const char *const names[] = {[REPR_VOID] = "void",
                                        [REPR_TRUTH] = "bool",
                                        [REPR_F32] = "float",
                                        [REPR_F64] = "double",
                                        [REPR_ADDRESS] = "byte*"};
    return repr_is_integer(repr) ? cs_integer_type(repr_bits(repr) / 8, repr_is_signed(repr))
                                 : names[repr];
}

const char *cs_volatile_type(Repr repr)
{
    return repr == REPR_ADDRESS ? "nint" : cs_repr(repr);
}

static const char *operand(CsBody *b, const Node *node)
{
    const char *text = cs_expression(b, node);
    bool is_single = node->kind == NODE_LOCAL || node->kind == NODE_PARAMETER ||
                     node->kind == NODE_CONVERT || node->kind == NODE_CALL ||
                     node->kind == NODE_STORAGE ||
                     (node->kind == NODE_NUMBER && !repr_is_float(node->repr) &&
                      !(repr_is_signed(node->repr) && node->bits > INT64_MAX));
    return is_single ? text : CONCAT(b->e->arena, "(", text, ")");
}

static const char *cast(CsBody *b, const char *type, const char *value)
{
    return CONCAT(b->e->arena, "(", type, ")", value);
}

const char *cs_place(CsBody *b, const Node *address, const char *type)
{
    return CONCAT(b->e->arena, "*(", type, "*)", operand(b, address));
}

static const char *number(CsBody *b, const Node *node)
{
    static const char *const suffixes[REPR_RECORD] = {
        [REPR_I32] = "", [REPR_U32] = "u", [REPR_I64] = "L", [REPR_U64] = "UL"};
    if (node->repr == REPR_TRUTH)
        return node->bits ? "true" : "false";
    // C# has a constant for only one NaN.
    if (repr_is_float(node->repr) && node->real != node->real)
        return cast(b, cs_repr(node->repr),
                    arena_printf(b->e->arena,
                                 "global::System.BitConverter.UInt64BitsToDouble(0x%llx)",
                                 (unsigned long long)node->bits));
    if (repr_is_float(node->repr))
        return cs_real(b->e, node->real, node->repr == REPR_F32);
    const char *digits = node_digits(b->e->arena, node);
    return suffixes[node->repr] ? CONCAT(b->e->arena, digits, suffixes[node->repr])
                                : cast(b, cs_repr(node->repr), digits);
}

static const char *text_address(CsBody *b, const Value *text)
{
    const Type unit = {.kind = TYPE_INT, .size = text->string.unit_size, .integer.rank = INT_INT};
    return cast(b, "byte*", cs_address(b->e, text, &(Type){.kind = TYPE_POINTER, .inner = &unit}));
}

static const char *reinterpreted(CsBody *b, const char *from, const char *to, const char *value)
{
    return CONCAT(b->e->arena, "__Memory.Bytes<", from, ", ", to, ">(", value, ", 0)");
}

// The opposite of cs_typed().
static const char *untyped(CsBody *b, const char *value, const Type *type, Repr repr)
{
    if (repr == REPR_VOID || repr == REPR_RECORD)
        return value;
    if (cs_is_bool(type))
        return CONCAT(b->e->arena, "(", value, " ? (byte)1 : (byte)0)");
    const char *name = cs_type(b->e, type);
    if (plan_is_opaque_typedef(b->e->plan, type))
        value = reinterpreted(b, name, cs_volatile_type(repr), value);
    return text_equal(name, cs_repr(repr)) ? value : cast(b, cs_repr(repr), value);
}

const char *cs_typed(CsBody *b, const Node *node, const Type *type)
{
    const char *name = cs_outer_type(b->e, type);
    if (node->kind == NODE_PARAMETER &&
        text_equal(cs_outer_type(b->e, b->signature->params.items[node->index].type), name))
        return b->params[node->index];
    if (node->repr == REPR_RECORD)
        return cs_place(b, node_operand(node, 0), name);
    if (cs_is_bool(type))
        return CONCAT(b->e->arena, operand(b, node), " != 0");
    if (plan_is_opaque_typedef(b->e->plan, type))
        return reinterpreted(b, cs_volatile_type(node->repr), name,
                             cast(b, cs_volatile_type(node->repr), operand(b, node)));
    return text_equal(name, cs_repr(node->repr)) ? cs_expression(b, node)
                                                 : cast(b, name, operand(b, node));
}

static const char *load(CsBody *b, const Node *node)
{
    const Node *address = node_operand(node, 0);
    if (cs_is_saved_errno(b->e->plan, address))
        return "__LastError.Saved";
    if (node->order == ORDER_PLAIN)
        return cs_place(b, address, cs_repr(node->repr));
    return cast(b, cs_repr(node->repr),
                CONCAT(b->e->arena, "global::System.Threading.Volatile.Read(ref ",
                       cs_place(b, address, cs_volatile_type(node->repr)), ")"));
}

static const char *conversion(CsBody *b, const Node *node)
{
    const Node *from = node_operand(node, 0);
    if (from->repr == REPR_TRUTH)
        return cast(b, cs_repr(node->repr),
                    CONCAT(b->e->arena, "(", operand(b, from), " ? 1 : 0)"));
    if (from->repr == REPR_U64 && node->repr == REPR_F32)
        return CONCAT(b->e->arena, "__Machine.ToSingle(", cs_expression(b, from), ")");
    return cast(b, cs_repr(node->repr), operand(b, from));
}

static const char *bit_operation(CsBody *b, const Node *node, const char *method)
{
    return cast(b, cs_repr(node->repr),
                CONCAT(b->e->arena, "global::System.", method, "(",
                       cs_expression(b, node_operand(node, 0)), ")"));
}

static const char *infix(CsBody *b, const Node *node)
{
    bool is_shift = node->kind == NODE_SHIFT_LEFT || node->kind == NODE_SHIFT_RIGHT;
    return CONCAT(b->e->arena, operand(b, node_operand(node, 0)), " ", node_operator(node->kind),
                  is_shift ? " (int)" : " ", operand(b, node_operand(node, 1)));
}

static const char *call(CsBody *b, const Node *node)
{
    CsEmitter *e = b->e;
    const Signature *signature = node->decl->type->function;
    Strings arguments = {0};
    FOR_EACH (argument, node->operands)
        LIST_PUSH(e->arena, &arguments,
                  argument_index < signature->params.count
                      ? cs_typed(b, argument, signature->params.items[argument_index].type)
                      : cs_expression(b, argument));
    return untyped(b,
                   CONCAT(e->arena, cs_raw_name(e, name_of(e->plan, node->decl)), "(",
                          strings_join(e->arena, arguments, ", "), ")"),
                   signature->result, node->repr);
}

static const char *later_operands(CsBody *b, const Node *node)
{
    Strings values = {0};
    for (size_t i = 1; i < node->operands.count; i++)
        LIST_PUSH(b->e->arena, &values, cs_expression(b, node_operand(node, i)));
    return strings_join(b->e->arena, values, ", ");
}

static const char *indirect_call(CsBody *b, const Node *node)
{
    Buf type = buf_new(b->e->arena);
    buf_puts(&type, "delegate* unmanaged[Cdecl]<");
    for (size_t i = 1; i < node->operands.count; i++)
        BUF_CAT(&type, cs_repr(node_operand(node, i)->repr), ", ");
    BUF_CAT(&type, cs_repr(node->repr), ">");
    return CONCAT(b->e->arena, "(", cast(b, buf_text(&type), operand(b, node_operand(node, 0))),
                  ")(", later_operands(b, node), ")");
}

static const char *atomic(CsBody *b, const Node *node, const char *method)
{
    return CONCAT(b->e->arena, "__Machine.", method, "((", cs_repr(node->repr), "*)",
                  operand(b, node_operand(node, 0)), ", ", later_operands(b, node), ")");
}

const char *cs_expression(CsBody *b, const Node *node)
{
    Arena *arena = b->e->arena;
    const Node *first = node->operands.count ? node_operand(node, 0) : node;
    switch (node->kind) {
    case NODE_NUMBER:
        return number(b, node);
    case NODE_TEXT:
        return text_address(b, node->text);
    case NODE_PARAMETER:
        return untyped(b, b->params[node->index], b->signature->params.items[node->index].type,
                       node->repr);
    case NODE_LOCAL:
    case NODE_STORAGE:
        return b->locals[node->index];
    case NODE_SYMBOL:
        return cast(b, "byte*", cs_address_of(b->e, node->decl));
    case NODE_LOAD:
        return load(b, node);
    case NODE_CONVERT:
        return conversion(b, node);
    case NODE_NEGATE: // C# negates no unsigned number
        return CONCAT(arena, repr_is_float(node->repr) ? "-" : "0 - ", operand(b, first));
    case NODE_COMPLEMENT:
        return CONCAT(arena, "~", operand(b, first));
    case NODE_NOT:
        return CONCAT(arena, "!", operand(b, first));
    case NODE_SWAP_BYTES:
        return bit_operation(b, node, "Buffers.Binary.BinaryPrimitives.ReverseEndianness");
    case NODE_LEADING_ZEROS:
        return bit_operation(b, node, "Numerics.BitOperations.LeadingZeroCount");
    case NODE_TRAILING_ZEROS:
        return bit_operation(b, node, "Numerics.BitOperations.TrailingZeroCount");
    case NODE_COUNT_ONES:
        return bit_operation(b, node, "Numerics.BitOperations.PopCount");
    case NODE_INFIXES:
        return infix(b, node);
    case NODE_SELECT:
        return CONCAT(arena, operand(b, first), " ? ", operand(b, node_operand(node, 1)), " : ",
                      operand(b, node_operand(node, 2)));
    case NODE_CALL:
        return call(b, node);
    case NODE_CALL_ADDRESS:
        return indirect_call(b, node);
    case NODE_ATOMIC_ADD:
        return atomic(b, node, "Add");
    case NODE_COMPARE_EXCHANGE:
        return atomic(b, node, "CompareExchange");
    case NODE_STATEMENTS:
        break;
    }
    return NULL;
}
