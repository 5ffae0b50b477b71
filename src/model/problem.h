// Why something is not bound, or is bound only in part. Code tests a problem's kind, never its
// text.
//
// Each row below gives a kind its text, which completes "skipped, because ...", and a hint. In
// those, {language}, {detail} and {name} are filled in when the message is written.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

#define USE_GETTER "write a C function that returns it"
#define USE_STATIC_WRAPPER "pass --wrap-static-fns to generate a C wrapper for it"
#define USE_WRAPPER "write a C function around it that uses pointers or plain types"
#define USE_SEPARATE_BINDINGS "to use it, write bindings for only the models that agree on it"
#define USE_CPP_WRAPPER "pass --shim NAME.cpp to bind it through C++"
#define USE_CPP_HELPER                                                                             \
    "declare an inline function that calls it in a header of your own, and bind that"

// The parse finds these, and they hold for every language. A model saves the second column, so
// never change or remove one of those words.
#define HEADER_PROBLEMS(X)                                                                         \
    X(OTHER, "other", "{detail}", NULL)                                                            \
    X(EMPTY_MACRO, "empty_macro", "it is empty", NULL)                                             \
    X(TAKES_ARGUMENTS, "takes_arguments", "it takes arguments", NULL)                              \
    X(FRAGMENT, "fragment", "it is a statement or an unbalanced fragment", NULL)                   \
    X(DEPENDS_ON_USE, "depends_on_use", "it depends on where or when it is used", NULL)            \
    X(TOO_MANY_TOKENS, "too_many_tokens", "its expansion could pass the limit of 50,000 tokens",   \
      NULL)                                                                                        \
    X(TOO_DEEP, "too_deep", "it is more than 500 macros deep", NULL)                               \
    X(UNTYPED_INITIALIZER, "untyped_initializer", "it is an initialiser with no type",             \
      "give its type in a profile, for --sdk: \"initializers\": {\"{name}\": \"TYPE\"}")           \
    X(LIST, "list", "it is a list, not one value", NULL)                                           \
    X(NOT_CONSTANT, "not_constant", "it is not a constant expression", NULL)                       \
    X(REJECTED_BY_CLANG, "rejected_by_clang", "it is not a constant expression ({detail})", NULL)  \
    X(DEFINES_TYPE, "defines_type", "it defines a new type each time that it is used", NULL)       \
    X(MEASURES_DISPUTED, "measures_disputed",                                                      \
      "it measures a record that gcc and clang lay out differently", NULL)                         \
    X(UNDEFINED_SHIFT, "undefined_shift",                                                          \
      "it shifts by a count outside its type's width, so compilers give it different values",      \
      NULL)                                                                                        \
    X(UNREADABLE_VALUE, "unreadable_value", "libclang cannot give its value", NULL)                \
    X(NOT_PROBED, "not_probed", "clang could not be asked for its value", NULL)                    \
    X(TOO_PRECISE, "too_precise", "it has more range or precision than a double holds",            \
      USE_GETTER)                                                                                  \
    X(DEPENDS_ON_BUILD, "depends_on_build", "it depends on where or when it is compiled",          \
      USE_GETTER)                                                                                  \
    X(WIDE_ENUM, "wide_enum", "it is wider than 64 bits, so libclang cannot give its constants",   \
      USE_GETTER)                                                                                  \
    X(CPP_TEMPLATE, "cpp_template", "it is a C++ template", NULL)                                  \
    X(TOO_MANY_ARGUMENTS, "too_many_arguments", "its name is made of more than 2,000 types", NULL) \
    X(CPP_CLASS, "cpp_class", "it is a C++ class", NULL)                                           \
    X(CPP_FUNCTION, "cpp_function", "it is a C++ function, not extern \"C\"", USE_CPP_WRAPPER)     \
    X(CPP_PRIVATE, "cpp_private", "it is a private member", NULL)                                  \
    X(OBJECTIVE_C, "objective_c", "it is an Objective-C interface, protocol or category", NULL)    \
    X(BYTE_ORDER, "byte_order", "gcc stores its members in the other byte order", NULL)            \
    X(DISPUTED_LAYOUT, "disputed_layout",                                                          \
      "gcc and clang lay it out differently, so its size is not known",                            \
      "allocate it in C; if clang built the library, --opaque-type binds a record as bytes")       \
    X(UNAVAILABLE, "unavailable", "it is marked unavailable", NULL)                                \
    X(HIDDEN_ARGUMENT, "hidden_argument", "clang passes it a hidden argument", NULL)               \
    X(HIDDEN_RESULT, "hidden_result", "MSVC returns its C++ result through a hidden pointer",      \
      USE_WRAPPER)                                                                                 \
    X(DISPUTED_UNION, "disputed_union",                                                            \
      "gcc and clang may pass its transparent union differently", USE_WRAPPER)                     \
    X(ASSEMBLY, "assembly", "assembly code gives it a meaning that is not a plain symbol",         \
      USE_WRAPPER)                                                                                 \
    X(OWN_COPY, "own_copy", "it is hidden and the header defines it, so no library exports it",    \
      USE_GETTER)                                                                                  \
    X(KERNEL, "kernel", "it is a GPU kernel",                                                      \
      "launch it through the GPU's API, or write a host function that does")                       \
    X(ON_DEVICE, "on_device", "it exists only on the GPU", NULL)                                   \
    X(DEVICE_BODY, "device_body", "only a GPU's compiler can read its body",                       \
      "define it in a source file, and declare it in the header")                                  \
    X(NEVER_DEFINED, "never_defined", "it is static, and the headers never define it", NULL)       \
    X(REGISTER, "register", "it is a register, so it has no symbol to link", USE_GETTER)           \
    X(ADDRESS_SPACE, "address_space", "it is in another address space", USE_GETTER)                \
    X(UNREADABLE_STATIC, "unreadable_static", "it is static, and libclang cannot give its value",  \
      USE_GETTER)                                                                                  \
    X(VARIADIC_MACRO, "variadic_macro", "it takes any number of arguments",                        \
      "choose them with a prototype, as in --macro 'int {name}(const char *format, int value)'")   \
    X(UNTYPED_MACRO, "untyped_macro", "its meaning depends on the types of its arguments",         \
      "choose them with --macro '{detail}'")                                                       \
    X(NOT_CALLABLE, "not_callable", "it {detail}, so it cannot be a function", NULL)               \
    X(NOT_AN_EXPRESSION, "not_an_expression", "it is not an expression or a statement ({detail})", \
      NULL)                                                                                        \
    X(UNTRANSLATED, "untranslated", "it has no symbol to link, and its body uses {detail}",        \
      USE_STATIC_WRAPPER)                                                                          \
    X(STATIC_VARIABLE, "static_variable", "it is static, so it has no symbol to link", USE_GETTER)

