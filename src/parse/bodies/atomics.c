// The __atomic, __c11_atomic and __sync built-ins. Loads and stores keep their order. The others
// are all sequential, which is never weaker than what was asked for.
#include "parse/bodies/translator.h"

enum { C_RELAXED = 0, C_SEQUENTIAL = 5 };

static const Node *exchange_if_equal(Translator *t, Place place, const Node *expected,
                                     const Node *wanted)
{
    Repr repr = place_repr(t, place);
    expected = make_conversion(t, expected, repr);
    const Node *found = MAKE(t, HEAD(COMPARE_EXCHANGE, .repr = repr), place.address, expected,
                             make_conversion(t, wanted, repr));
    return snapshot(t, make_conversion(t, found, repr_of(t, place.type)));
}

const Node *update_atomically(Translator *t, Place place, Update *update, const void *context)
{
    Exit loop = {0};
    exit_open(t, &loop);
    const Node *old = snapshot(t, place_load(t, place));
    const Node *found = exchange_if_equal(t, place, old, update(t, context, old));
    emit_break_if(t, make_binary(t, NODE_EQUAL, found, old));
    exit_close(t, &loop);
    return old;
}

// What fetch_or and its kind do to a value.
typedef struct {
    NodeKind kind; // NODE_SET for an exchange
    const Node *operand;
} Operation;

static const Node *apply(Translator *t, const void *context, const Node *old)
{
    const Operation *operation = context;
    if (operation->kind == NODE_SET)
        return operation->operand;
    const Node *wide = make_conversion(t, old, REPR_U64);
    return make_conversion(t, make_binary(t, operation->kind, wide, operation->operand), old->repr);
}

static const Node *fetch(Translator *t, Place place, Operation operation)
{
    if (operation.kind != NODE_ADD && operation.kind != NODE_SUBTRACT)
        return update_atomically(t, place, apply, &operation);
    const Node *step = make_conversion(t, operation.operand, REPR_U64);
    step = operation.kind == NODE_ADD ? step : make_unary(t, NODE_NEGATE, step);
    Repr repr = place_repr(t, place);
    const Node *old =
        MAKE(t, HEAD(ATOMIC_ADD, .repr = repr), place.address, make_conversion(t, step, repr));
    return snapshot(t, make_conversion(t, old, repr_of(t, place.type)));
}

typedef struct {
    Translator *translator;
    const char *name; // without its prefix
    Place place;
    Nodes values; // of the arguments after the first
    bool is_c11, is_sync;
} AtomicCall;

static const Node *value_at(const AtomicCall *call, size_t position)
{
    if (position >= call->values.count)
        refuse(call->translator, "an atomic operation with too few arguments");
    return call->values.items[position];
}

static Place ordered_by(const AtomicCall *call, size_t position)
{
    const Node *order = value_at(call, position);
    Place place = call->place;
    if (order->kind == NODE_NUMBER && order->bits != C_SEQUENTIAL)
        place.order = order->bits == C_RELAXED ? ORDER_RELAXED : ORDER_ACQUIRE_RELEASE;
    return place;
}

static Place pointed_to(const AtomicCall *call, size_t position)
{
    return (Place){.address = value_at(call, position), .type = call->place.type};
}

// Without `_n`, gcc's built-ins take and give their values through pointers.
static const Node *operand_at(const AtomicCall *call, size_t position)
{
    bool is_direct = call->is_c11 || call->is_sync || text_ends_with(call->name, "_n");
    return is_direct ? value_at(call, position)
                     : snapshot(call->translator,
                                place_load(call->translator, pointed_to(call, position)));
}

static const Node *give(const AtomicCall *call, const Node *value, size_t position)
{
    if (call->is_c11 || call->is_sync || text_ends_with(call->name, "_n"))
        return value;
    place_store(call->translator, pointed_to(call, position), value);
    return NULL;
}

