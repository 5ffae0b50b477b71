// The classes that C# gets over a shim's functions. A namespace is a static class, and a C++ class
// is a CppObject, which derives from its first base and converts implicitly to the others.
//
// Each method turns its arguments into their wire form with a `__Call`, calls the shim, and turns
// the result back. The rules of ownership are all in support/{objects,lifetimes,crossing}.cs.
#pragma once

#include "lang/csharp/emitter.h"
#include "model/api.h"

struct CsClasses {
    CsEmitter *e;
    Arena *arena;
    const Api *api;
    const char *root;    // the file's class, as in "global::My.Lib"
    const char *runtime; // the namespace of the support code
    Map names;           // of each scope, enum and closure type, by its address
    Map taken;           // by scope: a Map of the names that its members have
};

#define JOIN(c, ...) CONCAT((c)->arena, __VA_ARGS__)

// names.c

// Takes the name, or one with more underscores, for a member.
const char *cs_claim_member(CsClasses *c, Map *taken, const char *name);
// The names that a member of a class cannot have.
Map *cs_reserved_members(CsClasses *c, const ApiClass *class);
void cs_name_types(CsClasses *c);
const char *cs_scope_type(const CsClasses *c, const ApiScope *scope);
const char *cs_enum_type(const CsClasses *c, const ApiEnum *enumeration);
// The expression for the class's `__Class`.
const char *cs_descriptor(const CsClasses *c, const ApiClass *class);
const char *cs_shim_function(const CsClasses *c, const Decl *decl);
Strings cs_parameter_names(CsClasses *c, ApiParams params);

// types.c

// Where a type stands.
typedef enum {
    AT_PARAMETER,
    AT_KEPT_PARAMETER, // C++ keeps it, so it cannot be on the stack or movable
    AT_CALLBACK_PARAMETER,
    AT_RESULT,
    AT_VALUE, // of a field or a callback's result, where `ref` cannot be
    AT_ITEM,
} CsPlace;

static inline CsPlace cs_place_of(ApiParam param)
{
    return param.is_retained ? AT_KEPT_PARAMETER : AT_PARAMETER;
}

bool cs_is_ref(const ApiType *type, CsPlace place);
const char *cs_api_type(CsClasses *c, const ApiType *type, CsPlace place);
// The same without the marks of nullable references, which do not tell overloads apart.
const char *cs_bare_type(CsClasses *c, const ApiType *type, CsPlace place);
// Whether the closure's type is a Func or an Action. If not, it needs a delegate of its own.
bool cs_is_generic_delegate(const ApiCallback *callback);
// What a `ref` refers to, for a pointer or a reference to a number.
const char *cs_referred_type(CsClasses *c, const ApiType *type);
// Whether null stands for something in the type already, so that an optional must wrap it.
bool cs_has_null(const ApiType *type);
// A map whose key may be null stays an array of pairs.
bool cs_is_dictionary(const ApiType *type);
bool cs_is_struct(const ApiType *type);
bool cs_is_character(const ApiType *type, CsPlace place);

// wire.c

const char *cs_wire_type(CsClasses *c, const ApiType *type, CsPlace place);
// These give expressions, and may repeat the one that they are given.
const char *cs_to_wire(CsClasses *c, const ApiType *type, CsPlace place, const char *value);
const char *cs_from_wire(CsClasses *c, const ApiType *type, CsPlace place, const char *wire);
// The `__Use` of an object that goes to C++, or comes from it.
const char *cs_use_of_given(CsClasses *c, const ApiType *type);
const char *cs_use_of_received(CsClasses *c, const ApiType *type, CsPlace place);
// Converts between a number's wire form and its C type, where a cast will not do for a bool.
const char *cs_to_c(CsClasses *c, const ApiType *type, const char *wire);
const char *cs_from_c(CsClasses *c, const ApiType *type, CsPlace place, const char *value);

// calls.c

// A call, as one member makes it.
typedef struct {
    const ApiCall *call;
    ApiParams params; // the call's own, as the member takes them
    Strings names;
    CsPlace result_place;
    const char *made; // what a constructor makes stand for its object
} CsBody;

CsBody cs_body_of(CsClasses *c, const ApiCall *call);
// "int count, ref string text" and "count, ref text".
const char *cs_parameters(CsClasses *c, const CsBody *body);
const char *cs_arguments(CsClasses *c, const CsBody *body);
void cs_statements(CsClasses *c, const CsBody *body);
void cs_call_notes(CsClasses *c, const ApiCall *call);

// methods.c

// A call as a member of one class or namespace.
typedef struct CsMethod CsMethod;
struct CsMethod {
    CsBody body;
    const char *name;      // which its overloads have too
    const char *own_name;  // which reaches it and no other
    const char *signature; // as C# tells overloads apart
    bool is_chosen;        // it is the one that `name` means for its signature
};

typedef LIST(CsMethod *) CsMethods;

// `chosen` has the key of each signature that is in use, and gains those of the methods.
CsMethods cs_choose_methods(CsClasses *c, ApiCalls calls, Map *taken, Map *chosen);
void cs_methods(CsClasses *c, const ApiScope *scope, CsMethods methods, Map *chosen);

// operators.c

void cs_operators(CsClasses *c, const ApiClass *class, CsMethods methods);

// fields.c

void cs_field(CsClasses *c, const ApiField *field, Map *taken);
void cs_enums_and_constants(CsClasses *c, const ApiScope *scope, Map *taken);

// callbacks.c

// The address of the function that C++ calls for a closure.
const char *cs_closure_entry(CsClasses *c, const ApiCallback *callback);
void cs_closures(CsClasses *c);
void cs_subclass(CsClasses *c, const ApiClass *class);
