// Applies a profile's defaults by pattern. The rule
//
//     {"types": "Toy(.*)", "fields": {"kind": "TOY_KIND_{1}"}}
//
// gives the field `kind` of ToyRgb8Info the constant "TOY_KIND_Rgb8Info". There is no such name, so
// it takes the one that differs only in case and underscores, which is TOY_KIND_RGB_8_INFO.
#include "driver/steps.h"
#include "model/lookup.h"

enum { MOST_LISTED = 5 };

typedef struct {
    const Run *run;
    Model *model;
    Map exact, loose; // to Integers; a loose name of several values leads to `ambiguous`
} Defaulter;

static const Integer ambiguous;

static const char *loose_name(Arena *arena, const char *name)
{
    char *loose = text_upper(arena, name), *end = loose;
    for (const char *at = loose; *at; at++)
        if (*at != '_')
            *end++ = *at;
    *end = '\0';
    return loose;
}

static void index_constants(Defaulter *d)
{
    Arena *arena = d->run->arena;
    NamedIntegers all = lookup_integers(arena, d->model);
    FOR_EACH (constant, all) {
        const Integer *value = &all.items[constant_index].value;
        const char *loose = loose_name(arena, constant.name);
        const Integer *other = map_get(&d->loose, loose);
        bool is_clear = !other || (other != &ambiguous && integer_equal(*other, *value));
        if (!map_get(&d->exact, constant.name))
            map_put(arena, &d->exact, constant.name, value);
        map_put(arena, &d->loose, loose, is_clear ? value : &ambiguous);
    }
}

// Puts each group of the match in the place of {0} to {9}.
static const char *with_groups(Arena *arena, const char *text, Strings groups)
{
    Buf filled = buf_new(arena);
    for (const char *at = text; *at; at++) {
        if (at[0] == '{' && is_digit(at[1]) && at[2] == '}' &&
            (size_t)(at[1] - '0') < groups.count) {
            buf_puts(&filled, groups.items[at[1] - '0']);
            at += 2;
        } else {
            buf_putc(&filled, *at);
        }
    }
    return buf_text(&filled);
}

static bool find_value(const Defaulter *d, const Decl *record, const char *text, Integer *value)
{
    if (text_equal(text, "{size}")) {
        *value = integer_from(record->record.size, false);
        return true;
    }
    if (lookup_number(text, value))
        return true;
    const Integer *found = map_get(&d->exact, text);
    if (!found)
        found = map_get(&d->loose, loose_name(d->run->arena, text));
    if (!found || found == &ambiguous)
        return false;
    *value = *found;
    return true;
}

// The field that a path such as "chain.kind" ends in, or NULL. Adds the position of each step.
typedef LIST(size_t) Positions;
static const Field *follow_path(Arena *arena, const Decl *record, const char *path,
                                Positions *steps)
{
    Slice name = {path, strcspn(path, ".")};
    if (!record || record->record.is_union)
        return NULL;
    FOR_EACH (field, record->record.fields) {
        if (!field->name || !slice_equal(name, field->name))
            continue;
        LIST_PUSH(arena, steps, field_index);
        if (!path[name.length])
            return field;
        return follow_path(arena, type_record(field->type), path + name.length + 1, steps);
    }
    return NULL;
}

static bool is_set(const Value *value, Positions steps)
{
    FOR_EACH (step, steps)
        value = value ? value->list.items[step] : NULL;
    return value != NULL;
}

// Values may be shared, so this copies each list on the way to the field.
static Value *with_field(Arena *arena, const Decl *record, const Value *old, Positions steps,
                         Integer integer)
{
    Value *value = ARENA_NEW(arena, Value);
    if (!steps.count) {
        *value = (Value){.kind = VALUE_INTEGER, .integer = integer};
        return value;
    }
    size_t count = record->record.fields.count, at = steps.items[0];
    *value = (Value){.kind = VALUE_LIST, .list = {ARENA_ARRAY(arena, Value *, count), count}};
    for (size_t i = 0; old && i < count; i++)
        value->list.items[i] = old->list.items[i];
    value->list.items[at] =
        with_field(arena, type_record(record->record.fields.items[at]->type), value->list.items[at],
                   (Positions){steps.items + 1, steps.count - 1, 0}, integer);
    return value;
}

