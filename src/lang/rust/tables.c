// Function tables, each a struct with a method for each member, and the functions for statuses.
// Neither needs the loader, so they are the same whether the library is linked or loaded.
#include "lang/rust/emitter.h"

#include "pass/statuses.h"
#include "pass/tables.h"

// Converts between pointers, function pointers and integers, whatever their style of binding.
static const char *converted(const Emitter *e, const char *expression)
{
    return CONCAT(e->arena, e->std, "::mem::transmute_copy(&", expression, ")");
}

static const char *spell_argument(void *emitter, Argument argument, const Type *type)
{
    Emitter *e = emitter;
    switch (argument.kind) {
    case ARGUMENT_NAME:
        return converted(e, "sdkbind_name.as_ptr()");
    case ARGUMENT_PLACE:
        return converted(e, "sdkbind_place");
    case ARGUMENT_GIVEN:
    case ARGUMENT_NUMBER:
        break;
    }
    return rust_value_text(e, &(Value){.integer = argument.number},
                           plan_passed_type(e->plan, type));
}

static void write_names(Emitter *e, const Table *table)
{
    START(e, "const __NAMES: &'static str = \"");
    FOR_EACH (name, table->slot_names)
        rust_continue_string(e, name, "\\0");
    buf_puts(e->out, "\";\n");
    rust_end_item(e);
}

// Returns the call of the loader.
static const char *open_load(Emitter *e, const Table *table)
{
    const char **names = names_of_params(e->plan, &table->given, true);
    const char *parent = table_parent_name(e->plan, table, names);
    rust_comment(e, CONCAT(e->arena, "/// Loads a table, with `", table->found->loader_name, "`."));
    START(e, "pub unsafe fn ", table->load_name, "(");
    if (table->parent)
        BUF_CAT(e->out, parent, ": &", table->parent->name);
    FOR_EACH (param, table->given.params) {
        BUF_CAT(e->out, param_index || table->parent ? ", " : "", names[param_index], ": ");
        rust_type(e, plan_passed_type(e->plan, param.type));
    }
    if (table->found->source == TABLE_RETURNED) {
        BUF_CAT(e->out, ") -> ", rust_std(e, STD_OPTION), "<Self> {\n");
    } else if (table->returns_result) {
        buf_puts(e->out, ") -> (Self, ");
        rust_finish_with_type(e, plan_passed_type(e->plan, table->found->loader_signature->result),
                              ") {");
    } else {
        buf_puts(e->out, ") -> Self {\n");
    }
    e->indent += INDENT;
    return CONCAT(e->arena, table->parent ? parent : "", table->parent ? "." : "",
                  table->loader_name, "(",
                  table_arguments(e->plan, table, names, spell_argument, e), ")");
}

static void write_load(Emitter *e, const Table *table)
{
    const char *call = open_load(e, table);
    if (table->found->source != TABLE_RETURNED)
        LINE(e, "let mut sdkbind_slots = [0_usize; ", number_text(e->arena, table->slot_count),
             "];");
    switch (table->found->source) {
    case TABLE_RESOLVED:
        LINE(e, "let sdkbind_names = Self::__NAMES.split('\\0');");
        OPEN(e, "for (sdkbind_place, sdkbind_name) in sdkbind_slots.iter_mut().zip(sdkbind_names)");
        if (table->found->has_place) {
            LINE(e, "let sdkbind_place: *mut usize = sdkbind_place;");
            LINE(e, "let _ = unsafe { ", call, " };");
        } else {
            LINE(e, "*sdkbind_place = unsafe { ", converted(e, call), " };");
        }
        rust_close(e);
        LINE(e, "Self { slots: sdkbind_slots }");
        break;
    case TABLE_RETURNED:
        LINE(e, "let sdkbind_start: usize = unsafe { ", converted(e, call), " };");
        LINE(e, "(sdkbind_start != 0).then(|| Self { start: sdkbind_start })");
        break;
    case TABLE_FILLED:
        LINE(e, "let sdkbind_place = sdkbind_slots.as_mut_ptr();");
        LINE(e, table->returns_result ? "let sdkbind_result = " : "", "unsafe { ", call, " };");
        LINE(e, table->returns_result ? "(Self { slots: sdkbind_slots }, sdkbind_result)"
                                      : "Self { slots: sdkbind_slots }");
        break;
    }
    rust_close(e);
}

// The library's own struct is read only where it is used, because an older one may be shorter.
static const char *address_in(const Emitter *e, const Table *table, const char *slot)
{
    if (table->found->source == TABLE_RETURNED)
        return CONCAT(e->arena, "unsafe { *(self.start as *const usize).add(", slot, ") }");
    return CONCAT(e->arena, "self.slots[", slot, "]");
}

