// Compares records field by field, as C code sees them: an anonymous member's fields are its
// parent's.
#include "base/text.h"
#include "diff/comparer.h"

// No calling convention puts a larger record in registers.
enum { MOST_REGISTER_BYTES = 64 };

// The record itself, or one of its anonymous members.
typedef struct Group Group;
struct Group {
    Group *parent;
    bool is_union;
    bool has_old_field; // at any depth, one that the older version had
};

typedef struct Member Member;
struct Member {
    const Field *field;
    uint64_t start, end; // in bits, from the start of the outermost record
    Group *group;
    const Member *twin; // the one of the same name in the other version, or NULL
};

typedef struct {
    const Decl *decl;
    LIST(Member *) all, reserved;
} Members;

// Such as `reserved`, `_pad0` or `__reserved_2`: room that an SDK keeps for later fields.
static bool is_reserved(Arena *arena, const Member *member)
{
    static const char *const words[] = {"RESERVED", "RSVD", "PAD", "PADDING", "UNUSED", NULL};
    const char *name = member->field->name;
    char *word = text_upper(arena, name + strspn(name, "_"));
    for (size_t length = strlen(word); length && !is_letter(word[length - 1]); length--)
        word[length - 1] = '\0';
    return text_index(word, words) >= 0;
}

static void flatten(Arena *arena, Members *into, const Record *record, uint64_t base, Group *parent)
{
    Group *group = ARENA_NEW(arena, Group);
    *group = (Group){.parent = parent, .is_union = record->is_union};
    Fields fields = record_own_fields(record);
    FOR_EACH (field, fields) {
        uint64_t start = base + field->bit_offset;
        if (!field->name && !field->is_bitfield)
            flatten(arena, into, &type_record(field->type)->record, start, group);
        if (!field->name)
            continue;
        Member *member = ARENA_NEW(arena, Member);
        uint64_t bits = field->is_bitfield ? field->bit_width : field->type->size * 8;
        *member = (Member){field, start, start + bits, .group = group};
        LIST_PUSH(arena, &into->all, member);
        if (is_reserved(arena, member))
            LIST_PUSH(arena, &into->reserved, member);
    }
}

static Members members_of(Arena *arena, const Decl *decl)
{
    Members members = {.decl = decl};
    flatten(arena, &members, &decl->record, 0, NULL);
    return members;
}

// Most records keep the order of their fields, so only those that moved are indexed.
static void pair_members(Arena *arena, const Members *before, const Members *after)
{
    Map by_name = {0};
    FOR_EACH (old, before->all) {
        Member *new = old_index < after->all.count ? after->all.items[old_index] : NULL;
        if (!new || !text_equal(old->field->name, new->field->name)) {
            map_put(arena, &by_name, old->field->name, old);
            continue;
        }
        old->twin = new;
        new->twin = old;
    }
    FOR_EACH (new, after->all) {
        Member *old = new->twin ? NULL : map_get(&by_name, new->field->name);
        if (old) {
            old->twin = new;
            new->twin = old;
        }
    }
}

// `seen` has the records that were searched already.
static bool holds_float(Arena *arena, Map *seen, const Type *type)
{
    type = type_resolve(type);
    if (type->kind == TYPE_ARRAY)
        return holds_float(arena, seen, type->array.of);
    const Decl *record = type_record(type);
    if (!record)
        return type->kind != TYPE_POINTER && !type_integer(type);
    if (map_get_address(seen, record))
        return false;
    map_put_address(arena, seen, record, record);
    Fields fields = record_own_fields(&record->record);
    FOR_EACH (field, fields)
        if (holds_float(arena, seen, field->type))
            return true;
    return false;
}

static bool has_floats(Arena *arena, const Members *members)
{
    return holds_float(arena, &(Map){0}, &(Type){.kind = TYPE_NAMED, .named = members->decl});
}

static bool is_in_reserved_room(const Member *member, const Members *before)
{
    uint64_t covered = member->start;
    FOR_EACH (old, before->reserved)
        if (old->start <= covered && covered < old->end)
            covered = old->end;
    return covered > member->start && covered >= member->end;
}

static void mark_old_fields(const Members *after)
{
    FOR_EACH (member, after->all)
        if (member->twin)
            for (Group *group = member->group; group; group = group->parent)
                group->has_old_field = true;
}

// A new way to read a union, rather than a new part of a way that old programs use.
static bool is_alternative(const Member *member)
{
    const Group *group = member->group;
    while (group && !group->has_old_field)
        group = group->parent;
    return group && group->is_union;
}

// Old programs leave padding undefined, so a field is only safe where they had something.
static bool can_be_added(Comparer *c, const Member *member, const Members *before,
                         const Members *after)
{
    // Floats decide which registers a small record travels in.
    bool is_in_registers =
        c->is_passed[after->decl->index] && after->decl->record.size <= MOST_REGISTER_BYTES;
    if (is_alternative(member))
        return !(is_in_registers && has_floats(c->arena, before));
    return is_in_reserved_room(member, before) &&
           !(is_in_registers && (has_floats(c->arena, before) || has_floats(c->arena, after)));
}

static const char *place_of(Arena *arena, const Member *member)
{
    unsigned long long start = member->start;
    if (member->field->is_bitfield)
        return arena_printf(arena, "bit %llu, width %u", start, member->field->bit_width);
    return arena_printf(arena, "offset %llu", start / 8);
}

