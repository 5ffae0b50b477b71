// The methods that stand for members that a Go struct cannot have as fields: bit-fields, members
// of unions, and those at offsets that Go would not choose.
#include "lang/go/emitter.h"

#include "pass/layout.h"
#include "pass/names.h"

static const char *claim_method(Emitter *e, Map *scope, const char *name, const Field *field)
{
    // go vet expects these to have the signatures of the standard interfaces.
    static const char *const standard[] = {
        "GobDecode",  "GobEncode",  "MarshalJSON",   "MarshalXML",   "ReadByte",  "ReadRune",
        "UnreadByte", "UnreadRune", "UnmarshalJSON", "UnmarshalXML", "WriteByte", NULL};
    return names_claim(e->plan, scope,
                       text_index(name, standard) < 0 ? name : CONCAT(e->arena, name, "_"), field);
}

// Nothing is promoted from an anonymous member that is not a field, so its members get methods too.
static void add_promoted(Emitter *e, const Decl *record, Accessors *accessors, Map *scope)
{
    Map has_methods = {0};
    FOR_EACH (accessor, *accessors)
        map_put_address(e->arena, &has_methods, accessor.field, accessor.field);
    Members members = lower_members(e->plan, record);
    FOR_EACH (member, members) {
        const Field *field = member.field;
        if (!member.holder || !field->name || !map_get_address(&has_methods, member.top))
            continue;
        const char *getter = claim_method(e, scope, names_public(e->plan, field->name), field);
        LIST_PUSH(e->arena, accessors, ((Accessor){field, getter, NULL, member.bit_offset}));
    }
}

const Accessors *go_accessors(Emitter *e, const Decl *record)
{
    Accessors *accessors = &e->accessors[record->index];
    const Layout *layout = binding_of(e->plan, record)->layout;
    if (accessors->count || !layout || layout->is_opaque)
        return accessors;
    size_t count = record->record.fields.count, placed = 0;
    const char **field_names = ARENA_ARRAY(e->arena, const char *, count);
    FOR_EACH (slot, layout->slots) {
        if (go_is_field(slot))
            field_names[slot->first_field] = go_slot_name(e, record, slot);
        placed += go_is_field(slot);
    }
    if (placed == count)
        return accessors;

    const char **names = binding_of(e->plan, record)->record.field_names;
    Map scope = {0};
    FOR_EACH (field, record->record.fields)
        if (field_names[field_index])
            map_put(e->arena, &scope, field_names[field_index], field);
    FOR_EACH (field, record->record.fields) {
        if (field_names[field_index] || !names[field_index])
            continue;
        const char *getter = claim_method(e, &scope, names[field_index], field);
        LIST_PUSH(e->arena, accessors, ((Accessor){field, getter, NULL, field->bit_offset}));
    }
    add_promoted(e, record, accessors, &scope);
    FOR_EACH (accessor, *accessors)
        accessors->items[accessor_index].setter =
            claim_method(e, &scope, CONCAT(e->arena, "Set", accessor.getter), accessor.field);
    return accessors;
}

// Whether a getter can return a pointer, through which the member's own parts can be changed.
static bool is_reached_by_pointer(Emitter *e, const Decl *record, Accessor accessor)
{
    const Type *type = go_underlying(e, accessor.field->type);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR && !type_record(type))
        return false;
    uint64_t align = layout_align_in_language(e->plan, type);
    return align <= binding_of(e->plan, record)->shape.align &&
           accessor.bit_offset / 8 % align == 0;
}

static void write_accessor(Emitter *e, const Decl *record, Accessor accessor)
{
    const Field *field = accessor.field;
    const Type *inner = go_underlying(e, field->type);
    const char *receiver = CONCAT(e->arena, "func (r *", name_of(e->plan, record), ") ");
    unsigned long long offset = accessor.bit_offset / 8, first_bit = accessor.bit_offset;
    bool is_flexible = type_is_empty_array(inner);
    const char *type = is_flexible ? go_element_type(e, inner->array.of) : go_type(e, field->type);

    buf_putc(e->out, '\n');
    go_doc(e, field->notes.comment, field->notes.deprecated, "");
    BUF_CAT(e->out, receiver, accessor.getter, "() ");
    if (field->is_bitfield)
        buf_printf(e->out, "%s {\n\treturn loadBits[%s](r, %llu, %u, %s)\n}\n", type, type,
                   first_bit, field->bit_width, type_is_signed(field->type) ? "true" : "false");
    else if (is_flexible || is_reached_by_pointer(e, record, accessor))
        buf_printf(e->out, "*%s {\n\treturn placeAt[%s](r, %llu)\n}\n", type, type, offset);
    else
        buf_printf(e->out, "%s {\n\treturn loadAt[%s](r, %llu)\n}\n", type, type, offset);
    if (is_flexible)
        return;
    BUF_CAT(e->out, "\n", receiver, accessor.setter, "(value ", type, ") {\n");
    if (field->is_bitfield)
        buf_printf(e->out, "\tstoreBits(r, %llu, %u, value)\n}\n", first_bit, field->bit_width);
    else
        buf_printf(e->out, "\tstoreAt(r, %llu, value)\n}\n", offset);
}

void go_accessor_methods(Emitter *e, const Decl *record)
{
    const Accessors *accessors = go_accessors(e, record);
    // A record that differs between targets often has the same accessors on all of them.
    FOR_EACH (accessor, *accessors) {
        pieces_cut(e->cutter, e->out);
        write_accessor(e, record, accessor);
    }
}
