// Gives inline functions and function-like macros their bodies.
#pragma once

#include "parse/bodies/syntax.h"
#include "parse/reader.h"

typedef LIST(CXType) ClangTypes;

// functions.c

typedef struct {
    CXCursor definition;
    const Syntax *syntax;
    ClangTypes params; // a macro's may differ from those that its probe was parsed with
    CXType result;
    bool is_macro;
} FunctionSource;

// Memory that lasts until the next function is translated.
Arena *fresh_scratch(Reader *reader);
// Sets the function's body, or says there why it has none.
void translate_function(Reader *reader, Arena *scratch, const FunctionSource *source, Decl *decl);
// Translates the inline functions that have been read, and those that they call.
void translate_inline_functions(Reader *reader);

// macro_functions.c

typedef enum {
    MACRO_IS_FUNCTION,
    MACRO_IS_REFUSED,
    MACRO_IS_UNTRIED, // or has no parameters, so that its problem as a value says enough
    MACRO_IS_NOTHING, // it is undefined or unwanted, or stands for the function of its name
} MacroFate;

// Makes `decl`, which has the macro's name and place, a function, or else sets `problem`.
MacroFate read_macro_function(Reader *reader, const Macro *macro, Decl *decl, Problem *problem);
// Marks the functions whose names belong to macros, and drops the macros that leave theirs to
// functions. It needs to know which headers are the system's.
void mark_hidden_functions(Reader *reader, Model *model);
