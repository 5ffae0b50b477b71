// Lays records out for a language. The offsets are clang's, and are never computed here. This pass
// only looks for the plainest declaration that reproduces them. It tries natural alignment first,
// then one packing for the whole record, and then a wrapper around each misplaced field.
//
// For example, `struct { char a; int b __attribute__((packed)); long c; }` has b at offset 1 and c
// at 8. Natural alignment would put b at 4. Packing the record would lower its alignment from 8. So
// the record stays natural, and only b is marked as unaligned.
#include "pass/layout.h"

#include "base/text.h"
#include "pass/abi/abi.h"

static void lay_out(Plan *plan, const Decl *decl);

static bool is_multiple(uint64_t offset, uint64_t align)
{
    return align_up(offset, align) == offset;
}

bool layout_is_raw_storage(const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return type->size > sizeof(double);
    return type->kind == TYPE_FOREIGN;
}

bool layout_is_bytes(const Plan *plan, const Type *type)
{
    if (plan->abilities.has_every_c_type)
        return false;
    bool is_long_double = type->kind == TYPE_FLOAT && type->real == FLOAT_LONG_DOUBLE;
    if (type->kind == TYPE_ATOMIC && plan->abilities.placement != PLACE_BY_ATTRIBUTES)
        return type->size != type->inner->size;
    return layout_is_raw_storage(type) && !(is_long_double && plan->abilities.has_long_double);
}

static uint64_t limited_align(const Plan *plan, uint64_t align)
{
    uint64_t word = plan->model->target.pointer_size;
    return plan->abilities.placement == PLACE_NATURALLY && align > word ? word : align;
}

// A type's alignment in the language, which knows nothing of attributes on typedefs and fields.
static Shape shape_of(Plan *plan, const Type *type)
{
    if (type->kind == TYPE_VECTOR && plan->abilities.placement == PLACE_NATURALLY)
        return shape_of(plan, type->array.of);
    if (layout_is_bytes(plan, type))
        return (Shape){limited_align(plan, type->align), true};
    switch (type->kind) {
    case TYPE_ARRAY:
        return shape_of(plan, type->array.of);
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
        return shape_of(plan, type->inner);
    case TYPE_NAMED: {
        lay_out(plan, type->named);
        return binding_of(plan, type->named)->shape;
    }
    default:
        return (Shape){type->align ? limited_align(plan, type->align) : 1,
                       type->kind == TYPE_VECTOR};
    }
}

static Slot *add_slot(Plan *plan, Layout *layout, Slot slot)
{
    Slot *stored = ARENA_NEW(plan->arena, Slot);
    *stored = slot;
    LIST_PUSH(plan->arena, &layout->slots, stored);
    return stored;
}

// An integer of the record's alignment is simpler than declaring it, and may sit in a packed
// record.
static bool has_integer_aligned_to(const Plan *plan, uint64_t align)
{
    return align <= plan->model->target.pointer_size;
}

Layout *layout_as_bytes(Plan *plan, uint64_t size, uint64_t align)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = size, .align = limited_align(plan, align), .is_opaque = true};
    layout->is_aligned = layout->holds_aligned_type = !has_integer_aligned_to(plan, layout->align);
    if (align > 1 && !layout->is_aligned)
        add_slot(plan, layout, (Slot){.kind = SLOT_ALIGNER});
    add_slot(plan, layout, (Slot){.kind = SLOT_PADDING, .size = size});
    return layout;
}

// With [[no_unique_address]], C++ may put an empty member on top of others. It then needs no slot.
static bool is_overlaid(const Record *record, const Field *field)
{
    const Decl *inner = type_record(field->type);
    if (!inner || !inner->record.cpp.is_empty || record->is_union)
        return false;
    bool is_earlier = true;
    FOR_EACH (other, record->fields) {
        uint64_t bits = other->is_bitfield ? other->bit_width : other->type->size * 8;
        bool has_data = !type_record(other->type) || !type_record(other->type)->record.cpp.is_empty;
        is_earlier &= other != field;
        if (other != field && (has_data || is_earlier) &&
            field->bit_offset < other->bit_offset + bits &&
            other->bit_offset < field->bit_offset + field->type->size * 8)
            return true;
        // Fields are declared in the order of their offsets, and this one is out of it.
        if (is_earlier && other->bit_offset > field->bit_offset)
            return true;
    }
    return false;
}

