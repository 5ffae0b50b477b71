#include "pass/abi/flatten.h"

#include "pass/abi/registers.h"
#include "pass/layout.h"

enum { WORD_SIZE = 8, FLOAT_REGISTERS = 8, STACK_ALIGN = 16 };

typedef enum { FORM_SCALAR, FORM_AGGREGATE, FORM_UNPASSABLE } Form;

// Where a value that is not a scalar goes, given enough registers.
typedef enum { ROUTE_UNKNOWN, ROUTE_REGISTERS, ROUTE_MEMORY } Route;

typedef struct {
    Route route;
    Words words; // of ROUTE_REGISTERS
    unsigned integers, floats;
} Split;

typedef struct {
    const Plan *plan;
    Abi abi;
    unsigned integer_registers;
    unsigned integers, floats; // the registers that are in use
    Words in_registers, on_stack;
    uint64_t stack_size;
    bool stacks_floats;
    bool needs_no_words; // every value so far could have been passed as it is
} Flattener;

static const Type *without_atomic(const Type *type)
{
    type = type_resolve(type);
    return type->kind == TYPE_ATOMIC && type_integer(type->inner) ? type_resolve(type->inner)
                                                                  : type;
}

static Form form_of(const Plan *plan, const Type *declared)
{
    const Type *type = without_atomic(declared);
    bool is_opaque = plan_is_opaque_typedef(plan, declared);
    switch (type->kind) {
    case TYPE_VOID:
        return FORM_SCALAR;
    case TYPE_FLOAT:
        if (type->real == FLOAT_HALF || layout_is_bytes(plan, type))
            return FORM_UNPASSABLE;
        break;
    case TYPE_NAMED:
        // C++ passes a class by rules of its own.
        if (decl_is_incomplete(type->named) || (type_record(type) && type->named->problem.kind))
            return FORM_UNPASSABLE;
        break;
    case TYPE_VECTOR:
    case TYPE_ATOMIC:
    case TYPE_FOREIGN:
        return FORM_UNPASSABLE;
    default:
        break;
    }
    bool is_wide_integer = type_integer(type) && type->size > WORD_SIZE;
    if (type_record(type) || type->kind == TYPE_COMPLEX || is_wide_integer)
        return FORM_AGGREGATE;
    // Bytes lack the sign that a narrow scalar is extended by.
    if (is_opaque)
        return type->size >= 4 ? FORM_AGGREGATE : FORM_UNPASSABLE;
    return FORM_SCALAR;
}

// Whether it is a struct of ordinary scalars or such structs, each at its natural offset.
static bool is_plain(const Plan *plan, const Type *type)
{
    type = plan_look_through(plan, type);
    if (type->kind != TYPE_NAMED || type->named->kind != DECL_RECORD)
        return type->size <= WORD_SIZE && type->kind != TYPE_ARRAY && type->kind != TYPE_ATOMIC &&
               form_of(plan, type) == FORM_SCALAR;
    const Record *record = &type->named->record;
    const Layout *layout = binding_of(plan, type->named)->layout;
    if (record->is_union || layout->is_opaque || !record->size ||
        record->size > LARGEST_IN_REGISTERS)
        return false;
    uint64_t end = 0, align = 1;
    FOR_EACH (field, record->fields) {
        const Type *member = type_resolve(field->type);
        if (field->is_bitfield || !is_plain(plan, field->type) ||
            field->bit_offset != align_up(end, member->align) * 8)
            return false;
        end = field->bit_offset / 8 + member->size;
        align = member->align > align ? member->align : align;
    }
    return align == layout->align && align_up(end, align) == record->size;
}

static void add_word(const Plan *plan, Split *split, WordKind kind, uint64_t offset)
{
    LIST_PUSH(plan->arena, &split->words, ((Word){.kind = kind, .offset = offset}));
    split->integers += kind == WORD_INTEGER;
    split->floats += kind != WORD_INTEGER;
}

static Split split_into_integers(const Plan *plan, uint64_t size)
{
    Split split = {.route = ROUTE_REGISTERS};
    for (uint64_t offset = 0; offset < size; offset += WORD_SIZE)
        add_word(plan, &split, WORD_INTEGER, offset);
    return split;
}

