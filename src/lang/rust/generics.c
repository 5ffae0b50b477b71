// Decides which templates are generic types in Rust, and which instances may be spelled with them.
//
// A generic struct has the template's fields in order, and only those parameters that the fields
// use. That is not always what C++ makes of an instance, so each is measured. Given
//
//     template <class T> struct pair : T { int second; };
//
// `pair<point>` is spelled `pair<point>` in Rust. But `pair<empty>` has `second` at 0 in C++ and
// would have it at 4 in Rust, so that instance is a struct of its own, with the offsets that clang
// gives. So is one that comes from a specialisation.
#include "lang/rust/styles.h"

#include "base/text.h"
#include "pass/abi/abi.h"
#include "pass/layout.h"

// An instance that takes more to measure is a struct of its own.
enum { MOST_DEPTH = 64, MOST_MEMBERS = 10000 };

const Type *rust_argument(const Decl *instance, size_t position)
{
    const Generic *generic = &instance->generic;
    return position < generic->arguments.count ? generic->arguments.items[position]->type : NULL;
}

// Templates

// A typedef in a template has no size, so it cannot become bytes.
static bool is_opaque_template(const Decl *decl)
{
    return decl->selection.opaque_by && decl->kind == DECL_RECORD;
}

// The parameters that a value of the type holds a value of, as bits. `list<T>` that has only a `T
// *` holds none, so it can be a member of T itself.
static uint64_t held_parameters(const Plan *plan, const Type *type);

static uint64_t held_by_members(const Plan *plan, const Decl *decl)
{
    const Decl *template = decl->generic.instance_of;
    uint64_t held = 0;
    if (template) {
        uint64_t positions = held_parameters(plan, &(Type){.kind = TYPE_NAMED, .named = template});
        for (size_t i = 0; i < MOST_TYPE_PARAMETERS; i++)
            if (positions >> i & 1 && rust_argument(decl, i))
                held |= held_parameters(plan, rust_argument(decl, i));
        return held;
    }
    if (plan_leaves_to_user(plan, decl))
        return UINT64_MAX;
    for (size_t i = 0; decl->kind == DECL_RECORD && i < decl->record.fields.count; i++)
        held |= held_parameters(plan, decl->record.fields.items[i]->type);
    return decl->kind == DECL_TYPEDEF ? held_parameters(plan, decl->type) : held;
}

static uint64_t held_parameters(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return held_parameters(plan, type->array.of);
    const Decl *decl = type->kind == TYPE_NAMED ? type->named : NULL;
    if (!decl || !decl->generic.is_dependent)
        return 0;
    if (decl->generic.is_parameter)
        return decl->ordinal < MOST_TYPE_PARAMETERS ? UINT64_C(1) << decl->ordinal : 0;
    Style *style = style_of(plan, decl);
    if (!style->knows_held_parameters) {
        style->knows_held_parameters = true;
        style->held_parameters = UINT64_MAX; // for a template that holds itself
        style->held_parameters = held_by_members(plan, decl);
    }
    return style->held_parameters;
}

// Whether Rust can hold a value of the type, which it cannot if its size is anybody's guess.
static bool has_form(const Plan *plan, const Type *type);

static bool decide_form(const Plan *plan, const Decl *decl)
{
    const Decl *template = decl->generic.instance_of;
    if (decl->problem.kind || is_opaque_template(decl))
        return false;
    if (template) {
        const Type named = {.kind = TYPE_NAMED, .named = template};
        bool has_all = has_form(plan, &named);
        uint64_t held = held_parameters(plan, &named);
        FOR_EACH (argument, decl->generic.arguments) {
            bool is_held = argument_index >= MOST_TYPE_PARAMETERS || held >> argument_index & 1;
            has_all = has_all && argument->type && (!is_held || has_form(plan, argument->type));
        }
        return has_all;
    }
    if (plan_leaves_to_user(plan, decl) || decl->generic.is_parameter || decl->kind == DECL_ENUM)
        return true;
    if (decl->kind == DECL_TYPEDEF)
        return has_form(plan, decl->type);
    const Class *class = &decl->record.cpp;
    bool has_all =
        decl->record.is_complete && !class->has_layout_attributes && !class->has_virtual_bases;
    FOR_EACH (field, decl->record.fields)
        has_all =
            has_all && has_form(plan, field->type) &&
            (!field->is_bitfield || (field->type->size && (field->bit_width || !field->name)));
    return has_all;
}

