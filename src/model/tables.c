#include "model/tables.h"

#include "base/text.h"
#include "model/lookup.h"

enum { MOST_SLOTS = 1 << 16 };

typedef struct {
    Arena *arena;
    Diags *diags;
    const Model *model;
    FunctionTables earlier;
    FunctionTable *table;
} Finder;

static bool report_absent(const Finder *f, const char *name)
{
    diag_hint(diag_warn(f->diags, NOWHERE,
                        "the table '%s' is left out: the headers do not declare '%s'",
                        f->table->rule->name, name),
              "check the name in the profile, and any #if around it");
    return false;
}

static bool report_misfit(const Finder *f, const char *reason)
{
    diag_error(f->diags, NOWHERE, "the profile's table '%s' does not fit the headers: %s",
               f->table->rule->name, reason);
    return false;
}

// Entries

// Looks at the type's name and at each typedef on the way, and so through const.
static bool has_matching_name(const Patterns *patterns, const Type *type)
{
    for (; type->kind == TYPE_NAMED; type = type->named->type) {
        if (type->named->name && patterns_match(patterns, type->named->name))
            return true;
        if (!type->resolved)
            return false;
    }
    return type->kind == TYPE_POINTER && has_matching_name(patterns, type->inner);
}

// A resolver knows a function by its symbol, so a macro that renames one is no entry.
static void find_resolved_entries(const Finder *f)
{
    FunctionTable *table = f->table;
    Patterns names = lookup_patterns(table->rule->functions, f->diags);
    Patterns firsts = lookup_patterns(table->rule->first_parameters, f->diags);
    FOR_EACH (decl, f->model->decls) {
        if (decl->kind != DECL_FUNCTION || decl->is_macro || !decl_symbol(decl))
            continue;
        const Signature *signature = decl->type->function;
        if ((names.all.count && !patterns_match(&names, decl->name)) ||
            (firsts.all.count && !(signature->params.count &&
                                   has_matching_name(&firsts, signature->params.items[0].type))))
            continue;
        TableEntry entry = {decl->name, signature, decl->notes, decl, .slot = table->slot_count++};
        LIST_PUSH(f->arena, &table->entries, entry);
    }
}

// Some headers have names and comments only on a prototype of the same name as the member.
static void borrow_from_prototype(Arena *arena, TableEntry *entry, const Decl *function)
{
    const Signature *prototype = function->type->function;
    Signature *named = ARENA_NEW(arena, Signature);
    *named = *entry->signature;
    named->params.count = named->params.capacity = 0;
    FOR_EACH (param, entry->signature->params) {
        param.name = param.name ? param.name : prototype->params.items[param_index].name;
        LIST_PUSH(arena, &named->params, param);
    }
    entry->signature = named;
    entry->function = function;
    if (function->notes.comment)
        entry->notes.comment = function->notes.comment;
    if (function->notes.deprecated)
        entry->notes.deprecated = function->notes.deprecated;
}

static bool find_struct_entries(const Finder *f)
{
    FunctionTable *table = f->table;
    const Record *record = &table->record->record;
    unsigned word = f->model->target.pointer_size;
    if (record->is_union || !record->is_complete || record->align > word)
        return report_misfit(f,
                             "it needs a complete struct that is aligned no more than a pointer");
    if (record->size / word > MOST_SLOTS)
        return report_misfit(f, "its struct is larger than 65536 pointers");
    Map functions = {0};
    FOR_EACH (decl, f->model->decls)
        if (decl->kind == DECL_FUNCTION && decl->standard_header == NULL)
            map_put(f->arena, &functions, decl->name, decl);
    table->slot_count = (size_t)(align_up(record->size, word) / word);
    FOR_EACH (field, record->fields) {
        const Signature *signature = field->name ? type_signature(field->type) : NULL;
        if (!signature)
            continue;
        if (field->bit_offset / 8 % word)
            return report_misfit(f, CONCAT(f->arena, "'", field->name, "' is not aligned"));
        TableEntry entry = {field->name, signature, field->notes,
                            .slot = (size_t)(field->bit_offset / 8 / word)};
        const Decl *function = map_get(&functions, field->name);
        if (function && function->type->function->params.count == signature->params.count)
            borrow_from_prototype(f->arena, &entry, function);
        LIST_PUSH(f->arena, &table->entries, entry);
    }
    return table->entries.count || report_misfit(f, "its struct holds no function pointer");
}

static bool find_entries(const Finder *f)
{
    FunctionTable *table = f->table;
    const TableRule *rule = table->rule;
    table->record = rule->record ? lookup_record(f->model, rule->record) : NULL;
    if (rule->record && !table->record)
        return report_absent(f, rule->record);
    if (!table->record)
        find_resolved_entries(f);
    else if (!find_struct_entries(f))
        return false;
    Patterns exported = lookup_patterns(rule->exported, f->diags);
    FOR_EACH (entry, table->entries)
        table->entries.items[entry_index].is_exported =
            entry.function &&
            (entry.function == table->loader || patterns_match(&exported, entry.name));
    return table->entries.count;
}

// The loader

