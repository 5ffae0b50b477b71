// The steps around one run of clang: checking its input, planning probes, and reporting its errors.
#pragma once

#include "base/diag.h"
#include "base/path.h"
#include "parse/unit.h"
#include "parse/virtual_files.h"
#include <stdbool.h>

// parse.c: the environment variables that can change a parse.
Strings parse_variables(Arena *arena);
// Checks the headers' paths, and loads libclang.
bool parse_start_session(ParseSession *session, Arena *arena, const ParseRequest *request,
                         Diags *diags);

// header_check.c: refuses, before clang sees it, a path that cannot be a header.
void header_check(const char *path, Diags *diags);

// arguments.c: the command line that clang gets.
Strings arguments_for_clang(const ParseSession *session);
// Whether they choose C++, or any other language than C.
bool arguments_choose_cpp(const ParseSession *session);

// The indexer ignores an argument that it does not know, which can change every layout, and crashes
// on an unknown target. So all but plain paths and macros are tried on an empty file first.
// Also settles the session's arguments, so it comes before the two above.
bool arguments_settle(ParseSession *session);

// Reports that clang would not start with the user's arguments.
void arguments_report_rejected(const ParseSession *session);

// gcc_flags.c: judges a flag of gcc's.
// Whether it can be left out, if clang rejects it, without changing any type, symbol or call.
bool gcc_flag_is_harmless(Arena *arena, const char *flag);
// Whether it changes the ABI, though clang may accept it and do nothing.
bool gcc_flag_is_lost(const char *flag, const Target *target);
// The -mregparm flag that moves arguments to registers on this target, or NULL if none does.
const char *gcc_flags_find_regparm(Strings flags, const Target *target);

// stand_ins.c
#define STAND_IN_FOLDER PATH_ROOT "<sdkbind>/libc"
VirtualFiles stand_in_headers(Arena *arena);

// system_headers.c: the target's C library.
// The flags that lead clang to it, unless the user's own have chosen.
Strings system_headers_flags(Arena *arena, const Target *target, Strings users_arguments);
// What to do when it is missing.
const char *system_headers_hint(Arena *arena, const Target *target);
// Reports a parse that has read the host's instead.
bool system_headers_check(const ParseSession *session);
// Whether neither this machine nor the user's flags supply the target's C library.
bool system_headers_are_missing(Arena *arena, const Target *target, Strings users_arguments);
// Reports a declaration that uses a type which clang's own <stdint.h> could only guess.
void system_headers_check_guesses(const ParseSession *session, const Model *model);

// device_code.c: lets clang read a source file that is meant for a GPU's compiler, as C++.
bool is_device_source(const ParseRequest *request);
// Defines the keywords that such a compiler adds.
void device_write_definitions(Buf *out);
// Whether the error is in a function's body in such a parse. A body may use what only that compiler
// knows, and declares nothing that is bound.
bool device_excuses_error(Unit *unit, CXDiagnostic error);

// standard.c: knows the headers that come with the compiler or the system, which any C program can
// include. `name` is as an #include writes it, such as "sys/types.h".
bool is_standard_header(const char *name);
bool is_kernel_header(const char *name);
// Whether every compiler has this header of the system, in C and in C++, and can include it beside
// the C library's own.
bool is_portable_header(const char *name);
// Whether only the C library itself includes it.
bool is_private_header(const char *name);
// Whether no include folder but a C library's has it.
bool marks_c_library(const char *name);
// Whether a program defines this macro to change what the headers of the system declare.
bool is_feature_macro(const char *name);

// probe_plan.c: chooses the macros to probe, and the cheapest probe that answers for each.
// Called in the middle of the parse, after the last header.
void probes_plan(Unit *unit);

// Why the macro cannot have a probe, if there is a reason.
Problem probe_objection(ParseSession *session, Macro *macro);
// Whether it can have one, but the request rules out any answer that it could give.
bool probe_is_pointless(ParseSession *session, Macro *macro);
// Whether it can have one, and the request may want the answer.
bool probe_is_deserved(ParseSession *session, Macro *macro);

// errors.c: clang's errors: those of the headers are reported, and those of the probes are their
// answers. Reports the unit's errors with their notes and hints. Returns whether it had none.
bool errors_report(Unit *unit);

// Gives each error in the probe file to its probe. Returns whether all errors were there.
bool errors_blame_probes(Unit *unit);

// error_hints.c: the next step after one of clang's errors.
// NULL if we know of none.
const char *error_hint(Unit *unit, CXDiagnostic error, const char *message);