static bool has_form(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return has_form(plan, type->array.of);
    if (type->kind != TYPE_NAMED || !type->named->generic.is_dependent)
        return type->kind != TYPE_FOREIGN || type->size;
    Style *style = style_of(plan, type->named);
    if (style->has_form == UNDECIDED) {
        style->has_form = NO; // which ends a template that holds itself
        style->has_form = decide_form(plan, type->named) ? YES : NO;
    }
    return style->has_form == YES;
}

bool rust_is_unspellable(const Plan *plan, const Decl *decl)
{
    if (!decl->generic.is_dependent || decl->generic.is_parameter)
        return false;
    const Decl *named = decl->generic.instance_of ? decl->generic.instance_of : decl;
    return named->problem.kind || binding_of(plan, named)->skipped.kind ||
           (named->kind == DECL_TYPEDEF && style_of(plan, named)->has_form == NO);
}

// The parameters that Rust's spelling of the type names, as bits.
static uint64_t parameters_in(const Plan *plan, const Type *type)
{
    uint64_t used = 0;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        return parameters_in(plan, type->kind == TYPE_ARRAY ? type->array.of : type->inner);
    if (type->kind == TYPE_FUNCTION && !abi_problem(plan, type->function).kind) {
        FOR_EACH (param, type->function->params)
            used |= parameters_in(plan, param.type);
        return used | parameters_in(plan, type->function->result);
    }
    const Decl *decl = type->kind == TYPE_NAMED ? type->named : NULL;
    if (!decl || !decl->generic.is_dependent || rust_is_unspellable(plan, decl))
        return 0;
    if (decl->generic.is_parameter)
        return decl->ordinal < MOST_TYPE_PARAMETERS ? UINT64_C(1) << decl->ordinal : 0;
    if (!decl->generic.instance_of)
        return style_of(plan, decl)->parameters;
    for (size_t i = 0; i < MOST_TYPE_PARAMETERS; i++)
        if (style_of(plan, decl->generic.instance_of)->parameters >> i & 1 &&
            rust_argument(decl, i))
            used |= parameters_in(plan, rust_argument(decl, i));
    return used;
}

static uint64_t parameters_of(const Plan *plan, const Decl *decl)
{
    uint64_t all = 0;
    FOR_EACH (parameter, decl->generic.parameters)
        if (parameter->decl && parameter_index < MOST_TYPE_PARAMETERS)
            all |= UINT64_C(1) << parameter_index;
    if (decl->kind == DECL_ENUM || decl->problem.kind || is_opaque_template(decl))
        return 0;
    if (plan_leaves_to_user(plan, decl))
        return all;
    uint64_t used = decl->kind == DECL_TYPEDEF ? parameters_in(plan, decl->type) : 0;
    for (size_t i = 0; decl->kind == DECL_RECORD && i < decl->record.fields.count; i++)
        used |= parameters_in(plan, decl->record.fields.items[i]->type);
    return used & all;
}

// Templates may name one another, so each starts with no parameter and gains them until none does.
static void find_used_parameters(const Plan *plan, Decls templates)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (decl, templates) {
            uint64_t used = parameters_of(plan, decl);
            has_changed |= used != style_of(plan, decl)->parameters;
            style_of(plan, decl)->parameters = used;
        }
    }
}

// Instances

// What the parameters stand for: the arguments of `instance`, which are themselves read in `outer`.
typedef struct Substitution {
    const Decl *instance;
    const struct Substitution *outer;
} Substitution;

typedef struct {
    const Plan *plan;
    unsigned depth, members;
    bool has_failed;
    bool is_doubtful; // C++ may place a member elsewhere, which only real offsets could tell
} Measuring;

typedef struct {
    uint64_t size, align;
    // What matters to C++ if it is a base.
    bool is_empty, has_vtable, ends_in_padding;
} Extent;

static Extent measure(Measuring *m, const Type *type, const Substitution *with);

static const Field *field_named(const Decl *record, const char *name, size_t anonymous)
{
    FOR_EACH (field, record->record.fields)
        if (name ? field->name && text_equal(field->name, name)
                 : !field->name && !field->is_bitfield && anonymous-- == 0)
            return field;
    return NULL;
}

static bool decide_generic(const Plan *plan, const Decl *instance);

