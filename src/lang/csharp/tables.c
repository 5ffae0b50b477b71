// Function tables, each a class with a method for each member, and the functions for statuses.
#include "lang/csharp/emitter.h"

#include "base/text.h"
#include "pass/statuses.h"
#include "pass/tables.h"

static const char *spell_argument(void *emitter, Argument argument, const Type *type)
{
    CsEmitter *e = emitter;
    switch (argument.kind) {
    case ARGUMENT_NAME:
        return CONCAT(e->arena, "(", cs_type(e, type), ")__name");
    case ARGUMENT_PLACE:
        return CONCAT(e->arena, "(", cs_type(e, type), ")__place");
    case ARGUMENT_GIVEN:
    case ARGUMENT_NUMBER:
        break;
    }
    return cs_scalar(e, &(Value){.integer = argument.number}, type);
}

static void write_fields(CsEmitter *e, const Table *table)
{
    CS_LINE(e, "static readonly string[] __Names =");
    CS_LINE(e, "[");
    FOR_EACH (name, table->slot_names)
        CS_LINE(e, "    ", cs_string(e, name), ",");
    CS_LINE(e, "];");
    // The library's own struct is read only where it is used, because an older one may be shorter.
    if (table->found->source == TABLE_RETURNED)
        CS_LINE(e, "nint* __slots;");
    else
        CS_LINE(e, "readonly nint[] __slots = new nint[", cs_number(e, table->slot_count), "];");
    CS_LINE(e, cs_name(e, table->name), "() { }");
}

// Returns the call of the loader.
static const char *open_load(CsEmitter *e, const Table *table)
{
    const char **names = names_of_params(e->plan, &table->given, true);
    const char *parent = table_parent_name(e->plan, table, names), *type = cs_name(e, table->name);
    if (table->returns_result)
        type = CONCAT(e->arena, "(", type, ", ",
                      cs_outer_type(e, table->found->loader_signature->result), ")");
    cs_separate(e);
    CS_LINE(e, "/// <summary>Loads a table, with ", table->found->loader_name, ".</summary>");
    CS_START(e, "public static ", type, table->found->source == TABLE_RETURNED ? "? " : " ",
             table->load_name, "(");
    if (table->parent)
        BUF_CAT(e->out, cs_name(e, table->parent->name), " ", parent);
    FOR_EACH (param, table->given.params) {
        names[param_index] = cs_name(e, names[param_index]);
        BUF_CAT(e->out, param_index || table->parent ? ", " : "", cs_outer_type(e, param.type), " ",
                names[param_index]);
    }
    buf_puts(e->out, ")\n");
    cs_open(e);
    // A member may have the loader's name, and hide it.
    const char *owner = e->plan->idioms ? "__Raw" : e->class_name;
    return CONCAT(e->arena, table->parent ? parent : owner, ".", cs_name(e, table->loader_name),
                  "(", table_arguments(e->plan, table, names, spell_argument, e), ")");
}

static void write_load(CsEmitter *e, const Table *table)
{
    const char *call = open_load(e, table);
    CS_LINE(e, cs_name(e, table->name), " __table = new();");
    switch (table->found->source) {
    case TABLE_RESOLVED:
        CS_LINE(e, "for (int __slot = 0; __slot < __Names.Length; __slot++)");
        CS_LINE(
            e,
            "    fixed (byte* __name = global::System.Text.Encoding.UTF8.GetBytes(__Names[__slot] + '\\0'))");
        CS_LINE(e, "    fixed (nint* __place = &__table.__slots[__slot])");
        CS_LINE(e, table->found->has_place ? "        " : "        *__place = (nint)", call, ";");
        CS_LINE(e, "return __table;");
        break;
    case TABLE_RETURNED:
        CS_LINE(e, "__table.__slots = (nint*)", call, ";");
        CS_LINE(e, "return __table.__slots == null ? null : __table;");
        break;
    case TABLE_FILLED:
        CS_LINE(e, "fixed (nint* __place = __table.__slots)");
        if (table->returns_result) {
            CS_LINE(e, "    return (__table, ", call, ");");
        } else {
            CS_LINE(e, "    ", call, ";");
            CS_LINE(e, "return __table;");
        }
        break;
    }
    cs_close(e);
}

