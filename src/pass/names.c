#include "pass/names.h"

#include "base/text.h"

// Names are handed out in this order, and the first to ask for one keeps it.
//
// For example, given `struct stat` and the function `stat`, the function asks first. In a language
// with one namespace the tag then finds its name taken, and becomes `struct_stat`.
typedef enum {
    RANK_MACRO,
    RANK_ORDINARY,
    RANK_CAPITALIZED_MACRO,
    RANK_CAPITALIZED,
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
    if (!plan->naming.needs_capital || (*name >= 'A' && *name <= 'Z'))
        return names_escape(plan, name);
    if (!is_letter(*name))
        return names_escape(plan, CONCAT(plan->arena, "X", name));
    char *capitalized = arena_strdup(plan->arena, name);
    *capitalized = (char)(*name - 'a' + 'A');
    return names_escape(plan, capitalized);
}

const char *names_claim(const Plan *plan, Map *scope, const char *name, const void *owner)
{
    while (map_get(scope, name))
        name = CONCAT(plan->arena, name, "_");
    map_put(plan->arena, scope, name, owner);
    return name;
}

static bool is_unchanged(const char *name, const char *c_name)
{
    return c_name && text_equal(name, c_name);
}

static bool is_taken_locally(const Plan *plan, const char *name)
{
    const char *const *reserved = plan->naming.reserved_locals;
    return map_get(&plan->values, name) || (reserved && text_index(name, reserved) >= 0);
}

const char *names_local(const Plan *plan, const char *name)
{
    while (is_taken_locally(plan, name))
        name = CONCAT(plan->arena, name, "_");
    return name;
}

const char *names_global(const Plan *plan, const char *name)
{
    while (map_get(&plan->values, name) || map_get(&plan->types, name))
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
        while (is_among(name, names, param_index) || (are_locals && is_taken_locally(plan, name)))
            name = CONCAT(plan->arena, name, "_");
        names[param_index] = name;
    }
    return names;
}

// A declaration's name, after those of the records that it is defined in.
static const char *nested_name(const Plan *plan, const Decl *decl)
{
    const Naming *naming = &plan->naming;
    const char *own = decl_c_name(decl);
    bool is_prefixed = decl->parent && (!own || naming->nests_tags);
    if (!own)
        own = arena_printf(plan->arena, "%s%s%u",
                           is_prefixed || !plan->model->describes_classes
                               ? ""
                               : decl_namespaces(plan->arena, decl, "_", false),
                           naming->unnamed_type ? naming->unnamed_type : "unnamed", decl->ordinal);
    return is_prefixed ? CONCAT(plan->arena, nested_name(plan, decl->parent), "_", own) : own;
}

const char *names_preferred(const Plan *plan, const Decl *decl)
{
    const char *name = nested_name(plan, decl);
    if (decl->kind == DECL_FUNCTION && decl->function.is_hidden &&
        !plan->abilities.lacks_translations)
        name = CONCAT(plan->arena, name, "_function");
    if (decl_is_tag(decl) && plan->naming.tags_have_keywords)
        name = CONCAT(plan->arena, decl_kind_name(decl), "_", name);
    return plan->naming.rename ? plan->naming.rename(plan, decl, name) : name;
}

// What the plan's maps know the name by.
static const char *key_of(const Plan *plan, const Decl *decl, const char *name)
{
    const char *module = plan->naming.module_of ? plan->naming.module_of(plan, decl) : NULL;
    return module ? CONCAT(plan->arena, module, "::", name) : name;
}

static bool is_taken(const Plan *plan, const char *key, bool as_type, bool as_value)
{
    return (as_type && map_get(&plan->types, key)) || (as_value && map_get(&plan->values, key));
}

