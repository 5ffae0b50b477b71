// What C# cannot do in a translated body or a constant.
#include "lang/csharp/bodies.h"

#include "pass/abi/variadic.h"

static const char no_address[] = "the address of an inline function that passes such a record";

// Calls save Windows' own last error, and leave the C library's errno alone there.
bool cs_is_saved_errno(const Plan *plan, const Node *address)
{
    return node_locates_errno(address) && plan->model->target.os != OS_WINDOWS;
}

const char *cs_refuses_node(const Plan *plan, const Node *node)
{
    FOR_EACH (platform, plan->model->platforms) {
        Plan there = plan_on(plan, platform);
        const char *construct = cs_refuses_node(&there, node);
        if (construct)
            return construct;
    }
    bool is_access = (node->kind == NODE_LOAD && node->repr == REPR_I32) ||
                     (node->kind == NODE_STORE && node_operand(node, 1)->repr == REPR_I32);
    FOR_EACH (operand, node->operands)
        if (cs_is_saved_errno(plan, operand) && !is_access)
            return "the address of errno";
    if (node->kind == NODE_SYMBOL && !cs_can_take_address(plan, node->decl))
        return no_address;
    return node->kind == NODE_CALL ? variadic_refuses_arguments(plan, node) : NULL;
}

Problem cs_refuses_value(const Plan *plan, const Value *value, const Type *type, bool is_item)
{
    (void)type, (void)is_item;
    return value->kind == VALUE_ADDRESS && !cs_can_take_address(plan, value->address_of)
               ? PROBLEM_WITH(NOT_IN_LANGUAGE, no_address)
               : PROBLEM(NONE);
}
