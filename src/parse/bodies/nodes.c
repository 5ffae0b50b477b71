// Makes nodes that keep the rules of model/body.h, and adds statements to the current block.
#include "parse/bodies/translator.h"

// A deeper expression is cut, by keeping a part of it in a temporary.
enum { SPILL_DEPTH = MOST_EXPRESSION_DEPTH / 2 };

typedef struct {
    Node node;
    unsigned depth;
    size_t size; // of the whole tree, which may hold a node many times
    bool has_effects;
} MeasuredNode;

static const MeasuredNode *measured(const Node *node)
{
    return (const MeasuredNode *)node;
}

void refuse(Translator *t, const char *construct)
{
    t->problem = PROBLEM_WITH(UNTRANSLATED, construct);
    longjmp(t->on_refusal, 1);
}

static _Noreturn void refuse_type(Translator *t, CXType type)
{
    refuse(t, CONCAT(t->arena, "a value of type '",
                     clang_text(t->scratch, clang.getTypeSpelling(type)), "'"));
}

Repr repr_of(Translator *t, CXType type)
{
    type = clang.getCanonicalType(type);
    if (type.kind == CXType_Enum)
        return repr_of(t, clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type)));
    if (type.kind == CXType_Atomic)
        return repr_of(t, clang.Type_getValueType(type));
    if (type.kind == CXType_Void || type.kind == CXType_Record)
        return type.kind == CXType_Void ? REPR_VOID : REPR_RECORD;
    uint64_t size = (uint64_t)clang.Type_getSizeOf(type);
    if (type.kind == CXType_Pointer ? size == t->reader->unit->target.pointer_size &&
                                          !clang.getAddressSpace(pointee_of(type))
                                    : is_pointer(type))
        return REPR_ADDRESS;
    if (type.kind >= CXType_Bool && type.kind <= CXType_LongLong && size <= sizeof(uint64_t))
        return repr_of_integer(size, type.kind >= CXType_Char_S);
    if (type.kind >= CXType_Float && type.kind <= CXType_LongDouble && size <= sizeof(double))
        return size == sizeof(float) ? REPR_F32 : REPR_F64;
    refuse_type(t, type);
}

uint64_t size_of(Translator *t, CXType type)
{
    type = clang.getCanonicalType(type);
    if (type.kind == CXType_Void || type.kind == CXType_FunctionProto)
        return 1;
    long long size = clang.Type_getSizeOf(type);
    if (size < 0 || layout_is_disputed(t->reader, type) ||
        (t->reader->unit->is_cpp && !clang.isPODType(type)))
        refuse_type(t, type);
    return (uint64_t)size;
}

static bool is_effect(const Node *node)
{
    return node->kind == NODE_CALL || node->kind == NODE_CALL_ADDRESS || node_is_atomic(node) ||
           (node->kind == NODE_LOAD && node->order != ORDER_PLAIN);
}

const Node *make_node(Translator *t, Node head, size_t count, const Node *const *operands)
{
    MeasuredNode *made = ARENA_NEW(t->arena, MeasuredNode);
    *made = (MeasuredNode){head, 1, 1, is_effect(&head)};
    if (count)
        LIST_RESERVE(t->arena, &made->node.operands, count);
    for (size_t i = 0; i < count; i++) {
        if (!operands[i])
            refuse(t, "the value of a void expression");
        const MeasuredNode *operand = measured(operands[i]);
        LIST_PUSH(t->arena, &made->node.operands, operands[i]);
        made->depth = operand->depth >= made->depth ? operand->depth + 1 : made->depth;
        made->size += operand->size;
        made->has_effects |= operand->has_effects;
    }
    if (made->size > MOST_BODY_NODES)
        refuse(t, "more than 20,000 operations");
    bool can_spill = head.repr != REPR_VOID && head.repr != REPR_RECORD;
    return made->depth > SPILL_DEPTH && can_spill ? snapshot(t, &made->node) : &made->node;
}

size_t tree_size(const Node *node)
{
    return measured(node)->size;
}

static bool has_effects(const Node *value)
{
    return measured(value)->has_effects;
}

