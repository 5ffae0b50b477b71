#include "lang/rust/styles.h"

#include "base/text.h"
#include "lang/rust/bindgen/annotations.h"
#include "pass/names.h"

const char *const visibility_names[] = {"public", "crate", "private", NULL};

// An enum with no name is matched by any of its constants.
static bool matches_enum(const Plan *plan, const Patterns *patterns, const Decl *decl)
{
    bool matches = filter_match_type(plan->arena, patterns, decl);
    if (decl_c_name(decl) || !patterns->all.count)
        return matches;
    FOR_EACH (enumerator, decl->enumeration.enumerators)
        matches |= filter_match_enumerator(plan->arena, patterns, decl, enumerator) ||
                   (enumerator->own_name && patterns_match(patterns, enumerator->own_name));
    return matches ||
           patterns_match(patterns, arena_printf(plan->arena, "_bindgen_ty_%u", decl->ordinal));
}

static EnumStyle wanted_enum_style(const Plan *plan, const Decl *decl)
{
    // Where several patterns match, the last in this list wins.
    static const EnumStyle order[] = {ENUM_CONSTS,  ENUM_RUST_NON_EXHAUSTIVE,
                                      ENUM_RUST,    ENUM_NEWTYPE_GLOBAL,
                                      ENUM_NEWTYPE, ENUM_BITFIELD,
                                      ENUM_MODULE};
    const RustSettings *settings = rust_settings(plan);
    // Nobody can write the type of an enum with no name, so only bindgen's users expect one.
    bool takes_default = decl_c_name(decl) || settings->default_enums.is_users;
    EnumStyle style = takes_default ? settings->default_enums.style : ENUM_CONSTS;
    for (size_t i = 0; i < COUNT(order); i++)
        if (matches_enum(plan, &settings->enums[order[i]], decl))
            style = order[i];
    return style;
}

static const char *ask_variant(const Plan *plan, Question question, const Decl *decl,
                               const Enumerator *enumerator)
{
    if (!callbacks_want(rust_settings(plan)->callbacks, question))
        return NULL;
    bool is_signed = type_is_signed(decl->type);
    const char *unsigned_kind = type_integer(decl->type)->kind == TYPE_BOOL ? "bool" : "unsigned";
    const char *value =
        integer_text(plan->arena, integer_truncate(enumerator->value, 64, is_signed), is_signed);
    // They get the enum's type as the header's language spells it, without its scopes.
    const char *type = decl_c_name(decl) ? decl_c_name(decl) : "";
    const Decl *namer = decl->named_by ? decl->named_by : decl;
    if (plan->model->is_cpp && namer->own_name)
        type = namer->own_name;
    else if (!plan->model->is_cpp && decl->name)
        type = CONCAT(plan->arena, "enum ", type);
    return ASK(rust_settings(plan)->callbacks, question, type,
               enumerator->own_name ? enumerator->own_name : enumerator->name,
               is_signed ? "signed" : unsigned_kind, value);
}

static void choose_enum(Plan *plan, const Decl *decl)
{
    Style *style = style_of(plan, decl);
    style->variants = ARENA_ARRAY(plan->arena, Variant, decl->enumeration.enumerators.count);
    bool has_variants = false;
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        const char *behavior = ask_variant(plan, QUESTION_VARIANT_BEHAVIOR, decl, enumerator);
        const char *name = ask_variant(plan, QUESTION_VARIANT_NAME, decl, enumerator);
        Annotations said = annotations_in(plan->arena, enumerator->notes);
        Variant *variant = &style->variants[enumerator_index];
        variant->is_hidden = behavior ? text_equal(behavior, "hide") : said.is_hidden;
        variant->is_constant = behavior ? text_equal(behavior, "constify") : said.is_constant;
        variant->chosen_name = name ? name : said.replaces;
        has_variants |= !variant->is_hidden;
    }
    EnumStyle wanted = wanted_enum_style(plan, decl);
    bool is_plain = decl_is_incomplete(decl) || decl->selection.opaque_by ||
                    (style_is_rust_enum(wanted) && (!has_variants || decl->type->size > 8));
    style->enum_style = is_plain ? ENUM_CONSTS : wanted;
}

const Decl *rust_newtype_alias(const Plan *plan, const Type *type)
{
    // Rust spells a pointer to a function as it does the function's type.
    if (type->kind == TYPE_POINTER && type_resolve(type->inner)->kind == TYPE_FUNCTION)
        type = type->inner;
    return type->resolved ? style_of(plan, type->named)->newtype_alias : NULL;
}

