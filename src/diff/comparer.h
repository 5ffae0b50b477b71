// What the parts of a comparison share.
#pragma once

#include "diff/compare.h"
#include "diff/identity.h"

// From best to worst.
typedef enum { LIKENESS_SAME, LIKENESS_COMPATIBLE, LIKENESS_BROKEN } Likeness;

typedef struct TagPair TagPair;
struct TagPair {
    const Decl *before, *after;
    const char *name;     // what holds them, if they have none of their own
    const TagPair *other; // the previous pair with the same `before`
};

// Two that differ in nothing but the names of their parameters.
typedef struct {
    const Signature *older, *newer;
} SameSignatures;

typedef struct {
    Arena *arena;
    Comparison *result;
    Version older, newer;
    Change *change;    // the one that details go to
    const char *place; // the declaration or field whose type is being compared
    LIST(const TagPair *) pending_tags;
    const TagPair **pairs;       // by the older Decl.index
    const Decl **equal_typedefs; // likewise: one of another name that is known to be the same type
    bool *is_passed;             // by the newer Decl.index: records that some call takes by value
    LIST(SameSignatures) same_signatures;
    // One declaration is to serve both models, so any other value, body or symbol is breaking.
    bool is_uniting;
} Comparer;

// compare.c

Comparer *compare_all(Arena *arena, const Model *older, const Model *newer, bool is_uniting);
// Notes go to the change that was started last. One with nothing to say is dropped when it ends.
void compare_start_change(Comparer *c, ChangeKind kind, const char *what, const char *name);
void compare_finish_change(Comparer *c);
void compare_note(Comparer *c, const char *aspect, const char *before, const char *after,
                  bool is_breaking);
// Notes a breaking change if the numbers differ.
void compare_numbers(Comparer *c, const char *aspect, uint64_t before, uint64_t after);

// compare_types.c

// A change inside a named type is that type's own, and is not counted here.
Likeness likeness_of(Comparer *c, const Type *before, const Type *after);
const char *type_text(Arena *arena, const Type *type);
void compare_types(Comparer *c, const char *aspect, const Type *before, const Type *after);
void compare_signatures(Comparer *c, const Signature *before, const Signature *after);
void compare_later(Comparer *c, const Decl *before, const Decl *after);

// compare_records.c

void compare_records(Comparer *c, const Decl *before, const Decl *after);

// compare_tables.c

// Lists the function tables' changes of one kind.
void compare_tables(Comparer *c, ChangeKind kind);

// usage.c

// Finds the records that some function takes or returns by value.
bool *find_passed_records(Arena *arena, const Model *model);
void find_affected_functions(Comparer *c);

// value_text.c

// The same text for equal values, whatever their types.
const char *value_text(Arena *arena, const Value *value, const Type *type);
