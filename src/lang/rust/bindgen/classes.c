// Makes C records of C++ classes, in bindgen's shapes: `vtable_` first, then `_base`, `_base_1` and
// so on, and then the class's own fields.
//
// A base is one field only if all of its bytes are its own. In
//
//     struct A { virtual ~A(); int a; };  struct B : A { int b; };
//
// `b` lies in A's padding, so B has the fields `vtable_`, `a` and `b`. A pointer to B is still a
// pointer to A. A virtual base has no fixed place, and becomes padding.
#include "base/text.h"
#include "lang/rust/bindgen/bindgen.h"

typedef struct {
    Arena *arena;
    const RustSettings *rust;
    Model *model;
    const Type **vtables; // by the Decl.index of the class; NULL until one is needed
    bool lacks_members;   // the record being lowered has data that no field shows
} Lowering;

const Type *bindgen_pointer_to(Arena *arena, const Model *model, Type pointee)
{
    Type *inner = ARENA_NEW(arena, Type), *pointer = ARENA_NEW(arena, Type);
    unsigned size = model->target.pointer_size;
    *inner = pointee;
    *pointer = (Type){.kind = TYPE_POINTER, .size = size, .align = size, .inner = inner};
    return pointer;
}

static void add_field(Lowering *l, Fields *into, Field field)
{
    Field *stored = ARENA_NEW(l->arena, Field);
    *stored = field;
    stored->is_implicit = true;
    LIST_PUSH(l->arena, into, stored);
}

// Vtables

static Field table_entry(Lowering *l, const Decl *method, Map *counts)
{
    const char *name = decl_strip_namespaces(l->arena, method, method->name);
    if (!l->rust->has_modules && !l->rust->drops_namespaces)
        name = method->name;
    unsigned *count = map_get(counts, name);
    if (!count)
        map_put(l->arena, counts, name, count = ARENA_NEW(l->arena, unsigned));
    Type function = {.kind = TYPE_FUNCTION,
                     .function = bindgen_method_signature(l->arena, l->model, method, true)};
    Type *pointer = (Type *)bindgen_pointer_to(l->arena, l->model, function);
    pointer->reference = REFERENCE_RVALUE; // see rust_is_never_null()
    name = (*count)++ ? arena_printf(l->arena, "%s%u", name, *count - 1) : name;
    return (Field){.name = name, .type = pointer};
}

// As in bindgen, only a class with no base shows its table.
static void fill_table(Lowering *l, Decl *table, const Decl *class)
{
    Fields entries = {0};
    Map counts = {0};
    FOR_EACH (decl, l->model->decls) {
        if (decl->owner != class || decl->kind != DECL_FUNCTION ||
            !decl->function.method.is_virtual)
            continue;
        const Method *method = &decl->function.method;
        if (method->slot != entries.count + 1)
            return;
        // A destructor has a second entry, which frees the object too.
        for (int i = 0; i <= (method->kind == METHOD_DESTRUCTOR); i++) {
            Field entry = table_entry(l, decl, &counts);
            entry.bit_offset = entries.count * entry.type->size * 8;
            add_field(l, &entries, entry);
        }
    }
    unsigned word = l->model->target.pointer_size;
    if (entries.count && !class->record.cpp.bases.count)
        table->record = (Record){
            .fields = entries, .size = entries.count * word, .align = word, .is_complete = true};
}

static const Type *vtable_of(Lowering *l, const Decl *class)
{
    if (l->vtables[class->index])
        return l->vtables[class->index];
    Decl *table = ARENA_NEW(l->arena, Decl);
    *table = (Decl){.kind = DECL_RECORD,
                    .index = l->model->decls.count,
                    .name = CONCAT(l->arena, decl_nested_name(l->arena, class), "__bindgen_vtable"),
                    .loc = class->loc,
                    .owner = class,
                    .is_implied = true};
    FOR_EACH (scope, class->scopes)
        if (scope.kind != SCOPE_RECORD)
            LIST_PUSH(l->arena, &table->scopes, scope);
    table->own_name = decl_strip_namespaces(l->arena, table, table->name);
    if (l->rust->generates_vtables)
        fill_table(l, table, class);
    LIST_PUSH(l->arena, &l->model->decls, table);
    Type named = {.kind = TYPE_NAMED, .is_const = true, .named = table};
    return l->vtables[class->index] = bindgen_pointer_to(l->arena, l->model, named);
}

// Fields

static Field base_field(Lowering *l, const Base *base, size_t position)
{
    return (Field){.name = position ? arena_printf(l->arena, "_base_%zu", position) : "_base",
                   .type = base->type,
                   .protection = base->protection};
}

static bool takes_room(const Base *base)
{
    const Decl *record = type_record(base->type);
    record = record && record->generic.is_dependent && record->generic.instance_of
                 ? record->generic.instance_of
                 : record;
    return !base->is_virtual && !(record && record->record.cpp.is_empty);
}

// The next base after the one at `offset`, by position, or the count of bases if there is none.
static size_t next_base(const Class *class, const uint64_t *offset)
{
    size_t next = class->bases.count;
    FOR_EACH (base, class->bases)
        if (takes_room(base) && base->is_placed && (!offset || base->offset > *offset) &&
            (next == class->bases.count || base->offset < class->bases.items[next]->offset))
            next = base_index;
    return next;
}