static void choose_alias(Plan *plan, const Decl *decl, bool *is_chosen)
{
    const RustSettings *rust = rust_settings(plan);
    Style *style = style_of(plan, decl);
    if (is_chosen[decl->index] || !typedef_target(plan, decl))
        return;
    is_chosen[decl->index] = true;
    if (typedef_form_of(plan, decl) == TYPEDEF_ALIAS && !decl->is_macro &&
        !decl->generic.is_dependent) {
        style->alias_style = (AliasStyle)rust->alias_style;
        for (int each = ALIAS_STYLE_COUNT - 1; each >= 0; each--)
            if (filter_match_type(plan->arena, &rust->aliases[each], decl))
                style->alias_style = (AliasStyle)each;
    }
    const Type *named = decl->type->kind == TYPE_POINTER ? decl->type->inner : decl->type;
    if (named->resolved)
        choose_alias(plan, named->named, is_chosen);
    if (style->alias_style != ALIAS_PLAIN)
        style->newtype_alias = decl;
    else if (typedef_form_of(plan, decl) != TYPEDEF_STANDARD)
        style->newtype_alias = rust_newtype_alias(plan, decl->type);
}

const char *rust_ask_trait(const Plan *plan, const Decl *decl, const char *trait)
{
    const char *answer = ASK(rust_settings(plan)->callbacks, QUESTION_IMPLEMENTS_TRAIT,
                             decl_c_name(decl) ? decl_c_name(decl) : "", trait);
    return answer ? answer : "no";
}

static bool are_members_copy(const Plan *plan, const Decl *decl)
{
    const Layout *layout = binding_of(plan, decl)->layout;
    if (decl_is_incomplete(decl) || (layout && layout->is_opaque))
        return true;
    if (decl->kind != DECL_RECORD)
        return rust_is_copy(plan, decl->type);
    // In a union an empty array is a plain one, but bindgen does not take it for Copy even there.
    bool copies_empty_arrays = decl->record.is_union && !rust_settings(plan)->is_compatible;
    bool are_copy = true;
    FOR_EACH (field, decl->record.fields)
        are_copy &=
            field->is_bitfield || (rust_is_copy(plan, field->type) &&
                                   (copies_empty_arrays || !type_is_empty_array(field->type)));
    return are_copy;
}

// A derive asks the same of each of a generic's arguments.
static bool is_instance_copy(const Plan *plan, const Decl *instance)
{
    const Decl *template = instance->generic.instance_of;
    bool is_copy = rust_is_copy(plan, &(Type){.kind = TYPE_NAMED, .named = template});
    FOR_EACH (argument, instance->generic.arguments)
        if (argument_index < MOST_TYPE_PARAMETERS &&
            style_of(plan, template)->parameters >> argument_index & 1)
            is_copy = is_copy && argument->type && rust_is_copy(plan, argument->type);
    return is_copy;
}

// Copying its bytes is right only if C++ does the same, but bindgen asks only for no destructor.
static bool is_class_copy(const Plan *plan, const Decl *decl)
{
    const Class *class = &decl->record.cpp;
    if (decl->generic.is_dependent && style_of(plan, decl)->has_form == NO &&
        !decl->selection.opaque_by)
        return !decl->record.is_complete;
    // A union's Clone would need its parameters to be Copy, which no holder's derive promises.
    if (decl->record.is_union && style_of(plan, decl)->parameters)
        return false;
    if (rust_settings(plan)->is_compatible)
        return !class->has_destructor || decl->selection.opaque_by;
    return class->transfer == TRANSFER_AS_C ||
           (decl->generic.is_dependent && class->transfer == TRANSFER_UNKNOWN);
}

static bool decide_copy(const Plan *plan, const Decl *decl)
{
    const RustSettings *rust = rust_settings(plan);
    const Binding *binding = binding_of(plan, decl);
    const Style *style = style_of(plan, decl);
    if (typedef_form_of(plan, decl) == TYPEDEF_STANDARD)
        return true;
    if (decl->generic.is_parameter || rust_is_unspellable(plan, decl))
        return decl->generic.is_parameter;
    if (rust_is_generic_instance(plan, decl))
        return is_instance_copy(plan, decl);
    if (decl->kind == DECL_RECORD && decl->problem.kind)
        return false;
    if (plan_leaves_to_user(plan, decl))
        return text_equal(rust_ask_trait(plan, decl, "Copy"), "yes");
    if (decl->kind == DECL_RECORD && !is_class_copy(plan, decl))
        return false;
    bool is_own_type = binding->layout || decl_is_incomplete(decl) ||
                       style->alias_style != ALIAS_PLAIN || style_is_own_type(style->enum_style);
    bool is_refused = filter_match_type(plan->arena, &rust->without_copy, decl) || rust->no_copy ||
                      annotations_of(plan->arena, decl).no_copy;
    return !(is_own_type && is_refused) && are_members_copy(plan, decl);
}

