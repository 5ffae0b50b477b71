// The body of an inline function or of a function-like macro, as a small tree that every language
// can print. C's types are gone from it: a value is a machine number or an address, a member is an
// offset, and each conversion is a node. For example, `p->count++` on a short at offset 4 becomes
//
//     set 0   (load i16 (offset (parameter 0) 4))
//     store   (offset (parameter 0) 4) (convert i16 (add i32 (convert i32 (local 0)) 1))
//     return  (local 0)
//
// No expression assigns, and the only jumps are `return` and a `break` of the innermost loop or
// switch. Operands may be evaluated in any order, except those of `and`, `or` and `select`.
#pragma once

#include "model/value.h"

enum {
    MOST_BODY_NODES = 20000,
    MOST_EXPRESSION_DEPTH = 48,
    MOST_STATEMENT_DEPTH = 64,
    MOST_LOOP_DEPTH = 16,
    MOST_STORAGE_BYTES = 65536, // of all the locals of one body
    MOST_STORAGE_ALIGN = 64,
};

// How a value is held.
typedef enum {
    REPR_VOID,  // also that of every statement
    REPR_TRUTH, // the language's own boolean. C's _Bool is REPR_U8
    REPR_I8,
    REPR_U8,
    REPR_I16,
    REPR_U16,
    REPR_I32,
    REPR_U32,
    REPR_I64,
    REPR_U64,
    REPR_F32,
    REPR_F64,
    REPR_ADDRESS, // of data or of a function
    // A struct or a union, which is a value only on its way into or out of a function. A parameter
    // or a call's result is stored at once, and an argument or a result is always a load.
    REPR_RECORD,
} Repr;

// How memory is accessed. Only a plain access may be unaligned. The last three are atomic, and are
// always of an unsigned integer.
typedef enum {
    ORDER_PLAIN,
    ORDER_VOLATILE,
    ORDER_RELAXED,
    ORDER_ACQUIRE_RELEASE, // a load acquires, and a store releases
    ORDER_SEQUENTIAL,
} MemoryOrder;

// Which member of its union a node uses.
typedef enum {
    PAYLOAD_NONE,
    PAYLOAD_NUMBER,
    PAYLOAD_TEXT,
    PAYLOAD_INDEX,
    PAYLOAD_DECL,
    PAYLOAD_ORDER,
} Payload;

enum { ANY_OPERANDS = -1 };