// Adds the members of a class that starts at `start`, and whose bytes are its own up to `limit`.
static void add_members(Lowering *l, Fields *into, const Decl *decl, uint64_t start, uint64_t limit)
{
    const Class *class = &decl->record.cpp;
    Fields fields = record_own_fields(&decl->record);
    if (class->has_own_vtable)
        add_field(l, into,
                  (Field){.name = "vtable_", .type = vtable_of(l, decl), .bit_offset = start * 8});
    // Bases come first, so those that are not shown have no data if a field is at the start.
    l->lacks_members |= class->lacks_bases && (!fields.count || fields.items[0]->bit_offset);
    FOR_EACH (base, class->bases)
        l->lacks_members |= takes_room(base) && !base->is_placed;
    limit = fields.count ? start + fields.items[0]->bit_offset / 8 : limit;
    for (size_t at = next_base(class, NULL), next; at < class->bases.count; at = next) {
        const Base *base = class->bases.items[at];
        const Decl *inner = type_record(base->type);
        next = next_base(class, &base->offset);
        uint64_t end = next < class->bases.count ? start + class->bases.items[next]->offset : limit;
        Field field = base_field(l, base, at);
        field.bit_offset = (start + base->offset) * 8;
        bool is_whole = start + base->offset + inner->record.size <= end;
        if (is_whole && !inner->record.cpp.has_virtual_bases)
            add_field(l, into, field);
        else
            add_members(l, into, inner, start + base->offset, end);
    }
    FOR_EACH (field, fields) {
        Field moved = *field;
        moved.bit_offset += start * 8;
        add_field(l, into, moved);
    }
}

// The class's own fields come last, and keep their names.
static void make_names_unique(Lowering *l, Fields fields)
{
    Map taken = {0};
    for (size_t i = fields.count; i-- > 0;) {
        Field *field = fields.items[i];
        while (field->name && map_get(&taken, field->name))
            field->name = CONCAT(l->arena, field->name, "_");
        if (field->name)
            map_put(l->arena, &taken, field->name, field);
    }
}

static void lower_class(Lowering *l, Decl *decl)
{
    Fields fields = {0};
    l->lacks_members = false;
    add_members(l, &fields, decl, 0, decl->record.size);
    make_names_unique(l, fields);
    for (size_t i = fields.count - record_own_fields(&decl->record).count; i < fields.count; i++)
        fields.items[i]->is_implicit = false;
    decl->record.fields = fields;
    // Which registers it takes would depend on what is not shown.
    if (l->lacks_members && decl->record.cpp.transfer == TRANSFER_AS_C)
        decl->record.cpp.transfer = TRANSFER_UNKNOWN;
}

// A template's fields have no offsets, so a bit-field's counts from the start of its run.
static void lower_template(Lowering *l, Decl *decl)
{
    Record *record = &decl->record;
    const Class *class = &record->cpp;
    if (class->has_own_vtable)
        add_field(l, &record->fields, (Field){.name = "vtable_", .type = vtable_of(l, decl)});
    FOR_EACH (base, class->bases)
        if (takes_room(base))
            add_field(l, &record->fields, base_field(l, base, base_index));
    uint64_t bits = 0;
    FOR_EACH (field, class->fields) {
        uint64_t unit = field->type->size * 8;
        bits = field->is_bitfield && !record->is_union ? bits : 0;
        if (unit && (!field->bit_width || bits % unit + field->bit_width > unit))
            bits = (bits + unit - 1) / unit * unit;
        field->bit_offset = bits;
        bits += field->bit_width;
        LIST_PUSH(l->arena, &record->fields, field);
    }
    make_names_unique(l, record->fields);
    record->is_complete = record->fields.count || class->is_empty || class->has_vtable;
    record->size = record->align = record->is_complete;
}

// Rust's parameters are types, so a template that takes a number has no generic form. The types
// inside it may still have one.
static bool takes_only_types(const Decl *decl)
{
    const Decl *outer = decl->parent ? decl->parent : decl->owner;
    outer = !outer && decl->named_by ? decl->named_by->owner : outer;
    size_t inherited = outer ? outer->generic.parameters.count : 0;
    FOR_EACH (parameter, decl->generic.parameters)
        if (!parameter->decl && !parameter->is_pack && parameter_index >= inherited)
            return false;
    return decl->generic.parameters.count <= MOST_TYPE_PARAMETERS;
}

void bindgen_lower_classes(Arena *arena, const RustSettings *rust, Model *model)
{
    Lowering l = {arena, rust, model,
                  .vtables = ARENA_ARRAY(arena, const Type *, model->decls.count)};
    FOR_EACH (decl, model->decls) {
        ProblemKind problem = decl->problem.kind;
        bool is_dependent = decl->generic.is_dependent;
        if (!decl_is_type(decl) ||
            (problem != PROBLEM_CPP_CLASS && problem != PROBLEM_CPP_TEMPLATE) ||
            (is_dependent && !takes_only_types(decl)))
            continue;
        decl->problem = PROBLEM(NONE);
        if (decl->kind != DECL_RECORD || decl_is_unnamed_dependent(decl))
            continue;
        if (is_dependent)
            lower_template(&l, decl);
        else if (decl->record.is_complete)
            lower_class(&l, decl);
    }
}
