#include "pass/tables.h"

#include "base/text.h"
#include "model/lookup.h"
#include "pass/names.h"
#include "pass/report.h"
#include "pass/skips.h"
#include "pass/statuses.h"

// Choosing

static Problem member_problem(const Plan *plan, const Signature *signature)
{
    Problem problem = call_problem(plan, signature);
    // Where a compiler makes the call, it must see the arguments.
    Passing passing = plan->abilities.passing;
    bool is_compiled = passing == PASS_AS_C || passing == PASS_NATIVELY;
    return !problem.kind && signature->is_variadic && is_compiled ? PROBLEM(VARIADIC_MEMBER)
                                                                  : problem;
}

static const Decl *stand_in_for(Arena *arena, TableEntry entry)
{
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .function = entry.signature};
    Decl *decl = ARENA_NEW(arena, Decl);
    *decl = (Decl){DECL_FUNCTION, .name = entry.name, .notes = entry.notes, .type = type};
    decl->function.must_use_result = entry.function && entry.function->function.must_use_result;
    return decl;
}

// A struct has all of its members but the blocked ones. A resolver is asked for what is selected.
static bool is_wanted(const FunctionTable *found, TableEntry entry)
{
    if (!entry.function)
        return true;
    if (problem_is_difference(entry.function->problem))
        return false;
    if (found->record)
        return entry.function->selection.state != SELECTION_BLOCKED;
    return decl_is_selected(entry.function);
}

static void add_member(Plan *plan, Table *table, TableEntry entry)
{
    Arena *arena = plan->arena;
    size_t slot = table->found->record ? entry.slot : table->slot_count++;
    while (table->slot_names.count <= slot)
        LIST_PUSH(arena, &table->slot_names, "");
    table->slot_names.items[slot] = entry.name;

    Problem problem = member_problem(plan, entry.signature);
    if (!problem.kind)
        LIST_PUSH(arena, &table->members,
                  ((TableMember){.decl = stand_in_for(arena, entry), .slot = slot}));
    if (entry.function && decl_is_selected(entry.function) && !entry.is_exported)
        binding_of(plan, entry.function)->skipped =
            problem.kind ? problem : PROBLEM_WITH(IN_TABLE, table->found->rule->name);
    else if (problem.kind)
        LIST_PUSH(arena, &table->left_out,
                  CONCAT(arena, "skipped '", table->found->rule->name, ".", entry.name,
                         "': ", report_text(plan, problem)));
}

static const TableMember *member_named(const Table *table, const char *name)
{
    FOR_EACH (member, table->members)
        if (text_equal(member.decl->name, name))
            return &table->members.items[member_index];
    return NULL;
}

// Also finds the parent.
static bool can_load(const Plan *plan, Table *table)
{
    const FunctionTable *found = table->found;
    if (found->record &&
        (!plan_declares(plan, found->record) || found->record->selection.opaque_by))
        return false;
    FOR_EACH (other, plan->tables)
        if (other->found == found->parent && member_named(other, found->loader_name))
            table->parent = other;
    return found->loader ? plan_declares(plan, found->loader) : table->parent != NULL;
}

// A table's loader must stay a function of its own, even if another table lists it.
static bool is_a_loader(FunctionTables all, const Decl *function)
{
    FOR_EACH (found, all)
        if (function && found->loader == function)
            return true;
    return false;
}

void choose_tables(Plan *plan)
{
    if (!plan->abilities.has_tables)
        return;
    // The driver has reported any fault in the rules.
    FunctionTables all = tables_find(plan->model, &(Diags){.arena = plan->arena});
    FOR_EACH (found, all) {
        Table *table = ARENA_NEW(plan->arena, Table);
        *table = (Table){.found = found, .slot_count = found->record ? found->slot_count : 0};
        if (!can_load(plan, table))
            continue;
        FOR_EACH (entry, found->entries) {
            entry.is_exported |= is_a_loader(all, entry.function);
            if (is_wanted(found, entry))
                add_member(plan, table, entry);
        }
        if (table->slot_names.count)
            LIST_PUSH(plan->arena, &plan->tables, table);
    }
}

// Lowering

