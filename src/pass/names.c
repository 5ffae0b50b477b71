#include "pass/names.h"

#include "base/text.h"
#include "pass/styles.h"

// In the order that they choose.
typedef enum {
    RANK_MACRO,
    RANK_ORDINARY,
    RANK_RAISED_MACRO,
    RANK_RAISED,
    RANK_TAG,
    RANK_MADE_UP,
    RANK_COUNT
} Rank;

// Letters of the scripts that every language allows in a name.
static bool is_foreign_letter(uint32_t c)
{
    static const uint32_t ranges[][2] = {
        {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x131},    {0x141, 0x148},
        {0x14a, 0x17e},   {0x391, 0x3a1},   {0x3a3, 0x3ce},   {0x400, 0x481},
        {0x3041, 0x3096}, {0x30a1, 0x30fa}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
    };
    for (size_t i = 0; i < COUNT(ranges); i++)
        if (c >= ranges[i][0] && c <= ranges[i][1])
            return true;
    return false;
}

const char *names_escape(const Plan *plan, const char *name)
{
    if (text_is_identifier(name))
        return map_get(&plan->keywords, name) ? CONCAT(plan->arena, name, "_") : name;
    // Only a name that the user chose can start like this.
    if (!*name || is_digit(*name))
        return names_escape(plan, CONCAT(plan->arena, "_", name));
    Buf escaped = buf_new(plan->arena);
    bool has_changed = false;
    for (const char *at = name, *end = name + strlen(name); at < end;) {
        uint32_t c;
        at += utf8_decode(at, end, &c);
        bool is_kept = c < 0x80 ? is_word_char((char)c) : is_foreign_letter(c);
        if (is_kept)
            utf8_encode(&escaped, c);
        else if (c < 0x80)
            buf_putc(&escaped, '_');
        else
            buf_printf(&escaped, "_u%04x", (unsigned)c);
        has_changed |= !is_kept;
    }
    return has_changed ? CONCAT(plan->arena, buf_text(&escaped), "_") : name;
}

const char *names_public(const Plan *plan, const char *name)
{
    if (!plan->language->has_capital_names || (*name >= 'A' && *name <= 'Z'))
        return names_escape(plan, name);
    if (!is_letter(*name))
        return names_escape(plan, CONCAT(plan->arena, "X", name));
    char *raised = arena_strdup(plan->arena, name);
    *raised = (char)(*name - 'a' + 'A');
    return names_escape(plan, raised);
}

const char *names_claim(const Plan *plan, Map *scope, const char *name, const void *owner)
{
    while (map_get(scope, name))
        name = CONCAT(plan->arena, name, "_");
    map_put(plan->arena, scope, name, owner);
    return name;
}

const char *names_local(const Plan *plan, const char *name)
{
    // In Rust's patterns the prelude's variants count as constants too.
    static const char *const variants[] = {"Some", "None", "Ok", "Err", NULL};
    while (map_get(&plan->values, name) ||
           (plan->language->has_bindgen_names && text_index(name, variants) >= 0))
        name = CONCAT(plan->arena, name, "_");
    return name;
}

static bool is_among(const char *name, const char **names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && text_equal(names[i], name))
            return true;
    return false;
}

const char **names_of_params(const Plan *plan, const Signature *signature, bool are_locals)
{
    size_t count = signature->params.count;
    const char **names = ARENA_ARRAY(plan->arena, const char *, count);
    unsigned unnamed = 0;
    FOR_EACH (param, signature->params) {
        const char *name = param.name ? names_escape(plan, param.name)
                                      : arena_printf(plan->arena, "arg%u", ++unnamed);
        while (is_among(name, names, param_index) ||
               (are_locals && names_local(plan, name) != name))
            name = CONCAT(plan->arena, name, "_");
        names[param_index] = name;
    }
    return names;
}

// A declaration's name, after those of the records that it is defined in.
static const char *nested_name(const Plan *plan, const Decl *decl)
{
    const char *own = decl_c_name(decl);
    bool nests = plan->language->has_bindgen_names && !plan->settings->rust.has_unnested_names;
    bool is_prefixed = decl->parent && (!own || nests);
    if (!own)
        own = arena_printf(plan->arena,
                           plan->language->has_bindgen_names ? "_bindgen_ty_%u" : "unnamed%u",
                           decl->ordinal);
    return is_prefixed ? CONCAT(plan->arena, nested_name(plan, decl->parent), "_", own) : own;
}

static const char *item_kind(const Decl *decl)
{
    if (decl_is_type(decl))
        return "type";
    return decl->kind == DECL_FUNCTION ? "function" : "var";
}

