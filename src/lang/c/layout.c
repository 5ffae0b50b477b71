#include "lang/c/layout.h"

#include "pass/abi/registers.h"
#include "pass/layout.h"

enum { LARGEST_PRAGMA = 16 };

// Follows the compiler through a record's fields. Positions are in bits.
typedef struct {
    const Plan *plan;
    const Record *record;
    bool is_microsoft; // a run of bit-fields takes whole units of their type
    bool is_msvc;      // no packing lowers an alignment that comes from an attribute
    uint64_t limit;    // on the alignment that a field gets from its type, in bytes
    uint64_t next, end, align, required;
    uint64_t unit_size, unit_end; // of Microsoft's open unit; its size is 0 if there is none
} Walk;

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

// The alignment that attributes give the type, as the loader declares it.
static uint64_t required_align(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return required_align(plan, type->array.of);
    if (type->kind != TYPE_NAMED || type->named->kind == DECL_ENUM)
        return 1;
    const Decl *decl = type->named;
    if (decl->kind == DECL_RECORD)
        return c_layout_of(plan, decl)->required;
    bool is_realigned = decl->alias.align != decl->type->align;
    return larger(is_realigned ? decl->alias.align : 1, required_align(plan, decl->type));
}

static uint64_t own_align(const Walk *walk, const Field *field)
{
    const Type *type = walk->is_msvc ? type_resolve(field->type) : field->type;
    return larger(type->align < walk->limit ? type->align : walk->limit,
                  walk->is_msvc ? required_align(walk->plan, field->type) : 1);
}

static bool shares_unit(const Walk *walk, const Field *field)
{
    return field->bit_width && field->type->size == walk->unit_size &&
           walk->next + field->bit_width <= walk->unit_end;
}

// Where the field goes if it declares no alignment.
static uint64_t natural_position(const Walk *walk, const Field *field)
{
    uint64_t unit = larger(field->type->align, 1) * 8;
    if (walk->record->is_union)
        return 0;
    if (walk->is_microsoft && shares_unit(walk, field))
        return walk->next;
    if (walk->is_microsoft && field->is_bitfield && !field->bit_width && !walk->unit_size)
        return walk->end;
    if (walk->is_microsoft || !field->is_bitfield)
        return align_up(walk->end, own_align(walk, field) * 8);
    bool straddles = walk->next % unit + field->bit_width > field->type->size * 8;
    bool moves = !field->bit_width || (straddles && walk->limit == UINT64_MAX);
    return moves ? align_up(walk->next, unit) : walk->next;
}

static void advance(Walk *walk, const Field *field, uint64_t declared_align)
{
    bool opens_unit = walk->is_microsoft && field->bit_width &&
                      (walk->record->is_union || !shares_unit(walk, field));
    // Off Windows, whether a bit-field with no name aligns its record depends on the target.
    bool aligns_record = !field->is_bitfield || field->name;
    if (walk->is_microsoft && field->is_bitfield)
        aligns_record = !walk->record->is_union && (field->bit_width || walk->unit_size);
    if (opens_unit)
        walk->unit_end = field->bit_offset + field->type->size * 8;
    walk->unit_size = walk->is_microsoft && field->bit_width ? field->type->size : 0;
    walk->next =
        field->bit_offset + (field->is_bitfield ? field->bit_width : field->type->size * 8);
    walk->end = larger(walk->end, walk->unit_size ? walk->unit_end : walk->next);
    if (aligns_record)
        walk->align = larger(walk->align, own_align(walk, field));
    // An anonymous member cannot declare an alignment, and is moved by a bit-field of no width.
    if (field->name)
        walk->align = larger(walk->align, declared_align);
    if (walk->is_msvc && !field->is_bitfield)
        walk->required =
            larger(walk->required, larger(declared_align, required_align(walk->plan, field->type)));
}

// The least alignment that takes a field from `natural` to its place, or 0 if none does.
static uint64_t align_to_reach(uint64_t natural, uint64_t position)
{
    for (uint64_t align = 1; align * 8 <= position; align *= 2)
        if (align_up(natural, align * 8) == position)
            return align;
    return 0;
}

