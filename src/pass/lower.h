// Turns what is declared into the plain decisions that every language spells: how each function is
// reached, what it does when its library is missing, and which enums are types of their own.
#pragma once

#include "pass/plan.h"

void lower(Plan *plan);

// A field that C code can name on a record, or an anonymous member on the way to such fields.
typedef struct {
    const Field *field;
    const char *name;      // in the record that declares it
    const Field *holder;   // the anonymous member that it is directly in; NULL for the record's own
    const Field *top;      // the record's own field that it is, or is somewhere inside
    uint64_t bit_offset;   // from the start of the outermost record
    const Decl *anonymous; // its record, if it is an anonymous member whose fields are listed too
} Member;

typedef LIST(Member) Members;

// Lists a record's members in the order of the header, with an anonymous member's own after it. So
// `struct { int a; union { int b, c; }; }` has a, the union, b and c. An opaque record has none.
Members lower_members(const Plan *plan, const Decl *record);

// What a loader looks up: "symbol", or on ELF targets "symbol@version" if the header pins one.
const char *callee_lookup_name(Arena *arena, const Callee *callee);
// How a loader's list of names writes a symbol: "name", or "name=lookup name" where they differ.
const char *callee_word(Arena *arena, const Callee *callee);

// loading.c
// Fills in Plan.loading, and what each function does when it is missing.
void lower_loading(Plan *plan);

// built_library.c
// In a package, has the wrappers looked up in a library of their own.
void lower_wrapper_library(Plan *plan);
// How the language loads a library that its package compiles.
LoadedLibrary lower_built_library(const Plan *plan, const char *name);
// Such as "libfoo.so".
const char *built_library_file(Arena *arena, const char *name, const Target *target);
