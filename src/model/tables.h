// Function tables: the functions that a library does not export, but hands out as addresses.
//
// Whatever its source, a table is an array of pointer-sized slots. A resolver is called once for
// each function, with its name. A struct of function pointers is such an array already.
#pragma once

#include "model/model.h"

typedef enum {
    TABLE_RESOLVED, // the loader gives one address for each name
    TABLE_RETURNED, // it returns a pointer to the struct
    TABLE_FILLED,   // it fills in the caller's struct
} TableSource;

// What the loader is passed for one of its parameters.
typedef enum {
    ARGUMENT_GIVEN,  // whoever loads the table gives it, as with a device
    ARGUMENT_NUMBER, // the profile gives it
    ARGUMENT_NAME,   // the function's name
    ARGUMENT_PLACE,  // where to store the address, or the struct
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    Integer number;
} Argument;

typedef struct {
    const char *name;
    const Signature *signature;
    Notes notes;
    const Decl *function; // the header's prototype of it; a struct's member may have none
    bool is_exported;     // the library also has a symbol for that prototype
    size_t slot;
} TableEntry;

typedef struct FunctionTable FunctionTable;
struct FunctionTable {
    const TableRule *rule;
    TableSource source;
    const Decl *record; // NULL for a resolver's
    LIST(TableEntry) entries;
    size_t slot_count;

    // The loader is a function, or else a member of an earlier table.
    const Decl *loader;
    const FunctionTable *parent;
    const char *loader_name;
    const Signature *loader_signature;
    Argument *arguments; // by parameter
    bool has_place;      // one of them is ARGUMENT_PLACE
};

typedef LIST(const FunctionTable *) FunctionTables;

// Finds what the model's rules refer to, whether or not it is selected. A table that the headers
// lack a part of is left out with a warning, and one that does not fit them with an error.
FunctionTables tables_find(const Model *model, Diags *diags);
