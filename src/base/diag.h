// Messages for the user. Each says where, what, and what to do next. They are collected, so that
// one run shows every problem, and printed together at its end.
#pragma once

#include "base/buf.h"
#include "base/list.h"

typedef struct {
    const char *file; // NULL where there is no place to point at
    unsigned line, column;
} Location;

#define NOWHERE ((Location){0})

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Arena *arena;
    Severity severity;
    Location loc;
    const char *message;
    Strings lines; // details and hints, printed under the message
} Diag;

typedef struct {
    Arena *arena;
    LIST(Diag *) all;
    size_t error_count;
    bool is_verbose;   // what would only be counted is listed
    bool blames_usage; // an error was in the command line, not in what it names
} Diags;

Diag *diag_error(Diags *diags, Location loc, const char *format, ...) PRINTF_LIKE(3, 4);
Diag *diag_usage(Diags *diags, const char *format, ...) PRINTF_LIKE(2, 3);
Diag *diag_warn(Diags *diags, Location loc, const char *format, ...) PRINTF_LIKE(3, 4);
Diag *diag_note(Diags *diags, Location loc, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_detail(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
void diag_hint(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
// Moves the messages from position `first` on to a place in a file: the fault is there, and not in
// the command line.
void diags_blame_file(Diags *diags, size_t first, Location loc);

void diag_render(Buf *out, const Diag *diag, bool in_colour);
// Prints everything collected so far to standard error, and forgets it.
void diags_flush(Diags *diags);