static const char *summary_of(const Plan *plan, const Table *table)
{
    const FunctionTable *found = table->found;
    const char *loader = found->loader_name;
    switch (found->source) {
    case TABLE_RESOLVED:
        return CONCAT(plan->arena, "The functions that ", loader,
                      " gives. Use them only with what the table was loaded for.");
    case TABLE_RETURNED:
        return CONCAT(plan->arena, "The functions in the ", found->rule->record, " that ", loader,
                      " returns.");
    case TABLE_FILLED:
        break;
    }
    return CONCAT(plan->arena, "The functions in the ", found->rule->record, " that ", loader,
                  " fills in.");
}

// Those that the language spells as C does have the first choice.
static void name_methods(const Plan *plan, Table *table)
{
    const char *const *own = plan->naming.table_methods;
    Map scope = {0};
    names_claim(plan, &scope, table->name, table); // C# has no member named like its class
    for (int is_changed = 0; is_changed <= 1; is_changed++) {
        FOR_EACH (member, table->members) {
            const char *name = names_public(plan, member.decl->name);
            if (text_equal(name, member.decl->name) != is_changed)
                table->members.items[member_index].name = names_claim(plan, &scope, name, table);
        }
    }
    table->load_name = names_claim(plan, &scope, own[0] ? own[0] : "load", table);
    table->has_name = names_claim(plan, &scope, own[1] ? own[1] : "has", table);
    table->address_name = names_claim(plan, &scope, own[2] ? own[2] : "address_of", table);
}

static void lower_failures(const Plan *plan, Table *table)
{
    const TableRule *rule = table->found->rule;
    const Origin *origin = &plan->model->origin;
    FOR_EACH (member, table->members)
        table->members.items[member_index].missing_message =
            CONCAT(plan->arena, "cannot find '", member.decl->name, "' in this ", table->name);
    if (rule->library >= origin->libraries.count)
        return;
    Loadable loadable = origin->libraries.items[rule->library];
    const char *message = loadable.status.message_function;
    const TableMember *describer = message ? member_named(table, message) : NULL;
    if (describer && describer->decl->type->function->params.count == 1)
        table->message_member = describer;
    if (rule->not_found)
        loadable.status.not_found = rule->not_found;
    LoadedLibrary library = lower_library(plan, loadable);
    FOR_EACH (member, table->members)
        if (lower_is_status(&library, member.decl->type->function->result))
            table->members.items[member_index].not_found = library.not_found;
}

static void lower_loader(const Plan *plan, Table *table)
{
    static const Type nothing = {.kind = TYPE_VOID};
    const FunctionTable *found = table->found;
    const Signature *loader = found->loader_signature;
    table->loader_name = table->parent ? member_named(table->parent, found->loader_name)->name
                                       : name_of(plan, found->loader);
    table->given = (Signature){.result = &nothing};
    FOR_EACH (param, loader->params)
        if (found->arguments[param_index].kind == ARGUMENT_GIVEN)
            LIST_PUSH(plan->arena, &table->given.params, param);
    table->returns_result =
        found->source == TABLE_FILLED && type_resolve(loader->result)->kind != TYPE_VOID;
}

void lower_tables(Plan *plan)
{
    FOR_EACH (table, plan->tables) {
        const FunctionTable *found = table->found;
        const Decl *owner = found->record ? found->record : found->entries.items[0].function;
        table->name = names_global(plan, names_public(plan, found->rule->name));
        map_put(plan->arena, &plan->types, table->name, owner);
        map_put(plan->arena, &plan->values, table->name, owner);
        table->summary = summary_of(plan, table);
        name_methods(plan, table);
        lower_failures(plan, table);
        lower_loader(plan, table);
    }
}

const char *table_parent_name(const Plan *plan, const Table *table, const char **given)
{
    const char *name = names_local(plan, "parent");
    while (strings_contain((Strings){.items = given, .count = table->given.params.count}, name))
        name = names_local(plan, CONCAT(plan->arena, name, "_"));
    return name;
}

const char *table_arguments(const Plan *plan, const Table *table, const char **given,
                            SpellArgument *spell, void *emitter)
{
    Strings texts = {0};
    FOR_EACH (param, table->found->loader_signature->params) {
        Argument argument = table->found->arguments[param_index];
        LIST_PUSH(plan->arena, &texts,
                  argument.kind == ARGUMENT_GIVEN ? *given++
                                                  : spell(emitter, argument, param.type));
    }
    return strings_join(plan->arena, texts, ", ");
}