// Each row has the kind, the word that models save it as, its payload and its count of operands.
//
// Arithmetic is on 32 or 64 bits and wraps around. Both operands have the node's own repr, except
// that a shift's count is REPR_U32. No arithmetic or conversion has only numbers as its operands,
// and no divisor is the number 0. Where C leaves a result undefined, any result or a trap will do.
#define NODE_KINDS(X)                                                                              \
    X(NUMBER, "number", NUMBER, 0)                                                                 \
    X(TEXT, "text", TEXT, 0)            /* the address of constant data that lasts for ever */     \
    X(PARAMETER, "parameter", INDEX, 0) /* never changes */                                        \
    X(LOCAL, "local", INDEX, 0)                                                                    \
    X(STORAGE, "storage", INDEX, 0) /* the address of a local that is REPR_RECORD */               \
    X(SYMBOL, "symbol", DECL, 0)    /* the address of a variable or a function */                  \
    X(LOAD, "load", ORDER, 1)                                                                      \
    X(OFFSET, "offset", NONE, 2)   /* an address, and a REPR_I64 of bytes */                       \
    X(CONVERT, "convert", NONE, 1) /* a truth becomes an integer; an address goes by REPR_U64 */   \
    X(NEGATE, "negate", NONE, 1)                                                                   \
    X(COMPLEMENT, "complement", NONE, 1)                                                           \
    X(SWAP_BYTES, "swap_bytes", NONE, 1) /* these four are on REPR_U32 or REPR_U64 */              \
    X(LEADING_ZEROS, "leading_zeros", NONE, 1)                                                     \
    X(TRAILING_ZEROS, "trailing_zeros", NONE, 1)                                                   \
    X(COUNT_ONES, "count_ones", NONE, 1)                                                           \
    X(ADD, "add", NONE, 2)                                                                         \
    X(SUBTRACT, "subtract", NONE, 2)                                                               \
    X(MULTIPLY, "multiply", NONE, 2)                                                               \
    X(DIVIDE, "divide", NONE, 2) /* rounds towards zero */                                         \
    X(REMAINDER, "remainder", NONE, 2)                                                             \
    X(BIT_AND, "bit_and", NONE, 2)                                                                 \
    X(BIT_OR, "bit_or", NONE, 2)                                                                   \
    X(BIT_XOR, "bit_xor", NONE, 2)                                                                 \
    X(SHIFT_LEFT, "shift_left", NONE, 2)                                                           \
    X(SHIFT_RIGHT, "shift_right", NONE, 2)                                                         \
    X(EQUAL, "equal", NONE, 2) /* only these two compare addresses */                              \
    X(NOT_EQUAL, "not_equal", NONE, 2)                                                             \
    X(LESS, "less", NONE, 2)                                                                       \
    X(LESS_EQUAL, "less_equal", NONE, 2)                                                           \
    X(GREATER, "greater", NONE, 2)                                                                 \
    X(GREATER_EQUAL, "greater_equal", NONE, 2)                                                     \
    X(NOT, "not", NONE, 1)                                                                         \
    X(AND, "and", NONE, 2)                                                                         \
    X(OR, "or", NONE, 2)                                                                           \
    X(SELECT, "select", NONE, 3)                                                                   \
    X(CALL, "call", DECL, ANY_OPERANDS)                                                            \
    X(CALL_ADDRESS, "call_address", NONE, ANY_OPERANDS) /* the address first; no records */        \
    X(ATOMIC_ADD, "atomic_add", NONE, 2) /* these two are sequential, and give the old value */    \
    X(COMPARE_EXCHANGE, "compare_exchange", NONE, 3) /* address, expected, new */                  \
    X(BLOCK, "block", NONE, ANY_OPERANDS)            /* only the whole body, or a branch */        \
    X(SET, "set", INDEX, 1)                                                                        \
    X(STORE, "store", ORDER, 2) /* address, value */                                               \
    X(COPY, "copy", NONE, 3)    /* to, from, a REPR_U64 of bytes; they may overlap */              \
    X(FILL, "fill", NONE, 3)    /* address, a REPR_U8, a REPR_U64 of bytes */                      \
    X(EVALUATE, "evaluate", NONE, 1)                                                               \
    X(IF, "if", NONE, 3) /* a truth and two blocks, of which only the second may be empty */       \
    X(LOOP, "loop", NONE, ANY_OPERANDS)     /* repeats its operands until a break */               \
    X(SWITCH, "switch", NONE, ANY_OPERANDS) /* a local, cases, and a block for other values */     \
    X(CASE, "case", NONE, ANY_OPERANDS)     /* numbers and a block, which does not fall through */ \
    X(BREAK, "break", NONE, 0)                                                                     \
    X(RETURN, "return", NONE, ANY_OPERANDS)                                                        \
    X(TRAP, "trap", NONE, 0)                                                                       \
    X(FENCE, "fence", NONE, 0)

typedef enum {
#define X(id, ...) NODE_##id,
    NODE_KINDS(X)
#undef X
} NodeKind;

// Groups of kinds for a switch, as in `case NODE_STATEMENTS:`.
// clang-format off
#define NODE_OPERATIONS                                                                            \
    NODE_NEGATE: case NODE_COMPLEMENT: case NODE_SWAP_BYTES: case NODE_LEADING_ZEROS:              \
    case NODE_TRAILING_ZEROS: case NODE_COUNT_ONES: case NODE_ADD: case NODE_SUBTRACT:             \
    case NODE_MULTIPLY: case NODE_DIVIDE: case NODE_REMAINDER: case NODE_BIT_AND:                  \
    case NODE_BIT_OR: case NODE_BIT_XOR: case NODE_SHIFT_LEFT: case NODE_SHIFT_RIGHT:              \
    case NODE_EQUAL: case NODE_NOT_EQUAL: case NODE_LESS: case NODE_LESS_EQUAL: case NODE_GREATER: \
    case NODE_GREATER_EQUAL: case NODE_NOT: case NODE_AND: case NODE_OR
#define NODE_INFIXES                                                                               \
    NODE_OFFSET: case NODE_ADD: case NODE_SUBTRACT: case NODE_MULTIPLY: case NODE_DIVIDE:          \
    case NODE_REMAINDER: case NODE_BIT_AND: case NODE_BIT_OR: case NODE_BIT_XOR:                   \
    case NODE_SHIFT_LEFT: case NODE_SHIFT_RIGHT: case NODE_EQUAL: case NODE_NOT_EQUAL:             \
    case NODE_LESS: case NODE_LESS_EQUAL: case NODE_GREATER: case NODE_GREATER_EQUAL:              \
    case NODE_AND: case NODE_OR
