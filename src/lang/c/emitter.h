// What the parts of the C loader's emitter share.
#pragma once

#include "lang/c/declarator.h"
#include "lang/pieces.h"
#include "pass/lower.h"

// How much of a type the header has written so far.
typedef enum { WRITTEN_NOTHING, WRITTEN_NAME, WRITTEN_ALL } Written;

typedef struct {
    CSpelling spelling; // first, so that its callback can find the rest
    Arena *arena;
    const Plan *plan;
    Buf *out;
    Buf comment;
    Written *written;         // by Decl.index
    const char **type_names;  // by Decl.index; NULL until asked for
    Map typedefs;             // by name
    Strings hidden_typedefs;  // by members of the record that is being written
    Strings standard_headers; // that what has been written needs
    Map feature_macros;       // that the prologue defines
    struct {
        Map types, functions, macros;
        Map imports; // of the loader's own code, beyond those
    } usual;         // the names in <stdio.h> and the other headers that a loader usually includes
    // NULL unless headers are being merged. A cut must not be inside an #if.
    Cutter *cutter;
} CEmitter;

// text.c

// A name from the headers, wrapped if C++ reserves it.
const char *c_name(const CEmitter *e, const char *name);
void c_comment(CEmitter *e, const char *comment, size_t indent);
void c_string_literal(Buf *out, const char *text);
void c_string_byte(Buf *out, char byte);
// A blank line, unless one is there already.
void c_separate(CEmitter *e);

// Whether this header declares it, and not a standard one that it includes.
bool c_declares(const CEmitter *e, const Decl *decl);

// prologue.c

// Call this before anything is written.
void c_read_setup(CEmitter *e);
// Call this once the rest is written.
void c_prologue(CEmitter *e, Buf *out);
// Whether <stdio.h> or another of the usual headers has a macro of this name, as it has EOF.
bool c_is_usual_macro(const CEmitter *e, const char *name);
// What to write after the declarator of something static. It is nearly always "".
const char *c_label(const CEmitter *e, const char *name);

// types.c

const char *c_type_name(const CSpelling *spelling, const Decl *decl);
bool c_is_left_out(const CSpelling *spelling, const Type *type);
// Writes every type that the header declares or needs, each after those that it needs.
void c_types(CEmitter *e);

// values.c

void c_integer(Buf *out, Integer integer, const Type *type);
void c_value(CEmitter *e, const Value *value, const Type *type);
void c_constants(CEmitter *e);
// These come last, where they cannot rename anything else in the header.
void c_macros(CEmitter *e);

// functions.c

// Also the tables of the libraries, and the loader's own functions.
void c_functions(CEmitter *e);
// Whether it is a macro for another function or variable of this header.
bool c_is_renaming(const CEmitter *e, const Decl *decl);
// Whether its name is a macro that goes through its address, rather than a function.
bool c_is_reached_by_address(const Decl *decl);
// Whether it comes from the library, though a header of the system that is included declares it.
bool c_is_loaded_over_header(const CEmitter *e, const Callee *callee);
// The name of the function that is written for a function or a variable.
const char *c_defined_name(const CEmitter *e, const Decl *decl);
// An expression for a function or a variable that needs none of the macros.
const char *c_reference(const CEmitter *e, const Decl *decl);
bool c_searches_folders(const CEmitter *e);
// Whether any library opens others by name.
bool c_preloads(const CEmitter *e);
const char **c_param_names(const CEmitter *e, const Signature *signature);
// Ends a function's body with a call that passes its parameters on.
void c_finish_with_call(CEmitter *e, const char *function, const Signature *signature,
                        const char **params);
// Those that go before a function's definition, each on a line.
void c_function_attributes(CEmitter *e, const Decl *decl);

// macros.c

void c_kept_macros(CEmitter *e);

// symbol_macros.c

void c_symbol_macros(CEmitter *e);

// tables.c

// Also the functions for statuses.
void c_function_tables(CEmitter *e);

// c.c: the parts of a header.
CEmitter c_write_body(const Plan *plan, Buf *body, Cutter *cutter);
// Opens the include guard, and returns its name.
const char *c_write_guard(const CEmitter *e, Buf *out);
void c_write_opening(CEmitter *e, Buf *out, Cutter *cutter);

// classes.c
void c_write_shim_header(const Plan *plan, Buf *out);

// merge.c
void c_merge(VersionPlans versions, const char *path, Outputs *outputs);