// The name that a declaration asks for, before it is made valid and unique.
static const char *wished_name(const Plan *plan, const Decl *decl)
{
    const char *name = nested_name(plan, decl), *answer = NULL;
    if (decl_is_tag(decl) && plan_has_c_naming(plan))
        name = CONCAT(plan->arena, decl_kind_name(decl), "_", name);
    // Any other function was renamed before selection, but a wrapper needs C's name until now.
    if (decl->kind == DECL_FUNCTION && !decl->linkage.symbol)
        answer = ASK(plan->callbacks, QUESTION_NAME_OVERRIDE, name, "function");
    name = answer ? answer : name;
    answer = ASK(plan->callbacks, QUESTION_ITEM_NAME, name, item_kind(decl));
    return answer ? answer : name;
}

// What goes before the names of the constants beside an enum, or NULL.
static const char *enumerator_prefix(const Plan *plan, const Decl *decl)
{
    const Decl *owner = decl_c_name(decl) ? decl : decl->parent;
    if (!owner || !plan->language->has_bindgen_names || plan->settings->no_enum_name_prefix)
        return NULL;
    return wished_name(plan, owner);
}

// A newtype's name is also its constructor's.
static bool is_constructor(const Plan *plan, const Decl *decl)
{
    if (binding_of(plan, decl)->alias_style != ALIAS_PLAIN)
        return true;
    if (decl->kind == DECL_TYPEDEF && binding_of(plan, decl)->stands_for &&
        binding_of(plan, decl)->stands_for->kind == TYPE_NAMED)
        decl = binding_of(plan, decl)->stands_for->named;
    const Binding *binding = binding_of(plan, decl);
    return style_is_newtype(binding->enum_style) || binding->typedef_form == TYPEDEF_REALIGNED;
}

static bool is_taken(const Plan *plan, const char *name, bool as_type, bool as_value)
{
    return (as_type && map_get(&plan->types, name)) || (as_value && map_get(&plan->values, name));
}

static void name_decl(Plan *plan, const Decl *decl, const char *name)
{
    bool as_type = decl_is_type(decl);
    bool as_value = !as_type || !plan->language->has_type_namespace || is_constructor(plan, decl);
    bool has_lost_typedef = decl->named_by && !plan_has_c_naming(plan) &&
                            binding_of(plan, decl->named_by)->typedef_form != TYPEDEF_OF_OWN_TAG;
    if (decl_is_tag(decl) && decl_c_name(decl) &&
        (has_lost_typedef || is_taken(plan, name, as_type, as_value)))
        name = names_public(plan,
                            CONCAT(plan->arena, decl_kind_name(decl), "_",
                                   plan->language->has_capital_names ? decl_c_name(decl) : name));
    while (is_taken(plan, name, as_type, as_value))
        name = CONCAT(plan->arena, name, "_");
    if (as_type)
        map_put(plan->arena, &plan->types, name, decl);
    if (as_value)
        map_put(plan->arena, &plan->values, name, decl);
    binding_of(plan, decl)->name = name;
}

// `enum { X = 7 }; #define X 7` needs only one X.
static bool is_repeated_by_macro(const Plan *plan, const Enumerator *enumerator, const char *name)
{
    const Decl *macro = map_get(&plan->values, name);
    return macro && macro->is_macro && macro->kind == DECL_CONSTANT && type_integer(macro->type) &&
           text_equal(macro->name, enumerator->name) &&
           integer_equal(macro->constant.value->integer, enumerator->value);
}

// A name that is waiting for its turn.
typedef struct {
    const Decl *decl;
    const char *name;
    size_t enumerator; // its position, or NOT_AN_ENUMERATOR
} Wish;

typedef LIST(Wish) Wishes;

static const size_t NOT_AN_ENUMERATOR = SIZE_MAX;

static void grant(Plan *plan, Wish wish)
{
    const Decl *decl = wish.decl;
    Binding *binding = binding_of(plan, decl);
    if (wish.enumerator == NOT_AN_ENUMERATOR) {
        name_decl(plan, decl, wish.name);
        return;
    }
    const Enumerator *enumerator = decl->enumerators.items[wish.enumerator];
    if (is_repeated_by_macro(plan, enumerator, wish.name))
        return;
    const char *name = names_claim(plan, &plan->values, wish.name, decl);
    binding->member_names[wish.enumerator] = name;
    if (name != enumerator->name && !plan->settings->no_doc_comments)
        map_put(plan->arena, &plan->renamed_enumerators, enumerator->name, name);
}