static const char *member_text(Arena *arena, const Member *member)
{
    return CONCAT(arena, type_text(arena, member->field->type), " at ", place_of(arena, member));
}

static const char *sign_of(const Member *member)
{
    return type_is_signed(member->field->type) ? "signed" : "unsigned";
}

static void compare_members(Comparer *c, const char *aspect, const Member *old, const Member *new)
{
    const char *outer = c->place;
    if (old->start != new->start || old->field->bit_width != new->field->bit_width)
        compare_note(c, aspect, place_of(c->arena, old), place_of(c->arena, new), true);
    // Here even an enum's sign counts, because it decides what the top bit means.
    const Type *old_type = old->field->type, *new_type = new->field->type;
    if (old->field->is_bitfield && (type_enum(old_type) || type_enum(new_type) || c->is_uniting) &&
        type_is_signed(old_type) != type_is_signed(new_type))
        compare_note(c, aspect, sign_of(old), sign_of(new), true);
    c->place = CONCAT(c->arena, outer, ".", old->field->name);
    compare_types(c, aspect, old_type, new_type);
    c->place = outer;
}

// Reserved room may shrink or go, if the fields that take its place are safe there.
static void compare_reserved(Comparer *c, const char *aspect, const Member *old, const Member *new,
                             bool is_safe)
{
    const char *a = member_text(c->arena, old), *b = new ? member_text(c->arena, new) : NULL;
    if (!b || !text_equal(a, b))
        compare_note(c, aspect, a, b, !is_safe);
}

static void compare_fields(Comparer *c, const Members *before, const Members *after)
{
    Arena *arena = c->arena;
    bool gives_room = false;
    FOR_EACH (new, after->all)
        gives_room |= !new->twin &&is_in_reserved_room(new, before);
    FOR_EACH (old, before->all) {
        const Member *new = old->twin;
        const char *aspect = CONCAT(arena, "field ", old->field->name);
        if (gives_room && is_reserved(arena, old))
            compare_reserved(c, aspect, old, new, !new || can_be_added(c, new, before, after));
        else if (new)
            compare_members(c, aspect, old, new);
        else
            compare_note(c, aspect, member_text(arena, old), NULL, true);
    }
    FOR_EACH (new, after->all)
        if (!new->twin)
            compare_note(c, CONCAT(arena, "field ", new->field->name), NULL,
                         member_text(arena, new), !can_be_added(c, new, before, after));
}

static const char *base_text(Arena *arena, const Base *base)
{
    const char *type = type_text(arena, base->type);
    if (base->is_placed)
        return arena_printf(arena, "%s at offset %llu", type, (unsigned long long)base->offset);
    return base->is_virtual ? CONCAT(arena, "virtual ", type) : type;
}

static void compare_bases(Comparer *c, const Class *before, const Class *after)
{
    for (size_t i = 0; i < before->bases.count || i < after->bases.count; i++) {
        const Base *old = i < before->bases.count ? before->bases.items[i] : NULL;
        const Base *new = i < after->bases.count ? after->bases.items[i] : NULL;
        if (!old || !new || old->offset != new->offset || old->is_virtual != new->is_virtual ||
            likeness_of(c, old->type, new->type) == LIKENESS_BROKEN)
            compare_note(c, arena_printf(c->arena, "base %zu", i + 1),
                         old ? base_text(c->arena, old) : NULL,
                         new ? base_text(c->arena, new) : NULL, true);
    }
}

static const char *default_text(Arena *arena, const Decl *record)
{
    return value_text(arena, record->record.default_value,
                      &(Type){.kind = TYPE_NAMED, .named = record});
}

static void compare_defaults(Comparer *c, const Decl *before, const Decl *after)
{
    const char *a = default_text(c->arena, before), *b = default_text(c->arena, after);
    if (!text_equal(a, b))
        compare_note(c, "default", a, b, true);
}

// A copy constructor or a destructor moves a class out of the registers, with no change of layout.
static void compare_transfers(Comparer *c, Transfer before, Transfer after)
{
    static const char *const texts[] = {
        [TRANSFER_AS_C] = "as in C", [TRANSFER_BY_ADDRESS] = "by its address"};
    if (before != after && before != TRANSFER_UNKNOWN && after != TRANSFER_UNKNOWN)
        compare_note(c, "passed", texts[before], texts[after], true);
}

void compare_records(Comparer *c, const Decl *before, const Decl *after)
{
    compare_numbers(c, "size", before->record.size, after->record.size);
    compare_numbers(c, "alignment", before->record.align, after->record.align);
    if (c->is_uniting)
        compare_defaults(c, before, after);
    if (c->is_passed[after->index] && c->older.model->describes_classes &&
        c->newer.model->describes_classes)
        compare_transfers(c, before->record.cpp.transfer, after->record.cpp.transfer);
    // Even an opaque record's members decide which registers it is passed in.
    if ((before->selection.opaque_by || after->selection.opaque_by) &&
        !(c->is_uniting && c->is_passed[after->index]))
        return;
    // A model that 0.1.0 saved does not show what is in a class.
    if (c->older.model->describes_classes != c->newer.model->describes_classes &&
        (before->problem.kind || after->problem.kind))
        return;
    compare_bases(c, &before->record.cpp, &after->record.cpp);
    Members a = members_of(c->arena, before), b = members_of(c->arena, after);
    pair_members(c->arena, &a, &b);
    mark_old_fields(&b);
    compare_fields(c, &a, &b);
}