// A slot for each field and each run of bit-fields, with no padding yet.
static Layout members_of(Plan *plan, const Record *record, bool is_template)
{
    Layout members = {0};
    Slot *run = NULL;
    FOR_EACH (field, record->fields) {
        Slot slot = {.offset = field->bit_offset / 8, .first_field = field_index, .field_count = 1};
        if (!is_template && is_overlaid(record, field)) {
            run = NULL;
        } else if (!field->is_bitfield) {
            slot.size = field->type->size;
            add_slot(plan, &members, slot);
            run = NULL;
        } else if (field->bit_width) {
            slot.kind = SLOT_BITS;
            run = run ? run : add_slot(plan, &members, slot);
            uint64_t size = (field->bit_offset + field->bit_width + 7) / 8 - run->offset;
            run->size = size > run->size ? size : run->size;
            run->field_count = field_index - run->first_field + 1;
        }
    }
    return members;
}

static Shape shape_of_slot(Plan *plan, const Record *record, const Slot *slot)
{
    if (slot->kind != SLOT_FIELD || slot->is_unaligned)
        return (Shape){1, false};
    return shape_of(plan, record->fields.items[slot->first_field]->type);
}

static uint64_t placed_align(const Layout *layout, Shape shape)
{
    return layout->is_packed && shape.align > layout->align ? layout->align : shape.align;
}

static bool is_misplaced(const Layout *layout, const Slot *slot, Shape shape)
{
    uint64_t align = placed_align(layout, shape);
    return align > layout->align || !is_multiple(slot->offset, align);
}

static bool places_all(Plan *plan, const Record *record, Layout members, const Layout *layout)
{
    FOR_EACH (slot, members.slots)
        if (is_misplaced(layout, slot, shape_of_slot(plan, record, slot)))
            return false;
    return true;
}

// A packed record cannot declare an alignment, so a member must give it one.
static bool keeps_alignment_when_packed(Plan *plan, const Record *record, Layout members,
                                        uint64_t align)
{
    FOR_EACH (slot, members.slots) {
        Shape shape = shape_of_slot(plan, record, slot);
        if (!shape.holds_aligned_type && shape.align >= align)
            return true;
    }
    return has_integer_aligned_to(plan, align);
}

static void choose_packing(Plan *plan, const Record *record, Layout members, Layout *layout)
{
    if (!places_all(plan, record, members, layout)) {
        layout->is_packed = true;
        layout->is_packed = places_all(plan, record, members, layout) &&
                            keeps_alignment_when_packed(plan, record, members, layout->align);
    }
    uint64_t members_align = 1;
    bool has_bits = false;
    FOR_EACH (slot, members.slots) {
        Shape shape = shape_of_slot(plan, record, slot);
        slot->is_unaligned =
            is_misplaced(layout, slot, shape) || (layout->is_packed && shape.holds_aligned_type);
        shape = shape_of_slot(plan, record, slot);
        if (placed_align(layout, shape) > members_align)
            members_align = placed_align(layout, shape);
        layout->holds_aligned_type |= shape.holds_aligned_type;
        has_bits |= slot->kind == SLOT_BITS;
    }
    if (members_align == layout->align)
        return;
    if (layout->is_packed || (has_bits && has_integer_aligned_to(plan, layout->align)))
        add_slot(plan, layout, (Slot){.kind = SLOT_ALIGNER});
    else
        layout->is_aligned = layout->holds_aligned_type = true;
}

