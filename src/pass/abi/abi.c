// The language's compiler passes its own record by the platform's rules, so a call is right when
// those rules treat that record as they treat C's. For x86-64 and AArch64 we apply the rules to
// both. Elsewhere we accept only records whose two forms cannot differ.
//
// For example, x86-64 passes `struct { float a; float b __attribute__((aligned(8))); }` in two
// floating-point registers. If the language fills the gap after `a` with bytes, the first word
// holds an integer too, and moves to an integer register. So that padding is made of floats.
#include "pass/abi/abi.h"

#include "pass/abi/flatten.h"
#include "pass/abi/registers.h"
#include "pass/abi/variadic.h"
#include "pass/layout.h"

void abi_choose_padding(const Plan *plan, const Decl *record, Layout *layout)
{
    if (layout->size > 16 || layout->align < sizeof(float) ||
        abi_of(&plan->model->target, CONVENTION_C) != ABI_SYSV)
        return;
    FOR_EACH (slot, layout->slots) {
        if (slot->kind != SLOT_PADDING || slot->offset % 4 != 0 || slot->size % 4 != 0)
            continue;
        unsigned classes = sysv_classes(leaves_in_c(plan, record), false);
        slot->is_float = (classes >> slot->offset / 8 * CLASS_BITS & CLASS_INTEGER) == CLASS_FLOAT;
    }
}

// What the two forms of one record look like to the calling convention.
typedef struct {
    const Record *record;
    const Layout *layout;
    Leaves c, language;
} Forms;

static bool sysv_agrees(const Forms *forms)
{
    uint64_t size = forms->record->size;
    // A record that is one long vector still goes in a register.
    FOR_EACH (leaf, forms->c)
        if (leaf.kind == LEAF_EXOTIC && (size <= 16 || leaf.size == size))
            return false;
    if (size > 16)
        return true;
    unsigned classes = sysv_classes(forms->language, true);
    // Compilers differ on a record whose first word is all padding.
    bool starts_empty = size > 0 && (classes & CLASS_INTEGER) == 0;
    return !starts_empty && classes == sysv_classes(forms->c, true) &&
           classes == sysv_classes(forms->c, false);
}

static bool aarch64_agrees(const Forms *forms)
{
    uint64_t size = forms->record->size;
    bool in_floats = is_homogeneous(forms->c, size, false);
    if (in_floats != is_homogeneous(forms->c, size, true) ||
        in_floats != is_homogeneous(forms->language, size, true) ||
        (in_floats && has_leaf(forms->c, LEAF_EXOTIC)))
        return false;
    // The language sees a vector's elements, which may be homogeneous with the floats beside it.
    if (size <= 4 * sizeof(double) && has_leaf(forms->c, LEAF_EXOTIC) &&
        !has_leaf(forms->language, LEAF_INTEGER))
        return false;
    // Pairs of registers follow the members' own alignment, which the model does not record.
    bool may_pair = size == 16 && (forms->layout->align == 16 || forms->layout->is_aligned ||
                                   forms->layout->is_packed);
    FOR_EACH (slot, forms->layout->slots)
        may_pair |= size == 16 && slot->is_unaligned;
    if (may_pair && forms->layout->align < 16) {
        may_pair = false;
        FOR_EACH (field, forms->record->fields)
            may_pair |= field->type->align >= 16;
    }
    return !may_pair && !(in_floats && forms->layout->align >= 16);
}

static bool same_leaves(Leaves a, Leaves b)
{
    if (a.count != b.count)
        return false;
    FOR_EACH (leaf, a) {
        Leaf other = b.items[leaf_index];
        if (leaf.kind != other.kind || leaf.offset != other.offset || leaf.size != other.size)
            return false;
    }
    return true;
}

// Compilers differ on whether a union, an array of one, or a float beside a bit-field is a float.
static bool is_plain_struct(const Record *record)
{
    FOR_EACH (field, record->fields) {
        const Type *type = type_resolve(field->type);
        while (type->kind == TYPE_ARRAY && type->array.count > 1)
            type = type_resolve(type->array.of);
        if (field->is_bitfield || type->kind == TYPE_ARRAY ||
            (type_record(type) && (!type->size || !is_plain_struct(&type->named->record))))
            return false;
    }
    return !record->is_union;
}

static bool cannot_differ(const Forms *forms, const Target *target)
{
    if (has_leaf(forms->c, LEAF_EXOTIC) || has_leaf(forms->c, LEAF_FLEXIBLE) ||
        (forms->layout->holds_aligned_type && forms->layout->align > target->pointer_size))
        return false;
    return !has_leaf(forms->c, LEAF_FLOAT) ||
           (is_plain_struct(forms->record) && same_leaves(forms->c, forms->language));
}