static const Node *compare_exchange(const AtomicCall *call)
{
    Translator *t = call->translator;
    const Node *expected =
        call->is_sync ? value_at(call, 0) : snapshot(t, place_load(t, pointed_to(call, 0)));
    const Node *found = exchange_if_equal(t, call->place, expected, operand_at(call, 1));
    if (text_starts_with(call->name, "val_"))
        return found;
    const Node *has_matched = make_binary(t, NODE_EQUAL, found, expected);
    Nodes on_failure = {0}, *outer = t->block;
    t->block = &on_failure;
    if (!call->is_sync)
        place_store(t, pointed_to(call, 0), found);
    t->block = outer;
    emit_if(t, has_matched, (Nodes){0}, on_failure);
    return has_matched;
}

static const Node *fetch_and_change(const AtomicCall *call)
{
    static const char *const words[] = {"add", "sub", "and", "or", "xor"};
    static const NodeKind kinds[] = {NODE_ADD, NODE_SUBTRACT, NODE_BIT_AND, NODE_BIT_OR,
                                     NODE_BIT_XOR};
    Translator *t = call->translator;
    const char *before = call->is_sync ? "fetch_and_" : "fetch_";
    bool gives_old = text_starts_with(call->name, before);
    const char *word = gives_old ? call->name + strlen(before) : call->name;
    for (size_t i = 0; i < COUNT(words); i++) {
        if (!text_starts_with(word, words[i]))
            continue;
        Operation operation = {kinds[i], make_conversion(t, value_at(call, 0), REPR_U64)};
        if (call->is_c11 && call->place.type.kind == CXType_Pointer)
            operation.operand = snapshot(t, make_with(t, NODE_MULTIPLY, operation.operand,
                                                      size_of(t, pointee_of(call->place.type))));
        const Node *old = fetch(t, call->place, operation);
        return gives_old ? old : apply(t, &operation, old);
    }
    refuse(t, CONCAT(t->arena, "the atomic operation '", call->name, "'"));
}

static const Node *operate(const AtomicCall *call)
{
    Translator *t = call->translator;
    const char *name = call->name;
    if (text_starts_with(name, "load"))
        return give(call, snapshot(t, place_load(t, ordered_by(call, call->values.count - 1))), 0);
    if (strstr(name, "compare_"))
        return compare_exchange(call);
    if (text_starts_with(name, "exchange") || text_starts_with(name, "lock_test_and_set"))
        return give(call, fetch(t, call->place, (Operation){NODE_SET, operand_at(call, 0)}), 1);
    if (text_starts_with(name, "store"))
        place_store(t, ordered_by(call, 1), operand_at(call, 0));
    else if (text_equal(name, "init"))
        place_store(t, call->place, value_at(call, 0));
    else if (text_starts_with(name, "lock_release"))
        place_store(t, call->place, make_number(t, REPR_U64, 0));
    else
        return fetch_and_change(call);
    return NULL;
}

bool translate_atomic(Translator *t, const char *name, Syntaxes arguments, const Node **result)
{
    AtomicCall call = {.translator = t,
                       .is_c11 = text_starts_with(name, "__c11_atomic_"),
                       .is_sync = text_starts_with(name, "__sync_")};
    if (!call.is_c11 && !call.is_sync && !text_starts_with(name, "__atomic_"))
        return false;
    const char *prefix = call.is_c11 ? "__c11_atomic_" : "__atomic_";
    call.name = name + strlen(call.is_sync ? "__sync_" : prefix);
    *result = NULL;
    if (text_ends_with(name, "_fence") || text_ends_with(name, "_synchronize")) {
        emit(t, make_node(t, HEAD(FENCE), 0, NULL));
        return true;
    }
    if (!arguments.count || !is_pointer(syntax_type(arguments.items[0])))
        refuse(t, arena_strdup(t->arena, name));
    call.place = place_at(reusable(t, translate_value(t, arguments.items[0])),
                          pointee_of(syntax_type(arguments.items[0])));
    call.place.order = ORDER_SEQUENTIAL;
    for (size_t i = 1; i < arguments.count; i++) {
        const Node *value = reusable(t, translate_value(t, arguments.items[i]));
        LIST_PUSH(t->scratch, &call.values, value);
    }
    *result = operate(&call);
    return true;
}