static bool find_loader(const Finder *f)
{
    FunctionTable *table = f->table;
    const char *name = table->rule->loader, *dot = strchr(name, '.');
    table->loader_name = dot ? dot + 1 : name;
    table->loader = dot ? NULL : lookup_function(f->model, name);
    if (table->loader && table->loader->alias_of)
        table->loader = table->loader->alias_of;
    table->loader_signature = table->loader ? table->loader->type->function : NULL;
    FOR_EACH (parent, f->earlier) {
        if (!dot || !slice_equal((Slice){name, (size_t)(dot - name)}, parent->rule->name))
            continue;
        table->parent = parent;
        FOR_EACH (entry, parent->entries)
            if (text_equal(entry.name, table->loader_name))
                table->loader_signature = entry.signature;
    }
    if (!table->loader_signature)
        return report_absent(f, name);
    return !table->loader_signature->is_variadic || report_misfit(f, "its loader is variadic");
}

// NULL for what is not a pointer.
static const Type *pointee(const Type *type)
{
    return type_resolve(type)->kind == TYPE_POINTER ? type_resolve(type)->inner : NULL;
}

static bool is_text(const Type *type)
{
    const Type *unit = pointee(type);
    return unit && type_resolve(unit)->kind == TYPE_INT && unit->size == 1;
}

static bool read_argument(const Finder *f, TableArgument given, const Type *type,
                          Argument *argument)
{
    const FunctionTable *table = f->table;
    bool fits;
    if (text_equal(given.value, "{name}")) {
        argument->kind = ARGUMENT_NAME;
        fits = !table->record && is_text(type);
    } else if (text_equal(given.value, "{table}")) {
        argument->kind = ARGUMENT_PLACE;
        // A struct fits neither where a pointer to it is stored, nor in an integer of the caller's.
        const Type *target = pointee(type);
        fits =
            target && (type_resolve(target)->kind == TYPE_VOID ||
                       (table->record ? type_record(target) == table->record : !!pointee(target)));
    } else {
        argument->kind = ARGUMENT_NUMBER;
        if (text_equal(given.value, "{size}") && table->record)
            argument->number = integer_from(table->record->record.size, false);
        else if (!lookup_integer(f->arena, f->model, given.value, &argument->number))
            return report_absent(f, given.value);
        if (type_integer(type))
            argument->number =
                integer_truncate(argument->number, (unsigned)type->size * 8, type_is_signed(type));
        fits = type_integer(type) || (pointee(type) && !argument->number.low);
    }
    return fits ||
           report_misfit(f, CONCAT(f->arena, "'", given.value, "' cannot be the parameter '",
                                   given.parameter, "' of '", table->loader_name, "'"));
}

static bool read_arguments(const Finder *f)
{
    FunctionTable *table = f->table;
    const Signature *signature = table->loader_signature;
    table->arguments = ARENA_ARRAY(f->arena, Argument, signature->params.count);
    FOR_EACH (given, table->rule->arguments) {
        size_t at = signature->params.count;
        FOR_EACH (param, signature->params)
            if ((param.name && text_equal(param.name, given.parameter)) ||
                text_equal(arena_printf(f->arena, "%zu", param_index + 1), given.parameter))
                at = param_index;
        if (at == signature->params.count)
            return report_misfit(f, CONCAT(f->arena, "'", table->loader_name,
                                           "' has no parameter '", given.parameter, "'"));
        if (!read_argument(f, given, signature->params.items[at].type, &table->arguments[at]))
            return false;
    }
    return true;
}

static bool is_name_param(const FunctionTable *table, const Type *type)
{
    return !table->record && is_text(type) && pointee(type)->is_const;
}

static bool is_place_param(const FunctionTable *table, const Type *type)
{
    const Type *target = pointee(type);
    if (!target || target->is_const)
        return false;
    if (table->record)
        return type_record(target) == table->record;
    return pointee(target) && !pointee(table->loader_signature->result);
}

// If the profile gives no parameter this role, the only one whose type suits it takes it.
static bool settle_role(FunctionTable *table, ArgumentKind role,
                        bool (*suits)(const FunctionTable *, const Type *))
{
    Argument *candidate = NULL;
    size_t candidates = 0;
    FOR_EACH (param, table->loader_signature->params) {
        Argument *argument = &table->arguments[param_index];
        if (argument->kind == role)
            return true;
        if (argument->kind == ARGUMENT_GIVEN && suits(table, param.type))
            candidate = argument, candidates++;
    }
    if (candidates == 1)
        candidate->kind = role;
    return candidates == 1;
}

static bool settle_source(const Finder *f)
{
    FunctionTable *table = f->table;
    const Type *result = pointee(table->loader_signature->result);
    if (!table->record && !settle_role(table, ARGUMENT_NAME, is_name_param))
        return report_misfit(f, "say in 'arguments' which parameter takes the \"{name}\"");
    table->has_place = settle_role(table, ARGUMENT_PLACE, is_place_param);
    if (table->record)
        table->source = table->has_place ? TABLE_FILLED : TABLE_RETURNED;
    bool returns_it = result && (!table->record || type_record(result) == table->record ||
                                 type_resolve(result)->kind == TYPE_VOID);
    return table->has_place || returns_it ||
           report_misfit(f, CONCAT(f->arena, "'", table->loader_name,
                                   "' does not return it, so say in 'arguments' which parameter "
                                   "takes the \"{table}\""));
}

FunctionTables tables_find(const Model *model, Diags *diags)
{
    Finder f = {.arena = diags->arena, .diags = diags, .model = model};
    for (size_t i = 0; i < model->origin.tables.count; i++) {
        f.table = ARENA_NEW(f.arena, FunctionTable);
        f.table->rule = &model->origin.tables.items[i];
        if (find_loader(&f) && find_entries(&f) && read_arguments(&f) && settle_source(&f))
            LIST_PUSH(f.arena, &f.earlier, f.table);
    }
    return f.earlier;
}
