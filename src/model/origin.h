// Where a model came from: all that loaders and a later run need to know about the SDK, with no
// path of the machine that it was found on.
#pragma once

#include "base/list.h"

// How a library's functions report failure. The first three members are C names, or NULL.
typedef struct {
    const char *type;
    const char *not_found; // the constant that a function returns when it cannot be loaded
    // Gives a status's text: `const char *f(status)` or `status f(status, const char **)`.
    const char *message_function;
    // These two are regexes for constants. With no successes, only zero is one.
    Strings successes;
    Strings names; // of the statuses, where they are macros and not an enum
} StatusRule;

// The version of a library that is numbered apart from its SDK.
typedef struct {
    // The first of the profile's libraries that are numbered this way, such as "net" for both net
    // and net_extras. NULL if the library has no number of its own, or it could not be read.
    const char *series;
    const char *text; // such as "9.15.1"
    unsigned number;  // such as 91501
    bool is_installed_apart;
} LibraryVersion;

// A shared library that a generated loader opens.
typedef struct {
    const char *name;   // as --libs takes it
    Strings file_names; // in the order to try them; a path only if --library gave one
    bool is_driver;     // only the system's loader may find it
    // The files that it opens by name while it runs, each after those that it opens in turn. A
    // name may hold one `*`.
    Strings opens;
    StatusRule status;
    bool falls_through; // a symbol that it lacks is sought in the next library
    LibraryVersion version;
    // A function by which it says which version of the SDK it is of, as `f(int *)` or as
    // `int f(void)`. Either may be NULL.
    const char *stores_version, *returns_version;
    Strings headers; // its own, as model_portable_path() names them; none if all of them are
} Loadable;

// What the profile passes for one parameter of a table's loader.
typedef struct {
    const char *parameter; // its name, or its position counted from 1
    const char *value;     // a constant's name, a number, "{name}", "{table}" or "{size}"
} TableArgument;

// A table of functions, as a profile describes it. model/tables.h finds what it refers to.
typedef struct {
    const char *name;
    const char *record; // the struct that holds the addresses; NULL if a resolver gives each one
    const char *loader; // the resolver, or what fills or returns the struct; or "TABLE.MEMBER"
    LIST(TableArgument) arguments;
    // These three are regexes. The first two choose the functions that a resolver gives.
    Strings functions, first_parameters;
    Strings exported;      // the members that the library also exports
    const char *not_found; // the status of a member that is missing; NULL for the library's
    unsigned library;      // its position in Origin.libraries
} TableRule;

typedef LIST(TableRule) TableRules;

// An option that shaped the bindings. `value` is NULL for a switch.
typedef struct {
    const char *name, *value;
    bool is_users; // not a profile's
} OriginOption;

typedef struct {
    const char *title;                 // such as "zlib.h" or "Foo 13.0 (runtime)"
    const char *sdk;                   // the profile's name; NULL without one
    const char *version;               // such as "13.0"; NULL if unknown
    unsigned version_number;           // the value of the SDK's version macro, such as 13000
    unsigned major_scale, minor_scale; // of that number, such as 1000 and 10; zero if unknown
    Strings version_macros;            // those that only say which version this is
    // The types that are laid out as C++ sees them, and not as the headers' C branch has it.
    Strings cpp_types;

    LIST(Loadable) libraries; // Linkage.library is a position in this
    // Where loaders look after the system's loader: each folder, under each variable's value and
    // then under each root. Roots and folders may hold `*`, which takes the newest first.
    Strings variables, roots, folders;

    TableRules tables;

    LIST(OriginOption) options;
    Strings preamble; // of a saved model: the lines of C that include its headers
} Origin;

// Whether the library has a function that gives the SDK's version, as a number that we can split.
static inline bool origin_can_ask_version(const Origin *origin, const Loadable *library)
{
    return (library->stores_version || library->returns_version) && origin->version_number &&
           origin->major_scale && origin->minor_scale;
}
