// Reads a body's tree. A node is an array: its kind, its repr unless it is a statement, its payload
// if it has one, and then its operands. So `x + 1` is
//
//     ["add", "i32", ["parameter", "i32", 0], ["number", "i32", "1"]]
#include "base/text.h"
#include "model/json/reader.h"

enum { MOST_NODE_DEPTH = 2 * MOST_STATEMENT_DEPTH + MOST_EXPRESSION_DEPTH + 2 };

typedef struct {
    const cJSON *array, *next;
} Items;

static const cJSON *take(ModelReader *r, Items *items)
{
    const cJSON *item = items->next;
    if (!item)
        saved_fault(r, items->array, "this part of a body is cut short");
    items->next = item->next;
    return item;
}

static int take_word(ModelReader *r, Items *items, const char *const *words)
{
    const cJSON *item = take(r, items);
    int position = cJSON_IsString(item) ? text_index(item->valuestring, words) : -1;
    if (position < 0)
        saved_fault(r, item, "this word has no meaning in a body");
    return position;
}

static void read_payload(ModelReader *r, Items *items, Node *node)
{
    static const Type real = {TYPE_FLOAT, .size = sizeof(double), .real = FLOAT_DOUBLE};
    static const Type pointer = {TYPE_POINTER, .inner = &real};
    const Type integer = {
        TYPE_INT, .size = sizeof(uint64_t),
        .integer = {.rank = INT_LONG_LONG, .is_signed = repr_is_signed(node->repr)}};
    switch (node_forms[node->kind].payload) {
    case PAYLOAD_NUMBER:
        if (repr_is_float(node->repr))
            node->real = saved_value(r, take(r, items), &real)->real;
        else
            node->bits = saved_integer(r, take(r, items), &integer, 0).low;
        break;
    case PAYLOAD_TEXT:
        saved_expect(r, items->next ? items->next : items->array, JSON_OBJECT);
        node->text = saved_value(r, take(r, items), &pointer);
        break;
    case PAYLOAD_INDEX:
        node->index = (size_t)saved_number(r, take(r, items), UINT32_MAX);
        break;
    case PAYLOAD_DECL:
        node->decl = &saved_entry(r, take(r, items))->decl;
        break;
    case PAYLOAD_ORDER:
        node->order = (MemoryOrder)take_word(r, items, memory_order_names);
        break;
    case PAYLOAD_NONE:
        break;
    }
}

static const Node *read_node(ModelReader *r, const cJSON *array, unsigned depth)
{
    static const char *const kinds[] = {
#define X(id, name, ...) name,
        NODE_KINDS(X)
#undef X
            NULL,
    };
    if (!cJSON_IsArray(array) || depth > MOST_NODE_DEPTH)
        saved_fault(r, array, "a part of a body must be an array, at most %d deep",
                    MOST_NODE_DEPTH);
    Items items = {array, array->child};
    Node *node = ARENA_NEW(r->arena, Node);
    node->kind = (NodeKind)take_word(r, &items, kinds);
    if (!node_is_statement(node))
        node->repr = (Repr)take_word(r, &items, repr_names);
    read_payload(r, &items, node);
    while (items.next) {
        const Node *operand = read_node(r, take(r, &items), depth + 1);
        LIST_PUSH(r->arena, &node->operands, operand);
    }
    return node;
}

const Body *saved_body(ModelReader *r, const cJSON *object, const Decl *function)
{
    Body *body = ARENA_NEW(r->arena, Body);
    saved_read_object(r, object, body_properties, body);
    body->block = read_node(r, cJSON_GetObjectItemCaseSensitive(object, "tree"), 0);
    const char *fault = body_fault(body, function->type->function);
    if (fault)
        saved_fault(r, object, "this body has %s", fault);
    return body;
}
