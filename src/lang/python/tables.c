// Function tables, each a class with a method for each member, and the functions for statuses.
#include "lang/python/emitter.h"

#include "pass/names.h"
#include "pass/statuses.h"
#include "pass/tables.h"

static const char *spell_argument(void *emitter, Argument argument, const Type *type)
{
    Emitter *e = emitter;
    Buf text = buf_new(e->arena), *out = e->out;
    e->out = &text;
    switch (argument.kind) {
    case ARGUMENT_NAME:
    case ARGUMENT_PLACE:
        BUF_CAT(&text, "_c.cast(", argument.kind == ARGUMENT_NAME ? "_name_, " : "_place_, ");
        python_type(e, type);
        buf_putc(&text, ')');
        break;
    case ARGUMENT_GIVEN:
    case ARGUMENT_NUMBER:
        if (type_integer(type))
            integer_write(&text, argument.number, type_is_signed(type));
        else
            buf_puts(&text, "None");
        break;
    }
    e->out = out;
    return buf_text(&text);
}

static void declare_load(Emitter *e, const Table *table, const char *parent, const char **names)
{
    BUF_CAT(e->stub, "@_b.classmethod\ndef ", table->load_name, "(_self_");
    if (table->parent)
        BUF_CAT(e->stub, ", ", parent, ": ", table->parent->name);
    FOR_EACH (param, table->given.params) {
        BUF_CAT(e->stub, ", ", names[param_index], ": ");
        python_hint(e, param.type, HINT_ARGUMENT);
    }
    buf_puts(e->stub, table->returns_result ? ") -> _b.tuple[_te.Self, " : ") -> _te.Self");
    if (table->returns_result)
        python_hint(e, table->found->loader_signature->result, HINT_READ);
    BUF_CAT(e->stub, table->returns_result ? "]" : "",
            table->found->source == TABLE_RETURNED ? " | None" : "",
            ":\n    \"\"\"Loads a table, with ", table->found->loader_name, ".\"\"\"\n\n");
}

static void write_load(Emitter *e, const Table *table)
{
    const char **names = names_of_params(e->plan, &table->given, false);
    const char *parent = table_parent_name(e->plan, table, names);
    const char *call = CONCAT(e->arena, table->parent ? parent : "_m", ".", table->loader_name, "(",
                              table_arguments(e->plan, table, names, spell_argument, e), ")");
    BUF_CAT(e->out, "        lambda _self_", table->parent ? ", " : "",
            table->parent ? parent : "");
    for (size_t i = 0; i < table->given.params.count; i++)
        BUF_CAT(e->out, ", ", names[i]);
    switch (table->found->source) {
    case TABLE_RESOLVED:
        BUF_CAT(e->out, ": _self_._resolved_(lambda _name_, _place_: ", call,
                table->found->has_place ? ", True),\n" : ", False),\n");
        break;
    case TABLE_RETURNED:
        BUF_CAT(e->out, ": _self_._returned_(", call, "),\n");
        break;
    case TABLE_FILLED:
        BUF_CAT(e->out, ": _self_._filled_(lambda _place_: ", call,
                table->returns_result ? ", True),\n" : ", False),\n");
        break;
    }
    declare_load(e, table, parent, names);
}

static void write_member(Emitter *e, const TableMember *member)
{
    const Signature *signature = member->decl->type->function;
    Strings params = {.items = names_of_params(e->plan, signature, false),
                      .count = signature->params.count};
    BUF_CAT(e->out, "            \"", member->name, "\": _TableMember(");
    python_string(e->out, member->decl->name);
    buf_puts(e->out, ", lambda: ");
    python_prototype(e, signature, false);
    BUF_CAT(e->out, ", \"", strings_join(e->arena, params, " "), "\"");
    if (member->not_found) {
        buf_puts(e->out, ", not_found=");
        integer_write(e->out, *member->not_found, type_is_signed(signature->result));
    }
    python_stub_callable(e, member->decl, member->name, "_self_");
    python_document(e, member->decl, " ...\n");
    buf_puts(e->out, "),\n");
}

