// What the loaders of all languages must agree on. docs/loading.md says how they behave.
#pragma once

#include "pass/plan.h"

typedef struct {
    const char *name;
    // For the system's loader, in order. With none, the running program stands for the library.
    Strings system_names;
    Strings file_names; // to look for in folders after that; none for a driver or a path
    bool is_driver;
    const char *advice; // the last line of the message when it cannot be loaded

    const Decl *status_type;      // NULL if its functions return no status that we know of
    const Integer *not_found;     // the status of a missing function, or NULL
    const Decl *message_function; // gives the text of a status; NULL if none is bound
} LoadedLibrary;

// How a function gives the text of a status.
typedef enum {
    MESSAGE_NONE,
    MESSAGE_RETURNED, // const char *f(status)
    MESSAGE_STORED,   // status f(status, const char **)
} MessageForm;

// A function or variable that is looked up when it is first used.
typedef struct {
    const Decl *decl;
    const char *symbol;
    size_t library; // its position in Loading.libraries
    // While it is missing, a call gives the loader's message in this form, and returns this status.
    // With neither, it fails.
    MessageForm message_form;
    const Integer *not_found;
} LoadedSymbol;

typedef struct {
    LIST(LoadedLibrary) libraries; // at least one
    LIST(LoadedSymbol) symbols;    // all that the plan declares, in the order of the model
    const char *prefix;            // an identifier that tells this loader from others in a program
} Loading;

// The folders to search are in Model.origin.
Loading loading_decide(const Plan *plan);

// The position in Loading.libraries of the library that has a function or variable.
size_t loading_library_of(const Decl *decl);

// How a loader's list of names writes the symbol: "name", or "name=symbol" where they differ.
const char *loading_word(Arena *arena, LoadedSymbol symbol);

// A name for a part of the loader, such as "has_library", that nothing from the headers has.
const char *loading_name(const Plan *plan, const char *wished);

// Whether values of this type are the library's statuses.
bool loading_is_status(const LoadedLibrary *library, const Type *type);

MessageForm loading_message_form(const LoadedLibrary *library, const Decl *function);
