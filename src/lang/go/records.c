// Structs, the methods that stand for members that Go cannot place, and typedefs.
#include "lang/go/emitter.h"

#include "pass/layout.h"
#include "pass/names.h"

static const Layout *open_layout(const Emitter *e, const Decl *decl)
{
    const Layout *layout = binding_of(e->plan, decl)->layout;
    return layout && !layout->is_opaque ? layout : NULL;
}

static bool is_plain_slot(const Slot *slot)
{
    return slot->kind == SLOT_FIELD && !slot->is_unaligned;
}

static bool has_member_named(const Emitter *e, const Decl *record, const char *name)
{
    const char **names = binding_of(e->plan, record)->record.field_names;
    for (size_t i = 0; i < record->record.fields.count; i++)
        if (names[i] && text_equal(names[i], name))
            return true;
    return false;
}

// An anonymous member is embedded, so that Go promotes its members as C does.
static const char *embedded_name(Emitter *e, const Decl *record, const Field *field)
{
    const Decl *inner = field_anonymous_record(field);
    const char *name = inner ? name_of(e->plan, inner) : NULL;
    return name && !has_member_named(e, record, name) ? name : NULL;
}

static const char *slot_name(Emitter *e, const Decl *record, const Slot *slot)
{
    const char *embedded = embedded_name(e, record, record->record.fields.items[slot->first_field]);
    return embedded ? embedded : slot->name;
}

const char *go_field_name(Emitter *e, const Decl *record, size_t field)
{
    FOR_EACH (slot, binding_of(e->plan, record)->layout->slots)
        if (is_plain_slot(slot) && slot->first_field == field)
            return slot_name(e, record, slot);
    return NULL;
}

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
    const Layout *layout = open_layout(e, record);
    if (accessors->count || !layout)
        return accessors;
    size_t count = record->record.fields.count, placed = 0;
    const char **field_names = ARENA_ARRAY(e->arena, const char *, count);
    FOR_EACH (slot, layout->slots) {
        if (is_plain_slot(slot))
            field_names[slot->first_field] = slot_name(e, record, slot);
        placed += is_plain_slot(slot);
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

// One line of a struct. It has no name if it is embedded.
typedef struct {
    const char *name, *type, *doc;
} Line;

typedef LIST(Line) Lines;

static Line line_of(Emitter *e, const Decl *decl, const Layout *layout, const Slot *slot)
{
    if (slot->kind == SLOT_ALIGNER)
        return (Line){"_", arena_printf(e->arena, "[0]uint%u", (unsigned)layout->align * 8), ""};
    if (!is_plain_slot(slot)) {
        // Go need not copy a blank field, so only padding is one.
        bool is_padding = slot->kind == SLOT_PADDING && !layout->is_union && !layout->is_opaque;
        return (Line){
            is_padding ? "_" : arena_printf(e->arena, "at%llu", (unsigned long long)slot->offset),
            arena_printf(e->arena, "[%llu]byte", (unsigned long long)slot->size), ""};
    }
    const Field *field = decl->record.fields.items[slot->first_field];
    Buf *out = e->out, doc = buf_new(e->arena);
    e->out = &doc;
    bool has_doc = go_doc(e, field->notes.comment, field->notes.deprecated, "\t");
    e->out = out;
    const char *embedded = embedded_name(e, decl, field);
    return (Line){embedded ? NULL : slot->name, embedded ? embedded : go_type(e, field->type),
                  has_doc ? buf_text(&doc) : ""};
}

static size_t width_of(const char *name)
{
    size_t width = 0;
    for (; *name; name++)
        width += ((unsigned char)*name & 0xc0) != 0x80;
    return width;
}

// gofmt aligns the types in each run of lines that no comment or embedded field breaks. Returns the
// width of the names in the run that starts at `first`, and says where it ends.
static size_t measure_run(Lines lines, size_t first, size_t *end)
{
    size_t width = 0, at = first;
    for (; at < lines.count && lines.items[at].name && (at == first || !*lines.items[at].doc); at++)
        if (width_of(lines.items[at].name) > width)
            width = width_of(lines.items[at].name);
    *end = at;
    return width;
}

static void write_fields(Emitter *e, const Decl *decl, const Layout *layout)
{
    Lines lines = {0};
    FOR_EACH (slot, layout->slots)
        LIST_PUSH(e->arena, &lines, line_of(e, decl, layout, slot));
    size_t width = 0, run_end = 0;
    FOR_EACH (line, lines) {
        if (line_index >= run_end)
            width = measure_run(lines, line_index, &run_end);
        BUF_CAT(e->out, line.doc, "\t", line.name ? line.name : "");
        if (line.name)
            buf_repeat(e->out, ' ', width - width_of(line.name) + 1);
        BUF_CAT(e->out, line.type, "\n");
    }
}

const char *go_constructor(Emitter *e, const Decl *decl)
{
    const char *name = map_get_address(&e->constructors, decl);
    const Decl *record = decl->kind == DECL_TYPEDEF ? type_record(decl->type) : decl;
    bool is_over_aligned =
        layout_align_in_c(e->plan, decl) > binding_of(e->plan, decl)->shape.align;
    if (!name && (is_over_aligned || (record && plan_default(e->plan, record))) &&
        (decl->kind != DECL_TYPEDEF || decl->type->size)) {
        name = go_claim(e, CONCAT(e->arena, "New", name_of(e->plan, decl)));
        map_put_address(e->arena, &e->constructors, decl, name);
    }
    return name;
}

static void write_allocation(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl), *constructor = go_constructor(e, decl);
    const Decl *record = decl->kind == DECL_TYPEDEF ? type_record(decl->type) : decl;
    unsigned long long align = layout_align_in_c(e->plan, decl);
    if (align && align != binding_of(e->plan, decl)->shape.align) {
        const char *constant = go_claim(e, CONCAT(e->arena, "Alignof", name));
        buf_printf(e->out,
                   "\n// %s is the alignment in C, which Go's differs from.\nconst %s = %llu\n",
                   constant, constant, align);
    }
    if (!constructor)
        return;
    BUF_CAT(e->out, "\n// ", constructor, " allocates a ", name,
            " with C's alignment and its default value.\nfunc ", constructor, "() *", name,
            " {\n\treturn alignedCopy(");
    if (record && plan_default(e->plan, record) && typedef_form_of(e->plan, decl) == TYPEDEF_ALIAS)
        go_value(e, binding_of(e->plan, record)->record.default_value,
                 &(Type){.kind = TYPE_NAMED, .named = record});
    else
        BUF_CAT(e->out, "zeroOf[", name, "]()");
    buf_printf(e->out, ", %llu)\n}\n", align);
}