static void write_methods(Emitter *e, const Table *table)
{
    write_load(e, table);
    BUF_CAT(e->stub, "def ", table->has_name,
            "(self, name: _b.str) -> _b.bool:\n"
            "    \"\"\"Whether the table has the member with this C name.\"\"\"\n\ndef ",
            table->address_name,
            "(self, name: _b.str) -> _b.int:\n"
            "    \"\"\"The address of the member with this C name, or 0.\"\"\"\n\n");
    buf_puts(e->out, "        {\n");
    FOR_EACH (member, table->members)
        write_member(e, &member);
    buf_puts(e->out, "        },\n");
}

static void write_table(Emitter *e, const Table *table)
{
    python_start_entry(e, table->name);
    BUF_CAT(e->out, "lambda: _table(\n        \"", table->name, "\",\n        ");
    python_string(e->out, table->summary);
    buf_puts(e->out, ",\n        ");
    python_string(e->out, strings_join(e->arena, table->slot_names, ","));
    buf_printf(e->out, ",\n        %zu,\n        (\"%s\", \"%s\", \"%s\"),\n", table->slot_count,
               table->load_name, table->has_name, table->address_name);

    Buf body = buf_new(e->arena), *stub = e->stub;
    Map scope = {0};
    FOR_EACH (member, table->members)
        map_put(e->arena, &scope, member.name, table);
    e->stub = &body;
    e->members = &scope;
    python_string(&body, table->summary);
    buf_puts(&body, "\n\n");
    write_methods(e, table);
    e->members = NULL;
    e->stub = stub;
    BUF_CAT(stub, "\nclass ", table->name, ":\n");
    buf_indented(stub, buf_text(&body), 4);

    if (table->message_member) {
        buf_puts(e->out, "        describer=(");
        python_string(e->out, e->plan->loading.libraries.items[table->found->rule->library].name);
        BUF_CAT(e->out, ", \"", table->message_member->name, "\"),\n");
    }
    buf_puts(e->out, "    ),\n");
}

static void write_status_function(Emitter *e, const Statuses *statuses, const char *method,
                                  const char *result, const char *doc)
{
    const char *name = names_global(e->plan, CONCAT(e->arena, statuses->library, "_", method));
    python_start_entry(e, name);
    BUF_CAT(e->out, "lambda: _STATUSES[\"", statuses->library, "\"].", method, ",\n");
    BUF_CAT(e->stub, "\ndef ", name, "(status: _Integer) -> ", result, ":\n    \"\"\"", doc,
            "\"\"\"\n");
}

void python_function_tables(Emitter *e)
{
    FOR_EACH (table, e->plan->tables)
        write_table(e, table);
    FOR_EACH (statuses, e->plan->statuses) {
        write_status_function(e, statuses, "is_success", "_b.bool",
                              "Whether the status is one of the library's successes.");
        write_status_function(e, statuses, "status_name", "_b.str | None",
                              "The status's name in C, if it has one.");
    }
}

static void write_named_values(Emitter *e, const Statuses *statuses, NamedIntegers values)
{
    buf_puts(e->out, ", {");
    FOR_EACH (each, values) {
        buf_puts(e->out, each_index ? ", " : "");
        integer_write(e->out, each.value, type_is_signed(&statuses->type));
        buf_puts(e->out, ": ");
        python_string(e->out, each.name);
    }
    buf_putc(e->out, '}');
}

void python_statuses(Emitter *e)
{
    buf_puts(e->out, "_STATUSES = {");
    FOR_EACH (statuses, e->plan->statuses) {
        BUF_CAT(e->out, "\n    \"", statuses->library, "\": _Statuses(",
                python_scalar_name(type_integer(&statuses->type)));
        write_named_values(e, statuses, statuses->successes);
        write_named_values(e, statuses, statuses->names);
        buf_puts(e->out, "),");
    }
    buf_puts(e->out, e->plan->statuses.count ? "\n}\n" : "}\n");
}