static Split split_for_sysv(const Plan *plan, Leaves leaves, const Type *type)
{
    // A record that is one long vector still goes in a register, and a complex number is returned
    // in two.
    FOR_EACH (leaf, leaves)
        if (leaf.kind == LEAF_EXOTIC &&
            (type->size <= 16 || leaf.size == type->size || type->kind == TYPE_COMPLEX))
            return (Split){.route = ROUTE_UNKNOWN};
    unsigned classes = type->size > 16 ? CLASSES_IN_MEMORY : sysv_classes(leaves, true);
    if (type->size <= 16 && (classes != sysv_classes(leaves, false) || !(classes & CLASS_INTEGER)))
        return (Split){.route = ROUTE_UNKNOWN};
    if (classes == CLASSES_IN_MEMORY)
        return (Split){.route = ROUTE_MEMORY};
    Split split = {.route = ROUTE_REGISTERS};
    for (uint64_t offset = 0; classes; classes >>= CLASS_BITS, offset += WORD_SIZE)
        add_word(plan, &split,
                 (classes & CLASS_INTEGER) == CLASS_FLOAT ? WORD_DOUBLE : WORD_INTEGER, offset);
    return split;
}

static Split split_for_aarch64(const Plan *plan, Leaves leaves, uint64_t size)
{
    bool in_floats = is_homogeneous(leaves, size, false);
    if (in_floats != is_homogeneous(leaves, size, true) ||
        (in_floats && has_leaf(leaves, LEAF_EXOTIC)))
        return (Split){.route = ROUTE_UNKNOWN};
    if (!in_floats)
        return size > 16 ? (Split){.route = ROUTE_MEMORY} : split_into_integers(plan, size);
    uint64_t unit = 0;
    FOR_EACH (leaf, leaves)
        unit = leaf.kind == LEAF_FLOAT ? leaf.size : unit;
    Split split = {.route = ROUTE_REGISTERS};
    for (uint64_t offset = 0; offset < size; offset += unit)
        add_word(plan, &split, unit == WORD_SIZE ? WORD_DOUBLE : WORD_FLOAT, offset);
    return split;
}

static Split split_value(const Plan *plan, Abi abi, const Type *type)
{
    uint64_t size = type->size;
    Leaves leaves = size <= LARGEST_IN_REGISTERS ? leaves_of_type(plan, type) : (Leaves){0};
    // An empty record is not passed at all, and compilers differ on one of nothing but padding.
    if (!size && !leaves.count && type->align <= WORD_SIZE &&
        (abi == ABI_SYSV || abi == ABI_AARCH64))
        return (Split){.route = ROUTE_REGISTERS};
    bool has_data = size > LARGEST_IN_REGISTERS;
    FOR_EACH (leaf, leaves)
        has_data |= leaf.size && !leaf.is_disputed;
    if (has_data && abi == ABI_SYSV)
        return split_for_sysv(plan, leaves, type);
    if (has_data && abi == ABI_AARCH64)
        return split_for_aarch64(plan, leaves, size);
    if (!has_data || abi != ABI_WIN64 || !type_record(type) || has_leaf(leaves, LEAF_FLEXIBLE))
        return (Split){.route = ROUTE_UNKNOWN};
    bool fits = size <= WORD_SIZE && (size & (size - 1)) == 0;
    return fits ? split_into_integers(plan, size) : (Split){.route = ROUTE_MEMORY};
}

static void push(Flattener *f, Words *words, Word word)
{
    LIST_PUSH(f->plan->arena, words, word);
    f->stack_size += words == &f->on_stack ? WORD_SIZE : 0;
}

static void place_scalar(Flattener *f, Word word, bool is_float, uint64_t size)
{
    unsigned *used = is_float ? &f->floats : &f->integers;
    bool is_x87 = f->abi == ABI_SYSV && size > WORD_SIZE;
    // Win64 gives each argument one place, by its position.
    if (f->abi == ABI_WIN64 ||
        (!is_x87 && *used < (is_float ? FLOAT_REGISTERS : f->integer_registers))) {
        push(f, &f->in_registers, word);
        ++*used;
        return;
    }
    push(f, &f->on_stack, word);
    f->stacks_floats |= is_float;
    if (size > WORD_SIZE)
        f->stack_size = align_up(f->stack_size + WORD_SIZE, size);
}

// AArch64 pairs registers by the members' own alignment, which the model does not record.
static bool may_need_pair(const Type *type)
{
    bool may_pair = type->align >= 16;
    if (type_record(type))
        FOR_EACH (field, type->named->record.fields)
            may_pair |= field->type->align >= 16;
    return may_pair;
}

