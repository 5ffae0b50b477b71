// Decides what a bundle holds, without writing anything: it follows each binary's needs as the
// loader would, and gives every file that it reaches a place.
#pragma once

#include "bundle/binary.h"
#include "bundle/options.h"

// What a library opens while it runs, and so does not list among its needs.
typedef struct {
    Patterns library;
    Strings opens; // patterns for path_expand, from the library's folder
} Parts;

typedef struct {
    const BundleOptions *options;
    Strings binaries;
    Patterns drivers;
    LIST(Parts) parts;
    Strings sdk_folders;  // searched, and never written to
    Strings stub_folders; // besides any that is named "stubs"
    bool is_verbose;
} BundleRequest;

typedef enum { MEMBER_INPUT, MEMBER_LIBRARY, MEMBER_DATA } MemberKind;

// A library that a binary needs, and where the loader will find it.
typedef struct {
    const char *need;
    const char *folder, *name;
} Link;

// What the editor of a format must bring about.
typedef struct {
    Strings rpaths;
    Strings old_needs, new_needs; // in pairs
    const char *own_name;         // a new install name, or NULL
} Edits;

typedef struct Member Member;
struct Member {
    MemberKind kind;
    const char *name;
    const char *source;   // as it was found
    const char *place;    // settled; the same file as `source` for what is there already
    const char *home;     // where its libraries are copied; NULL without --into
    const Binary *binary; // NULL for data
    const Member *loader; // the first that needs it; NULL for one that the user named
    bool is_superseded;   // an earlier copy, whose original has turned up since
    LIST(Link) links;
    const Edits *edits; // NULL if it is right as it is
};

// Why a library stays out of the bundle.
typedef enum {
    OUTSIDE_NONE,
    OUTSIDE_SYSTEM,
    OUTSIDE_DRIVER,
    OUTSIDE_EXCLUDED,
    OUTSIDE_UNSELECTED, // by --only
    OUTSIDE_WHEEL,
    OUTSIDE_WEAK,
} Outside;

typedef struct {
    const char *name;
    Outside reason;
} External;

typedef LIST(Member *) Members;

typedef struct {
    Arena *arena;
    Diags *diags;
    const BundleRequest *request;
    const char *into, *wheel_root; // settled, or NULL
    Strings system_folders;        // where this machine's ELF loader looks by itself
    Members members;               // the inputs come first
    Map members_by_place;
    LIST(External) externals;
} BundlePlan;

// Returns NULL after reporting every problem.
const BundlePlan *bundle_plan_make(const BundleRequest *request, Diags *diags);
