#include "pass/abi/variadic.h"

#include "pass/abi/flatten.h"
#include "pass/abi/registers.h"

enum { FLOAT_REGISTERS = 8, SYSV_REGISTERS = 6, AARCH64_REGISTERS = 8 };

static unsigned left_of(unsigned total, unsigned used)
{
    return used < total ? total - used : 0;
}

static VariadicCall refuse(Problem problem)
{
    return (VariadicCall){.problem = problem};
}

VariadicCall variadic_call(const Plan *plan, const Signature *signature)
{
    const Target *target = &plan->model->target;
    Problem problem = flatten_call(plan, signature).problem;
    if (problem.kind)
        return refuse(problem);

    unsigned integers = 0, floats = 0, words = 0;
    FOR_EACH (param, signature->params) {
        const Type *type = type_resolve(param.type);
        if (type_record(type))
            return refuse(PROBLEM(VARIADIC_RECORDS));
        floats += type->kind == TYPE_FLOAT;
        integers += type->kind != TYPE_FLOAT;
        words += type->size > target->pointer_size ? 2 : 1;
    }
    if (type_record(signature->result))
        return refuse(PROBLEM(VARIADIC_RECORDS));

    // On Windows and on 32-bit x86, the arguments follow one another whatever their types.
    VariadicCall call = {.words = left_of(VARIADIC_MOST_WORDS, words)};
    switch (abi_of(target, signature->convention)) {
    case ABI_SYSV:
        call.floats = left_of(FLOAT_REGISTERS, floats);
        call.in_registers = call.first_on_stack = left_of(SYSV_REGISTERS, integers);
        call.needs_float_count = true;
        break;
    case ABI_AARCH64:
        // Windows moves even the named floats of a variadic function to integer registers.
        if (target->os == OS_WINDOWS && floats)
            return refuse(PROBLEM_WITH(CANNOT_PASS, "a float beside variadic arguments"));
        if (target->os != OS_WINDOWS)
            call.first_on_stack = left_of(AARCH64_REGISTERS, integers);
        if (target->os != OS_WINDOWS && target->os != OS_MACOS) {
            call.in_registers = call.first_on_stack;
            call.floats = left_of(FLOAT_REGISTERS, floats);
        }
        break;
    case ABI_WIN64:
    case ABI_I386_LINUX:
        break;
    case ABI_OTHER:
        if (!target_is(target, "i386"))
            return refuse(PROBLEM(VARIADIC));
        break;
    }
    if (call.words <= call.first_on_stack)
        return refuse(
            PROBLEM_WITH(TOO_MANY_WORDS, arena_printf(plan->arena, "%d", VARIADIC_MOST_WORDS)));
    return call;
}

const char *variadic_refuses_arguments(const Plan *plan, const Node *call)
{
    const Signature *signature = call->decl->type->function;
    VariadicCall rules =
        signature->is_variadic ? variadic_call(plan, signature) : (VariadicCall){0};
    unsigned words = rules.first_on_stack - rules.in_registers;
    for (size_t i = signature->params.count; i < call->operands.count && !rules.problem.kind; i++) {
        Repr repr = node_operand(call, i)->repr;
        if (repr_is_float(repr) && rules.needs_float_count)
            return "a float as a variadic argument";
        words +=
            repr != REPR_ADDRESS && repr_bits(repr) > plan->model->target.pointer_size * 8 ? 2 : 1;
    }
    return words > rules.words ? "a call with so many arguments" : NULL;
}