static void add_padding(Plan *plan, Layout *layout, uint64_t from, uint64_t to)
{
    add_slot(plan, layout, (Slot){.kind = SLOT_PADDING, .offset = from, .size = to - from});
}

// Returns NULL if members overlap, which C++ allows.
static Layout *record_layout(Plan *plan, const Record *record, uint64_t align)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = record->size, .align = align, .is_union = record->is_union};
    Layout members = members_of(plan, record, false);
    choose_packing(plan, record, members, layout);

    bool spells_all = plan->abilities.pads_explicitly && !record->is_union;
    uint64_t end = 0;
    bool ends_in_bits = false;
    FOR_EACH (slot, members.slots) {
        uint64_t slot_align = placed_align(layout, shape_of_slot(plan, record, slot));
        if (!record->is_union && slot->offset < end)
            return NULL;
        if (!record->is_union && slot->offset != align_up(end, spells_all ? 1 : slot_align))
            add_padding(plan, layout, end, slot->offset);
        LIST_PUSH(plan->arena, &layout->slots, slot);
        end = slot->offset + slot->size > end ? slot->offset + slot->size : end;
        ends_in_bits = slot->kind == SLOT_BITS && !record->is_union;
    }
    // The padding after a last bit-field always has a member, because existing code names it.
    bool spells_tail = (spells_all || (ends_in_bits && !layout->is_aligned)) && end < record->size;
    if (spells_tail || align_up(end, align) < record->size)
        add_padding(plan, layout, record->is_union ? 0 : end, record->size);
    return layout;
}

static Layout *layout_at_offsets(Plan *plan, const Record *record, uint64_t align)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = members_of(plan, record, false);
    layout->size = record->size;
    layout->align = align;
    layout->is_union = record->is_union;
    uint64_t end = 0;
    FOR_EACH (slot, layout->slots) {
        if (!record->is_union && slot->offset < end)
            return NULL;
        end = slot->offset + slot->size;
    }
    return layout;
}

// A union is one run of bytes. A field of no size has no slot, because at the end it would be
// padded.
static Layout *natural_layout(Plan *plan, const Record *record, uint64_t align)
{
    const Layout *members = layout_at_offsets(plan, record, align);
    if (!members)
        return NULL;
    Layout *layout = layout_as_bytes(plan, record->size, align);
    layout->is_opaque = false;
    layout->is_union = record->is_union;
    if (record->is_union)
        return layout;
    uint64_t members_align = 1, end = 0;
    FOR_EACH (slot, members->slots) {
        slot->is_unaligned = is_misplaced(layout, slot, shape_of_slot(plan, record, slot));
        if (slot->size && shape_of_slot(plan, record, slot).align > members_align)
            members_align = shape_of_slot(plan, record, slot).align;
    }
    layout->slots.count = 0;
    if (members_align < layout->align)
        add_slot(plan, layout, (Slot){.kind = SLOT_ALIGNER});
    FOR_EACH (slot, members->slots) {
        if (!slot->size)
            continue;
        if (slot->offset != align_up(end, shape_of_slot(plan, record, slot).align))
            add_padding(plan, layout, end, slot->offset);
        LIST_PUSH(plan->arena, &layout->slots, slot);
        end = slot->offset + slot->size;
    }
    if (align_up(end, layout->align) < record->size)
        add_padding(plan, layout, end, record->size);
    return layout;
}

// A template's members have no offsets, and the language places them once it has their types.
static Layout *template_layout(Plan *plan, const Record *record)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    Layout members = members_of(plan, record, true);
    *layout = (Layout){.align = 1, .is_union = record->is_union};
    FOR_EACH (field, record->fields)
        if (field->is_bitfield && field->name && field->type->align > layout->align)
            layout->align = field->type->align;
    if (layout->align > 1)
        add_slot(plan, layout, (Slot){.kind = SLOT_ALIGNER});
    FOR_EACH (slot, members.slots)
        LIST_PUSH(plan->arena, &layout->slots, slot);
    if (!members.slots.count)
        add_padding(plan, layout, 0, 1);
    return layout;
}