// Whether the name is C's own but for its first letter, which the language needs raised.
static bool is_raised(const Plan *plan, const char *name, const char *c_name)
{
    return plan->language->has_capital_names && c_name && name != c_name &&
           text_equal(name + 1, c_name + 1);
}

static Rank rank_of(const Plan *plan, const Decl *decl, const char *name, const bool *is_repeated)
{
    bool was_raised = is_raised(plan, name, decl_c_name(decl));
    if (name != decl_c_name(decl) && !was_raised)
        return RANK_MADE_UP;
    if (decl_is_tag(decl) && !is_repeated[decl->index])
        return RANK_TAG;
    if (was_raised)
        return decl->is_macro ? RANK_RAISED_MACRO : RANK_RAISED;
    return decl->is_macro ? RANK_MACRO : RANK_ORDINARY;
}

// Of the variants with one value, a Rust enum has the first that need not be a constant.
static void mark_repeats(const Plan *plan, const Decl *decl)
{
    Variant *variants = binding_of(plan, decl)->variants;
    Map by_value = {0};
    for (int are_constants = 0; are_constants <= 1; are_constants++) {
        FOR_EACH (enumerator, decl->enumerators) {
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

// Names the enumerators that are inside the enum's type or module. Returns each one's own name.
static const char **name_variants(const Plan *plan, const Decl *decl, bool are_inside)
{
    const Binding *binding = binding_of(plan, decl);
    const char **names = ARENA_ARRAY(plan->arena, const char *, decl->enumerators.count);
    Map scope = {0};
    FOR_EACH (enumerator, decl->enumerators) {
        Variant *variant = &binding->variants[enumerator_index];
        if (variant->is_hidden)
            continue;
        const char *answer = styles_ask_variant(plan, QUESTION_VARIANT_NAME, decl, enumerator);
        const char *name = names[enumerator_index] = answer ? answer : enumerator->name;
        if (are_inside)
            variant->name = names_claim(plan, &scope, names_escape(plan, name), enumerator);
    }
    if (style_is_rust_enum(binding->enum_style))
        mark_repeats(plan, decl);
    return names;
}

static void wish_for_enumerators(Plan *plan, const Decl *decl, Wishes *ranks)
{
    Binding *binding = binding_of(plan, decl);
    binding->member_names = ARENA_ARRAY(plan->arena, const char *, decl->enumerators.count);
    if (!plan_declares(plan, decl) ||
        (decl->selection.opaque_by && !plan->language->has_bindgen_names))
        return;
    EnumStyle style = plan->language->has_bindgen_names ? binding->enum_style : ENUM_CONSTS;
    bool is_rust = style_is_rust_enum(style);
    bool are_beside = style == ENUM_CONSTS || style == ENUM_NEWTYPE_GLOBAL ||
                      style == ENUM_BITFIELD_GLOBAL || (!decl_c_name(decl) && style != ENUM_MODULE);
    const char **names = name_variants(plan, decl, !are_beside || is_rust);
    const char *prefix = enumerator_prefix(plan, decl);
    FOR_EACH (enumerator, decl->enumerators) {
        const Variant *variant = &binding->variants[enumerator_index];
        if (variant->is_hidden ||
            !(are_beside || (is_rust && variant->is_constant && !variant->repeats)))
            continue;
        const char *name = names[enumerator_index];
        name = names_public(plan, prefix ? CONCAT(plan->arena, prefix, "_", name) : name);
        Rank changed = is_raised(plan, name, enumerator->name) ? RANK_RAISED : RANK_MADE_UP;
        LIST_PUSH(plan->arena, &ranks[name == enumerator->name ? RANK_ORDINARY : changed],
                  ((Wish){decl, name, enumerator_index}));
    }
}

static void name_slots(Plan *plan, const Decl *decl, Map *scope)
{
    const Binding *binding = binding_of(plan, decl);
    unsigned bits = 0, paddings = 0;
    FOR_EACH (slot, binding->layout->slots) {
        const char *name = "_bindgen_align";
        if (slot->kind == SLOT_BITS)
            name = arena_printf(plan->arena, "_bitfield_%u", ++bits);
        else if (binding->union_style == UNION_WRAPPER)
            name = "bindgen_union_field";
        else if (slot->kind == SLOT_PADDING && binding->layout->is_opaque)
            name = "_bindgen_opaque_blob";
        else if (slot->kind == SLOT_PADDING)
            name = arena_printf(plan->arena, "__bindgen_padding_%u", paddings++);
        if (slot->kind != SLOT_FIELD)
            slot->name = names_claim(plan, scope, name, slot);
        else if (decl->kind == DECL_RECORD)
            slot->name = binding->member_names[slot->first_field];
    }
}

const char *names_of_field_type(const Field *field)
{
    const char *name = field->type->kind == TYPE_NAMED ? decl_c_name(field->type->named) : NULL;
    return name ? name : "";
}

static const char *wished_field_name(const Plan *plan, const Decl *decl, const Field *field)
{
    const char *answer = plan_declares(plan, decl)
                             ? ASK(plan->callbacks, QUESTION_FIELD_NAME, name_of(plan, decl),
                                   field->name, names_of_field_type(field))
                             : NULL;
    return names_public(plan, answer ? answer : field->name);
}

static void name_fields(Plan *plan, const Decl *decl)
{
    const char **names = ARENA_ARRAY(plan->arena, const char *, decl->record.fields.count);
    binding_of(plan, decl)->member_names = names;
    const char *prefix = plan->settings->rust.anonymous_field_prefix;
    if (!plan->language->has_bindgen_names)
        prefix = "anon";
    else if (!prefix)
        prefix = "__bindgen_anon_";
    bool needs_scope = binding_of(plan, decl)->union_style == UNION_WRAPPER;
    FOR_EACH (field, decl->record.fields) {
        names[field_index] = field->name ? wished_field_name(plan, decl, field) : NULL;
        needs_scope |= !field->name || names[field_index] != field->name || field->name[0] == '_';
    }
    // C's own names are unique already, so most records need no map of them.
    Map scope = {0};
    unsigned anonymous = 0;
    FOR_EACH (field, decl->record.fields)
        if (needs_scope && field->name && names[field_index] == field->name)
            names_claim(plan, &scope, field->name, field);
    FOR_EACH (field, decl->record.fields) {
        if (!field->name && !field->is_bitfield)
            names[field_index] =
                names_public(plan, arena_printf(plan->arena, "%s%u", prefix, ++anonymous));
        if (names[field_index] != field->name)
            names[field_index] = names_claim(plan, &scope, names[field_index], field);
    }
    name_slots(plan, decl, &scope);
}

void choose_names(Plan *plan)
{
    Arena *arena = plan->arena;
    Decls decls = plan->model->decls;
    Strings keywords = strings_split(arena, plan->language->keywords, " ");
    FOR_EACH (keyword, keywords)
        map_put(arena, &plan->keywords, keyword, keyword);

    // A tag that a typedef repeats is seen without its keyword.
    bool *is_repeated = ARENA_ARRAY(arena, bool, decls.count);
    FOR_EACH (decl, decls)
        if (binding_of(plan, decl)->typedef_form == TYPEDEF_OF_OWN_TAG)
            is_repeated[decl->type->named->index] = true;

    Wishes ranks[RANK_COUNT] = {0};
    FOR_EACH (decl, decls) {
        bool is_users = plan_leaves_to_user(plan, decl) && !decl->is_macro &&
                        binding_of(plan, decl)->typedef_form != TYPEDEF_OF_OWN_TAG;
        if (plan_declares(plan, decl) || is_users) {
            const char *name = names_public(plan, wished_name(plan, decl));
            LIST_PUSH(arena, &ranks[rank_of(plan, decl, name, is_repeated)],
                      ((Wish){decl, name, NOT_AN_ENUMERATOR}));
        }
        if (decl->kind == DECL_ENUM)
            wish_for_enumerators(plan, decl, ranks);
    }
    size_t wish_count = 0;
    for (size_t rank = 0; rank < RANK_COUNT; rank++)
        wish_count += ranks[rank].count;
    map_reserve(arena, &plan->values, wish_count);
    map_reserve(arena, &plan->renamed_enumerators, ranks[RANK_MADE_UP].count);
    for (size_t rank = 0; rank < RANK_COUNT; rank++)
        FOR_EACH (wish, ranks[rank])
            grant(plan, wish);

    FOR_EACH (decl, decls) {
        Binding *binding = binding_of(plan, decl);
        if (binding->typedef_form == TYPEDEF_OF_OWN_TAG)
            binding->name = name_of(plan, decl->type->named);
        else if (binding->layout && decl->kind == DECL_RECORD)
            name_fields(plan, decl);
        else if (binding->layout)
            name_slots(plan, decl, &(Map){0});
    }
}

const char *names_lookup(const Plan *plan, const char *c_name, size_t length)
{
    const Decl *type = map_get_slice(&plan->types, c_name, length);
    const Decl *value = map_get_slice(&plan->values, c_name, length);
    if (!type && !value)
        return map_get_slice(&plan->renamed_enumerators, c_name, length);
    if ((type && value && type != value) || !plan_declares(plan, type ? type : value))
        return NULL;
    return arena_strndup(plan->arena, c_name, length);
}