static void write_lookups(CsEmitter *e, const Table *table)
{
    cs_separate(e);
    CS_LINE(e, "/// <summary>The address of the member with this C name, or 0.</summary>");
    CS_LINE(e, "public nint ", table->address_name, "(string name) =>");
    CS_LINE(
        e,
        "    name != \"\" && global::System.Array.IndexOf(__Names, name) is >= 0 and int slot ? __slots[slot] : 0;");
    cs_separate(e);
    CS_LINE(e, "/// <summary>Whether the table has the member with this C name.</summary>");
    CS_LINE(e, "public bool ", table->has_name, "(string name) => ", table->address_name,
            "(name) != 0;");
}

static void write_method(CsEmitter *e, const TableMember *member)
{
    const Signature *signature = member->decl->type->function;
    const char *address = CONCAT(e->arena, "this.__slots[", cs_number(e, member->slot), "]");
    cs_separate(e);
    cs_decl_notes(e, member->decl, NULL);
    const CsCall *call = cs_open_method(e, "public ", member->name, signature);
    CS_LINE(e, "if (", address, " == 0)");
    if (member->not_found)
        CS_LINE(e, "    return ",
                cs_scalar(e, &(Value){.integer = *member->not_found}, signature->result), ";");
    else
        CS_LINE(e, "    throw new global::System.EntryPointNotFoundException(",
                cs_string(e, member->missing_message), ");");
    cs_close_method(e, address, call);
}

static void write_table(CsEmitter *e, const Table *table)
{
    cs_separate(e);
    CS_LINE(e, "/// <summary>", table->summary, "</summary>");
    CS_LINE(e, "public sealed class ", cs_name(e, table->name));
    cs_open(e);
    write_fields(e, table);
    write_load(e, table);
    write_lookups(e, table);
    FOR_EACH (member, table->members)
        write_method(e, &member);
    cs_close(e);
}

// Opens a function of one status, which is a switch on its number, and returns its name.
static const char *open_status_switch(CsEmitter *e, const Statuses *statuses, const char *result,
                                      const char *suffix)
{
    const Type *type = &statuses->type;
    char *name = CONCAT(e->arena, statuses->library, suffix);
    *name = *text_upper(e->arena, name);
    CS_LINE(e, "public static ", result, " ", names_global(e->plan, name), "(", cs_type(e, type),
            " status) => (", cs_integer_type(type->size, type_is_signed(type)), ")status switch");
    cs_open(e);
    return names_global(e->plan, name);
}

static void write_arm(CsEmitter *e, const Statuses *statuses, Integer value, const char *result)
{
    CS_START(e, "");
    integer_write(e->out, value, type_is_signed(&statuses->type));
    BUF_CAT(e->out, " => ", result, ",\n");
}

static void close_status_switch(CsEmitter *e, const char *otherwise)
{
    CS_LINE(e, "_ => ", otherwise, ",");
    e->indent -= CS_INDENT;
    CS_LINE(e, "};");
}

static void write_statuses(CsEmitter *e, const Statuses *statuses)
{
    cs_separate(e);
    CS_LINE(e, "/// <summary>Whether the status is one of the library's successes.</summary>");
    open_status_switch(e, statuses, "bool", "IsSuccess");
    FOR_EACH (success, statuses->successes)
        write_arm(e, statuses, success.value, "true");
    close_status_switch(e, "false");
    cs_separate(e);
    CS_LINE(e, "/// <summary>The status's name in C, or null if it has none.</summary>");
    map_put(e->arena, &e->status_namers, statuses->library,
            open_status_switch(e, statuses, "string?", "StatusName"));
    FOR_EACH (status, statuses->names)
        write_arm(e, statuses, status.value, cs_string(e, status.name));
    close_status_switch(e, "null");
}

void cs_function_tables(CsEmitter *e)
{
    FOR_EACH (table, e->plan->tables)
        write_table(e, table);
    FOR_EACH (statuses, e->plan->statuses)
        write_statuses(e, statuses);
}