// Whether each instance that the template's field leads to is spelled with its template too.
static bool leads_to_generics(const Plan *plan, const Type *written, const Type *real)
{
    bool is_parameter = written->kind == TYPE_NAMED && written->named->generic.is_parameter;
    if (written->resolved && !is_parameter)
        return leads_to_generics(plan, written->named->type, real);
    real = type_resolve(real);
    if (written->kind == TYPE_POINTER && real->kind == TYPE_POINTER)
        return leads_to_generics(plan, written->inner, real->inner);
    if (written->kind == TYPE_ARRAY && real->kind == TYPE_ARRAY)
        return leads_to_generics(plan, written->array.of, real->array.of);
    if (real->kind == TYPE_FUNCTION)
        return !is_parameter && !abi_problem(plan, real->function).kind;
    if (is_parameter || !type_record(written) || !written->named->generic.is_dependent ||
        !type_record(real) || rust_is_unspellable(plan, written->named))
        return true;
    return decide_generic(plan, real->named);
}

static bool is_base(const Decl *class, const Field *field)
{
    FOR_EACH (base, class->record.cpp.bases)
        if (base->type == field->type)
            return true;
    return false;
}

static Extent measure_slot(Measuring *m, const Decl *template, const Layout *layout, size_t at,
                           const Substitution *with)
{
    const Slot *slot = layout->slots.items[at];
    if (slot->kind != SLOT_FIELD)
        return (Extent){.size = slot->size,
                        .align = slot->kind == SLOT_ALIGNER ? layout->align : 1};
    const Field *field = template->record.fields.items[slot->first_field];
    Extent part = measure(m, field->type, with);
    // C++ may give an empty class no room, fill a base's padding, or put a base with a vtable
    // first.
    bool may_move =
        (part.ends_in_padding && at + 1 < layout->slots.count) || (part.has_vtable && at > 0);
    m->is_doubtful |= part.is_empty || (may_move && is_base(template, field));
    return part;
}

// `real` is the instance whose fields must be where these fall, or NULL.
static Extent measure_record(Measuring *m, const Decl *template, const Substitution *with,
                             const Decl *real)
{
    const Layout *layout = binding_of(m->plan, template)->layout;
    Extent whole = {.align = 1};
    size_t anonymous = 0;
    m->has_failed |= !layout || layout->is_opaque;
    for (size_t i = 0; !m->has_failed && i < layout->slots.count; i++) {
        const Slot *slot = layout->slots.items[i];
        const Fields *fields = &template->record.fields;
        Extent part = measure_slot(m, template, layout, i, with);
        whole.has_vtable |= part.has_vtable;
        whole.ends_in_padding = part.ends_in_padding;
        uint64_t offset = layout->is_union ? 0 : align_up(whole.size, part.align);
        whole.size = offset + part.size > whole.size ? offset + part.size : whole.size;
        whole.align = part.align > whole.align ? part.align : whole.align;
        for (size_t j = 0; real && j < slot->field_count; j++) {
            const Field *field = fields->items[slot->first_field + j];
            if (!field->name && field->is_bitfield)
                continue;
            const Field *twin = field_named(real, field->name, field->name ? 0 : anonymous++);
            m->has_failed |= twin && (twin->bit_offset != offset * 8 + field->bit_offset ||
                                      !leads_to_generics(m->plan, field->type, twin->type));
        }
    }
    // The instance may not show such a base, so a specialisation of it would go unseen.
    FOR_EACH (base, template->record.cpp.bases) {
        const Decl *record = type_record(base->type);
        m->has_failed |= record && record->generic.is_dependent && record->generic.instance_of &&
                         !record->generic.instance_of->record.cpp.is_empty &&
                         record->generic.instance_of->generic.is_specialized;
    }
    whole.is_empty = template->record.cpp.is_empty && !template->record.fields.count;
    whole.has_vtable |= template->record.cpp.has_vtable;
    whole.ends_in_padding |= whole.size != align_up(whole.size, whole.align);
    whole.size = align_up(whole.size, whole.align);
    return whole;
}

static Extent measure_dependent(Measuring *m, const Decl *decl, const Substitution *with)
{
    if (decl->generic.is_parameter) {
        const Type *argument = with ? rust_argument(with->instance, decl->ordinal) : NULL;
        m->has_failed |= !argument;
        return argument ? measure(m, argument, with->outer) : (Extent){.align = 1};
    }
    if (decl->generic.instance_of) {
        m->is_doubtful |= decl->generic.instance_of->generic.is_specialized;
        return measure_record(m, decl->generic.instance_of, &(Substitution){decl, with}, NULL);
    }
    if (decl->kind == DECL_RECORD)
        return measure_record(m, decl, with, NULL);
    m->has_failed |= !decl->type;
    return decl->type ? measure(m, decl->type, with) : (Extent){.align = 1};
}

// This errs towards yes, for a record whose fields are not known.
static bool ends_in_padding(const Decl *decl)
{
    Fields fields = decl->record.fields;
    const Field *last = fields.count ? fields.items[fields.count - 1] : NULL;
    return !last || last->is_bitfield ||
           last->bit_offset / 8 + last->type->size < decl->record.size ||
           (type_record(last->type) && ends_in_padding(type_record(last->type)));
}

