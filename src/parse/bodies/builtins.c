// The compiler's built-in functions. Clang has converted their arguments, and the caller converts
// their results.
#include "parse/bodies/translator.h"

#include <float.h>
#include <math.h>

typedef const Node *Builtin(Translator *t, Syntaxes arguments, NodeKind kind);

static const Node *argument(Translator *t, Syntaxes arguments, size_t position)
{
    if (position >= arguments.count)
        refuse(t, "a built-in function with too few arguments");
    return translate_value(t, arguments.items[position]);
}

static const Node *make_select(Translator *t, const Node *test, const Node *a, const Node *b)
{
    return MAKE(t, HEAD(SELECT, .repr = a->repr), test, a, b);
}

// A hint to the optimiser.
static const Node *first_argument(Translator *t, Syntaxes arguments, NodeKind kind)
{
    (void)kind;
    for (size_t i = 1; i < arguments.count; i++)
        translate_effects(t, arguments.items[i]);
    return argument(t, arguments, 0);
}

static const Node *nothing(Translator *t, Syntaxes arguments, NodeKind kind)
{
    (void)arguments;
    if (kind == NODE_TRAP)
        emit(t, make_node(t, HEAD(TRAP), 0, NULL));
    return NULL;
}

// Clang has already answered for an argument that is constant.
static const Node *is_constant(Translator *t, Syntaxes arguments, NodeKind kind)
{
    (void)arguments;
    (void)kind;
    return make_number(t, REPR_I32, 0);
}

// Bits

static const Node *count_bits(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *value = argument(t, arguments, 0);
    if (value->repr != REPR_U16)
        return make_unary(t, kind, value);
    value = make_unary(t, kind, make_conversion(t, value, REPR_U32));
    return make_with(t, NODE_SHIFT_RIGHT, value, 16);
}

static const Node *parity(Translator *t, Syntaxes arguments, NodeKind kind)
{
    return make_with(t, NODE_BIT_AND, count_bits(t, arguments, kind), 1);
}

static const Node *first_set_bit(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *value = snapshot(t, make_conversion(t, argument(t, arguments, 0), REPR_U64));
    return make_select(t, make_conversion(t, value, REPR_TRUTH),
                       make_with(t, NODE_ADD, make_unary(t, kind, value), 1), value);
}

static const Node *rotate(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *value = snapshot(t, argument(t, arguments, 0));
    const Node *count = snapshot(t, argument(t, arguments, 1));
    uint64_t mask = repr_bits(value->repr) - 1;
    const Node *back = make_with(t, NODE_BIT_AND, make_unary(t, NODE_NEGATE, count), mask);
    return make_binary(
        t, NODE_BIT_OR, make_binary(t, kind, value, make_with(t, NODE_BIT_AND, count, mask)),
        make_binary(t, kind == NODE_SHIFT_LEFT ? NODE_SHIFT_RIGHT : NODE_SHIFT_LEFT, value, back));
}

// Signs and classes of numbers

// Adding 0 turns -0.0 into 0.0.
static const Node *absolute(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *value = snapshot(t, argument(t, arguments, 0));
    return make_select(t, make_with(t, NODE_LESS, value, 0), make_unary(t, kind, value),
                       make_with(t, NODE_ADD, value, 0));
}

static const Node *is_nan(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *value = snapshot(t, argument(t, arguments, 0));
    const Node *is_number = make_binary(t, NODE_OR, make_with(t, NODE_LESS, value, 0),
                                        make_with(t, NODE_GREATER_EQUAL, value, 0));
    return make_unary(t, kind, is_number);
}

static const Node *compare_with_infinity(Translator *t, const Node *value, NodeKind kind)
{
    return make_binary(t, kind, value,
                       make_node(t, HEAD(NUMBER, .repr = value->repr, .real = INFINITY), 0, NULL));
}

static const Node *classify(Translator *t, Syntaxes arguments, NodeKind kind)
{
    return compare_with_infinity(t, absolute(t, arguments, NODE_NEGATE), kind);
}

static const Node *is_normal(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *size = snapshot(t, absolute(t, arguments, NODE_NEGATE));
    Node least =
        HEAD(NUMBER, .repr = size->repr, .real = size->repr == REPR_F32 ? FLT_MIN : DBL_MIN);
    return make_binary(t, NODE_AND, compare_with_infinity(t, size, NODE_LESS),
                       make_binary(t, kind, size, make_node(t, least, 0, NULL)));
}

static const Node *sign_of_infinity(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *value = snapshot(t, argument(t, arguments, 0));
    const Node *is_above = compare_with_infinity(t, value, NODE_EQUAL);
    const Node *is_below = compare_with_infinity(t, make_unary(t, NODE_NEGATE, value), NODE_EQUAL);
    return make_binary(t, kind, make_conversion(t, is_above, REPR_I32), is_below);
}

static const Node *compare(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *left = argument(t, arguments, 0);
    return make_binary(t, kind, left, argument(t, arguments, 1));
}

// Memory

static const Node *change_memory(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *to = reusable(t, argument(t, arguments, 0));
    const Node *from =
        make_conversion(t, argument(t, arguments, 1), kind == NODE_COPY ? REPR_ADDRESS : REPR_U8);
    const Node *size = make_conversion(t, argument(t, arguments, 2), REPR_U64);
    emit(t, MAKE(t, ((Node){.kind = kind}), to, from, size));
    return to;
}

// Arithmetic that says whether it overflowed

