// Probes make clang evaluate macros in the same parse as the headers. Each is one declaration,
//
//     typedef __typeof__(NAME) __sdkbind_v7;
//
// which accepts a type as well as an expression, and whose cursors then give the answer.
#pragma once

#include "model/model.h"
#include "parse/libclang.h"
#include "parse/macro_table.h"

struct Probe {
    Macro *macro; // NULL for a profile's expression, or a literal that several macros share
    const char *expression;
    Detail detail;
    bool asks_for_name; // see renames.h
    // What came back. The cursors are the two typedefs.
    CXCursor value_cursor, detail_cursor;
    bool has_value, has_detail, has_bad_detail, is_undefined, broke_the_parse;
    const char *error;
    CXCursor argument; // an expression only if the probe was part of a batch
    // What a shared probe meant, once the first of its macros has been read.
    const Type *type;
    const Value *value;
    ConstantForm form;
};

typedef LIST(Probe *) Probes;

Probe *probes_add(Arena *arena, Probes *probes, const char *expression, Macro *macro);
// A declaration costs clang four times what a literal does, so one probe can ask for many of them.
Probe *probes_add_batch(Arena *arena, Probes *probes, Probes literals);
void probes_write(Buf *out, Probes probes);

// Takes a top-level declaration that followed the headers.
void probes_collect(Probes probes, CXCursor declaration);
// Takes an error that clang reported on a line of the probe file.
void probes_blame(Probes probes, unsigned line, const char *error);

// Gives each literal its part of a batch that has a value.
void probes_share_out(const Probe *batch, Probes literals);

// A macro that the screen let through can still swallow the probes after it. Finds that probe and
// marks it, and returns whether there was one.
bool probes_mark_culprit(Probes probes);

// The expression in a probe's typedef, or a null cursor if it holds a type.
CXCursor probe_expression(CXCursor typedef_cursor);
