// Offsets are clang's. This only looks for the plainest declaration that reproduces them: natural
// alignment, else one packing for the whole record, else a wrapper around each misplaced field.
#include "pass/layout.h"

#include "pass/abi.h"
#include "pass/c_layout.h"

typedef struct {
    uint64_t align;
    bool holds_aligned_type;
} Shape;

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
    if (plan->language->is_c)
        return false;
    bool is_long_double = type->kind == TYPE_FLOAT && type->real == FLOAT_LONG_DOUBLE;
    if (type->kind == TYPE_ATOMIC && plan->language->placement != PLACE_BY_ATTRIBUTES)
        return type->size != type->inner->size;
    return layout_is_raw_storage(type) && !(is_long_double && plan->language->has_long_double);
}

static uint64_t limited_align(const Plan *plan, uint64_t align)
{
    uint64_t word = plan->model->target.pointer_size;
    return plan->language->placement == PLACE_NATURALLY && align > word ? word : align;
}

// A type's alignment in the language, which knows nothing of attributes on typedefs and fields.
static Shape shape_of(Plan *plan, const Type *type)
{
    if (type->kind == TYPE_VECTOR && plan->language->placement == PLACE_NATURALLY)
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
        const Binding *binding = binding_of(plan, type->named);
        return (Shape){binding->align, binding->holds_aligned_type};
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

static Layout *opaque_layout(Plan *plan, uint64_t size, uint64_t align)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = size, .align = limited_align(plan, align), .is_opaque = true};
    layout->is_aligned = layout->holds_aligned_type = !has_integer_aligned_to(plan, layout->align);
    if (align > 1 && !layout->is_aligned)
        add_slot(plan, layout, (Slot){.kind = SLOT_ALIGNER});
    add_slot(plan, layout, (Slot){.kind = SLOT_PADDING, .size = size});
    return layout;
}

