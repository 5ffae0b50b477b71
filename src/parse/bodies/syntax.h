// A function's body as a tree of cursors, with what libclang leaves out of it.
#pragma once

#include "base/text.h"
#include "parse/libclang.h"

typedef struct Syntax Syntax;
typedef LIST(Syntax *) Syntaxes;

struct Syntax {
    CXCursor cursor;
    // The operands or the inner statements, in the order of the text. A `for` has four, with NULL
    // for a clause that is left out. A declaration has its variables, and each its initialiser.
    Syntaxes parts;
    // The operator, or the name of a built-in that has no cursor of its own. Of a declaration, an
    // `asm` or a designator, it is the text.
    Slice word;
    bool is_postfix;
    bool is_conversion; // one that the source does not write
    bool is_constant;   // it has no effects and reads no variable, so clang may know its value
    bool is_unreadable; // its brackets hold something that is not understood
};

// NULL if the body is not understood. Brackets that are not are only marked, since they may be in
// a branch that is never taken.
Syntax *syntax_of_body(Arena *arena, CXCursor function);
// The same for an expression. `printed` starts with it, as clang prints it.
Syntax *syntax_of_expression(Arena *arena, CXCursor expression, const char *printed);

static inline bool syntax_is(const Syntax *syntax, enum CXCursorKind kind, const char *word)
{
    return syntax->cursor.kind == kind && slice_equal(syntax->word, word);
}

// Looks through parentheses and __extension__.
const Syntax *syntax_unwrapped(const Syntax *syntax);
// Looks through conversions that the source does not write, too.
const Syntax *syntax_as_written(const Syntax *syntax);
bool syntax_is_assignment(const Syntax *syntax);
// Its canonical type, without _Atomic.
CXType syntax_type(const Syntax *syntax);

// libclang shows a parameter that is written as an array or a function with that type, and so too
// every value that comes from it. These two treat such a type as the pointer that it is.
bool is_pointer(CXType type);
CXType pointee_of(CXType pointer);
