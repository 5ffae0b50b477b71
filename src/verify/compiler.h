// Runs the user's own compiler.
#pragma once

#include "base/diag.h"

typedef struct {
    const char *variable; // that chooses it: CC or CXX
    const char *name;     // as that variable gives it
    Strings command;      // the program, its own arguments, and the user's flags
    bool is_cpp;
    Diags *diags;
} Compiler;

// From CC and CFLAGS, or CXX and CXXFLAGS, and CPPFLAGS.
Compiler compiler_from_environment(bool is_cpp, Diags *diags);

// Adds those of clang's arguments that find headers, define macros or choose an ABI.
void compiler_take_arguments(Compiler *compiler, Strings clang_arguments);

// The words of an environment variable, split as a shell would split them.
Strings environment_words(Arena *arena, const char *variable);

typedef enum { COMPILED, REJECTED, NOT_RUN } Compilation;

// Compiles `source` with `arguments` after it, and gives the bytes of the file that this made or
// else all that the compiler said. Reports a compiler that could not be run.
Compilation compiler_run(const Compiler *compiler, const Buf *source, Strings arguments,
                         Buf *result);

// An error that quotes the start of what the compiler said.
Diag *compiler_report(const Compiler *compiler, const char *failure, const char *messages);