static const Node *has_overflowed(Translator *t, NodeKind kind, const Node *a, const Node *b,
                                  const Node *result)
{
    if (kind == NODE_MULTIPLY) {
        const Node *is_wrong =
            make_binary(t, NODE_NOT_EQUAL, make_binary(t, NODE_DIVIDE, result, a), b);
        is_wrong = make_binary(t, NODE_AND, make_conversion(t, a, REPR_TRUTH), is_wrong);
        if (!repr_is_signed(a->repr))
            return is_wrong;
        // Dividing by -1 could overflow too.
        const Node *is_least = make_with(t, NODE_EQUAL, b, UINT64_C(1) << 63);
        return make_select(t, make_with(t, NODE_EQUAL, a, UINT64_MAX),
                           make_conversion(t, is_least, REPR_I32),
                           make_conversion(t, is_wrong, REPR_I32));
    }
    if (!repr_is_signed(a->repr))
        return make_binary(t, NODE_LESS, kind == NODE_ADD ? result : a, kind == NODE_ADD ? a : b);
    const Node *signs = make_binary(t, NODE_BIT_AND, make_binary(t, NODE_BIT_XOR, a, result),
                                    make_binary(t, NODE_BIT_XOR, b, kind == NODE_ADD ? result : a));
    return make_with(t, NODE_LESS, signs, 0);
}

static const Node *checked(Translator *t, Syntaxes arguments, NodeKind kind)
{
    const Node *a = argument(t, arguments, 0), *b = argument(t, arguments, 1);
    const Node *address = argument(t, arguments, 2);
    Place place = place_at(address, pointee_of(syntax_type(arguments.items[2])));
    Repr repr = repr_of(t, place.type);
    // The product of two unsigned 32-bit numbers needs all 64 bits.
    bool are_narrow = a->repr < REPR_I64 && b->repr < REPR_I64 && repr < REPR_I64;
    if (!are_narrow && (a->repr != repr || b->repr != repr))
        refuse(t, "a check for overflow between different 64-bit types");
    a = snapshot(t, make_conversion(t, a, are_narrow ? REPR_I64 : repr));
    b = snapshot(t, make_conversion(t, b, a->repr));
    const Node *result = snapshot(t, make_binary(t, kind, a, b));
    const Node *stored = make_conversion(t, result, repr);
    place_store(t, place, stored);
    return are_narrow ? make_binary(t, NODE_NOT_EQUAL, result, stored)
                      : has_overflowed(t, kind, a, b, result);
}

static const struct {
    const char *names; // without their prefix, each between spaces
    Builtin *translate;
    NodeKind kind;
} builtins[] = {
    {" expect expect_with_probability assume_aligned unpredictable prefetch ", first_argument, 0},
    {" constant_p ", is_constant, 0},
    {" assume ia32_pause ", nothing, 0},
    {" trap unreachable debugtrap ", nothing, NODE_TRAP},
    {" bswap16 bswap32 bswap64 ", count_bits, NODE_SWAP_BYTES},
    {" clz clzl clzll ", count_bits, NODE_LEADING_ZEROS},
    {" ctz ctzl ctzll ", count_bits, NODE_TRAILING_ZEROS},
    {" popcount popcountl popcountll ", count_bits, NODE_COUNT_ONES},
    {" parity parityl parityll ", parity, NODE_COUNT_ONES},
    {" ffs ffsl ffsll ", first_set_bit, NODE_TRAILING_ZEROS},
    {" rotateleft32 rotateleft64 ", rotate, NODE_SHIFT_LEFT},
    {" rotateright32 rotateright64 ", rotate, NODE_SHIFT_RIGHT},
    {" abs labs llabs fabs fabsf ", absolute, NODE_NEGATE},
    {" isnan ", is_nan, NODE_NOT},
    {" isinf ", classify, NODE_EQUAL},
    {" isfinite ", classify, NODE_LESS},
    {" isnormal ", is_normal, NODE_GREATER_EQUAL},
    {" isinf_sign ", sign_of_infinity, NODE_SUBTRACT},
    {" isless ", compare, NODE_LESS},
    {" islessequal ", compare, NODE_LESS_EQUAL},
    {" isgreater ", compare, NODE_GREATER},
    {" isgreaterequal ", compare, NODE_GREATER_EQUAL},
    {" memcpy memmove ", change_memory, NODE_COPY},
    {" memset ", change_memory, NODE_FILL},
    {" add_overflow sadd_overflow saddl_overflow saddll_overflow uadd_overflow uaddl_overflow "
     "uaddll_overflow ",
     checked, NODE_ADD},
    {" sub_overflow ssub_overflow ssubl_overflow ssubll_overflow usub_overflow usubl_overflow "
     "usubll_overflow ",
     checked, NODE_SUBTRACT},
    {" mul_overflow smul_overflow smull_overflow smulll_overflow umul_overflow umull_overflow "
     "umulll_overflow ",
     checked, NODE_MULTIPLY},
};

bool translate_builtin(Translator *t, const char *name, Syntaxes arguments, const Node **result)
{
    // Compilers expand these in place too, so a translation that called them would be slower.
    static const char *const expanded[] = {"memcpy", "memmove", "memset", "abs", "labs",
                                           "llabs",  "fabs",    "fabsf",  NULL};
    static const char prefix[] = "__builtin_";
    if (text_starts_with(name, prefix))
        name += strlen(prefix);
    else if (text_index(name, expanded) < 0)
        return false;
    const char *word = CONCAT(t->scratch, " ", name, " ");
    for (size_t i = 0; i < COUNT(builtins); i++) {
        if (strstr(builtins[i].names, word)) {
            *result = builtins[i].translate(t, arguments, builtins[i].kind);
            return true;
        }
    }
    return false;
}
