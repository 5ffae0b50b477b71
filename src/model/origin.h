// Where a model came from: all that loaders and a later run need to know about the SDK, with no
// path of the machine that it was found on.
#pragma once

#include "base/list.h"

// How a library's functions report failure. Each member is a C name, or NULL.
typedef struct {
    const char *type;
    const char *not_found; // the constant that a function returns when it cannot be loaded
    // Gives a status's text: `const char *f(status)` or `status f(status, const char **)`.
    const char *message_function;
} StatusRule;

// A shared library that a generated loader opens.
typedef struct {
    const char *name;   // as --libs takes it
    Strings file_names; // in the order to try them; a path only if --library gave one
    bool is_driver;     // only the system's loader may find it
    StatusRule status;
} Loadable;

// An option that shaped the bindings. `value` is NULL for a switch.
typedef struct {
    const char *name, *value;
    bool is_users; // not a profile's
} OriginOption;

typedef struct {
    const char *title;       // such as "zlib.h" or "Foo 13.0 (runtime)"
    const char *sdk;         // the profile's name; NULL without one
    const char *version;     // such as "13.0"; NULL if unknown
    unsigned version_number; // the value of the SDK's version macro, such as 13000
    Strings version_macros;  // those that only say which version this is
    // The types that are laid out as C++ sees them, and not as the headers' C branch has it.
    Strings cpp_types;

    LIST(Loadable) libraries; // Linkage.library is a position in this
    // Where loaders look after the system's loader: each folder, under each variable's value and
    // then under each root. Roots and folders may hold `*`, which takes the newest first.
    Strings variables, roots, folders;

    LIST(OriginOption) options;
    Strings preamble; // of a saved model: the lines of C that include its headers
} Origin;