static Layout *place_members(Plan *plan, const Decl *decl, uint64_t align)
{
    if (decl->generic.is_dependent)
        return template_layout(plan, &decl->record);
    if (plan->abilities.placement == PLACE_AT_OFFSETS)
        return layout_at_offsets(plan, &decl->record, align);
    if (plan->abilities.placement == PLACE_NATURALLY)
        return natural_layout(plan, &decl->record, align);
    Layout *layout = record_layout(plan, &decl->record, align);
    if (layout)
        abi_choose_padding(plan, decl, layout);
    return layout;
}

// Whether the user or a standard header answers for the type's size. With --opaque-type, the user
// accepts clang's.
static bool is_vouched_for(const Plan *plan, const Decl *decl)
{
    return decl->selection.opaque_by ||
           (!decl_is_selected(decl) && !plan->abilities.has_placeholders) ||
           (plan->abilities.includes_standard_headers && decl_header(decl));
}

static void lay_out_record(Plan *plan, const Decl *decl, Binding *binding)
{
    const Record *record = &decl->record;
    if (!record->is_complete)
        return;
    // In `typedef struct {...} name aligned(16)` the record has no other name, so it takes that.
    uint64_t align = record->align;
    if (decl->named_by && decl->named_by->alias.align > align &&
        is_multiple(record->size, decl->named_by->alias.align))
        align = decl->named_by->alias.align;
    // Microsoft gives a record of empty arrays four bytes, whatever its alignment.
    while (!is_multiple(record->size, align))
        align /= 2;

    binding->has_unknown_size =
        decl->problem.kind == PROBLEM_DISPUTED_LAYOUT && !is_vouched_for(plan, decl);
    bool is_opaque = decl->selection.opaque_by || decl->problem.kind ||
                     (plan->abilities.has_placeholders && !decl_is_selected(decl));
    Layout *layout = is_opaque ? NULL : place_members(plan, decl, align);
    binding->layout = layout ? layout : layout_as_bytes(plan, record->size, align);
}

static Layout *realigned_layout(Plan *plan, const Decl *decl, Shape inner)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = decl->type->size, .align = decl->alias.align};
    bool is_lowered = layout->align < inner.align;
    layout->is_packed = is_lowered && !inner.holds_aligned_type;
    layout->is_aligned = layout->holds_aligned_type = !layout->is_packed;
    add_slot(plan, layout,
             (Slot){.size = layout->size, .is_unaligned = is_lowered && !layout->is_packed});
    return layout;
}

static TypedefForm choose_typedef_form(const Plan *plan, const Decl *decl, Shape inner)
{
    uint64_t size = decl->type->size, align = decl->alias.align;
    const Decl *tag = typedef_repeated_tag(decl);
    bool repeats_tag =
        tag && !plan->naming.tags_have_keywords && !(tag->parent && plan->naming.nests_tags);
    if (decl->generic.is_dependent)
        return repeats_tag ? TYPEDEF_OF_OWN_TAG : TYPEDEF_ALIAS;
    bool is_kept = plan->abilities.keeps_size_t && text_ends_with(decl->name, "size_t");
    if (!is_kept && typedef_standard_integer(decl, &plan->model->target) != STANDARD_NONE)
        return TYPEDEF_STANDARD;
    if (decl->problem.kind == PROBLEM_DISPUTED_LAYOUT || binding_of(plan, decl)->has_unknown_size)
        return TYPEDEF_SEE_THROUGH;
    // Only this typedef's own attribute counts; one further down is that typedef's concern.
    bool is_realigned = plan->abilities.placement == PLACE_BY_ATTRIBUTES &&
                        !plan->abilities.has_every_c_type && align && align != inner.align &&
                        (align != decl->type->align || decl->type->kind == TYPE_ATOMIC);
    if (is_realigned && !is_multiple(size, align))
        return TYPEDEF_SEE_THROUGH;
    if (!is_realigned && repeats_tag && !binding_of(plan, tag)->has_unknown_size)
        return TYPEDEF_OF_OWN_TAG;
    if (plan->abilities.has_placeholders && !decl_is_selected(decl))
        return TYPEDEF_SEE_THROUGH;
    if (decl->selection.opaque_by && size && is_multiple(size, align))
        return TYPEDEF_OPAQUE;
    return is_realigned ? TYPEDEF_REALIGNED : TYPEDEF_ALIAS;
}