bool rust_is_copy(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return rust_is_copy(plan, type->array.of);
    if (type->kind == TYPE_ATOMIC)
        return rust_is_copy(plan, type->inner);
    if (type->kind != TYPE_NAMED)
        return type->kind != TYPE_VOID;
    Style *style = style_of(plan, type->named);
    if (style->is_copy == UNDECIDED) {
        style->is_copy = NO; // a class may be an argument of its own base
        style->is_copy = decide_copy(plan, type->named) ? YES : NO;
    }
    return style->is_copy == YES;
}

// The wrapper lends references to its members, and is aligned by the integers that it is made of.
static bool can_be_wrapped(const Plan *plan, const Layout *layout)
{
    bool can = !layout->is_packed && layout->align <= plan->model->target.pointer_size;
    FOR_EACH (slot, layout->slots)
        can &= slot->kind != SLOT_BITS && !slot->is_unaligned;
    return can;
}

static UnionStyle union_style_of(const Plan *plan, const Decl *decl)
{
    const RustSettings *rust = rust_settings(plan);
    // A template's members may not be Copy, and it has no size to give a wrapper.
    if (decl->generic.is_dependent)
        return style_of(plan, decl)->parameters || !are_members_copy(plan, decl)
                   ? UNION_MANUALLY_DROP
                   : UNION_PLAIN;
    UnionStyle style = (UnionStyle)rust->union_style;
    if (filter_match_type(plan->arena, &rust->unions[UNION_MANUALLY_DROP], decl))
        style = UNION_MANUALLY_DROP;
    if (filter_match_type(plan->arena, &rust->unions[UNION_WRAPPER], decl))
        style = UNION_WRAPPER;
    bool is_copy = !rust->no_copy && are_members_copy(plan, decl);
    if ((rust->wraps_all_unions || (!is_copy && style == UNION_WRAPPER)) &&
        can_be_wrapped(plan, binding_of(plan, decl)->layout))
        return UNION_WRAPPER;
    return is_copy ? UNION_PLAIN : UNION_MANUALLY_DROP;
}

// To the passes that follow, a wrapped union is what it is to rustc: integers.
static void wrap_union(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    // Whether it is Copy depends on the members that it is about to lose.
    style_of(plan, decl)->is_copy = decide_copy(plan, decl) ? YES : NO;
    Slot *storage = ARENA_NEW(plan->arena, Slot);
    *storage = (Slot){.kind = SLOT_PADDING, .size = binding->layout->size};
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = storage->size,
                       .align = binding->layout->align,
                       .is_opaque = true,
                       .has_accessors = true};
    LIST_PUSH(plan->arena, &layout->slots, storage);
    binding->layout = layout;
}

// A typedef of a status type is one too, and naming an enum's typedef means the enum.
static void mark_status_types(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls) {
        if (!filter_match_type(plan->arena, &rust_settings(plan)->must_use_types, decl) &&
            !(decl_is_type(decl) && annotations_of(plan->arena, decl).must_use))
            continue;
        style_of(plan, decl)->must_use = true;
        if (decl->kind == DECL_TYPEDEF && type_enum(decl->type))
            style_of(plan, type_enum(decl->type))->must_use = true;
    }
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_TYPEDEF && decl->type->kind == TYPE_NAMED)
            style_of(plan, decl)->must_use |= style_of(plan, decl->type->named)->must_use;
}

// A callback may give a typedef and its type one name, as in `typedef struct _list list` with the
// underscore taken off. So does a class that holds `typedef struct x x`. One item then serves for
// both, and keeps the name that was asked for.
static void merge_renamed_typedef(Plan *plan, const Decl *decl)
{
    if (decl->kind != DECL_TYPEDEF || typedef_form_of(plan, decl) != TYPEDEF_ALIAS ||
        decl->type->kind != TYPE_NAMED || !plan_declares(plan, decl) ||
        typedef_form_of(plan, decl->type->named) == TYPEDEF_STANDARD ||
        decl_is_unnamed_dependent(decl->type->named) ||
        style_of(plan, decl)->module != style_of(plan, decl->type->named)->module)
        return;
    if (text_equal(names_preferred(plan, decl), names_preferred(plan, decl->type->named)))
        binding_of(plan, decl)->alias.form = TYPEDEF_OF_OWN_TAG;
}

