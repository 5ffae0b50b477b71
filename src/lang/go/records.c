// Structs and typedefs, and the functions that allocate them.
#include "lang/go/emitter.h"

#include "pass/layout.h"

bool go_is_field(const Slot *slot)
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

const char *go_slot_name(Emitter *e, const Decl *record, const Slot *slot)
{
    const char *embedded = embedded_name(e, record, record->record.fields.items[slot->first_field]);
    return embedded ? embedded : slot->name;
}

const char *go_field_name(Emitter *e, const Decl *record, size_t field)
{
    FOR_EACH (slot, binding_of(e->plan, record)->layout->slots)
        if (go_is_field(slot) && slot->first_field == field)
            return go_slot_name(e, record, slot);
    return NULL;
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
    if (!go_is_field(slot)) {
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
    go_accessor_methods(e, decl);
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
