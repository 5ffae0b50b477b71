#include "pass/styles.h"

#include "base/text.h"

const char *const visibility_names[] = {"public", "crate", "private", NULL};

// An enum with no name is matched by any of its constants.
static bool matches_enum(const Plan *plan, const Patterns *patterns, const Decl *decl)
{
    bool matches = filter_match_type(plan->arena, patterns, decl);
    if (decl_c_name(decl) || !patterns->all.count)
        return matches;
    FOR_EACH (enumerator, decl->enumerators)
        matches |= patterns_match(patterns, enumerator->name) != NULL;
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
    const Settings *settings = plan->settings;
    // Nobody can write the type of an enum with no name, so only bindgen's users expect one.
    bool takes_default = decl_c_name(decl) ||
                         (settings->default_enums.is_users && plan->language->has_bindgen_names);
    EnumStyle style = takes_default ? settings->default_enums.style : ENUM_CONSTS;
    for (size_t i = 0; i < COUNT(order); i++)
        if (matches_enum(plan, &settings->enums[order[i]], decl))
            style = order[i];
    return style;
}

const char *styles_ask_variant(const Plan *plan, Question question, const Decl *decl,
                               const Enumerator *enumerator)
{
    if (!callbacks_want(plan->callbacks, question))
        return NULL;
    bool is_signed = type_is_signed(decl->type);
    const char *unsigned_kind = type_integer(decl->type)->kind == TYPE_BOOL ? "bool" : "unsigned";
    Buf value = buf_new(plan->arena);
    integer_write(&value, integer_truncate(enumerator->value, 64, is_signed), is_signed);
    const char *tag = decl_c_name(decl) ? decl_c_name(decl) : "";
    return ASK(plan->callbacks, question, decl->name ? CONCAT(plan->arena, "enum ", tag) : tag,
               enumerator->name, is_signed ? "signed" : unsigned_kind, buf_text(&value));
}

static void choose_enum(Plan *plan, const Decl *decl)
{
    Binding *binding = binding_of(plan, decl);
    binding->variants = ARENA_ARRAY(plan->arena, Variant, decl->enumerators.count);
    bool has_variants = false;
    FOR_EACH (enumerator, decl->enumerators) {
        const char *behavior =
            decl_is_selected(decl)
                ? styles_ask_variant(plan, QUESTION_VARIANT_BEHAVIOR, decl, enumerator)
                : NULL;
        Variant *variant = &binding->variants[enumerator_index];
        variant->is_hidden = behavior && text_equal(behavior, "hide");
        variant->is_constant = behavior && text_equal(behavior, "constify");
        has_variants |= !variant->is_hidden;
    }
    EnumStyle style = wanted_enum_style(plan, decl);
    bool is_plain = decl_is_incomplete(decl) || decl->selection.opaque_by ||
                    (style_is_rust_enum(style) && (!has_variants || decl->type->size > 8));
    binding->enum_style = is_plain ? ENUM_CONSTS : style;
}

void styles_choose_enums(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_ENUM)
            choose_enum(plan, decl);
}

const Decl *styles_newtype_alias(const Plan *plan, const Type *type)
{
    // Rust spells a pointer to a function as it does the function's type.
    if (type->kind == TYPE_POINTER && type_resolve(type->inner)->kind == TYPE_FUNCTION)
        type = type->inner;
    return type->resolved ? binding_of(plan, type->named)->newtype_alias : NULL;
}