static bool place_on_stack(Flattener *f, const Type *type, size_t param, const Split *split)
{
    // Only a compiler aligns the stack further, and old ones misplace a 128-bit integer on it.
    if (type->align > STACK_ALIGN || (type_integer(type) && type->size > WORD_SIZE) ||
        type->size / WORD_SIZE > f->plan->abilities.most_words)
        return false;
    if (f->abi == ABI_AARCH64) {
        // Apple packs what is narrower than a word, and we cannot say where that leaves the stack.
        if ((may_need_pair(type) && f->stack_size % STACK_ALIGN != 0) ||
            (f->plan->model->target.os == OS_MACOS &&
             (split->floats || may_need_pair(type) || !type_record(type))))
            return false;
        if (split->floats)
            while (f->floats < FLOAT_REGISTERS)
                place_scalar(f, (Word){.kind = WORD_FLOAT_FILLER}, true, WORD_SIZE);
        else
            while (f->integers < f->integer_registers)
                place_scalar(f, (Word){.kind = WORD_FILLER}, false, WORD_SIZE);
    } else if (f->stack_size % type->align != 0) {
        push(f, &f->on_stack, (Word){.kind = WORD_FILLER});
    }
    for (uint64_t offset = 0; offset < type->size; offset += WORD_SIZE)
        push(f, &f->on_stack, (Word){WORD_INTEGER, param, offset});
    return true;
}

static bool place_aggregate(Flattener *f, const Type *type, size_t param)
{
    Split split = split_value(f->plan, f->abi, type);
    if (split.route == ROUTE_UNKNOWN)
        return false;
    if (split.route == ROUTE_MEMORY && f->abi != ABI_SYSV) {
        place_scalar(f, (Word){.kind = WORD_COPY, .param = param}, false, WORD_SIZE);
        return true;
    }
    if (f->abi == ABI_AARCH64 && split.integers == 2 && f->integers % 2 != 0 && may_need_pair(type))
        return false;
    bool fits = f->integers + split.integers <= f->integer_registers &&
                f->floats + split.floats <= FLOAT_REGISTERS;
    if (split.route == ROUTE_MEMORY || (!fits && f->abi != ABI_WIN64))
        return place_on_stack(f, type, param, &split);
    // libffi overwrites the first float register with a mixed record in the last integer one.
    if (split.integers && split.floats && f->integers + 1 == f->integer_registers)
        f->needs_no_words = false;
    FOR_EACH (word, split.words)
        place_scalar(f, (Word){word.kind, param, word.offset}, word.kind != WORD_INTEGER,
                     WORD_SIZE);
    return true;
}

static bool place_result(Flattener *f, const Type *type, FlatCall *call)
{
    Split split = split_value(f->plan, f->abi, type);
    if (split.route == ROUTE_MEMORY && f->abi != ABI_AARCH64) {
        call->result_form = RESULT_THROUGH_POINTER;
        place_scalar(f, (Word){.kind = WORD_RESULT}, false, WORD_SIZE);
        return true;
    }
    // AArch64 has a register for that address, which only a struct as the result fills.
    if (split.route == ROUTE_MEMORY) {
        if (type->align > STACK_ALIGN || type->size / WORD_SIZE > UINT16_MAX)
            return false;
        split = split_into_integers(f->plan, type->size);
    }
    call->result_form = RESULT_IN_WORDS;
    call->result = split.words;
    return split.route != ROUTE_UNKNOWN;
}

static const char *describe(const Plan *plan, const Type *type)
{
    type = without_atomic(type);
    switch (type->kind) {
    case TYPE_NAMED:
        return CONCAT(plan->arena, decl_is_incomplete(type->named) ? "the incomplete '" : "'",
                      decl_describe(plan->arena, type->named), "'");
    case TYPE_COMPLEX:
        return "a complex number";
    case TYPE_VECTOR:
        return "a vector";
    case TYPE_ATOMIC:
        return "an atomic";
    case TYPE_FOREIGN:
        return type->foreign;
    case TYPE_POINTER:
        return "an opaque pointer";
    default:
        return type_keywords(type);
    }
}

static FlatCall refuse(const Plan *plan, ProblemKind kind, const Type *type)
{
    return (FlatCall){.problem = {kind, describe(plan, type)}};
}

