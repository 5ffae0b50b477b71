// Function tables, each a type with a method for each member, and the functions for statuses.
#include "lang/go/emitter.h"

#include "pass/names.h"
#include "pass/statuses.h"
#include "pass/tables.h"

static const char *spell_argument(void *emitter, Argument argument, const Type *type)
{
    Emitter *e = emitter;
    Buf text = buf_new(e->arena), *out = e->out;
    switch (argument.kind) {
    case ARGUMENT_NAME:
        return CONCAT(e->arena, "reinterpret[", go_type(e, type), "](", go_helper(e, "CString"),
                      "(cTarget.table.names[cSlot]))");
    case ARGUMENT_PLACE:
        return CONCAT(e->arena, "reinterpret[", go_type(e, type), "](&cTarget.table.slots[cSlot])");
    case ARGUMENT_GIVEN:
    case ARGUMENT_NUMBER:
        break;
    }
    e->out = &text;
    go_value(e, &(Value){.integer = argument.number}, type);
    e->out = out;
    return buf_text(&text);
}

// Returns the call of the loader.
static const char *open_load(Emitter *e, const Table *table)
{
    const char *name = go_claim(e, CONCAT(e->arena, "Load", table->name));
    const char **names = go_param_names(e, &table->given);
    const char *parent = table_parent_name(e->plan, table, names);
    BUF_CAT(e->out, "\n// ", name, " loads a table, with ", table->found->loader_name,
            table->found->source == TABLE_RETURNED ? ". It returns nil if that gives none.\n"
                                                   : ".\n",
            "func ", name, "(");
    if (table->parent)
        BUF_CAT(e->out, parent, " *", table->parent->name);
    FOR_EACH (param, table->given.params)
        BUF_CAT(e->out, param_index || table->parent ? ", " : "", names[param_index], " ",
                go_type(e, param.type));
    if (table->returns_result)
        BUF_CAT(e->out, ") (*", table->name, ", ",
                go_type(e, table->found->loader_signature->result), ") {\n");
    else
        BUF_CAT(e->out, ") *", table->name, " {\n");
    return CONCAT(e->arena, table->parent ? parent : "", table->parent ? "." : "",
                  table->parent ? table->loader_name : go_raw_name(e, table->loader_name), "(",
                  table_arguments(e->plan, table, names, spell_argument, e), ")");
}

static void write_new_table(Emitter *e, const Table *table, const char *before, const char *slots)
{
    BUF_CAT(e->out, before, "&", table->name, "{newTable(");
    go_quote(e->out, strings_join(e->arena, table->slot_names, ","));
    buf_printf(e->out, ", %s%zu))}\n", slots, table->slot_count);
}

static void write_load(Emitter *e, const Table *table)
{
    const char *call = open_load(e, table);
    if (table->found->source != TABLE_RETURNED)
        write_new_table(e, table, "\tcTarget := ", "emptySlots(");
    switch (table->found->source) {
    case TABLE_RESOLVED:
        buf_puts(e->out, "\tfor cSlot := range cTarget.table.slots {\n\t\t");
        if (table->found->has_place)
            buf_puts(e->out, call);
        else
            BUF_CAT(e->out, "cTarget.table.slots[cSlot] = reinterpret[uintptr](", call, ")");
        buf_puts(e->out, "\n\t}\n\treturn cTarget\n");
        break;
    case TABLE_RETURNED:
        BUF_CAT(e->out, "\tcSlot := reinterpret[*uintptr](", call,
                ")\n\tif cSlot == nil {\n\t\treturn nil\n\t}\n");
        write_new_table(e, table, "\treturn ", "unsafe.Slice(cSlot, ");
        break;
    case TABLE_FILLED:
        BUF_CAT(e->out, "\tconst cSlot = 0\n\t", table->returns_result ? "return cTarget, " : "",
                call, table->returns_result ? "\n" : "\n\treturn cTarget\n");
        break;
    }
    buf_puts(e->out, "}\n");
}