static void choose_alias(Plan *plan, const Decl *decl, bool *is_chosen)
{
    const RustSettings *rust = &plan->settings->rust;
    Binding *binding = binding_of(plan, decl);
    if (is_chosen[decl->index] || !binding->stands_for)
        return;
    is_chosen[decl->index] = true;
    if (binding->typedef_form == TYPEDEF_ALIAS && !decl->is_macro) {
        binding->alias_style = (AliasStyle)rust->alias_style;
        for (int style = ALIAS_STYLE_COUNT - 1; style >= 0; style--)
            if (filter_match_type(plan->arena, &rust->aliases[style], decl))
                binding->alias_style = (AliasStyle)style;
    }
    const Type *named = decl->type->kind == TYPE_POINTER ? decl->type->inner : decl->type;
    if (named->resolved)
        choose_alias(plan, named->named, is_chosen);
    if (binding->alias_style != ALIAS_PLAIN)
        binding->newtype_alias = decl;
    else if (binding->typedef_form != TYPEDEF_STANDARD)
        binding->newtype_alias = styles_newtype_alias(plan, decl->type);
}

const char *styles_ask_trait(const Plan *plan, const Decl *decl, const char *trait)
{
    const char *answer = ASK(plan->callbacks, QUESTION_IMPLEMENTS_TRAIT,
                             decl_c_name(decl) ? decl_c_name(decl) : "", trait);
    return answer ? answer : "no";
}

static bool are_members_copy(const Plan *plan, const Decl *decl)
{
    const Layout *layout = binding_of(plan, decl)->layout;
    if (decl_is_incomplete(decl) || (layout && layout->is_opaque))
        return true;
    if (decl->kind != DECL_RECORD)
        return styles_is_copy(plan, decl->type);
    bool are_copy = true;
    FOR_EACH (field, decl->record.fields)
        are_copy &=
            field->is_bitfield || (styles_is_copy(plan, field->type) &&
                                   (decl->record.is_union || !type_is_empty_array(field->type)));
    return are_copy;
}

static bool decide_copy(const Plan *plan, const Decl *decl)
{
    const RustSettings *rust = &plan->settings->rust;
    const Binding *binding = binding_of(plan, decl);
    if (binding->typedef_form == TYPEDEF_STANDARD)
        return true;
    if (decl->kind == DECL_RECORD && decl->problem)
        return false;
    if (plan_leaves_to_user(plan, decl))
        return text_equal(styles_ask_trait(plan, decl, "Copy"), "yes");
    bool is_own_type = binding->layout || decl_is_incomplete(decl) ||
                       binding->alias_style != ALIAS_PLAIN ||
                       style_is_own_type(binding->enum_style);
    bool is_refused = filter_match_type(plan->arena, &rust->without_copy, decl) || rust->no_copy;
    return !(is_own_type && is_refused) && are_members_copy(plan, decl);
}

bool styles_is_copy(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return styles_is_copy(plan, type->array.of);
    if (type->kind == TYPE_ATOMIC)
        return styles_is_copy(plan, type->inner);
    if (type->kind != TYPE_NAMED)
        return type->kind != TYPE_VOID;
    Binding *binding = binding_of(plan, type->named);
    if (binding->is_copy == UNDECIDED)
        binding->is_copy = decide_copy(plan, type->named) ? YES : NO;
    return binding->is_copy == YES;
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
    const RustSettings *rust = &plan->settings->rust;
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
    styles_is_copy(plan, &(Type){.kind = TYPE_NAMED, .named = decl}); // while it has its members
    Slot *storage = ARENA_NEW(plan->arena, Slot);
    *storage = (Slot){.kind = SLOT_PADDING, .size = binding->layout->size};
    Layout *layout = ARENA_NEW(plan->arena, Layout);
    *layout = (Layout){.size = storage->size, .align = binding->layout->align, .is_opaque = true};
    LIST_PUSH(plan->arena, &layout->slots, storage);
    binding->layout = layout;
}

void styles_choose_aliases_and_unions(Plan *plan)
{
    if (!plan->language->has_bindgen_names)
        return;
    bool *is_chosen = ARENA_ARRAY(plan->arena, bool, plan->model->decls.count);
    FOR_EACH (decl, plan->model->decls)
        choose_alias(plan, decl, is_chosen);
    FOR_EACH (decl, plan->model->decls) {
        Binding *binding = binding_of(plan, decl);
        if (!binding->layout || !binding->layout->is_union || !decl_is_selected(decl))
            continue;
        binding->union_style = union_style_of(plan, decl);
        if (binding->union_style == UNION_WRAPPER)
            wrap_union(plan, decl);
    }
}