static void name_decl(Plan *plan, const Decl *decl, const char *name)
{
    bool as_type = decl_is_type(decl);
    bool as_value = !as_type || !plan->naming.has_type_namespace ||
                    (plan->naming.is_also_value && plan->naming.is_also_value(plan, decl));
    bool has_lost_typedef = decl->named_by && !plan->naming.tags_have_keywords &&
                            typedef_form_of(plan, decl->named_by) != TYPEDEF_OF_OWN_TAG;
    if (decl_is_tag(decl) && decl_c_name(decl) &&
        (has_lost_typedef || is_taken(plan, key_of(plan, decl, name), as_type, as_value)))
        name = names_public(plan, CONCAT(plan->arena, decl_kind_name(decl), "_",
                                         plan->naming.needs_capital ? decl_c_name(decl) : name));
    while (is_taken(plan, key_of(plan, decl, name), as_type, as_value))
        name = CONCAT(plan->arena, name, "_");
    if (as_type)
        map_put(plan->arena, &plan->types, key_of(plan, decl, name), decl);
    if (as_value)
        map_put(plan->arena, &plan->values, key_of(plan, decl, name), decl);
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
} NameRequest;

typedef LIST(NameRequest) NameRequests;

static const size_t NOT_AN_ENUMERATOR = SIZE_MAX;

static void assign_name(Plan *plan, NameRequest request)
{
    const Decl *decl = request.decl;
    Binding *binding = binding_of(plan, decl);
    if (request.enumerator == NOT_AN_ENUMERATOR) {
        name_decl(plan, decl, request.name);
        return;
    }
    const Enumerator *enumerator = decl->enumeration.enumerators.items[request.enumerator];
    const char *key = key_of(plan, decl, request.name);
    if (is_repeated_by_macro(plan, enumerator, key))
        return;
    const char *name =
        names_claim(plan, &plan->values, key, decl) + strlen(key) - strlen(request.name);
    binding->enumeration.enumerator_names[request.enumerator] = name;
    if (!is_unchanged(name, enumerator->name) && !plan->settings->no_doc_comments)
        map_put(plan->arena, &plan->renamed_enumerators, enumerator->name, name);
}

// Whether the name is C's own but for its first letter, which the language needs as a capital.
static bool is_capitalized(const Plan *plan, const char *name, const char *c_name)
{
    return plan->naming.needs_capital && c_name && *name != *c_name &&
           text_equal(name + 1, c_name + 1);
}

static Rank rank_of(const Plan *plan, const Decl *decl, const char *name, const bool *is_repeated)
{
    bool was_capitalized = is_capitalized(plan, name, decl_c_name(decl));
    if (!is_unchanged(name, decl_c_name(decl)) && !was_capitalized)
        return RANK_MADE_UP;
    if (decl_is_tag(decl) && !is_repeated[decl->index])
        return RANK_TAG;
    if (was_capitalized)
        return decl->is_macro ? RANK_CAPITALIZED_MACRO : RANK_CAPITALIZED;
    return decl->is_macro ? RANK_MACRO : RANK_ORDINARY;
}

static void request_enumerator_names(Plan *plan, const Decl *decl, Arena *scratch,
                                     NameRequests *ranks)
{
    size_t count = decl->enumeration.enumerators.count;
    binding_of(plan, decl)->enumeration.enumerator_names =
        ARENA_ARRAY(plan->arena, const char *, count);
    if (!plan_declares(plan, decl))
        return;
    const char **names = ARENA_ARRAY(scratch, const char *, count);
    if (plan->naming.name_enumerators)
        plan->naming.name_enumerators(plan, decl, names);
    else if (!decl->selection.opaque_by)
        FOR_EACH (enumerator, decl->enumeration.enumerators)
            names[enumerator_index] = enumerator->name;

    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        if (!names[enumerator_index])
            continue;
        const char *name = names_public(plan, names[enumerator_index]);
        Rank if_changed =
            is_capitalized(plan, name, enumerator->name) ? RANK_CAPITALIZED : RANK_MADE_UP;
        Rank rank = is_unchanged(name, enumerator->name) ? RANK_ORDINARY : if_changed;
        LIST_PUSH(scratch, &ranks[rank], ((NameRequest){decl, name, enumerator_index}));
    }
}