void go_record(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl);
    const Layout *layout = binding_of(e->plan, decl)->layout;
    bool has_doc = go_start(e, decl);
    if (!layout) {
        BUF_CAT(e->out, has_doc ? "//\n" : "", "// ", name,
                " is a pointer to a type that C leaves incomplete.\ntype ", name, " uintptr\n");
        return;
    }
    BUF_CAT(e->out, "type ", name, layout->slots.count ? " struct {\n" : " struct{");
    write_fields(e, decl, layout);
    buf_puts(e->out, "}\n");
    if (!e->plan->settings->no_layout_tests)
        buf_printf(e->out, "\nvar _ *[%llu]byte = (*[unsafe.Sizeof(%s{})]byte)(nil)\n",
                   (unsigned long long)layout->size, name);
    write_allocation(e, decl);
    const Accessors *accessors = go_accessors(e, decl);
    // A record that differs between targets often has the same accessors on all of them.
    FOR_EACH (accessor, *accessors) {
        pieces_cut(e->cutter, e->out);
        write_accessor(e, decl, accessor);
    }
}

void go_typedef(Emitter *e, const Decl *decl)
{
    const char *type = go_type(e, decl->type);
    go_start(e, decl);
    if (go_defines_handle(e, decl))
        BUF_CAT(e->out, "type ", name_of(e->plan, decl), " uintptr\n");
    else
        BUF_CAT(e->out, "type ", name_of(e->plan, decl), " = ", type, "\n");
    write_allocation(e, decl);
}