#define NODE_EXPRESSIONS                                                                           \
    NODE_NUMBER: case NODE_TEXT: case NODE_PARAMETER: case NODE_LOCAL: case NODE_STORAGE:          \
    case NODE_SYMBOL: case NODE_LOAD: case NODE_OFFSET: case NODE_CONVERT: case NODE_OPERATIONS:   \
    case NODE_SELECT: case NODE_CALL: case NODE_CALL_ADDRESS: case NODE_ATOMIC_ADD:                \
    case NODE_COMPARE_EXCHANGE
#define NODE_STATEMENTS                                                                            \
    NODE_BLOCK: case NODE_SET: case NODE_STORE: case NODE_COPY: case NODE_FILL:                    \
    case NODE_EVALUATE: case NODE_IF: case NODE_LOOP: case NODE_SWITCH: case NODE_CASE:            \
    case NODE_BREAK: case NODE_RETURN: case NODE_TRAP: case NODE_FENCE
// clang-format on

typedef struct {
    const char *name; // NULL ends the table
    Payload payload;
    int operand_count;
} NodeForm;

extern const NodeForm node_forms[]; // by NodeKind

typedef struct Node Node;
typedef LIST(const Node *) Nodes;

struct Node {
    NodeKind kind;
    Repr repr;
    union {
        uint64_t bits; // an integer extended by its sign, an address, or a truth as 0 or 1
        double real;
        const Value *text; // a VALUE_STRING, aligned to the size of its units
        size_t index;      // of a parameter or a local
        const Decl *decl;
        MemoryOrder order;
    };
    Nodes operands;
};

// Every local lasts for the whole call, and starts as zeros.
typedef struct {
    const char *name; // NULL for a temporary; two locals may have the same one
    Repr repr;        // REPR_RECORD for bytes that are reached only by their address
    unsigned size, align;
} Local;

// Unless its function returns nothing, the last statement is one that node_leaves().
typedef struct {
    LIST(Local) locals;
    const Node *block;
} Body;

static inline const Node *node_operand(const Node *node, size_t position)
{
    return node->operands.items[position];
}

static inline const Node *node_last(const Node *node)
{
    return node->operands.items[node->operands.count - 1];
}

// The cases of a switch.
static inline Nodes node_cases(const Node *node)
{
    return (Nodes){.items = node->operands.items + 1, .count = node->operands.count - 2};
}

// The numbers of a case.
static inline Nodes node_labels(const Node *node)
{
    return (Nodes){.items = node->operands.items, .count = node->operands.count - 1};
}

static inline bool node_is_statement(const Node *node)
{
    return node->kind >= NODE_BLOCK;
}

static inline bool repr_is_integer(Repr repr)
{
    return repr >= REPR_I8 && repr <= REPR_U64;
}

static inline bool repr_is_float(Repr repr)
{
    return repr == REPR_F32 || repr == REPR_F64;
}

static inline bool repr_is_signed(Repr repr)
{
    return repr == REPR_I8 || repr == REPR_I16 || repr == REPR_I32 || repr == REPR_I64;
}

// The digits of a number that is an integer or an address.
static inline const char *node_digits(Arena *arena, const Node *number)
{
    bool is_signed = repr_is_signed(number->repr);
    return integer_text(arena, integer_from(number->bits, is_signed), is_signed);
}

// As models save them, which for numbers is "i8" to "f64". Each list ends with NULL.
extern const char *const repr_names[], *const memory_order_names[];

// The operator that C writes between the two operands, or NULL if the kind has none.
const char *node_operator(NodeKind kind);

// Of an integer or a float.
unsigned repr_bits(Repr repr);
Repr repr_of_integer(uint64_t size, bool is_signed);
// How a parameter or a result is held. Returns false for a type that no body can have.
bool repr_of_type(const Type *type, Repr *into);

// Whether the test holds for any node of the tree. Parents are tested before their operands.
typedef bool NodeTest(void *context, const Node *node);
bool node_any(const Node *node, NodeTest *test, void *context);
// Whether the loop or the switch holds a break that leaves it.
bool node_has_break(const Node *node);
// Whether what follows the statement cannot be reached from it: a jump, a loop with no break, or a
// block or a switch that always ends in one of those.
bool node_leaves(const Node *statement);
bool node_is_atomic(const Node *node);
// Whether it asks the C library where errno is. A language that saves errno around its calls has
// the value elsewhere.
bool node_locates_errno(const Node *node);

void body_visit_decls(const Body *body, DeclVisitor *visit, void *context);
// Declarations count as the same if their names are.
bool body_equal(const Body *a, const Body *b);

// body_check.c
// What breaks the rules or the limits above, or NULL. Printers rely on all of them.
const char *body_fault(const Body *body, const Signature *signature);
