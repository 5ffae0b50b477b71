#include "pass/abi/leaves.h"

#include "pass/layout.h"

// Unions of unions can double their leaves at each level. Past this, the record is not passed.
enum { MOST_LEAVES = 1024 };

typedef struct {
    const Plan *plan;
    bool is_language;
    Leaves leaves;
} Walk;

static void add(Walk *walk, Leaf leaf)
{
    if (walk->leaves.count == MOST_LEAVES)
        leaf.kind = LEAF_EXOTIC;
    if (walk->leaves.count <= MOST_LEAVES)
        LIST_PUSH(walk->plan->arena, &walk->leaves, leaf);
}

static void check_alignment(Walk *walk, uint64_t offset, uint64_t align, bool is_disputed)
{
    if (align && offset % align != 0)
        add(walk, (Leaf){LEAF_MISALIGNED, offset, 0, is_disputed && !walk->is_language});
}

static void walk_type(Walk *walk, const Type *type, uint64_t offset, bool is_repeat);

static void walk_fields(Walk *walk, const Decl *decl, uint64_t offset, bool is_repeat)
{
    check_alignment(walk, offset, decl->record.align, true);
    FOR_EACH (field, decl->record.fields) {
        uint64_t first = field->bit_offset / 8;
        uint64_t end = (field->bit_offset + field->bit_width + 7) / 8;
        if (!field->is_bitfield)
            walk_type(walk, field->type, offset + first, is_repeat);
        else if (field->bit_width)
            add(walk, (Leaf){LEAF_INTEGER, offset + first, end - first, !field->name});
        // In a union gcc takes a bit-field, even one of no width, for a plain member.
        if (field->is_bitfield && decl->record.is_union) {
            add(walk, (Leaf){LEAF_INTEGER, offset, 1, true});
            check_alignment(walk, offset, field->type->align, true);
        }
    }
}

static void walk_slots(Walk *walk, const Decl *decl, uint64_t offset)
{
    const Layout *layout = binding_of(walk->plan, decl)->layout;
    if (layout->size)
        check_alignment(walk, offset, layout->align, false);
    FOR_EACH (slot, layout->slots) {
        uint64_t at = offset + slot->offset;
        if (slot->kind == SLOT_FIELD)
            walk_type(walk,
                      decl->kind == DECL_RECORD ? decl->record.fields.items[slot->first_field]->type
                                                : decl->type,
                      at, false);
        else if (slot->size)
            add(walk, (Leaf){slot->is_float ? LEAF_FLOAT : LEAF_INTEGER, at, slot->size, false});
    }
}

static void walk_array(Walk *walk, const Type *type, uint64_t offset, bool is_repeat)
{
    const Type *element = type->array.of;
    // gcc checks the alignment of the first element only.
    for (uint64_t i = 0; element->size && i < type->array.count; i++)
        walk_type(walk, element, offset + i * element->size, is_repeat || i > 0);
    if (walk->is_language || type->size)
        return;
    if (type->array.is_unsized)
        add(walk, (Leaf){LEAF_FLEXIBLE, offset, 0, true});
    // gcc counts an empty array's element towards the eight bytes that it starts in.
    if (offset % 8 != 0)
        add(walk, (Leaf){element->size > 8 || type_record(element) ? LEAF_MISALIGNED : LEAF_INTEGER,
                         offset, 1, true});
    add(walk, (Leaf){LEAF_EMPTY, offset, 0, true});
    check_alignment(walk, offset, element->align, true);
}

static void walk_type(Walk *walk, const Type *type, uint64_t offset, bool is_repeat)
{
    if (walk->leaves.count > MOST_LEAVES)
        return;
    if (!walk->is_language && type->resolved)
        check_alignment(walk, offset, type->align, true);
    type = walk->is_language ? plan_look_through(walk->plan, type) : type_resolve(type);
    if (walk->is_language && type->kind == TYPE_NAMED &&
        binding_of(walk->plan, type->named)->layout)
        walk_slots(walk, type->named, offset);
    else if (type->resolved) // left to the user, who is trusted to get it right
        walk_type(walk, type->named->type, offset, is_repeat);
    else if (type_record(type))
        walk_fields(walk, type->named, offset, is_repeat);
    else if (type->kind == TYPE_ARRAY)
        walk_array(walk, type, offset, is_repeat);
    else if (type->kind == TYPE_COMPLEX) {
        walk_type(walk, type->inner, offset, is_repeat);
        walk_type(walk, type->inner, offset + type->inner->size, is_repeat);
    } else {
        // Compilers disagree on records that hold atomics.
        bool is_exotic = layout_is_raw_storage(type) || type->kind == TYPE_VECTOR ||
                         type->kind == TYPE_ATOMIC ||
                         (type->kind == TYPE_FLOAT && type->real == FLOAT_HALF);
        LeafKind kind = type->kind == TYPE_FLOAT ? LEAF_FLOAT : LEAF_INTEGER;
        add(walk, (Leaf){is_exotic ? LEAF_EXOTIC : kind, offset, type->size, false});
        check_alignment(walk, offset, type->align, is_repeat);
    }
}

Leaves leaves_in_c(const Plan *plan, const Decl *record)
{
    Walk walk = {.plan = plan};
    walk_fields(&walk, record, 0, false);
    return walk.leaves;
}

Leaves leaves_of_type(const Plan *plan, const Type *type)
{
    Walk walk = {.plan = plan};
    walk_type(&walk, type_resolve(type), 0, false);
    return walk.leaves;
}

Leaves leaves_in_language(const Plan *plan, const Decl *decl)
{
    Walk walk = {.plan = plan, .is_language = true};
    walk_slots(&walk, decl, 0);
    return walk.leaves;
}
