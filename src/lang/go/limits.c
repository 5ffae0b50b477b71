// What Go cannot do in a translated body. A number that becomes one of Go's pointers would stop the
// program when the collector meets it.
#include "lang/go/bodies.h"

#include "pass/abi/variadic.h"

enum { PAGE_SIZE = 4096 };

static bool may_hold_address(void *context, const Node *node)
{
    (void)context;
    return node->repr == REPR_ADDRESS || node->kind == NODE_LOCAL || node->kind == NODE_CALL;
}

static bool is_number_in_pointer(const Plan *plan, const Node *value, const Type *type)
{
    if (value->repr != REPR_ADDRESS || !go_is_pointer(&(Emitter){.plan = plan}, type))
        return false;
    if (value->kind == NODE_SELECT)
        return is_number_in_pointer(plan, node_operand(value, 1), type) ||
               is_number_in_pointer(plan, node_operand(value, 2), type);
    if (value->kind == NODE_NUMBER)
        return value->bits && value->bits < PAGE_SIZE;
    return value->kind == NODE_CONVERT && !node_any(node_operand(value, 0), may_hold_address, NULL);
}

bool go_passes_number_as_pointer(const Plan *plan, const Node *call)
{
    FOR_EACH (param, call->decl->type->function->params)
        if (is_number_in_pointer(plan, node_operand(call, param_index), param.type))
            return true;
    return false;
}

static bool can_be_called_with_words(const Node *call)
{
    const Signature *signature = call->decl->type->function;
    bool has_record = call->repr == REPR_RECORD;
    FOR_EACH (argument, call->operands)
        has_record |= argument->repr == REPR_RECORD;
    return decl_symbol(call->decl) && !has_record && !signature->is_variadic &&
           signature->convention == CONVENTION_C;
}

const char *go_refuses_node(const Plan *plan, const Node *node)
{
    if (node->kind == NODE_CALL_ADDRESS && node->operands.count > plan->abilities.most_words)
        return "a call with so many arguments";
    if (node->kind != NODE_CALL)
        return NULL;
    if (go_passes_number_as_pointer(plan, node) && !can_be_called_with_words(node))
        return "a number in a pointer";
    // cgo can pass a float, but the package must also work without it.
    return variadic_refuses_arguments(plan, node);
}

const char *go_refuses_result(const Plan *plan, const Node *value, const Type *type)
{
    return is_number_in_pointer(plan, value, type) ? "a number in a pointer" : NULL;
}
