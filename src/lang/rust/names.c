// The names that bindgen gives to things, and those that the callbacks choose.
#include "pass/names.h"
#include "lang/rust/styles.h"

static const char *item_kind(const Decl *decl)
{
    if (decl_is_type(decl))
        return "type";
    return decl->kind == DECL_FUNCTION ? "function" : "var";
}

const char *rust_rename(const Plan *plan, const Decl *decl, const char *name)
{
    Callbacks *callbacks = rust_settings(plan)->callbacks;
    const char *answer = NULL;
    if (decl->kind == DECL_FUNCTION && decl->function.va_list_position)
        return map_get_address(&callbacks->variadic_names, decl);
    name = rust_scoped_name(plan, decl, name);
    // Any other function was renamed before selection, but a wrapper needs C's name until now.
    if (decl->kind == DECL_FUNCTION && !decl_symbol(decl) && !decl->owner)
        answer = ASK(callbacks, QUESTION_NAME_OVERRIDE, name, "function");
    name = answer ? answer : name;
    answer = ASK(callbacks, QUESTION_ITEM_NAME, name, item_kind(decl));
    name = answer ? answer : name;
    unsigned overload = style_of(plan, decl)->overload;
    return overload ? arena_printf(plan->arena, "%s%u", name, overload) : name;
}

const char *rust_rename_field(const Plan *plan, const Decl *record, const Field *field)
{
    const char *answer = plan_declares(plan, record)
                             ? ASK(rust_settings(plan)->callbacks, QUESTION_FIELD_NAME,
                                   name_of(plan, record), field->name, callbacks_field_type(field))
                             : NULL;
    return answer ? answer : field->name;
}

// A newtype's name is also its constructor's.
bool rust_is_constructor(const Plan *plan, const Decl *decl)
{
    if (style_of(plan, decl)->alias_style != ALIAS_PLAIN)
        return true;
    const Type *target = typedef_target(plan, decl);
    decl = target && target->kind == TYPE_NAMED ? target->named : decl;
    return style_is_newtype(style_of(plan, decl)->enum_style) ||
           typedef_form_of(plan, decl) == TYPEDEF_REALIGNED;
}

// Enumerators

// Of the variants with one value, a Rust enum has the first that need not be a constant.
static void mark_repeats(const Plan *plan, const Decl *decl)
{
    Variant *variants = style_of(plan, decl)->variants;
    Map by_value = {0};
    for (int are_constants = 0; are_constants <= 1; are_constants++) {
        FOR_EACH (enumerator, decl->enumeration.enumerators) {
            Variant *variant = &variants[enumerator_index];
            if (variant->is_hidden || variant->is_constant != are_constants)
                continue;
            const char *key =
                arena_printf(plan->arena, "%llx", (unsigned long long)enumerator->value.low);
            variant->repeats = map_get(&by_value, key);
            if (!variant->repeats)
                map_put(plan->arena, &by_value, key, variant->name);
        }
    }
}

// The constants of an enum with no name start with their namespaces, where bindgen's do not.
static const char *own_name(const Plan *plan, const Enumerator *enumerator)
{
    const RustSettings *rust = rust_settings(plan);
    bool is_bare = rust->is_compatible || rust->has_modules || rust->drops_namespaces;
    return is_bare && enumerator->own_name ? enumerator->own_name : enumerator->name;
}

// Names the enumerators that are inside the enum's type or module. Fills in each one's own name.
static void name_variants(const Plan *plan, const Decl *decl, bool are_inside, const char **names)
{
    const Style *style = style_of(plan, decl);
    Map scope = {0};
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        Variant *variant = &style->variants[enumerator_index];
        if (variant->is_hidden)
            continue;
        const char *name = variant->chosen_name ? variant->chosen_name : own_name(plan, enumerator);
        // bindgen marks a keyword even where a prefix is about to go before it.
        names[enumerator_index] =
            rust_settings(plan)->is_compatible ? names_escape(plan, name) : name;
        if (are_inside)
            variant->name = names_claim(plan, &scope, names_escape(plan, name), enumerator);
    }
    if (style_is_rust_enum(style->enum_style))
        mark_repeats(plan, decl);
}

void rust_name_enumerators(const Plan *plan, const Decl *decl, const char **names)
{
    EnumStyle style = style_of(plan, decl)->enum_style;
    bool is_rust = style_is_rust_enum(style);
    bool are_beside = style == ENUM_CONSTS || style == ENUM_NEWTYPE_GLOBAL ||
                      style == ENUM_BITFIELD_GLOBAL || (!decl_c_name(decl) && style != ENUM_MODULE);
    name_variants(plan, decl, !are_beside || is_rust, names);

    const Decl *owner = decl_c_name(decl) ? decl : decl->parent;
    bool has_prefix = owner && !rust_settings(plan)->no_enum_name_prefix;
    const char *prefix = has_prefix ? names_preferred(plan, owner) : NULL;
    if (!owner && rust_module_path(plan, decl) && !rust_settings(plan)->no_enum_name_prefix)
        prefix = style_of(plan, decl)->module->name;
    for (size_t i = 0; i < decl->enumeration.enumerators.count; i++) {
        const Variant *variant = &style_of(plan, decl)->variants[i];
        if (!are_beside && !(is_rust && variant->is_constant && !variant->repeats))
            names[i] = NULL;
        else if (names[i] && prefix)
            names[i] = CONCAT(plan->arena, prefix, "_", names[i]);
    }
}

const char *rust_variant_path(const Plan *plan, const Decl *decl, size_t position)
{
    const char *variant = style_of(plan, decl)->variants[position].name;
    return variant ? CONCAT(plan->arena, name_of(plan, decl), "::", variant) : NULL;
}

// Members that C does not have

// An opaque template has no size, and an empty class has one only to have an address.
static bool is_only_an_address(const Decl *decl, const Layout *layout, const Slot *slot)
{
    if (decl->generic.is_dependent && decl->selection.opaque_by)
        return true;
    return slot->kind == SLOT_PADDING && !layout->is_opaque && decl->kind == DECL_RECORD &&
           decl->record.cpp.is_empty;
}

static void name_slots(const Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    Map scope = {0};
    unsigned bits = 0, paddings = 0;
    FOR_EACH (slot, binding->layout->slots) {
        if (slot->kind == SLOT_FIELD)
            continue;
        bool lists_fields = !scope.count && decl->kind == DECL_RECORD;
        for (size_t i = 0; lists_fields && i < decl->record.fields.count; i++)
            if (binding->record.field_names[i])
                map_put(plan->arena, &scope, binding->record.field_names[i], decl);

        const char *name = "_bindgen_align";
        if (slot->kind == SLOT_BITS)
            name = arena_printf(plan->arena, "_bitfield_%u", ++bits);
        else if (style_of(plan, decl)->union_style == UNION_WRAPPER)
            name = "bindgen_union_field";
        else if (is_only_an_address(decl, binding->layout, slot))
            name = "_address";
        else if (slot->kind == SLOT_PADDING && binding->layout->is_opaque)
            name = "_bindgen_opaque_blob";
        else if (slot->kind == SLOT_PADDING)
            name = arena_printf(plan->arena, "__bindgen_padding_%u", paddings++);
        slot->name = names_claim(plan, &scope, name, slot);
    }
}

void rust_name_slots(Plan *plan)
{
    FOR_EACH (decl, plan->model->decls)
        if (binding_of(plan, decl)->layout)
            name_slots(plan, decl);
}
