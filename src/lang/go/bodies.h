// Prints the bodies of macros and inline functions.
//
// An address is a uintptr, because C puts numbers in pointers that would stop Go's collector. Go's
// own memory stays in place for as long as the function runs if its address is taken in this way.
// An access that only adds offsets to a parameter or a local uses real pointers, which costs
// nothing.
#pragma once

#include "lang/go/shapes.h"
#include "pass/translations.h"

typedef struct {
    bool is_written, is_read;
    bool is_exposed; // its address, or the pointer that it holds, became a number
} GoUse;

typedef struct {
    Emitter *e;
    const Signature *signature;
    const Body *body;
    const char **params, **locals;
    GoUse *param_uses, *local_uses;
    const char *indent;
} GoBody;

// gofmt puts spaces around arithmetic only at the depth of a statement's own expression. Each
// operand and each list of several arguments is one deeper, and parentheses take one back.
enum { GO_OUTERMOST = 1 };

// expressions.c

const char *go_repr(Repr repr);
const char *go_expression(GoBody *b, const Node *node, unsigned depth);
// An address as an unsafe.Pointer.
const char *go_place(GoBody *b, const Node *address, unsigned depth);
// The value in the Go type of a parameter or a result.
const char *go_typed(GoBody *b, const Node *node, const Type *type, unsigned depth);

// statements.c

// Records that the address, and so the parameter or the local that it is in, becomes a number.
void go_expose(GoBody *b, const Node *address);

// limits.c

bool go_passes_number_as_pointer(const Plan *plan, const Node *call);