const Node *make_number(Translator *t, Repr repr, uint64_t bits)
{
    Node head = HEAD(NUMBER, .repr = repr, .bits = bits);
    unsigned width = repr == REPR_ADDRESS ? t->reader->unit->target.pointer_size * 8 : 0;
    if (repr_is_float(repr))
        head.real = (double)bits;
    else if (repr != REPR_TRUTH)
        head.bits = integer_truncate(integer_from(bits, false), width ? width : repr_bits(repr),
                                     repr_is_signed(repr))
                        .low;
    return make_node(t, head, 0, NULL);
}

const Node *make_unary(Translator *t, NodeKind kind, const Node *operand)
{
    if (kind == NODE_NOT && operand->kind == NODE_NUMBER)
        return make_number(t, REPR_TRUTH, !operand->bits);
    if (kind == NODE_NOT && operand->kind == NODE_NOT)
        return node_operand(operand, 0);
    if (kind == NODE_NOT && (operand->kind == NODE_EQUAL || operand->kind == NODE_NOT_EQUAL))
        return make_binary(t, operand->kind == NODE_EQUAL ? NODE_NOT_EQUAL : NODE_EQUAL,
                           node_operand(operand, 0), node_operand(operand, 1));
    if (operand->kind == NODE_NUMBER)
        operand = snapshot(t, operand);
    return MAKE(t, ((Node){.kind = kind, .repr = operand->repr}), operand);
}

static bool is_zero(const Node *node)
{
    return node->kind == NODE_NUMBER && (repr_is_float(node->repr) ? node->real == 0 : !node->bits);
}

const Node *make_binary(Translator *t, NodeKind kind, const Node *left, const Node *right)
{
    bool is_shift = kind == NODE_SHIFT_LEFT || kind == NODE_SHIFT_RIGHT;
    bool is_test = kind >= NODE_EQUAL;
    right = make_conversion(t, right, is_shift ? REPR_U32 : left->repr);
    if (is_shift && is_zero(right))
        return left;
    if (left->repr == REPR_ADDRESS && kind >= NODE_LESS) {
        left = make_conversion(t, left, REPR_U64);
        right = make_conversion(t, right, REPR_U64);
    }
    // Some compilers work these out as they would constants, and reject an overflow.
    if (right->kind == NODE_NUMBER &&
        (left->kind == NODE_NUMBER ||
         ((kind == NODE_DIVIDE || kind == NODE_REMAINDER) && is_zero(right))))
        right = snapshot(t, right);
    return MAKE(t, ((Node){.kind = kind, .repr = is_test ? REPR_TRUTH : left->repr}), left, right);
}

const Node *make_with(Translator *t, NodeKind kind, const Node *left, uint64_t right)
{
    return make_binary(t, kind, left, make_number(t, left->repr, right));
}

const Node *make_offset(Translator *t, const Node *address, const Node *bytes)
{
    if (bytes->kind == NODE_NUMBER && address->kind == NODE_NUMBER)
        return make_number(t, REPR_ADDRESS, address->bits + bytes->bits);
    if (bytes->kind == NODE_NUMBER && address->kind == NODE_OFFSET &&
        node_operand(address, 1)->kind == NODE_NUMBER)
        return make_offset_by(t, node_operand(address, 0),
                              node_operand(address, 1)->bits + bytes->bits);
    return is_zero(bytes) ? address : MAKE(t, HEAD(OFFSET, .repr = REPR_ADDRESS), address, bytes);
}

const Node *make_offset_by(Translator *t, const Node *address, uint64_t bytes)
{
    return make_offset(t, address, make_number(t, REPR_I64, bytes));
}

const Node *make_conversion(Translator *t, const Node *value, Repr repr)
{
    if (!value)
        refuse(t, "the value of a void expression");
    if (value->repr == repr)
        return value;
    if (value->kind == NODE_CONVERT && node_operand(value, 0)->repr == REPR_TRUTH &&
        (repr == REPR_TRUTH || repr_is_integer(repr)))
        return make_conversion(t, node_operand(value, 0), repr);
    if (value->kind == NODE_NUMBER && repr == REPR_TRUTH)
        return make_number(t, repr, !is_zero(value));
    if (repr == REPR_TRUTH)
        return make_with(t, NODE_NOT_EQUAL, value, 0);
    if (value->kind == NODE_NUMBER && !repr_is_float(value->repr) && !repr_is_float(repr))
        return make_number(t, repr, value->bits);
    if ((value->repr == REPR_ADDRESS && repr != REPR_U64) ||
        (repr == REPR_ADDRESS && value->repr != REPR_U64) ||
        (value->repr == REPR_TRUTH && repr_is_float(repr)))
        return make_conversion(t, make_conversion(t, value, REPR_U64), repr);
    return MAKE(t, HEAD(CONVERT, .repr = repr),
                value->kind == NODE_NUMBER ? snapshot(t, value) : value);
}

