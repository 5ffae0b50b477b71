// The classes over a shim's functions; see model/api.h. What they share is in support/objects.go,
// crossing.go and callbacks.go.
//
// A class is a pointer to a struct that holds the object's address and says who owns it. A plain
// class is a Go struct with the same fields. Go has no namespaces, so everything has its flat name.
// Each name that users do not see starts with `cpp`, which keeps it apart from all of theirs.
#pragma once

#include "lang/go/emitter.h"
#include "model/api.h"

typedef struct {
    const char *name;
    const ApiCall *call;
    const ApiAncestor *ancestor; // that it is inherited from, or NULL
} GoMethod;

typedef struct {
    const char *name;
    const char *any_name; // of the interface that its subclasses have too; NULL if it has none
    const char *methods_name, *all_methods_name; // of the interfaces to implement
    LIST(GoMethod) methods;
    Map taken; // the names of its fields and methods
} GoClass;

struct ClassLayer {
    Map classes;    // by ApiClass
    Map names;      // of everything else, by its address in the Api
    Map converters; // from a function's text to its name
    Strings converter_texts;
    bool uses_frame; // the function that is being written has mentioned `cppCall`
};

// Where a value is, when that changes how it is spelled.
typedef enum {
    PLACE_OF_ITEM,     // also a result, and a callback's argument
    PLACE_OF_ARGUMENT, // it may be of a subclass
    PLACE_OF_MEMBER,   // a field's object is used where it is
} ValuePlace;

// names.c

GoClass *go_class(const Emitter *e, const ApiClass *class);
// Of an enum, an enumerator, a constant, an alias, a plain field, an override or a function.
const char *go_api_name(const Emitter *e, const void *item);
// They hide nothing that a body needs.
const char **go_api_param_names(const Emitter *e, ApiParams params);
// The shim's own function.
const char *go_shim_function(const Emitter *e, const Decl *decl);

// conversions.c

const char *go_api_type(Emitter *e, const ApiType *type, ValuePlace place);
// Spells `(a int32, b string) bool`. `names` may be NULL.
const char *go_callback_signature(Emitter *e, const ApiCallback *callback, const char **names);
// Whether it is a plain struct that Go copies.
bool go_is_struct_value(const ApiType *type, ValuePlace place);
// The name of the frame, which the function must then declare.
const char *go_frame(Emitter *e);
// An expression for the wire form of a variable, and one for the reverse.
const char *go_give(Emitter *e, const ApiType *type, const char *value, ValuePlace place);
const char *go_take(Emitter *e, const ApiType *type, const char *wire, ValuePlace place);
// Functions that do the same for an item.
const char *go_giver(Emitter *e, const ApiType *type);
const char *go_taker(Emitter *e, const ApiType *type);
void go_converters(Emitter *e);

// calls.c

void go_api_function(Emitter *e, const ApiCall *call);
void go_api_method(Emitter *e, const ApiClass *class, GoMethod method);
// The header's comment, or else the declaration.
void go_api_doc(Emitter *e, const char *name, const char *declaration, const char *comment,
                const char *deprecated, const char *indent);

// callbacks.c

// The function that C++ calls for a closure's type or for a method.
const char *go_callback_function(const Emitter *e, const ApiCallback *callback);
void go_closure_callback(Emitter *e, const ApiCallback *callback);
void go_implementation(Emitter *e, const ApiClass *class);
