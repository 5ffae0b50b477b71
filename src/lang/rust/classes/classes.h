// The classes that Rust has over a C++ shim. What the files in this folder share.
//
// The shim's C functions are declared as any others. The module __classes is written beside them,
// with a module for each namespace. It calls them as __raw::NAME, and converts their arguments with
// the module __cpp, which is support/objects.rs and support/wire.rs.
#pragma once

#include "lang/rust/emitter.h"
#include "model/api.h"

typedef struct {
    Emitter *e;
    Arena *arena;
    const Api *api;
    Map names;         // by the address of each scope, enum, enumerator, constant and alias
    Map homes;         // by the address of each class's scope, and of each enum: its namespace
    Map items;         // by the address of each scope: the names that are taken among its functions
    Map types, values; // every name that some module has for a type, or that a pattern would match
    Strings exported;  // what the root module offers of __cpp
    Map exports;       // from each of those, and from "raw", to its name there
    const ApiScope *module; // the namespace that is being written
    size_t offers;          // how many optional methods have been written
} Classes;

// names.c

void classes_choose_names(Classes *c);
const char *classes_name(const Classes *c, const void *thing);
// The name of an unscoped enum's constant in the scope around the enum.
const char *classes_outer_name(const Classes *c, const ApiEnumerator *enumerator);
const char *classes_trait_name(const Classes *c, const ApiClass *class);
// Takes a name among the functions of a namespace or a class.
const char *classes_claim(Classes *c, const ApiScope *scope, const char *name);
// Makes each name valid, and unlike the others.
const char **classes_distinct_names(const Classes *c, Strings wanted);
// As the module that is being written reaches a namespace, a class or an enum.
const char *classes_path(const Classes *c, const ApiScope *scope);
const char *classes_enum_path(const Classes *c, const ApiEnum *enumeration);
// Something of Rust's prelude or of __cpp, in a way that no name from the headers hides.
const char *classes_known(const Classes *c, const char *name);
// A name for each parameter.
const char **classes_param_names(const Classes *c, ApiParams params);
// One of the shim's functions.
const char *classes_raw(const Classes *c, const ApiCall *call);

// types.c

// Where a type stands, which decides who owns a value of it.
typedef enum {
    AS_ARGUMENT, // Rust passes it to C++
    AS_ITEM,     // an item of such an argument
    AS_RESULT,   // C++ returns it, or it is in a cell
    AS_LENT,     // C++ passes it to a callback
    AS_LENT_ITEM,
    AS_ANSWER, // a callback returns it, or it is in a callback's cell
} Position;

// Whether the class is declared with its fields, instead of being opaque.
bool classes_is_struct(const ApiClass *class);
// Whether it is such a class, passed by value.
bool classes_is_struct_value(const ApiType *type);
// Whether Rust has it as an Owned where C++ hands it over.
bool classes_is_owned(const ApiType *type);
// Whether passing it gives an object away.
bool classes_gives_away(const ApiType *type);
// `lifetime` is that of what it borrows from C++, such as "'a", or "'_" to leave it to Rust.
const char *classes_type(Classes *c, const ApiType *type, Position position, const char *lifetime);
const char *classes_c_type(Classes *c, const Type *type);
const char *classes_wire_type(Classes *c, const ApiType *type);
// " -> T" for a callback's result, or "".
const char *classes_answer(Classes *c, const ApiCallback *callback);
// "Fn(A, B) -> R + Send + Sync + 'static".
const char *classes_closure_bounds(Classes *c, const ApiCallback *callback);

// conversions.c

// An expression for the wire form of `place`. It needs __arrays if classes_needs_arrays() says so.
const char *classes_give(Classes *c, const ApiType *type, const char *place);
bool classes_needs_arrays(const ApiType *type);
// An expression for the Rust value of the variable `wire`.
const char *classes_take(Classes *c, const ApiType *type, Position position, const char *wire);
// An expression for some value of the type, to stand where nothing will read it.
const char *classes_placeholder(Classes *c, const ApiType *type);

// calls.c

typedef struct {
    const ApiCall *call;
    const char *name;
    const ApiAncestor *ancestor; // if the call is inherited
    const ApiClass *implemented; // if it constructs an implementation
    bool borrows_mutably;        // it is the second getter of a field that is an object
} RustFunction;

void classes_function(Classes *c, const RustFunction *function);
// Starts a function, with its parameters on lines of their own if they need to be.
void classes_heading(Classes *c, const char *start, Strings params, const char *end);

// callbacks.c

// Defines __closure_FLAT_NAME, which makes the three slots of a closure.
void classes_closure_adapter(Classes *c, const ApiCallback *callback);
// Also defines __methods_FLAT_NAME, which gives the C functions that call a type's methods.
void classes_trait(Classes *c, const ApiClass *class);
// The name of the trait's method that is told which object it implements.
const char *classes_hook_name(const Classes *c, const ApiClass *class);

// members.c

void classes_constants(Classes *c, const ApiScope *scope);
void classes_functions(Classes *c, const ApiScope *scope);

// records.c

void classes_class(Classes *c, const ApiClass *class);
void classes_enum(Classes *c, const ApiEnum *enumeration);
// The base that the class dereferences to, or NULL.
const ApiAncestor *classes_first_base(const ApiClass *class);