static bool can_pass_directly(const Plan *plan, const Type *type)
{
    return plan->abilities.passing == PASS_PLAIN_ONLY && is_plain(plan, type);
}

// Only when the registers are used up does a scalar go on the stack.
static Words join_words(Flattener *f)
{
    while (f->on_stack.count && f->integers < f->integer_registers)
        place_scalar(f, (Word){.kind = WORD_FILLER}, false, WORD_SIZE);
    while (f->stacks_floats && f->floats < FLOAT_REGISTERS)
        place_scalar(f, (Word){.kind = WORD_FLOAT_FILLER}, true, WORD_SIZE);
    FOR_EACH (word, f->on_stack)
        push(f, &f->in_registers, word);
    return f->in_registers;
}

static FlatCall flatten_aggregates(const Plan *plan, const Signature *signature, bool are_all_plain)
{
    Abi abi = abi_of(&plan->model->target, signature->convention);
    Flattener f = {.plan = plan,
                   .abi = abi,
                   .integer_registers = abi == ABI_SYSV ? 6 : 8,
                   .needs_no_words = are_all_plain};
    if (are_all_plain && abi != ABI_SYSV)
        return (FlatCall){0};
    FlatCall call = {.is_flattened = true};
    if (form_of(plan, signature->result) == FORM_AGGREGATE &&
        !place_result(&f, without_atomic(signature->result), &call))
        return refuse(plan, PROBLEM_CANNOT_RETURN, signature->result);
    FOR_EACH (param, signature->params) {
        const Type *type = without_atomic(param.type);
        if (form_of(plan, param.type) == FORM_SCALAR)
            place_scalar(&f, (Word){.param = param_index}, type->kind == TYPE_FLOAT, type->size);
        else if (!place_aggregate(&f, type, param_index))
            return refuse(plan, PROBLEM_CANNOT_PASS, param.type);
    }
    if (f.needs_no_words)
        return (FlatCall){0};
    call.arguments = join_words(&f);
    if (signature->is_variadic)
        call.problem = PROBLEM(VARIADIC_RECORDS);
    return call;
}

static FlatCall flatten(const Plan *plan, const Signature *signature, bool are_all_plain)
{
    bool has_aggregate = false;
    for (size_t i = 0; i <= signature->params.count; i++) {
        const Type *type = i ? signature->params.items[i - 1].type : signature->result;
        Form form = form_of(plan, type);
        if (form == FORM_UNPASSABLE)
            return refuse(plan, i ? PROBLEM_CANNOT_PASS : PROBLEM_CANNOT_RETURN, type);
        has_aggregate |= form == FORM_AGGREGATE;
        are_all_plain &= form == FORM_SCALAR || can_pass_directly(plan, type);
    }
    FlatCall call =
        has_aggregate ? flatten_aggregates(plan, signature, are_all_plain) : (FlatCall){0};
    size_t words = call.is_flattened ? call.arguments.count : signature->params.count;
    if (!call.problem.kind && words > plan->abilities.most_words)
        call.problem = PROBLEM_WITH(TOO_MANY_WORDS,
                                    arena_printf(plan->arena, "%u", plan->abilities.most_words));
    return call;
}

FlatCall flatten_call(const Plan *plan, const Signature *signature)
{
    return flatten(plan, signature, true);
}

bool flatten_is_needed(const Plan *plan, const Signature *signature)
{
    FOR_EACH (platform, plan->model->platforms) {
        Plan there = plan_on(plan, platform);
        if (flatten_call(&there, signature).is_flattened)
            return true;
    }
    return flatten_call(plan, signature).is_flattened;
}

bool flatten_differs_by_platform(const Plan *plan, const Signature *signature)
{
    return plan->model->platforms.count &&
           (signature->is_variadic || flatten_is_needed(plan, signature));
}

FlatCall flatten_with_arguments(const Plan *plan, const Signature *signature)
{
    FlatCall call = flatten_call(plan, signature);
    for (size_t i = 0; !call.is_flattened && i < signature->params.count; i++)
        LIST_PUSH(plan->arena, &call.arguments, ((Word){.param = i}));
    return call;
}

FlatCall flatten_callback(const Plan *plan, const Signature *signature)
{
    FlatCall call = flatten(plan, signature, !type_record(signature->result));
    return call.problem.kind ? flatten_call(plan, signature) : call;
}