static Extent measure_concrete(Measuring *m, const Type *type)
{
    const Decl *record = type_record(type);
    if (record && !record->record.is_complete) {
        if (decide_generic(m->plan, record))
            return measure_record(m, record->generic.instance_of, &(Substitution){record, NULL},
                                  NULL);
        m->is_doubtful = true; // Rust gives it no room
        return (Extent){.align = 1};
    }
    return (Extent){.size = type->size,
                    .align = layout_align_in_language(m->plan, type),
                    .is_empty = record && record->record.cpp.is_empty,
                    .has_vtable = record && record->record.cpp.has_vtable,
                    .ends_in_padding = record && ends_in_padding(record)};
}

static Extent measure(Measuring *m, const Type *type, const Substitution *with)
{
    Extent extent = {.align = 1};
    m->has_failed |= ++m->depth > MOST_DEPTH || ++m->members > MOST_MEMBERS;
    if (m->has_failed) {
        extent.size = 0;
    } else if (type->kind == TYPE_ARRAY) {
        extent = measure(m, type->array.of, with);
        extent.size *= type->array.count;
    } else if (type->kind == TYPE_NAMED && type->named->generic.is_dependent) {
        extent = measure_dependent(m, type->named, with);
    } else {
        extent = measure_concrete(m, type);
    }
    m->depth--;
    return extent;
}

static bool matches_template(const Plan *plan, const Decl *instance)
{
    const Decl *template = instance->generic.instance_of;
    if (template->problem.kind || template->selection.opaque_by || instance->selection.opaque_by)
        return false;
    for (size_t i = 0; i < MOST_TYPE_PARAMETERS; i++) {
        const Type *argument = rust_argument(instance, i);
        if (style_of(plan, template)->parameters >> i & 1 &&
            (!argument || plan_has_unknown_size(plan, argument)))
            return false;
    }
    if (plan_leaves_to_user(plan, template))
        return true;
    if (instance->selection.state == SELECTION_BLOCKED || instance->problem.kind ||
        instance->generic.is_specialized)
        return false;
    Measuring m = {.plan = plan};
    Extent extent = measure_record(&m, template, &(Substitution){instance, NULL}, instance);
    // Nothing has made clang lay this one out, so if there is any doubt it stays incomplete.
    if (!instance->record.is_complete)
        return !template->generic.is_specialized && !m.is_doubtful;
    return !m.has_failed && extent.size == instance->record.size &&
           extent.align == instance->record.align;
}

static bool decide_generic(const Plan *plan, const Decl *instance)
{
    Style *style = style_of(plan, instance);
    if (instance->generic.instance_of && style->is_generic == UNDECIDED) {
        style->is_generic = YES; // for the pointers that lead back to it
        style->is_generic = matches_template(plan, instance) ? YES : NO;
    }
    return style->is_generic == YES;
}

void rust_choose_generics(Plan *plan)
{
    Decls templates = {0};
    FOR_EACH (decl, plan->model->decls)
        if (decl->generic.is_dependent && !decl_is_unnamed_dependent(decl))
            LIST_PUSH(plan->arena, &templates, decl);
    FOR_EACH (decl, templates)
        has_form(plan, &(Type){.kind = TYPE_NAMED, .named = decl});
    find_used_parameters(plan, templates);
    FOR_EACH (decl, templates) {
        Binding *binding = binding_of(plan, decl);
        // With no generic form, the template itself is not among bindgen's items.
        if (decl->problem.kind && decl->kind == DECL_RECORD && decl_is_selected(decl) &&
            rust_settings(plan)->is_compatible)
            binding->skipped = decl->problem;
        if (style_of(plan, decl)->has_form == YES || decl->problem.kind)
            continue;
        if (decl->kind == DECL_TYPEDEF && decl_is_selected(decl))
            binding->skipped = PROBLEM(CPP_DEPENDENT);
        else if (decl->kind == DECL_RECORD && binding->layout)
            binding->layout = layout_as_bytes(plan, 0, 1);
    }
    FOR_EACH (decl, plan->model->decls) {
        if (decl->generic.is_dependent && decl->generic.instance_of)
            style_of(plan, decl)->is_generic = YES;
        else if (decl->kind == DECL_RECORD)
            decide_generic(plan, decl);
        if (typedef_form_of(plan, decl) == TYPEDEF_OF_OWN_TAG)
            style_of(plan, decl->type->named)->has_typedef = true;
    }
}