// A slot for each field and each run of bit-fields, with no padding yet.
static Layout members_of(Plan *plan, const Record *record)
{
    Layout members = {0};
    Slot *run = NULL;
    FOR_EACH (field, record->fields) {
        Slot slot = {.offset = field->bit_offset / 8, .first_field = field_index, .field_count = 1};
        if (!field->is_bitfield) {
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
    Layout members = members_of(plan, record);
    choose_packing(plan, record, members, layout);

    bool spells_all = plan->settings->rust.has_explicit_padding &&
                      plan->language->has_bindgen_names && !record->is_union;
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
    // bindgen spells out the padding after a last bit-field, and its users' literals name it.
    bool spells_tail = (spells_all || (ends_in_bits && !layout->is_aligned)) && end < record->size;
    if (spells_tail || align_up(end, align) < record->size)
        add_padding(plan, layout, record->is_union ? 0 : end, record->size);
    return layout;
}

static Layout *layout_at_offsets(Plan *plan, const Record *record, uint64_t align)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = members_of(plan, record);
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
    Layout *layout = opaque_layout(plan, record->size, align);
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

static Layout *place_members(Plan *plan, const Decl *decl, uint64_t align)
{
    if (plan->language->placement == PLACE_AT_OFFSETS)
        return layout_at_offsets(plan, &decl->record, align);
    if (plan->language->placement == PLACE_NATURALLY)
        return natural_layout(plan, &decl->record, align);
    Layout *layout = record_layout(plan, &decl->record, align);
    if (layout)
        abi_choose_padding(plan, decl, layout);
    return layout;
}

// A record that has none is skipped, and a placeholder of its size takes its name.
static bool find_c_attributes(Plan *plan, const Decl *decl, Layout *layout)
{
    layout->in_c = c_layout_of(plan, &decl->record);
    if (layout->in_c || decl->standard_header)
        return true;
    Binding *binding = binding_of(plan, decl);
    binding->skipped = "no attributes give its members their offsets, so it is bound as bytes";
    binding->hint = "write C functions that reach into it";
    binding->is_placeholder = true;
    return false;
}

static void lay_out_record(Plan *plan, const Decl *decl, Binding *binding)
{
    const Record *record = &decl->record;
    if (!record->is_complete)
        return;
    // In `typedef struct {...} name aligned(16)` the record has no other name, so it takes that.
    uint64_t align = record->align;
    if (decl->named_by && decl->named_by->typedef_align > align &&
        is_multiple(record->size, decl->named_by->typedef_align))
        align = decl->named_by->typedef_align;
    // Microsoft gives a record of empty arrays four bytes, whatever its alignment.
    while (!is_multiple(record->size, align))
        align /= 2;

    bool is_opaque = decl->selection.opaque_by || decl->problem ||
                     (plan->language->has_placeholders && !decl_is_selected(decl));
    Layout *layout = is_opaque ? NULL : place_members(plan, decl, align);
    if (layout && plan->language->is_c && !find_c_attributes(plan, decl, layout))
        layout = NULL;
    if (!layout)
        layout = opaque_layout(plan, record->size, align);
    if (plan->language->is_c && !layout->in_c)
        layout->in_c = c_layout_of_bytes(plan, record);
    binding->layout = layout;
}

static Layout *realigned_layout(Plan *plan, const Decl *decl, Shape inner)
{
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = decl->type->size, .align = decl->typedef_align};
    bool is_lowered = layout->align < inner.align;
    layout->is_packed = is_lowered && !inner.holds_aligned_type;
    layout->is_aligned = layout->holds_aligned_type = !layout->is_packed;
    add_slot(plan, layout,
             (Slot){.size = layout->size, .is_unaligned = is_lowered && !layout->is_packed});
    return layout;
}

static TypedefForm typedef_form_of(const Plan *plan, const Decl *decl, Shape inner)
{
    uint64_t size = decl->type->size, align = decl->typedef_align;
    if (plan_is_standard_integer(plan, decl))
        return TYPEDEF_STANDARD;
    // Only this typedef's own attribute counts; one further down is that typedef's concern.
    bool is_realigned = plan->language->placement == PLACE_BY_ATTRIBUTES && !plan->language->is_c &&
                        align && align != inner.align &&
                        (align != decl->type->align || decl->type->kind == TYPE_ATOMIC);
    if (is_realigned && !is_multiple(size, align))
        return TYPEDEF_SEE_THROUGH;
    if (!is_realigned && typedef_repeated_tag(decl) && !plan_has_c_naming(plan))
        return TYPEDEF_OF_OWN_TAG;
    if (plan->language->has_placeholders && !decl_is_selected(decl))
        return TYPEDEF_SEE_THROUGH;
    if (decl->selection.opaque_by && size && is_multiple(size, align))
        return TYPEDEF_OPAQUE;
    return is_realigned ? TYPEDEF_REALIGNED : TYPEDEF_ALIAS;
}

static void lay_out_typedef(Plan *plan, const Decl *decl, Binding *binding)
{
    Shape inner = shape_of(plan, decl->type);
    binding->align = inner.align;
    binding->holds_aligned_type = inner.holds_aligned_type;
    binding->typedef_form = typedef_form_of(plan, decl, inner);
    if (binding->typedef_form == TYPEDEF_OPAQUE)
        binding->layout = opaque_layout(plan, decl->type->size, decl->typedef_align);
    else if (binding->typedef_form == TYPEDEF_REALIGNED)
        binding->layout = realigned_layout(plan, decl, inner);
    else if (plan->language->has_placeholders || !plan_leaves_to_user(plan, decl))
        binding->stands_for = plan_look_through(plan, decl->type);
}

static void lay_out(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    if (binding->is_laid_out)
        return;
    binding->is_laid_out = true;
    bool has_integer = decl->kind == DECL_ENUM && decl->type;
    binding->align = has_integer ? limited_align(plan, type_resolve(decl->type)->align) : 1;
    if (decl->kind == DECL_RECORD)
        lay_out_record(plan, decl, binding);
    else if (decl->kind == DECL_TYPEDEF)
        lay_out_typedef(plan, decl, binding);
    if (binding->layout) {
        binding->align = binding->layout->align;
        binding->holds_aligned_type = binding->layout->holds_aligned_type;
    }
}

void layout_types(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls)
        if (decl_is_type(decl))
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
        return decl->typedef_align;
    if (decl->named_by && binding_of(plan, decl->named_by)->typedef_form == TYPEDEF_OF_OWN_TAG)
        return decl->named_by->typedef_align;
    return decl->kind == DECL_RECORD ? decl->record.align : binding_of(plan, decl)->align;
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