const Variant *styles_variant(const Plan *plan, const Decl *decl, Integer value)
{
    const Variant *variants = binding_of(plan, decl)->variants;
    FOR_EACH (enumerator, decl->enumerators) {
        const Variant *variant = &variants[enumerator_index];
        if (variant->name && !variant->repeats && integer_equal(enumerator->value, value))
            return variant;
    }
    return NULL;
}

static bool decide_zero(const Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    if (plan_leaves_to_user(plan, decl) || decl_is_incomplete(decl) ||
        (binding->layout && (binding->layout->is_opaque || binding->layout->is_union)))
        return true;
    if (decl->kind == DECL_ENUM)
        return !style_is_rust_enum(binding->enum_style) || styles_variant(plan, decl, (Integer){0});
    if (decl->kind == DECL_TYPEDEF)
        return styles_can_be_zero(plan, decl->type);
    bool can = true;
    FOR_EACH (field, decl->record.fields)
        can &= field->is_bitfield || styles_can_be_zero(plan, field->type);
    return can;
}

bool styles_can_be_zero(const Plan *plan, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return !type->array.count || styles_can_be_zero(plan, type->array.of);
    if (type->kind != TYPE_NAMED)
        return true;
    Binding *binding = binding_of(plan, type->named);
    if (binding->can_be_zero == UNDECIDED)
        binding->can_be_zero = decide_zero(plan, type->named) ? YES : NO;
    return binding->can_be_zero == YES;
}

// Why the value cannot be written under the chosen styles, as a clause, or NULL if it can.
static const char *style_problem(const Plan *plan, const Value *value, const Type *type,
                                 bool is_constant)
{
    static const char NO_VARIANT[] = "it holds a number that its Rust enum has no variant for";
    const RustSettings *rust = &plan->settings->rust;
    const Decl *enumeration = type_enum(type), *record = type_record(type);
    if (!value)
        return !is_constant || styles_can_be_zero(plan, type) ? NULL : NO_VARIANT;
    if (enumeration && style_is_rust_enum(binding_of(plan, enumeration)->enum_style))
        return styles_variant(plan, enumeration, value->integer) ? NULL : NO_VARIANT;
    if (value->kind == VALUE_ADDRESS && is_constant && !rust_is_at_least(rust, 83))
        return "a constant that holds an address needs --rust-target 1.83 or later";
    if (value->kind != VALUE_LIST)
        return NULL;
    if (record && is_constant && !rust_is_at_least(rust, 75))
        return "a constant that holds a record needs --rust-target 1.75 or later";
    for (size_t i = 0; i < value->list.count; i++) {
        const Field *field = record ? record->record.fields.items[i] : NULL;
        const Value *item = value->list.items[i];
        if (field && (field->is_bitfield || (!item && record->record.is_union)))
            continue;
        const char *problem = style_problem(
            plan, item, field ? field->type : type_resolve(type)->array.of, is_constant);
        if (problem)
            return problem;
    }
    return NULL;
}

void styles_check_values(Plan *plan)
{
    if (!plan->language->has_bindgen_names)
        return;
    FOR_EACH (decl, plan->model->decls) {
        Binding *binding = binding_of(plan, decl);
        if (binding->default_value && !binding->default_problem)
            binding->default_problem = style_problem(
                plan, binding->default_value, &(Type){.kind = TYPE_NAMED, .named = decl}, false);
        const Type *type = plan_declares(plan, decl) ? binding->constant_type : NULL;
        const char *problem = type ? style_problem(plan, decl->constant.value, type, true) : NULL;
        // A number can do without its type's name.
        if (problem && type_integer(type))
            binding->constant_type = type_integer(type);
        else if (problem)
            binding->skipped = problem;
    }
}