void rust_choose_styles(Plan *plan)
{
    Decls decls = plan->model->decls;
    plan->own_bindings = ARENA_ARRAY(plan->arena, Style, decls.count + 1);
    rust_choose_scopes(plan);
    FOR_EACH (decl, decls) {
        style_of(plan, decl)->union_style = UNION_PLAIN;
        if (decl->kind == DECL_ENUM)
            choose_enum(plan, decl);
        if (decl->owner || callbacks_want(rust_settings(plan)->callbacks, QUESTION_ITEM_NAME))
            merge_renamed_typedef(plan, decl);
    }
    if (plan->model->is_cpp)
        rust_choose_generics(plan);
    mark_status_types(plan);
    bool *is_chosen = ARENA_ARRAY(plan->arena, bool, decls.count);
    FOR_EACH (decl, decls)
        choose_alias(plan, decl, is_chosen);
    // Unions come last, because their style depends on whether their members are Copy.
    FOR_EACH (decl, decls) {
        const Layout *layout = binding_of(plan, decl)->layout;
        if (!layout || !layout->is_union || !decl_is_selected(decl))
            continue;
        style_of(plan, decl)->union_style = union_style_of(plan, decl);
        if (style_of(plan, decl)->union_style == UNION_WRAPPER)
            wrap_union(plan, decl);
    }
}

const Variant *rust_variant(const Plan *plan, const Decl *decl, Integer value)
{
    const Variant *variants = style_of(plan, decl)->variants;
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        const Variant *variant = &variants[enumerator_index];
        if (variant->name && !variant->repeats && integer_equal(enumerator->value, value))
            return variant;
    }
    return NULL;
}

static bool decide_zero(const Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    const Style *style = style_of(plan, decl);
    if (plan_leaves_to_user(plan, decl) || decl_is_incomplete(decl) ||
        (binding->layout && (binding->layout->is_opaque || binding->layout->is_union)))
        return true;
    if (decl->kind == DECL_ENUM)
        return !style_is_rust_enum(style->enum_style) || rust_variant(plan, decl, (Integer){0});
    if (decl->kind == DECL_TYPEDEF)
        return rust_can_be_zero(plan, decl->type);
    bool can = true;
    FOR_EACH (field, decl->record.fields)
        can &= field->is_bitfield || rust_can_be_zero(plan, field->type);
    return can;
}

bool rust_can_be_zero(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return !type->array.count || rust_can_be_zero(plan, type->array.of);
    if (type->kind != TYPE_NAMED)
        return true;
    Style *style = style_of(plan, type->named);
    if (style->can_be_zero == UNDECIDED)
        style->can_be_zero = decide_zero(plan, type->named) ? YES : NO;
    return style->can_be_zero == YES;
}

bool rust_is_never_null(const Plan *plan, const Type *type)
{
    if (type->kind != TYPE_POINTER || !type->reference)
        return false;
    return type->inner->kind == TYPE_FUNCTION ? type->reference == REFERENCE_RVALUE
                                              : type_resolve(type->inner)->kind != TYPE_FUNCTION &&
                                                    rust_settings(plan)->has_nonnull_references;
}

static bool decide_no_default(const Plan *plan, const Decl *decl)
{
    const Layout *layout = binding_of(plan, decl)->layout;
    const Type named = {.kind = TYPE_NAMED, .named = decl};
    const Class *class = &decl->record.cpp;
    if (decl->kind != DECL_RECORD)
        return decl->kind == DECL_TYPEDEF && rust_lacks_default(plan, decl->type);
    // Only its constructors make an object of a class, though bindgen gives it zeros.
    if (!rust_settings(plan)->is_compatible && class->transfer == TRANSFER_BY_ADDRESS)
        return true;
    if (decl->generic.is_dependent && layout && layout->is_opaque)
        return !decl->selection.opaque_by;
    if ((decl->generic.is_dependent || rust_is_generic_instance(plan, decl)) &&
        !rust_can_be_zero(plan, &named))
        return true;
    for (size_t i = 0;
         layout && !layout->is_opaque && !layout->is_union && i < decl->record.fields.count; i++)
        if (rust_lacks_default(plan, decl->record.fields.items[i]->type))
            return true;
    return false;
}

bool rust_lacks_default(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return rust_lacks_default(plan, type->array.of);
    if (type->kind != TYPE_NAMED || !plan->model->is_cpp)
        return rust_is_never_null(plan, type);
    Style *style = style_of(plan, type->named);
    if (style->lacks_default == UNDECIDED)
        style->lacks_default = decide_no_default(plan, type->named) ? YES : NO;
    return style->lacks_default == YES;
}