// The passes find these, for one language.
#define LANGUAGE_PROBLEMS(X)                                                                       \
    X(NO_CONVENTION, "{language} does not have its calling convention", USE_WRAPPER)               \
    X(VARIADIC, "{language} cannot call a variadic function", USE_WRAPPER)                         \
    X(VARIADIC_MEMBER, "a table's method cannot pass on variable arguments",                       \
      "ask the table for its address, and call that")                                              \
    X(IN_TABLE, "it is a method of the table {detail}", NULL)                                      \
    X(CANNOT_PASS, "{language} cannot pass {detail} as C does", USE_WRAPPER)                       \
    X(CANNOT_RETURN, "{language} cannot return {detail} as C does", USE_WRAPPER)                   \
    X(VARIADIC_RECORDS, "{language} cannot pass its records beside variadic arguments",            \
      USE_WRAPPER)                                                                                 \
    X(TOO_MANY_WORDS, "{language} cannot pass more than {detail} words of arguments", USE_WRAPPER) \
    X(PASSES_REDECLARED, "a C loader cannot pass '{detail}' as the header does", USE_WRAPPER)      \
    X(RETURNS_REDECLARED, "a C loader cannot return '{detail}' as the header does", USE_WRAPPER)   \
    X(NO_SYMBOL, "it has no symbol to link", USE_STATIC_WRAPPER)                                   \
    X(NO_BODIES, "it has no symbol to link, and bodies are not translated into {language}",        \
      USE_STATIC_WRAPPER)                                                                          \
    X(NOT_IN_LANGUAGE, "its body uses {detail}, which a translation into {language} cannot",       \
      USE_STATIC_WRAPPER)                                                                          \
    X(USES_UNBOUND, "its body uses '{detail}', which is not bound", USE_STATIC_WRAPPER)            \
    X(CANNOT_WRAP, "it has no symbol to link, and its arguments cannot be forwarded",              \
      "write a C function around it that has fixed parameters")                                    \
    X(RENAMES_UNBOUND, "the function that it renames is not bound", "allow that function too")     \
    X(THREAD_LOCAL, "it is thread-local", "write a C function that returns its address")           \
    X(OPAQUE_TYPE, "the type '{detail}' is opaque", USE_GETTER)                                    \
    X(UNBOUND_TYPE, "the type '{detail}' is not bound", USE_GETTER)                                \
    X(MISSING_SCALAR, "{language} has no {detail}", USE_GETTER)                                    \
    X(POINTS_TO_UNBOUND, "it points to '{detail}', which is not bound", USE_GETTER)                \
    X(POINTS_TO_LOADED, "it points to '{detail}', which is looked up at run time", USE_GETTER)     \
    X(STRING_AS_FUNCTION, "it is a function pointer to a string", USE_GETTER)                      \
    X(SENTINEL_FUNCTION, "it holds a function pointer that is only a number", USE_GETTER)          \
    X(SENTINEL_POINTER, "it holds a pointer that is only a small number", USE_GETTER)              \
    X(REPLACED_TYPE, "its type is replaced by another", USE_GETTER)                                \
    X(CPP_INLINE, "it is an inline C++ function, so it has no symbol to link", USE_CPP_WRAPPER)    \
    X(CPP_OPERATOR, "it is a C++ operator", "pass --represent-cxx-operators")                      \
    X(CPP_PURE, "it is pure virtual", "pass --generate-pure-virtual-functions")                    \
    X(CPP_VIRTUAL, "it is virtual, and {language} cannot call it through its vtable",              \
      USE_CPP_WRAPPER)                                                                             \
    X(CPP_BY_VALUE, "{language} cannot pass '{detail}' by value as C++ does", USE_CPP_WRAPPER)     \
    X(CPP_DEPENDENT, "{language} cannot say how it depends on its template's arguments", NULL)     \
    X(NO_VARIANT, "it holds a number that its {language} enum has no variant for", NULL)           \
    X(POINTS_TO_WEAK, "it holds the address of '{detail}', which is weak", NULL)                   \
    X(HOLDS_ADDRESS, "a constant that holds an address needs {detail} or later", NULL)             \
    X(HOLDS_RECORD, "a constant that holds a record needs {detail} or later", NULL)                \
    X(SHIM_TYPE, "'{detail}' cannot cross the shim there", USE_CPP_HELPER)                         \
    X(SHIM_VARIADIC, "it takes any number of arguments", USE_CPP_HELPER)                           \
    X(SHIM_OPERATOR, "no other language has this operator", NULL)                                  \
    X(SHIM_TEMPLATE, "it is a template", "ask for an instance, as in --instantiate '{name}<int>'") \
    X(SHIM_PACKED, "it is packed, so C++ cannot refer to it", USE_CPP_HELPER)                      \
    X(SHIM_UNLISTED, "libclang does not list it in this instance", USE_CPP_HELPER)                 \
    X(SHIM_REJECTED, "C++ rejects a call to it ({detail})", NULL)                                  \
    X(SHIM_NOT_EXPORTED, "the libraries do not export {detail}",                                   \
      "if another library has that, name it with --library too")                                   \
    X(SHIM_INDESTRUCTIBLE, "it makes a '{detail}', which the caller could not destroy", NULL)      \
    X(SHIM_KEEPS_CELL,                                                                             \
      "the object could keep the address of '{detail}', which lasts only for the call",            \
      USE_CPP_HELPER)                                                                              \
    X(EMPTY_TYPE, "{language} has no type of size 0",                                              \
      "records that hold it are still right, and a pointer to it is untyped")                      \
    X(LARGE_TYPE, "{language} has no type so large",                                               \
      "a pointer to it is untyped; write C functions that reach into it")                          \
    X(ODD_ALIGNMENT, "{language} has no type of {detail}",                                         \
      "records that hold it are still right; align it yourself if you allocate one alone")         \
    X(DIFFERS, "it differs in {detail}", USE_SEPARATE_BINDINGS)                                    \
    X(NEEDS_DIFFERING, "it needs '{detail}', which differs between the models",                    \
      USE_SEPARATE_BINDINGS)                                                                       \
    X(NO_ATTRIBUTES, "no attributes give its members their offsets, so it is bound as bytes",      \
      "write C functions that reach into it")

typedef enum {
    PROBLEM_NONE,
#define X(id, ...) PROBLEM_##id,
    HEADER_PROBLEMS(X) LANGUAGE_PROBLEMS(X)
#undef X
} ProblemKind;

typedef struct {
    ProblemKind kind;
    const char *detail; // NULL unless the kind's text has a place for it
} Problem;

#define PROBLEM(id) ((Problem){.kind = PROBLEM_##id})
#define PROBLEM_WITH(id, text) ((Problem){.kind = PROBLEM_##id, .detail = (text)})

// Whether the models that were united into one disagree on the declaration, or on what it needs.
static inline bool problem_is_difference(Problem problem)
{
    return problem.kind == PROBLEM_DIFFERS || problem.kind == PROBLEM_NEEDS_DIFFERING;
}

// As models save them, by kind. Ends with NULL.
extern const char *const header_problem_names[];

// `language` is a title such as "Python". It may be NULL for a problem of the header.
const char *problem_text(Arena *arena, Problem problem, const char *language);
// What the user can do about the problem of the declaration with this name, or NULL.
const char *problem_hint(Arena *arena, Problem problem, const char *name);
