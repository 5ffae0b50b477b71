// Compares function tables, by the names that their profile gives them. A table's functions and its
// struct are declarations too, so this is only about which table has what, and how it is loaded.
#include "base/text.h"
#include "diff/comparer.h"
#include "model/tables.h"

static const FunctionTable *table_named(FunctionTables tables, const char *name)
{
    FOR_EACH (table, tables)
        if (text_equal(table->rule->name, name))
            return table;
    return NULL;
}

static Map entries_by_name(Arena *arena, const FunctionTable *table)
{
    Map entries = {0};
    for (size_t i = 0; i < table->entries.count; i++)
        map_put(arena, &entries, table->entries.items[i].name, &table->entries.items[i]);
    return entries;
}

// The loader, and what it is passed, as in "find(_, name, 12)".
static const char *loading_text(Arena *arena, const FunctionTable *table)
{
    static const char *const words[] = {
        [ARGUMENT_GIVEN] = "_", [ARGUMENT_NAME] = "name", [ARGUMENT_PLACE] = "table"};
    Buf text = buf_new(arena);
    BUF_CAT(&text, table->rule->loader, "(");
    FOR_EACH (param, table->loader_signature->params) {
        Argument argument = table->arguments[param_index];
        buf_puts(&text, param_index ? ", " : "");
        if (argument.kind == ARGUMENT_NUMBER)
            integer_write(&text, argument.number, type_is_signed(param.type));
        else
            buf_puts(&text, words[argument.kind]);
    }
    buf_putc(&text, ')');
    return buf_text(&text);
}

// A number such as a version may change freely, because the caller never sees it.
static bool is_loaded_alike(const FunctionTable *before, const FunctionTable *after)
{
    size_t count = before->loader_signature->params.count;
    bool is_alike = text_equal(before->rule->loader, after->rule->loader) &&
                    count == after->loader_signature->params.count;
    for (size_t i = 0; is_alike && i < count; i++)
        is_alike = before->arguments[i].kind == after->arguments[i].kind;
    return is_alike;
}

// What the options leave out is not compared.
static bool is_selected(const FunctionTable *table, TableEntry entry)
{
    const Decl *decl = table->record ? table->record : entry.function;
    return decl_is_selected(decl);
}

static void compare_table(Comparer *c, const FunctionTable *before, const FunctionTable *after)
{
    Arena *arena = c->arena;
    const char *a = loading_text(arena, before), *b = loading_text(arena, after);
    if (!text_equal(a, b))
        compare_note(c, "loaded by", a, b, !is_loaded_alike(before, after));
    Map old = entries_by_name(arena, before), new = entries_by_name(arena, after);
    FOR_EACH (entry, before->entries)
        if (is_selected(before, entry) && !map_get(&new, entry.name))
            compare_note(c, CONCAT(arena, "method ", entry.name), "a function", NULL, true);
    FOR_EACH (entry, after->entries)
        if (is_selected(after, entry) && !map_get(&old, entry.name))
            compare_note(c, CONCAT(arena, "method ", entry.name), NULL, "a function", false);
}

void compare_tables(Comparer *c, ChangeKind kind)
{
    // A united model finds its tables again, among the declarations that it has.
    if (c->is_uniting)
        return;
    Diags reported = {.arena = c->arena}; // when the models were loaded
    FunctionTables older = tables_find(c->older.model, &reported);
    FunctionTables newer = tables_find(c->newer.model, &reported);
    FunctionTables own = kind == CHANGE_ADDED ? newer : older;
    FOR_EACH (table, own) {
        const char *name = table->rule->name;
        const FunctionTable *other = table_named(kind == CHANGE_ADDED ? older : newer, name);
        if ((kind == CHANGE_CHANGED) != (other != NULL))
            continue;
        compare_start_change(c, kind, "table", name);
        if (other)
            compare_table(c, table, other);
        compare_finish_change(c);
    }
}
