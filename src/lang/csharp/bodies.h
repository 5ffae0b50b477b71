// Prints the bodies of macros and inline functions. An address is a `byte*`, and the whole body is
// unchecked, so that it wraps around however the project is compiled.
#pragma once

#include "lang/csharp/emitter.h"
#include "pass/translations.h"

typedef struct {
    CsEmitter *e;
    const Signature *signature;
    const Body *body;
    const char **params, **locals;
} CsBody;

// expressions.c

const char *cs_repr(Repr repr);
const char *cs_expression(CsBody *b, const Node *node);
// What is at the address, as a variable of this type.
const char *cs_place(CsBody *b, const Node *address, const char *type);
// The value in the C# type of a parameter or a result.
const char *cs_typed(CsBody *b, const Node *node, const Type *type);
// The type that Volatile takes in place of the value's own.
const char *cs_volatile_type(Repr repr);

// addresses.c

bool cs_can_take_address(const Plan *plan, const Decl *decl);

// limits.c

// Whether it is the address of errno, whose value each call saves and the next one clears.
bool cs_is_saved_errno(const Plan *plan, const Node *address);
