// Reads the rules of a profile that are applied to the parsed headers: statuses, defaults by
// pattern, and function tables.
#include "sdk/profile_json.h"

#include "base/text.h"

static void check_regexes(const JsonFile *file, const cJSON *object, const char *key,
                          Strings regexes)
{
    FOR_EACH (regex, regexes)
        check_regex(file, place_of(object, key), regex);
}

void read_status(const JsonFile *file, const cJSON *node, StatusRule *status)
{
    static const JsonField fields[] = {
        PROFILE_NEEDS(StatusRule, "type", JSON_STRING, type),
        PROFILE_FIELD(StatusRule, "not_found", JSON_STRING, not_found),
        PROFILE_FIELD(StatusRule, "message", JSON_STRING, message_function),
        PROFILE_FIELD(StatusRule, "success", JSON_STRINGS, successes),
        PROFILE_FIELD(StatusRule, "names", JSON_STRINGS, names),
        {0},
    };
    *status = (StatusRule){0};
    if (!json_read_object(file, node, fields, status))
        return;
    check_identifier(file, place_of(node, "type"), status->type);
    check_identifier(file, place_of(node, "not_found"), status->not_found);
    check_identifier(file, place_of(node, "message"), status->message_function);
    check_regexes(file, node, "success", status->successes);
    check_regexes(file, node, "names", status->names);
}

// A whole number is kept as its digits. NULL after reporting any other kind of value.
static const char *read_value(const JsonFile *file, const cJSON *node)
{
    const double largest = 9007199254740992.0; // beyond this, JSON's numbers are not exact
    double number = node->valuedouble;
    if (cJSON_IsString(node) && *node->valuestring)
        return node->valuestring;
    if (cJSON_IsNumber(node) && number >= -largest && number <= largest &&
        (double)(int64_t)number == number)
        return arena_printf(file->diags->arena, "%lld", (long long)number);
    diag_error(file->diags, json_locate(file, node),
               "this must be a whole number or the name of a constant");
    return NULL;
}

static FieldDefault read_field_default(const JsonFile *file, const cJSON *node)
{
    FieldDefault field = {.path = node->string};
    bool is_list = cJSON_IsArray(node);
    for (const cJSON *item = is_list ? node->child : node; item;
         item = is_list ? item->next : NULL) {
        const char *value = read_value(file, item);
        if (value)
            LIST_PUSH(file->diags->arena, &field.values, value);
    }
    return field;
}

void read_default_rules(const JsonFile *file, const cJSON *node, DefaultRules *into)
{
    typedef struct {
        DefaultRule rule;
        const cJSON *fields;
    } RuleJson;
    static const JsonField fields[] = {
        PROFILE_NEEDS(RuleJson, "types", JSON_STRINGS, rule.types),
        PROFILE_NEEDS(RuleJson, "fields", JSON_OBJECT, fields),
        {0},
    };
    Arena *arena = file->diags->arena;
    DefaultRules rules = {0};
    for (node = first_child(node); node; node = node->next) {
        RuleJson json = {0};
        json_read_object(file, node, fields, &json);
        check_regexes(file, node, "types", json.rule.types);
        for (const cJSON *field = first_child(json.fields); field; field = field->next)
            LIST_PUSH(arena, &json.rule.fields, read_field_default(file, field));
        LIST_PUSH(arena, &rules, json.rule);
    }
    // The first rule to set a field wins, so an extension's come before those that it inherits.
    FOR_EACH (inherited, *into)
        LIST_PUSH(arena, &rules, inherited);
    *into = rules;
}

typedef struct {
    TableRule rule;
    const char *resolver;
    const cJSON *arguments;
} TableJson;

static const char *fault_of_table(const TableJson *json)
{
    const TableRule *rule = &json->rule;
    bool chooses_functions = rule->functions.count || rule->first_parameters.count;
    if (json->resolver && (rule->record || rule->loader))
        return "a table has either a 'resolver', or a 'struct' and the function that it is 'from'";
    if (json->resolver)
        return chooses_functions ? NULL : "a 'resolver' needs 'functions' or 'first_parameter'";
    if (!rule->record || !rule->loader)
        return "a table needs a 'resolver', or a 'struct' and the function that it is 'from'";
    return chooses_functions ? "a 'struct' has its own members, so none can be chosen" : NULL;
}

static TableRule read_table(const JsonFile *file, const cJSON *node)
{
    static const JsonField fields[] = {
        PROFILE_FIELD(TableJson, "resolver", JSON_STRING, resolver),
        PROFILE_FIELD(TableJson, "functions", JSON_STRINGS, rule.functions),
        PROFILE_FIELD(TableJson, "first_parameter", JSON_STRINGS, rule.first_parameters),
        PROFILE_FIELD(TableJson, "struct", JSON_STRING, rule.record),
        PROFILE_FIELD(TableJson, "from", JSON_STRING, rule.loader),
        PROFILE_FIELD(TableJson, "arguments", JSON_OBJECT, arguments),
        PROFILE_FIELD(TableJson, "exported", JSON_STRINGS, rule.exported),
        PROFILE_FIELD(TableJson, "not_found", JSON_STRING, rule.not_found),
        {0},
    };
    TableJson json = {.rule.name = node->string};
    TableRule *rule = &json.rule;
    if (!json_read_object(file, node, fields, &json))
        return *rule;
    if (fault_of_table(&json))
        diag_error(file->diags, json_locate(file, node), "%s", fault_of_table(&json));
    rule->loader = json.resolver ? json.resolver : rule->loader;
    check_identifier(file, node, rule->name);
    check_identifier(file, place_of(node, "struct"), rule->record);
    check_identifier(file, place_of(node, "not_found"), rule->not_found);
    check_regexes(file, node, "functions", rule->functions);
    check_regexes(file, node, "first_parameter", rule->first_parameters);
    check_regexes(file, node, "exported", rule->exported);
    for (const cJSON *each = first_child(json.arguments); each; each = each->next)
        LIST_PUSH(file->diags->arena, &rule->arguments,
                  ((TableArgument){each->string, read_value(file, each)}));
    return *rule;
}

void read_tables(const JsonFile *file, const cJSON *node, TableRules *into)
{
    Arena *arena = file->diags->arena;
    TableRules tables = {0};
    FOR_EACH (inherited, *into) {
        const cJSON *own = cJSON_GetObjectItemCaseSensitive(node, inherited.name);
        LIST_PUSH(arena, &tables, own ? read_table(file, own) : inherited);
    }
    for (const cJSON *each = first_child(node); each; each = each->next) {
        bool is_new = true;
        FOR_EACH (inherited, *into)
            is_new &= !text_equal(inherited.name, each->string);
        if (place_of(node, each->string) != each)
            diag_error(file->diags, json_locate(file, each), "'%s' is given twice", each->string);
        else if (is_new)
            LIST_PUSH(arena, &tables, read_table(file, each));
    }
    *into = tables;
}