// C converts between signs without a word, so only lost bits count.
static bool fits(const Field *field, Integer *value)
{
    unsigned width = field->is_bitfield ? field->bit_width : (unsigned)field->type->size * 8;
    bool is_whole = integer_equal(integer_truncate(*value, width, true), *value) ||
                    integer_equal(integer_truncate(*value, width, false), *value);
    *value = integer_truncate(*value, width, type_is_signed(field->type));
    return is_whole;
}

typedef struct {
    const Decl *record;
    const char *path;
    Positions steps;
} Unset;

typedef LIST(Unset) Unsets;

static void set_field(const Defaulter *d, Decl *record, FieldDefault wanted, Strings groups,
                      Unsets *unsets)
{
    Arena *arena = d->run->arena;
    Positions steps = {0};
    const Field *field = follow_path(arena, record, wanted.path, &steps);
    if (!field || !type_integer(field->type) || is_set(record->record.default_value, steps))
        return;
    FOR_EACH (text, wanted.values) {
        Integer value;
        if (!find_value(d, record, with_groups(arena, text, groups), &value))
            continue;
        if (!fits(field, &value))
            diag_error(d->run->diags, record->loc,
                       "the profile's default '%s' does not fit '%s.%s'",
                       with_groups(arena, text, groups), groups.items[0], wanted.path);
        record->record.has_partial_default |= !record->record.default_value;
        record->record.default_value =
            with_field(arena, record, record->record.default_value, steps, value);
        return;
    }
    LIST_PUSH(arena, unsets, ((Unset){record, wanted.path, steps}));
}

// A record is matched by its tag, and by each typedef of it.
static void apply_rule(const Defaulter *d, const DefaultRule *rule, Unsets *unsets)
{
    Patterns patterns = lookup_patterns(rule->types, d->run->diags);
    FOR_EACH (decl, d->model->decls) {
        const Decl *record = decl->kind == DECL_TYPEDEF ? type_record(decl->type) : decl;
        if (!record || record->kind != DECL_RECORD || !decl->name)
            continue;
        const Pattern *pattern = patterns_match(&patterns, decl->name);
        if (!pattern)
            continue;
        Strings groups = pattern_groups(d->run->arena, pattern, decl->name);
        FOR_EACH (field, rule->fields)
            set_field(d, d->model->decls.items[record->index], field, groups, unsets);
    }
}

// Another name of the record, or a later rule, may have set the field since.
static void report_unset(const Run *run, Unsets unsets)
{
    Strings names = {0};
    FOR_EACH (unset, unsets)
        if (!is_set(unset.record->record.default_value, unset.steps))
            strings_add_once(run->arena, &names,
                             CONCAT(run->arena, decl_c_name(unset.record), ".", unset.path));
    if (!names.count)
        return;
    Diag *diag = diag_note(run->diags, NOWHERE,
                           "the profile's default rules name no constant for %zu %s, left at zero:",
                           names.count, names.count == 1 ? "field" : "fields");
    FOR_EACH (name, names)
        if (name_index < MOST_LISTED || run->diags->is_verbose)
            diag_detail(diag, "%s", name);
    if (names.count > MOST_LISTED && !run->diags->is_verbose)
        diag_hint(diag, "--verbose lists them all");
}

void apply_default_rules(const Run *run, Model *model)
{
    DefaultRules rules = {0};
    FOR_EACH (library, run->sdk->libraries)
        FOR_EACH (rule, library->default_rules)
            LIST_PUSH(run->arena, &rules, rule);
    FOR_EACH (rule, run->sdk->profile->default_rules)
        LIST_PUSH(run->arena, &rules, rule);
    if (!rules.count)
        return;
    Defaulter d = {.run = run, .model = model};
    Unsets unsets = {0};
    index_constants(&d);
    FOR_EACH (rule, rules)
        apply_rule(&d, &rule, &unsets);
    report_unset(run, unsets);
}