// Whether compilers, or C and C++, could disagree on where the field's type puts it.
static bool needs_packing(const Walk *walk, const Field *field)
{
    const Type *type = field->type;
    if (field->bit_width && type->align != type->size && walk->limit == UINT64_MAX)
        return true;
    if (walk->is_microsoft && field->is_bitfield)
        return false;
    return (field->bit_width || !field->is_bitfield) &&
           own_align(walk, field) > walk->record->align;
}

// Microsoft's rules ignore the bit-field that would move an anonymous member. MinGW's gcc and clang
// differ on bit-fields under attributes; see parse/disputes.c.
static bool suits_windows(const Walk *walk, const Field *field, CPacking packing, uint64_t align)
{
    if (!field->is_bitfield)
        return field->name || !align;
    return walk->is_msvc || (!align && (packing != C_PACKING_ATTRIBUTE || field->type->size == 1));
}

// Returns false if this packing cannot give the record its layout.
static bool try_packing(const Plan *plan, const Record *record, CPacking packing, uint64_t limit,
                        CLayout *layout)
{
    Walk walk = {.plan = plan,
                 .record = record,
                 .is_msvc = plan->model->target.is_msvc,
                 .is_microsoft = plan->model->target.os == OS_WINDOWS,
                 .limit = limit,
                 .align = 1};
    bool has_aligned_field = false, is_flexible = false, fits = true;
    FOR_EACH (field, record->fields) {
        uint64_t natural = natural_position(&walk, field), align = 0;
        if (natural != field->bit_offset)
            align = align_to_reach(natural, field->bit_offset);
        // C++ has no _Atomic to raise the alignment.
        const Type *type = type_resolve(field->type);
        if (type->kind == TYPE_ATOMIC && own_align(&walk, field) > type->inner->align)
            align = larger(align, own_align(&walk, field));
        fits &= !needs_packing(&walk, field) && (align || natural == field->bit_offset);
        fits &= packing != C_PACKING_PRAGMA || !align;
        fits &= !walk.is_microsoft || suits_windows(&walk, field, packing, align);
        is_flexible = type_is_flexible_array(type);
        has_aligned_field |= align != 0;
        layout->field_aligns[field_index] = align;
        advance(&walk, field, align);
    }
    uint64_t end = align_up(walk.end, 8) / 8;
    layout->packing = packing;
    layout->limit = limit;
    layout->is_aligned = walk.align < record->align;
    layout->required = layout->is_aligned ? record->align : walk.required;
    // Microsoft gives a record of empty arrays four bytes. Padding would be rounded up to its
    // alignment, and cannot follow a flexible array.
    bool has_tail = align_up(end, record->align) < record->size && record->size >= record->align &&
                    !is_flexible;
    layout->tail = has_tail ? record->size - (record->is_union ? 0 : end) : 0;
    layout->is_plain = !packing && !has_aligned_field && !layout->is_aligned && !layout->tail;
    return fits && walk.align <= record->align && end <= record->size;
}

// NULL if no attributes give the record its layout.
static const CLayout *find_attributes(const Plan *plan, const Record *record)
{
    CLayout *layout = ARENA_NEW(plan->arena, CLayout);
    layout->field_aligns = ARENA_ARRAY(plan->arena, uint64_t, record->fields.count);
    if (try_packing(plan, record, C_PACKING_NONE, UINT64_MAX, layout))
        return layout;
    // Microsoft's rules ignore a pragma that allows more than a pointer's alignment.
    const Target *target = &plan->model->target;
    for (uint64_t limit = target->is_msvc ? target->pointer_size : LARGEST_PRAGMA; limit;
         limit /= 2)
        if (limit <= record->align && try_packing(plan, record, C_PACKING_PRAGMA, limit, layout))
            return layout;
    return try_packing(plan, record, C_PACKING_ATTRIBUTE, 1, layout) ? layout : NULL;
}

static const CLayout *layout_of_bytes(const Plan *plan, const Record *record)
{
    CLayout *layout = ARENA_NEW(plan->arena, CLayout);
    *layout =
        (CLayout){.required = record->align, .is_aligned = record->align > 1, .tail = record->size};
    return layout;
}

