// What the shim needs to know of C++ to write a call, and why a call is left out. No language reads
// this.
#pragma once

#include "base/diag.h"
#include "model/api.h"
#include "model/problem.h"

// A public function or variable of the headers. It is bound if any of its calls is.
struct ApiMember {
    const char *name;           // as ApiCall.name
    const char *qualified_name; // such as "db::Table::get"
    const char *declaration;
    const char *parameters; // their types, which tell overloads apart
    Location loc;
    bool is_function;
    bool is_template, is_in_instance;
    ApiCalls calls;
    Problem problem; // why it has no calls
};

typedef enum {
    SPELLED_AS_CALL,
    SPELLED_WITH_BRACES,   // a constructor from an aggregate's fields
    SPELLED_AS_COMPARISON, // between `self` and the argument, however C++ finds the operator
    SPELLED_AS_FORMAT,     // the last argument is text for "%s", in place of printf's arguments
    SPELLED_WITH_VA_LIST,  // the same, for a function that takes them as a va_list
    SPELLED_AS_ASSIGNMENT  // the last argument is assigned to what the call returns
} Spelling;

struct ApiOrigin {
    ApiMember *member;  // NULL for what C++ provides, which is left out quietly if it fails
    const char *callee; // qualified, unless it follows `self->`
    Spelling spelling;
    const char *self_type;       // the class that `self` is converted to
    Reference self_reference;    // the `&` or `&&` after a method's parameters
    const ApiType *self_operand; // of an operator outside its class
    bool is_noexcept;
    bool keeps_temporaries; // it has SLOT_OF_KEPT
    bool is_whole;          // it leaves out no default argument
    const char *fixed_name; // its unique name, if its parameters should not give it one
    Problem problem;
};

static inline bool api_call_is_bound(const ApiCall *call)
{
    return call && !call->origin->problem.kind;
}

// The lines of the shim that must compile for a call to be bound.
typedef struct {
    unsigned first_line, last_line;
    ApiOrigin *origin;
} ShimPart;

typedef LIST(ShimPart) ShimParts;

// api.c

// Whether the predicate holds for the type, or for an item of it at any depth.
bool api_type_any(const ApiType *type, bool (*predicate)(const ApiType *));
// Whether C++ must build an object of its own to take it, such as a std::string.
bool api_type_is_converted(const ApiType *type);
// The types of the C model that the shim adds to those of the headers.
const Type *api_pointer_to(Arena *arena, const Type *inner, unsigned pointer_size);
const Type *api_void(bool is_const);
