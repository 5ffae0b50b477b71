// Function tables, each a struct with a function for each member, and the functions for statuses.
#include "lang/c/emitter.h"

#include "base/text.h"
#include "pass/names.h"
#include "pass/statuses.h"
#include "pass/tables.h"

static const char *function_name(const CEmitter *e, const Table *table, const char *method)
{
    return names_global(e->plan, CONCAT(e->arena, table->name, "_", method));
}

static Param table_param(const CEmitter *e, const Table *table, const char *name, bool is_const)
{
    Type *types = ARENA_ARRAY(e->arena, Type, 2);
    types[0] = (Type){TYPE_FOREIGN, .is_const = is_const, .foreign = table->name};
    types[1] = (Type){TYPE_POINTER, .inner = &types[0]};
    return (Param){name, &types[1], .written_type = &types[1]};
}

// Opens a function that takes the `first` parameters, and then the signature's under these names.
static void open_function(CEmitter *e, const char *name, Signature first,
                          const Signature *signature, const char **names)
{
    FOR_EACH (param, signature->params) {
        param.name = names[param_index];
        LIST_PUSH(e->arena, &first.params, param);
    }
    Strings all = {0};
    FOR_EACH (param, first.params)
        LIST_PUSH(e->arena, &all, param.name);
    BUF_CAT(e->out, "static inline ", c_spell_function(&e->spelling, &first, name, all.items),
            "\n{\n");
}

static const char *spell_argument(void *emitter, Argument argument, const Type *type)
{
    CEmitter *e = emitter;
    Buf text = buf_new(e->arena);
    BUF_CAT(&text, "(", c_spell(&e->spelling, type, ""), ")");
    switch (argument.kind) {
    case ARGUMENT_NAME:
        buf_puts(&text, "sdkbind_names[sdkbind_slot]");
        break;
    case ARGUMENT_PLACE:
        buf_puts(&text, "(void *)&sdkbind_table->slots[sdkbind_slot]");
        break;
    case ARGUMENT_GIVEN:
    case ARGUMENT_NUMBER:
        if (type_integer(type))
            c_integer(&text, argument.number, type_integer(type));
        else
            buf_putc(&text, '0');
        break;
    }
    return buf_text(&text);
}

static const char *names_of(const CEmitter *e, const Table *table)
{
    return CONCAT(e->arena, "sdkbind_names_in_", table->name);
}

static void write_struct(CEmitter *e, const Table *table)
{
    c_separate(e);
    BUF_CAT(e->out, "/** ", table->summary, " */\ntypedef struct {\n");
    if (table->found->source == TABLE_RETURNED)
        buf_puts(e->out, "    const sdkbind_word *slots;\n");
    else
        buf_printf(e->out, "    sdkbind_word slots[%zu];\n", table->slot_count);
    BUF_CAT(e->out, "} ", table->name, ";\n\nstatic const char *const ", names_of(e, table),
            "[] = {\n");
    FOR_EACH (name, table->slot_names) {
        buf_puts(e->out, "    ");
        c_string_literal(e->out, name);
        buf_puts(e->out, ",\n");
    }
    buf_puts(e->out, "};\n\n");
}

// Returns the call of the loader.
static const char *open_load(CEmitter *e, const Table *table)
{
    static const Type integer = {TYPE_INT, .integer = {.rank = INT_INT, .is_signed = true}};
    const FunctionTable *found = table->found;
    const char **names = c_param_names(e, &table->given);
    const char *parent = table_parent_name(e->plan, table, names);
    bool is_returned = found->source == TABLE_RETURNED;
    Signature first = {.result = is_returned ? &integer : table->given.result};
    if (table->returns_result)
        first.result = found->loader_signature->result;
    LIST_PUSH(e->arena, &first.params, table_param(e, table, "sdkbind_table", false));
    if (table->parent)
        LIST_PUSH(e->arena, &first.params, table_param(e, table->parent, parent, true));
    BUF_CAT(e->out, "/** Loads the table, with ", found->loader_name,
            is_returned ? ". Returns 0 if that gives none. */\n" : ". */\n");
    open_function(e, function_name(e, table, table->load_name), first, &table->given, names);
    const char *arguments = table_arguments(e->plan, table, names, spell_argument, e);
    if (!table->parent)
        return CONCAT(e->arena, c_reference(e, found->loader), "(", arguments, ")");
    return CONCAT(e->arena, function_name(e, table->parent, table->loader_name), "(", parent,
                  *arguments ? ", " : "", arguments, ")");
}

static void write_load(CEmitter *e, const Table *table)
{
    const char *call = open_load(e, table);
    const char *countdown =
        arena_printf(e->arena, "    sdkbind_word sdkbind_slot = %zu;\n", table->slot_count);
    switch (table->found->source) {
    case TABLE_RESOLVED:
        BUF_CAT(
            e->out, "    const char *const *sdkbind_names = ", names_of(e, table), ";\n", countdown,
            "    while (sdkbind_slot--) {\n        sdkbind_table->slots[sdkbind_slot] = ",
            table->found->has_place ? "0;\n        (void)" : "(sdkbind_word)", call, ";\n    }\n");
        break;
    case TABLE_RETURNED:
        BUF_CAT(e->out, "    sdkbind_table->slots = (const sdkbind_word *)(sdkbind_word)", call,
                ";\n    return sdkbind_table->slots != SDKBIND_NULL;\n");
        break;
    case TABLE_FILLED:
        BUF_CAT(e->out, countdown,
                "    while (sdkbind_slot)\n        sdkbind_table->slots[--sdkbind_slot] = 0;\n",
                table->returns_result ? "    return " : "    ", call, ";\n");
        break;
    }
    buf_puts(e->out, "}\n\n");
}