// `declared` is the record, or the opaque typedef that stands in for it.
static bool record_agrees(const Plan *plan, const Decl *record, const Decl *declared, Abi abi)
{
    Forms forms = {.record = &record->record, .layout = binding_of(plan, declared)->layout};
    uint64_t size = forms.record->size, align = forms.record->align;
    // C passes a record by its own alignment, not the one that its typedef gives it.
    if (forms.layout->align != align && forms.layout->align > plan->model->target.pointer_size)
        return false;
    if (size <= LARGEST_IN_REGISTERS) {
        forms.c = leaves_in_c(plan, record);
        forms.language = leaves_in_language(plan, declared);
    }
    // A record of nothing but padding is not passed at all, and is no use to anyone.
    bool has_data = size > LARGEST_IN_REGISTERS;
    FOR_EACH (leaf, forms.c)
        has_data |= leaf.size && !leaf.is_disputed;
    if (!has_data)
        return size == 0 && align <= 8 && !forms.c.count && (abi == ABI_SYSV || abi == ABI_AARCH64);

    switch (abi) {
    case ABI_SYSV:
        return sysv_agrees(&forms);
    case ABI_AARCH64:
        return aarch64_agrees(&forms);
    case ABI_WIN64:
        return !has_leaf(forms.c, LEAF_FLEXIBLE) || size > 8;
    case ABI_I386_LINUX:
        return align < 16;
    case ABI_OTHER:
        break;
    }
    return cannot_differ(&forms, &plan->model->target);
}

static bool is_plain_float(const Type *type)
{
    return type->kind == TYPE_FLOAT && type->real != FLOAT_HALF && !layout_is_raw_storage(type);
}

// What about the type cannot be passed, or NULL.
static const char *obstacle(const Plan *plan, const Type *type, Abi abi)
{
    // In a template there is nothing to judge yet. Each instance answers for itself.
    if (type->kind == TYPE_NAMED && type->named->generic.is_dependent)
        return NULL;
    const Type *declared = plan_look_through(plan, plan_passed_type(plan, type));
    bool is_opaque = plan_is_opaque_typedef(plan, declared);
    bool has_wide_registers = abi == ABI_SYSV || abi == ABI_AARCH64;
    type = type_resolve(type);
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_POINTER:
    case TYPE_ARRAY:
    case TYPE_FUNCTION:
        return NULL;
    case TYPE_INT:
        return type->size <= 8 || (has_wide_registers && !is_opaque) ? NULL : "__int128";
    case TYPE_FLOAT:
        return is_plain_float(type) && !is_opaque ? NULL : type_keywords(type);
    case TYPE_COMPLEX:
        return is_plain_float(type_resolve(type->inner)) && has_wide_registers && !is_opaque
                   ? NULL
                   : "a complex number";
    case TYPE_VECTOR:
        return "a vector";
    case TYPE_ATOMIC:
        return type_integer(type->inner) ? obstacle(plan, type->inner, abi) : "an atomic";
    case TYPE_FOREIGN:
        return type->foreign;
    case TYPE_NAMED:
        break;
    }
    const Decl *decl = type->named;
    if (decl->kind == DECL_RECORD && decl->problem.kind)
        return CONCAT(plan->arena, "the opaque '", decl_describe(plan->arena, decl), "'");
    if (decl->kind == DECL_RECORD && decl->record.cpp.transfer != TRANSFER_AS_C)
        return CONCAT(plan->arena, "the class '", decl_describe(plan->arena, decl), "'");
    if (decl_is_incomplete(decl))
        return CONCAT(plan->arena, "the incomplete '", decl_describe(plan->arena, decl), "'");
    if (decl->kind == DECL_ENUM ||
        record_agrees(plan, decl, is_opaque ? declared->named : decl, abi))
        return NULL;
    return CONCAT(plan->arena, "'", decl_describe(plan->arena, decl), "'");
}

static bool has_convention(const Plan *plan, const Signature *signature)
{
    Convention convention = signature->convention;
    if (convention == CONVENTION_C)
        return true;
    if (convention == CONVENTION_OTHER || signature->is_variadic)
        return false;
    return !plan->abilities.lacks_conventions ||
           (convention == CONVENTION_STDCALL && plan->model->target.os == OS_WINDOWS);
}

Problem abi_problem(const Plan *plan, const Signature *signature)
{
    FOR_EACH (platform, plan->model->platforms) {
        Plan there = plan_on(plan, platform);
        Problem problem = abi_problem(&there, signature);
        if (problem.kind)
            return problem;
    }
    if (!has_convention(plan, signature))
        return PROBLEM(NO_CONVENTION);
    if (signature->is_variadic && plan->abilities.lacks_variadics)
        return variadic_call(plan, signature).problem;
    switch (plan->abilities.passing) {
    case PASS_AS_C:
        return PROBLEM(NONE);
    case PASS_PLAIN_ONLY:
    case PASS_AS_WORDS:
        return flatten_call(plan, signature).problem;
    case PASS_NATIVELY:
        break;
    }
    Abi abi = abi_of(&plan->model->target, signature->convention);
    const char *what = obstacle(plan, signature->result, abi);
    if (what)
        return PROBLEM_WITH(CANNOT_RETURN, what);
    FOR_EACH (param, signature->params)
        if ((what = obstacle(plan, param.type, abi)))
            return PROBLEM_WITH(CANNOT_PASS, what);
    return PROBLEM(NONE);
}
