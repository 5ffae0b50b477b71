// What every language makes of a function table: a type that holds the addresses, a function that
// loads one, and a method for each member. model/tables.h says where the addresses come from.
#pragma once

#include "model/tables.h"
#include "pass/plan.h"

typedef struct {
    const char *name; // of the method
    // Stands for the member, with its C name, type and notes. It has no binding.
    const Decl *decl;
    size_t slot;
    const Integer *not_found; // what a call returns if the slot is empty; with NULL it fails
    const char *missing_message;
} TableMember;

struct Table {
    const FunctionTable *found;
    const char *name;
    const char *summary; // one sentence, for its documentation
    LIST(TableMember) members;
    size_t slot_count;
    // The C name of what is in each slot, or "". A member that is left out keeps its slot.
    Strings slot_names;
    // The table's own methods, as the language spells them. They give way to its members.
    const char *load_name, *has_name, *address_name;

    const Table *parent;     // the table that has the loader, which loading then takes first
    const char *loader_name; // in the language, of the function or of the parent's method
    // The parameters of loading, after any parent. They are the loader's ARGUMENT_GIVEN ones.
    Signature given;
    // Loading also returns what the loader does, because that says whether it filled the table.
    bool returns_result;
    // The member that gives the text of the library's statuses, or NULL.
    const TableMember *message_member;
    Strings left_out; // a message for each member of a struct that has no method
};

// Decides which tables there are, and marks the functions that are reached only through them.
void choose_tables(Plan *plan);
// Names the tables and their methods.
void lower_tables(Plan *plan);

// What to call the parent among the parameters of loading, which has `given` for the others.
const char *table_parent_name(const Plan *plan, const Table *table, const char **given);

// The loader's arguments. `spell` gives one that is not ARGUMENT_GIVEN, and `given` has the others.
typedef const char *SpellArgument(void *emitter, Argument argument, const Type *type);
const char *table_arguments(const Plan *plan, const Table *table, const char **given,
                            SpellArgument *spell, void *emitter);
