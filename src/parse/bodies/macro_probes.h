// Clang types a function-like macro as the body of a function:
//
//     void __sdkbindcall_7(long long __sdkbind_p0) { deflateInit(__sdkbind_p0); }
//
// Every parameter starts as `long long`. What clang converts it to tells its real type, and if the
// body depends on that type, the macro is probed again with it. All these rounds are in the one
// parse: each is a file that is written just before clang opens it, from the answers to the last.
#pragma once

#include "parse/bodies/syntax.h"
#include "parse/unit.h"

#define PARAMETER_PREFIX "__sdkbind_p"

enum { MACRO_ROUNDS = 5 };

// Where a parameter's type came from.
typedef enum { TYPED_BY_NOTHING, TYPED_BY_USE, TYPED_BY_MEMBER, TYPED_BY_USER } TypedBy;

typedef struct {
    const char *name;
    CXType type;
    TypedBy typed_by;
    bool points_to_type; // `type` is a record, and the parameter points to one
} MacroParam;

typedef enum {
    ASK_NOTHING,
    ASK_PROTOTYPE, // what the types in the user's prototype are
    ASK_BODY,
    ASK_EXPANSION, // as a string, which shows the members that clang's tree has lost
} MacroQuestion;

typedef struct {
    Macro *macro;
    bool is_function_like; // it, or the macro that it is another name for
    LIST(MacroParam) params;
    const char *prototype; // the user's, or NULL
    CXType result;         // from that prototype

    MacroQuestion question;
    CXCursor answer;
    const char *error; // clang's first
    bool has_answer, has_been_expanded, is_undefined;
    Problem problem;
    bool keeps_function; // it only passes its arguments to the function that has its name
} MacroProbe;

struct MacroProbes {
    Unit *unit;
    Arena *arena;
    Map by_macro;
    LIST(MacroProbe *) asked; // in the latest round
    unsigned rounds;          // that have been written
    CXFile files[MACRO_ROUNDS];
    size_t cursors_seen;
    unsigned errors_seen;
    Map symbols;     // the headers' functions and variables, from their names to their cursors
    Cursors records; // their definitions
    Map member_owners, contents; // filled in as they are needed
};

// macro_probes.c

// Called in the middle of the parse. Reads the answers to the last round, and writes the next one.
// The first call comes after the headers' macros are settled.
void macro_probes_advance(MacroProbes *probes, Buf *next_round);
// Whether it is the file of a round.
bool macro_probes_own(const MacroProbes *probes, CXFile file);

// macro_choice.c

// Makes a probe for each macro that may be a function, and that the filter may allow.
void macro_probes_choose(MacroProbes *probes);
// Where the prototype has the name of a macro. It is empty if there is none.
Slice prototype_macro_name(const MacroTable *table, const char *prototype);

// inference.c

// Gives types to parameters by how the answer uses them. Returns whether clang must see the body
// again with those types.
bool infer_from_uses(const MacroProbes *probes, MacroProbe *probe);
bool is_void_pointer(CXType type);
// The problem of a macro whose types the user must give. `result` and `unknown` are C types.
Problem untyped_problem(Arena *arena, const MacroProbe *probe, const char *result,
                        const char *unknown);
const char *spell_parameter_type(Arena *arena, MacroParam param);

// members.c

// Gives types to parameters by the members that the expansion takes. Returns whether it gave any.
bool infer_from_members(MacroProbes *probes, MacroProbe *probe, const char *expansion);

// widening.c

// Whether a body that was typed with `long long` for each of these parameters gives what it gives
// with `int`, for every `int` whose result is defined. If the result too is wide only because of
// them, `narrow_result` becomes the type that it would have.
bool widening_is_faithful(const Syntax *body, Cursors free_params, const char **narrow_result);