static void write_method(Emitter *e, const Table *table, const TableMember *member)
{
    const Signature *signature = member->decl->type->function;
    const char **names = go_param_names(e, signature);
    go_start(e, member->decl);
    BUF_CAT(e->out, "func (cTarget *", table->name, ") ", member->name,
            go_signature(e, signature, names), " {\n");
    buf_printf(e->out, "\tif !cTarget.table.finds(%zu) {\n\t\t", member->slot);
    if (member->not_found) {
        buf_puts(e->out, "return ");
        integer_write(e->out, *member->not_found, type_is_signed(signature->result));
    } else {
        buf_puts(e->out, "failMissing(");
        go_quote(e->out, member->missing_message);
        buf_putc(e->out, ')');
    }
    buf_puts(e->out, "\n\t}\n");
    go_call(e, signature, names, arena_printf(e->arena, "cTarget.table.symbols[%zu]", member->slot),
            "\t");
    buf_puts(e->out, "}\n");
}

static void write_table(Emitter *e, const Table *table)
{
    const char *method = CONCAT(e->arena, "func (cTarget *", table->name, ") ");
    BUF_CAT(e->out, "\n// ", table->summary, "\ntype ", table->name, " struct{ table cTable }\n");
    write_load(e, table);
    BUF_CAT(e->out, "\n// ", table->address_name,
            " returns the address of the member with this C name, or 0 if the table lacks it.\n",
            method, table->address_name,
            "(name string) uintptr {\n\treturn cTarget.table.addressOf(name)\n}\n");
    BUF_CAT(e->out, "\n// ", table->has_name,
            " reports whether the table has the member with this C name.\n", method,
            table->has_name,
            "(name string) bool {\n\treturn cTarget.table.addressOf(name) != 0\n}\n");
    FOR_EACH (member, table->members)
        write_method(e, table, &member);
}

const char *go_is_success(const Emitter *e, const char *library)
{
    const Statuses *statuses = statuses_of(e->plan, library);
    Buf text = buf_new(e->arena);
    if (!statuses)
        return "status == 0";
    FOR_EACH (success, statuses->successes) {
        buf_puts(&text, success_index ? " || status == " : "status == ");
        integer_write(&text, success.value, type_is_signed(&statuses->type));
    }
    return buf_text(&text);
}

// Returns the function's name.
static const char *open_status_function(Emitter *e, const Statuses *statuses, const char *suffix,
                                        const char *doc, const char *result)
{
    const char *name =
        go_claim(e, names_public(e->plan, CONCAT(e->arena, statuses->library, suffix)));
    BUF_CAT(e->out, "\n// ", name, " ", doc, "\nfunc ", name, "(status ",
            go_type(e, &statuses->type), ") ", result, " {\n");
    return name;
}

static void write_statuses(Emitter *e, const Statuses *statuses)
{
    const char *is_success = open_status_function(
        e, statuses, "IsSuccess", "reports whether the status is one of the library's successes.",
        "bool");
    BUF_CAT(e->out, "\treturn ", go_is_success(e, statuses->library), "\n}\n");
    const char *name_of_status =
        open_status_function(e, statuses, "StatusName",
                             "returns the status's name in C, or \"\" if it has none.", "string");
    map_put(e->arena, &e->status_namers, statuses->library, name_of_status);
    buf_puts(e->out, "\tswitch status {\n");
    go_name_cases(e, &statuses->type, statuses->names);
    buf_puts(e->out, "\t}\n\treturn \"\"\n}\n");

    const char *error = go_helper(e, "StatusError");
    open_status_function(
        e, statuses, "Err",
        CONCAT(e->arena, "returns nil for a success, and otherwise a ", error, "."), "error");
    BUF_CAT(e->out, "\tif ", is_success, "(status) {\n\t\treturn nil\n\t}\n\treturn ", error, "[",
            go_type(e, &statuses->type), "]{Status: status, Message: cmp.Or(", name_of_status,
            "(status), unknownEnumerator(\"status\", status))}\n}\n");
}

void go_function_tables(Emitter *e)
{
    FOR_EACH (table, e->plan->tables)
        write_table(e, table);
    FOR_EACH (statuses, e->plan->statuses)
        write_statuses(e, statuses);
}