static const CLayout *choose_layout(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    if (binding->layout->is_opaque)
        return layout_of_bytes(plan, &decl->record);
    const CLayout *layout = find_attributes(plan, &decl->record);
    if (!layout && !decl_header(decl)) {
        binding->skipped = PROBLEM(NO_ATTRIBUTES);
        binding->is_placeholder = true;
        binding->layout = layout_as_bytes(plan, binding->layout->size, binding->layout->align);
    }
    return layout ? layout : layout_of_bytes(plan, &decl->record);
}

// A record's attributes depend on those of the records in it, so each is chosen when first needed.
const CLayout *c_layout_of(const Plan *plan, const Decl *record)
{
    const CLayout **layouts = (const CLayout **)plan->own_bindings;
    if (!layouts[record->index])
        layouts[record->index] = choose_layout((Plan *)plan, record);
    return layouts[record->index];
}

void c_choose_layouts(Plan *plan)
{
    plan->own_bindings =
        (void *)ARENA_ARRAY(plan->arena, const CLayout *, plan->model->decls.count);
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_RECORD && decl->record.is_complete)
            c_layout_of(plan, decl);
}

// `seen` keeps unions of unions from doubling the work at each level.
static bool holds_opaque(const Plan *plan, const Type *type, Map *seen)
{
    while (type_resolve(type)->kind == TYPE_ARRAY)
        type = type_resolve(type)->array.of;
    const Decl *decl = type_record(type);
    if (!decl || decl_header(decl) || map_get_address(seen, decl))
        return false;
    map_put_address(plan->arena, seen, decl, decl);
    if (binding_of(plan, decl)->layout->is_opaque)
        return true;
    FOR_EACH (field, decl->record.fields)
        if (holds_opaque(plan, field->type, seen))
            return true;
    return false;
}

// Arm places a record by the alignment that its members declare, which the model does not record.
static bool has_unknown_arm_alignment(const Plan *plan, const Record *record)
{
    const Target *target = &plan->model->target;
    bool is_aarch64 = target_is(target, "aarch64");
    if (!target_is(target, "arm") && !(is_aarch64 && record->size <= 64))
        return false;
    uint64_t members = 1;
    FOR_EACH (field, record->fields)
        members = larger(members, field->type->align);
    return members != record->align && larger(members, record->align) > target->pointer_size;
}

// g++ is given a flexible array as one of length zero, whose element can count towards the choice
// of registers. That changes nothing among aligned integers.
static bool depends_on_flexible_array(const Plan *plan, const Decl *record)
{
    Leaves leaves = leaves_in_c(plan, record);
    bool is_sysv = abi_of(&plan->model->target, CONVENTION_C) == ABI_SYSV, counts = false;
    // In System V it counts only if it starts inside a word of a record that fits two registers.
    FOR_EACH (leaf, leaves)
        counts |= leaf.kind == LEAF_FLEXIBLE &&
                  (!is_sysv || (leaf.offset % 8 != 0 && record->record.size <= 16));
    return counts && (has_leaf(leaves, LEAF_FLOAT) || has_leaf(leaves, LEAF_EXOTIC) ||
                      has_leaf(leaves, LEAF_MISALIGNED));
}

static bool is_passed_alike(const Plan *plan, const Type *type)
{
    const Type *resolved = type_resolve(type);
    if (resolved->kind == TYPE_NAMED && decl_is_incomplete(resolved->named))
        return false;
    const Decl *decl = type_record(type);
    if (!decl || decl_header(decl))
        return true;
    return !decl->problem.kind && !has_unknown_arm_alignment(plan, &decl->record) &&
           (type->size > LARGEST_IN_REGISTERS ||
            (!holds_opaque(plan, type, &(Map){0}) && !depends_on_flexible_array(plan, decl)));
}

Problem c_call_problem(const Plan *plan, const Signature *signature)
{
    for (size_t i = 0; i <= signature->params.count; i++) {
        const Type *type = i ? signature->params.items[i - 1].type : signature->result;
        if (!is_passed_alike(plan, type))
            return (Problem){i ? PROBLEM_PASSES_REDECLARED : PROBLEM_RETURNS_REDECLARED,
                             decl_describe(plan->arena, type_resolve(type)->named)};
    }
    return PROBLEM(NONE);
}