const Node *convert_to_type(Translator *t, const Node *value, CXType type)
{
    Repr repr = repr_of(t, type);
    if (repr == REPR_VOID) {
        discard(t, value);
        return NULL;
    }
    type = clang.getCanonicalType(type);
    if (type.kind == CXType_Atomic)
        type = clang.getCanonicalType(clang.Type_getValueType(type));
    if (type.kind == CXType_Bool)
        value = make_conversion(t, value, REPR_TRUTH);
    return make_conversion(t, value, repr == REPR_RECORD ? REPR_ADDRESS : repr);
}

// Locals

const Node *new_local(Translator *t, const char *name, Repr repr)
{
    LIST_PUSH(t->arena, &t->body->locals, ((Local){.name = name, .repr = repr}));
    return make_node(t, HEAD(LOCAL, .repr = repr, .index = t->body->locals.count - 1), 0, NULL);
}

const Node *new_storage(Translator *t, const char *name, CXType type)
{
    uint64_t size = size_of(t, type);
    if (size > MOST_STORAGE_BYTES)
        refuse(t, "more than 64 KiB of locals");
    Local local = {name, REPR_RECORD, (unsigned)size, (unsigned)clang.Type_getAlignOf(type)};
    LIST_PUSH(t->arena, &t->body->locals, local);
    return make_node(t, HEAD(STORAGE, .repr = REPR_ADDRESS, .index = t->body->locals.count - 1), 0,
                     NULL);
}

const Node *snapshot(Translator *t, const Node *value)
{
    const Node *local = new_local(t, NULL, value->repr);
    emit_set(t, local, value);
    return local;
}

static bool is_simple(const Node *value)
{
    if (value->kind == NODE_OFFSET || value->kind == NODE_CONVERT)
        return is_simple(node_operand(value, 0)) &&
               (value->kind == NODE_CONVERT || node_operand(value, 1)->kind == NODE_NUMBER);
    return !value->operands.count && !has_effects(value);
}

const Node *reusable(Translator *t, const Node *value)
{
    return is_simple(value) ? value : snapshot(t, value);
}

// Statements

bool block_has_ended(Nodes block)
{
    return block.count && node_leaves(block.items[block.count - 1]);
}

void emit(Translator *t, const Node *statement)
{
    if (!block_has_ended(*t->block))
        LIST_PUSH(t->arena, t->block, statement);
}

void emit_set(Translator *t, const Node *local, const Node *value)
{
    emit(t, MAKE(t, HEAD(SET, .index = local->index), value));
}

const Node *make_block(Translator *t, Nodes statements)
{
    return make_node(t, HEAD(BLOCK), statements.count, statements.items);
}

void emit_if(Translator *t, const Node *condition, Nodes then, Nodes otherwise)
{
    Nodes after = {0};
    if (condition->kind == NODE_NUMBER) {
        after = condition->bits ? then : otherwise;
    } else if (!then.count && !otherwise.count) {
        discard(t, condition);
    } else if (!then.count) {
        emit_if(t, make_unary(t, NODE_NOT, condition), otherwise, then);
    } else {
        // A chain of `else if` stays flat where each branch leaves.
        after = block_has_ended(then) ? otherwise : after;
        emit(t, MAKE(t, HEAD(IF), condition, make_block(t, then),
                     make_block(t, after.count ? (Nodes){0} : otherwise)));
    }
    FOR_EACH (statement, after)
        emit(t, statement);
}

void discard(Translator *t, const Node *value)
{
    if (value && has_effects(value))
        emit(t, MAKE(t, HEAD(EVALUATE), value));
}
