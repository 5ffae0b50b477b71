// One run of clang over the headers and the probes.
#pragma once

#include "parse/parse.h"
#include "parse/probes.h"

// What lasts from one run of clang to the next. Nearly always there is only one.
typedef struct {
    Arena *arena;
    Diags *diags;
    const ParseRequest *request;
    const LibclangInfo *libclang;
    CXIndex index;
    CXIndexAction action;
    MacroTable macros;
    Map file_names;       // interns them
    Map scanned;          // by interned name
    Map standard_headers; // from an interned name to the standard header that brought the file in
    Strings files;
} ParseSession;

typedef struct {
    ParseSession *session;
    CXTranslationUnit handle;
    Target target;
    bool is_cpp;
    Cursors declarations; // those at the top level of the headers
    Probes probes;
    Probes default_probes; // one for each of the request's record defaults
    CXFile probe_file;
    Map files;   // CXFile to interned name
    Map sources; // CXFile to SourceText
} Unit;

// Returns false after reporting why, if the headers have errors.
bool unit_parse(Unit *unit, ParseSession *session);

Location unit_locate(Unit *unit, CXSourceLocation location, unsigned *offset);
// The declaration as the header writes it, with its macros not expanded.
const char *unit_text_of(Unit *unit, CXCursor cursor);
// Older versions of clang give no comment to a declaration whose name alone is a macro, as those of
// renamed functions are. This finds it. NULL for any other declaration.
const char *unit_comment_of_renamed(Unit *unit, CXCursor cursor);
// Whether a declaration comes from a macro's expansion in a probe, not from the headers.
bool unit_is_in_probe(Unit *unit, CXCursor cursor);
