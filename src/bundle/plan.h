// Decides what a bundle holds, without writing anything: it follows each binary's needs as the
// loader would, and gives every file that it reaches a place.
#pragma once

#include "bundle/binary.h"
#include "bundle/options.h"

// Something that a library opens while it runs, and so does not list among its needs.
typedef struct {
    Strings patterns; // for path_expand, from the library's folder; the first that matches counts
    bool is_optional;
    bool is_separate; // a library in its own right, with its own version, that may be anywhere
} Part;

typedef struct {
    Patterns library;
    LIST(Part) opens;
} Parts;

typedef struct {
    const BundleOptions *options;
    Strings binaries;
    Patterns drivers, vendor_files;
    LIST(Parts) parts;
    Strings sdk_folders;  // searched, and never written to
    Strings stub_folders; // besides any that is named "stubs"
    bool is_verbose;
} BundleRequest;

typedef enum { MEMBER_INPUT, MEMBER_LIBRARY, MEMBER_DATA } MemberKind;

typedef struct Member Member;

// A library that a binary needs, and where the loader will find it.
typedef struct {
    const char *need;
    const char *folder, *name;
    const Member *target; // NULL if it is in another Python package
    bool is_opened;       // by name, while the binary runs
} Link;

// What the editor of a format must bring about.
typedef struct {
    Strings rpaths;
    Strings old_needs, new_needs; // in pairs
    Strings added_needs;
    const char *own_name; // a new soname or install name, or NULL
} Edits;

struct Member {
    MemberKind kind;
    const char *name;
    const char *source;      // as it was found
    const char *place;       // settled; the same file as `source` for what is there already
    const char *home;        // where its libraries are copied; NULL without --into
    const Binary *binary;    // NULL for data
    const Member *loader;    // the first that needs it; NULL for one that the user named
    const Member *successor; // of an earlier copy: its original, which has turned up since
    LIST(Link) links;

    bool is_vendors;          // as a profile says, of it or of the library that opens it
    bool stays_unedited;      // because the inputs lead to all that it needs
    LIST(Link) carried_links; // of an input: those of the unedited files that it loads
    Strings added_needs;      // of an input: what those could not find by its rpaths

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
    Strings left_behind; // the files that a warning has said the system's will replace
} BundlePlan;

// Returns NULL after reporting every problem.
const BundlePlan *bundle_plan_make(const BundleRequest *request, Diags *diags);