// A table that its loader did not return has nothing in it.
static const char *address_in(const CEmitter *e, const Table *table, const char *slot)
{
    bool may_be_null = table->found->source == TABLE_RETURNED;
    return CONCAT(e->arena, may_be_null ? "!sdkbind_table->slots ? 0 : " : "",
                  "sdkbind_table->slots[", slot, "]");
}

static void write_lookups(CEmitter *e, const Table *table)
{
    const char *address_of = function_name(e, table, table->address_name);
    const char *params =
        CONCAT(e->arena, "(const ", table->name, " *sdkbind_table, const char *sdkbind_name)\n{\n");
    BUF_CAT(e->out,
            "/** The address of the member with this name, or 0 if the table lacks it. */\n",
            "static inline sdkbind_word ", address_of, params);
    buf_printf(e->out,
               "    sdkbind_word sdkbind_slot = %zu;\n"
               "    while (*sdkbind_name && sdkbind_slot--)\n"
               "        if (sdkbind_c_strcmp(%s[sdkbind_slot], sdkbind_name) == 0)\n"
               "            return %s;\n    return 0;\n}\n\n",
               table->slot_names.count, names_of(e, table), address_in(e, table, "sdkbind_slot"));
    BUF_CAT(e->out, "/** Whether the table has the member with this name. */\nstatic inline int ",
            function_name(e, table, table->has_name), params, "    return ", address_of,
            "(sdkbind_table, sdkbind_name) != 0;\n}\n");
}

static void write_method(CEmitter *e, const Table *table, const TableMember *member)
{
    const Signature *signature = member->decl->type->function;
    const char **names = c_param_names(e, signature);
    Signature first = {.result = signature->result};
    LIST_PUSH(e->arena, &first.params, table_param(e, table, "sdkbind_table", true));
    c_separate(e);
    c_comment(e, member->decl->notes.comment, 0);
    c_function_attributes(e, member->decl);
    open_function(e, function_name(e, table, member->name), first, signature, names);
    const Type pointer = {TYPE_POINTER, .inner = member->decl->type};
    BUF_CAT(e->out, "    typedef ", c_spell(&e->spelling, &pointer, "sdkbind_pointer"),
            ";\n    sdkbind_word sdkbind_address = ",
            address_in(e, table, number_text(e->arena, member->slot)),
            ";\n    if (!sdkbind_address)");
    if (member->not_found) {
        buf_puts(e->out, "\n        return ");
        c_value(e, &(Value){.integer = *member->not_found}, signature->result);
        buf_puts(e->out, ";\n");
    } else {
        buf_puts(e->out, " {\n        sdkbind_complain(");
        c_string_literal(e->out, CONCAT(e->arena, member->missing_message, "\n"));
        buf_puts(e->out, ");\n        sdkbind_abort();\n    }\n");
    }
    c_finish_with_call(e, "((sdkbind_pointer)sdkbind_address)", signature, names);
}

static void open_status_switch(CEmitter *e, const Statuses *statuses, const char *result,
                               const char *suffix)
{
    BUF_CAT(e->out, "static inline ", result,
            names_global(e->plan, CONCAT(e->arena, statuses->library, suffix)), "(",
            c_spell(&e->spelling, &statuses->type, "sdkbind_status"), ")\n{\n    switch ((",
            type_keywords(type_integer(&statuses->type)), ")sdkbind_status) {\n");
}

static void write_case(CEmitter *e, const Statuses *statuses, Integer value)
{
    buf_puts(e->out, "    case ");
    c_integer(e->out, value, type_integer(&statuses->type));
    buf_puts(e->out, ":\n");
}

static void write_statuses(CEmitter *e, const Statuses *statuses)
{
    c_separate(e);
    buf_puts(e->out, "/** Whether the status is one of the library's successes. */\n");
    open_status_switch(e, statuses, "int ", "_is_success");
    FOR_EACH (success, statuses->successes)
        write_case(e, statuses, success.value);
    buf_puts(e->out, "        return 1;\n    default:\n        return 0;\n    }\n}\n\n"
                     "/** The status's name, or NULL if it has none. */\n");
    open_status_switch(e, statuses, "const char *", "_status_name");
    FOR_EACH (status, statuses->names) {
        write_case(e, statuses, status.value);
        buf_puts(e->out, "        return ");
        c_string_literal(e->out, status.name);
        buf_puts(e->out, ";\n");
    }
    buf_puts(e->out, "    default:\n        return SDKBIND_NULL;\n    }\n}\n");
}

void c_function_tables(CEmitter *e)
{
    FOR_EACH (table, e->plan->tables) {
        write_struct(e, table);
        write_load(e, table);
        write_lookups(e, table);
        FOR_EACH (member, table->members)
            write_method(e, table, &member);
    }
    FOR_EACH (statuses, e->plan->statuses)
        write_statuses(e, statuses);
}