static void lay_out_typedef(Plan *plan, const Decl *decl, Binding *binding)
{
    Shape inner = shape_of(plan, decl->type);
    binding->shape = inner;
    binding->has_unknown_size =
        plan_has_unknown_size(plan, decl->type) && !is_vouched_for(plan, decl);
    binding->alias.form = choose_typedef_form(plan, decl, inner);
    if (binding->alias.form == TYPEDEF_OPAQUE)
        binding->layout = layout_as_bytes(plan, decl->type->size, decl->alias.align);
    else if (binding->alias.form == TYPEDEF_REALIGNED)
        binding->layout = realigned_layout(plan, decl, inner);
    else if (plan->abilities.has_placeholders || !plan_leaves_to_user(plan, decl))
        binding->alias.stands_for = plan_look_through(plan, decl->type);
}

static void lay_out(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    if (binding->shape.align)
        return;
    binding->shape.align = 1;
    switch (decl->kind) {
    case DECL_RECORD:
        lay_out_record(plan, decl, binding);
        break;
    case DECL_ENUM:
        if (decl->type)
            binding->shape.align = limited_align(plan, type_resolve(decl->type)->align);
        break;
    case DECL_TYPEDEF:
        lay_out_typedef(plan, decl, binding);
        break;
    case DECL_FUNCTION:
    case DECL_VARIABLE:
    case DECL_CONSTANT:
    case DECL_MACRO:
        break;
    }
    if (binding->layout)
        binding->shape = (Shape){binding->layout->align, binding->layout->holds_aligned_type};
}

void layout_types(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls)
        lay_out(plan, decl);
}

bool layout_is_char(const Plan *plan, const Type *type)
{
    type = plan_look_through(plan, type);
    return type->kind == TYPE_INT && type->integer.rank == INT_PLAIN_CHAR;
}

uint64_t layout_align_in_language(const Plan *plan, const Type *type)
{
    // Every type is laid out by now, so this changes nothing.
    return shape_of((Plan *)plan, type).align;
}

uint64_t layout_align_in_c(const Plan *plan, const Decl *decl)
{
    if (decl->kind == DECL_TYPEDEF)
        return decl->alias.align;
    if (decl->named_by && typedef_form_of(plan, decl->named_by) == TYPEDEF_OF_OWN_TAG)
        return decl->named_by->alias.align;
    return decl->kind == DECL_RECORD ? decl->record.align : binding_of(plan, decl)->shape.align;
}

const uint8_t *layout_bits_of(const Plan *plan, const Decl *record, const Slot *slot,
                              const Value *value)
{
    uint8_t *bytes = ARENA_ARRAY(plan->arena, uint8_t, slot->size);
    bool is_big_endian = plan->model->target.is_big_endian;
    for (size_t i = slot->first_field; i < slot->first_field + slot->field_count; i++) {
        const Field *field = record->record.fields.items[i];
        const Value *item = value->list.items[i];
        for (unsigned bit = 0; item && bit < field->bit_width; bit++) {
            uint64_t word = bit < 64 ? item->integer.low : item->integer.high;
            uint64_t at = field->bit_offset - slot->offset * 8 +
                          (is_big_endian ? field->bit_width - 1 - bit : bit);
            if (word >> bit % 64 & 1)
                bytes[at / 8] |= (uint8_t)(1U << (is_big_endian ? 7 - at % 8 : at % 8));
        }
    }
    return bytes;
}