static void write_lookups(Emitter *e, const Table *table)
{
    const char *name = names_local(e->plan, "name"), *slot = names_local(e->plan, "slot");
    rust_separate(e);
    rust_comment(e, "/// The address of the member with this C name, or 0 if the table lacks it.");
    OPEN(e, "pub fn ", table->address_name, "(&self, ", name, ": &str) -> usize");
    LINE(e, "Self::__NAMES");
    LINE(e, "    .split('\\0')");
    LINE(e, "    .position(|", slot, "| ", slot, " == ", name, " && !", name, ".is_empty())");
    LINE(e, "    .map_or(0, |", slot, "| ", address_in(e, table, slot), ")");
    rust_close(e);
    rust_separate(e);
    rust_comment(e, "/// Whether the table has the member with this C name.");
    OPEN(e, "pub fn ", table->has_name, "(&self, ", name, ": &str) -> bool");
    LINE(e, "self.", table->address_name, "(", name, ") != 0");
    rust_close(e);
}

static void write_method(Emitter *e, const Table *table, const TableMember *member)
{
    Signature signature = rust_signature_to_define(e, member->decl->type->function);
    rust_separate(e);
    rust_decl_notes(e, member->decl);
    rust_must_use_attribute(e, member->decl);
    LINE(e, "#[inline]");
    START(e, "pub unsafe fn ", member->name);
    rust_finish_with_method(e, &signature, " {");
    e->indent += INDENT;
    LINE(e, "let sdkbind_address = ", address_in(e, table, number_text(e->arena, member->slot)),
         ";");
    OPEN(e, "if sdkbind_address == 0");
    if (member->not_found) {
        START(e, "return ");
        rust_value(e, &(Value){.integer = *member->not_found},
                   plan_passed_type(e->plan, signature.result));
        buf_puts(e->out, ";\n");
    } else {
        START(e, "panic!(");
        rust_string_literal(e->out, member->missing_message);
        buf_puts(e->out, ");\n");
    }
    rust_close(e);
    START(e, "unsafe { ", rust_std(e, STD_TRANSMUTE), "::<usize, unsafe extern \"",
          rust_abi_of(e, member->decl), "\" fn(");
    for (size_t i = 0; i < signature.params.count; i++)
        buf_puts(e->out, i ? ", _" : "_");
    BUF_CAT(e->out, ") -> _>(sdkbind_address)", rust_arguments(e, &signature), " }\n");
    rust_close(e);
}

static void write_table(Emitter *e, const Table *table)
{
    rust_separate(e);
    rust_comment(e, CONCAT(e->arena, "/// ", table->summary));
    LINE(e, "#[derive(Clone, Debug)]");
    ITEM_OPEN(e, "pub struct ", table->name);
    if (table->found->source == TABLE_RETURNED)
        LINE(e, "start: usize,");
    else
        LINE(e, "slots: [usize; ", number_text(e->arena, table->slot_count), "],");
    rust_close(e);
    rust_separate(e);
    BLOCK_OPEN(e, "impl ", table->name);
    write_names(e, table);
    rust_separate(e);
    write_load(e, table);
    write_lookups(e, table);
    FOR_EACH (member, table->members)
        write_method(e, table, &member);
    rust_close(e);
}

// Opens a function of one status, and a match on its number.
static void open_status_match(Emitter *e, const Statuses *statuses, const char *suffix,
                              const char *result)
{
    const Type *type = &statuses->type;
    const char *status = names_local(e->plan, "status");
    ITEM_START(e, "pub fn ", names_global(e->plan, CONCAT(e->arena, statuses->library, suffix)),
               "(", status, ": ");
    rust_finish_with_type(e, type, CONCAT(e->arena, ") -> ", result, " {"));
    e->indent += INDENT;
    OPEN(e, "match unsafe { ", e->std, "::mem::transmute_copy::<_, ",
         rust_primitive_integer(type->size, type_is_signed(type)), ">(&", status, ") }");
}

static void start_arm(Emitter *e, const Statuses *statuses, Integer value)
{
    START(e, "");
    integer_write(e->out, value, type_is_signed(&statuses->type));
    buf_puts(e->out, " => ");
}

static void write_statuses(Emitter *e, const Statuses *statuses)
{
    rust_separate(e);
    rust_comment(e, "/// Whether the status is one of the library's successes.");
    open_status_match(e, statuses, "_is_success", "bool");
    FOR_EACH (success, statuses->successes) {
        start_arm(e, statuses, success.value);
        buf_puts(e->out, "true,\n");
    }
    LINE(e, "_ => false,");
    rust_close(e);
    rust_close(e);
    rust_separate(e);
    rust_comment(e, "/// The status's name in C, if it has one.");
    open_status_match(e, statuses, "_status_name",
                      CONCAT(e->arena, rust_std(e, STD_OPTION), "<&'static str>"));
    FOR_EACH (status, statuses->names) {
        start_arm(e, statuses, status.value);
        BUF_CAT(e->out, rust_std(e, STD_OPTION), "::Some(");
        rust_string_literal(e->out, status.name);
        buf_puts(e->out, "),\n");
    }
    LINE(e, "_ => ", rust_std(e, STD_OPTION), "::None,");
    rust_close(e);
    rust_close(e);
}

void rust_function_tables(Emitter *e)
{
    FOR_EACH (table, e->plan->tables)
        if (!rust_is_split(e) ||
            rust_holds_library(e,
                               e->plan->loading.libraries.items[table->found->rule->library].name))
            write_table(e, table);
    FOR_EACH (statuses, e->plan->statuses)
        if (rust_holds_library(e, statuses->library))
            write_statuses(e, statuses);
}