static void name_fields(Plan *plan, const Decl *decl)
{
    const Naming *naming = &plan->naming;
    Binding *binding = binding_of(plan, decl);
    const char **names = ARENA_ARRAY(plan->arena, const char *, decl->record.fields.count);
    bool may_clash = false;
    FOR_EACH (field, decl->record.fields) {
        if (field->name)
            names[field_index] = names_public(
                plan, naming->rename_field ? naming->rename_field(plan, decl, field) : field->name);
        may_clash |= !is_unchanged(names[field_index], field->name);
    }

    // C's own names are unique already, so most records need no map of them.
    Map scope = {0};
    FOR_EACH (field, decl->record.fields)
        if (may_clash && is_unchanged(names[field_index], field->name))
            names_claim(plan, &scope, field->name, field);
    const char *prefix = naming->anonymous_member ? naming->anonymous_member : "anon";
    unsigned anonymous = 0;
    FOR_EACH (field, decl->record.fields) {
        const char **name = &names[field_index];
        if (!field->name && !field->is_bitfield)
            *name = names_public(plan, arena_printf(plan->arena, "%s%u", prefix, ++anonymous));
        if (may_clash && *name && !is_unchanged(*name, field->name))
            *name = names_claim(plan, &scope, *name, field);
    }

    binding->record.field_names = names;
    FOR_EACH (slot, binding->layout->slots)
        if (slot->kind == SLOT_FIELD)
            slot->name = names[slot->first_field];
}

void names_read_keywords(Plan *plan)
{
    Strings keywords = strings_split(plan->arena, plan->naming.keywords, " ");
    FOR_EACH (keyword, keywords)
        map_put(plan->arena, &plan->keywords, keyword, keyword);
}

void choose_names(Plan *plan)
{
    Arena *arena = plan->arena, scratch = {0};
    Decls decls = plan->model->decls;

    // A tag that a typedef repeats is seen without its keyword.
    bool *is_repeated = ARENA_ARRAY(&scratch, bool, decls.count);
    FOR_EACH (decl, decls)
        if (typedef_form_of(plan, decl) == TYPEDEF_OF_OWN_TAG)
            is_repeated[decl->type->named->index] = true;

    NameRequests ranks[RANK_COUNT] = {0};
    FOR_EACH (decl, decls) {
        bool is_users = plan_leaves_to_user(plan, decl) && !decl->is_macro &&
                        typedef_form_of(plan, decl) != TYPEDEF_OF_OWN_TAG;
        if (is_users && plan->naming.shares_users_names) {
            binding_of(plan, decl)->name = names_public(plan, names_preferred(plan, decl));
        } else if (plan_declares(plan, decl) || is_users) {
            const char *name = names_public(plan, names_preferred(plan, decl));
            LIST_PUSH(&scratch, &ranks[rank_of(plan, decl, name, is_repeated)],
                      ((NameRequest){decl, name, NOT_AN_ENUMERATOR}));
        }
        if (decl->kind == DECL_ENUM)
            request_enumerator_names(plan, decl, &scratch, ranks);
    }
    size_t request_count = 0;
    for (size_t rank = 0; rank < RANK_COUNT; rank++)
        request_count += ranks[rank].count;
    map_reserve(arena, &plan->values, request_count);
    map_reserve(arena, &plan->renamed_enumerators, ranks[RANK_MADE_UP].count);
    for (size_t rank = 0; rank < RANK_COUNT; rank++)
        FOR_EACH (request, ranks[rank])
            assign_name(plan, request);
    arena_free(&scratch);

    FOR_EACH (decl, decls) {
        Binding *binding = binding_of(plan, decl);
        if (typedef_form_of(plan, decl) == TYPEDEF_OF_OWN_TAG)
            binding->name = name_of(plan, decl->type->named);
        else if (binding->layout && decl->kind == DECL_RECORD)
            name_fields(plan, decl);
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
