// One run of clang over the headers and the probes.
#pragma once

#include "parse/parse.h"
#include "parse/probes.h"
#include "parse/virtual_files.h"

// The virtual file that includes the headers.
#define MAIN_FILE "<sdkbind>"

#define SYMVER_ANNOTATION "sdkbind symver "

typedef struct {
    const char *file;
    unsigned start, end;
    const void *function; // the key of its first declaration
} FunctionBody;

typedef struct MacroProbes MacroProbes;

// What lasts from one run of clang to the next. Nearly always there is only one.
typedef struct {
    Arena *arena;
    Diags *diags;
    const ParseRequest *request;
    const LibclangInfo *libclang;
    Strings users_arguments; // the request's, without those of gcc's that are passed over
    VirtualFiles stand_ins;  // take the place of the target's C library, if it is not here
    Strings system_flags;    // lead to the target's C library
    CXIndex index;
    CXIndexAction action;
    MacroTable macros;
    bool has_bad_literal;  // clang rejected the batch, so each literal needs its own probe
    bool annotates_symver; // gcc's attribute, which clang would drop, is made an annotation
    Map file_names;        // interns them
    Map scanned;           // by interned name
    Strings files;
    VirtualFiles piped_headers;
    const char *instantiations; // see cpp_instantiations()
    const char *redefinitions;  // of the macros that the request rewrote; NULL if there are none
} ParseSession;

// An #include, or the #define of a feature macro.
typedef struct {
    const char *file; // that it is in; interned
    const char *name; // as it is written
    const char *body; // of a macro
    const char *path; // of the included file; interned, and NULL for a macro
    CXFile included;
} NotedDirective;

typedef struct {
    ParseSession *session;
    CXTranslationUnit handle;
    Target target;
    bool is_cpp, has_unsigned_wchar;
    Cursors declarations; // those at the top level of the headers
    LIST(NotedDirective) directives;
    Probes probes;
    Probes default_probes; // one for each of the request's record defaults
    Probes literals;       // not written by themselves, but as parts of the batch
    Probe *batch;          // NULL if there are no literals
    CXFile probe_file;
    MacroProbes *macro_probes; // NULL unless macros are tried as functions
    LIST(FunctionBody) bodies; // empty until a source file for a GPU has an error
    Map faulty_bodies;         // the functions whose bodies have those errors
    Map files;                 // CXFile to interned name
    Map sources;               // CXFile to SourceText
    Map trivial_instances;     // by their canonical cursors; see cpp_instantiations()
} Unit;

// The whole of what to print if libclang crashes.
const char *unit_crash_message(const ParseSession *session);

// Says that a temporary file cannot be written, and returns false.
bool unit_report_unwritable(const ParseSession *session, const char *error);
Target unit_read_target(Unit *unit);

// Returns false after reporting why, if the headers have errors.
bool unit_parse(Unit *unit, ParseSession *session);

// weak_pragmas.c: takes each use of a macro, if the scan has set MacroTable.has_weak_operator.
void weak_pragmas_note_expansion(Unit *unit, CXCursor expansion);
